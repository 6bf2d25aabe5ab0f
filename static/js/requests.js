// What every htmx request shares: its token, the guard against a double tap, and that no failure is silent.
import { keepsNextForm, supplyNextForm } from "./blank-forms.js";
import { showOwn } from "./feed.js";
import { notify, texts } from "./notices.js";

const DOUBLE_TAP_MS = 500;
const ENTRY_FOLLOWS = "<!--entry-->";
const REFUSED = 422;
const tappedAt = new Map();
const on = (name, listener) => document.addEventListener(name, listener);

// A reply brings a fresh form faster than a finger comes down again, so the guard goes by address, not by element.
const addressOf = (form) => form.getAttribute("action") + (form.elements.skill?.value ?? "") + (form.elements.call?.value ?? "");
const restLeft = (form) => (tappedAt.get(addressOf(form)) ?? -Infinity) + DOUBLE_TAP_MS - performance.now();

function rest(form) {
  if (restLeft(form) <= 0) return;
  const buttons = form.querySelectorAll("button:not([type=button])");
  buttons.forEach((button) => button.setAttribute("aria-disabled", "true"));
  setTimeout(() => buttons.forEach((button) => button.removeAttribute("aria-disabled")), restLeft(form) + 5);
}

document.addEventListener(
  "submit",
  (event) => {
    const form = event.target;
    if (form.hasAttribute("data-repeats") || form.method !== "post") return;
    if (restLeft(form) > 0) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    tappedAt.set(addressOf(form), performance.now());
    rest(form);
  },
  { capture: true },
);
on("htmx:load", ({ target }) => target.matches("form") && rest(target));

// A form that came by push has no token of its own.
const token = () => document.cookie.match(`(?:^|; )${document.body.dataset.csrfCookie}=([^;]+)`)?.[1];

on("submit", ({ target: form }) => {
  if (form.method !== "post" || form.elements.csrfmiddlewaretoken) return;
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "csrfmiddlewaretoken", value: token() }));
});

on("htmx:configRequest", ({ detail }) => {
  detail.path = detail.triggeringEvent?.submitter?.getAttribute("formaction") ?? detail.path;
  if (detail.verb === "get") return;
  detail.formData.delete("csrfmiddlewaretoken");
  detail.headers["X-CSRFToken"] = token();
  if (keepsNextForm(detail.elt)) detail.formData.set("has_next", "yes");
});

on("htmx:beforeSwap", ({ detail }) => {
  const { xhr, requestConfig } = detail;
  const isText = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  if (xhr.status === REFUSED && !isText) {
    detail.shouldSwap = true; // the form again, with its errors
  } else if (xhr.status >= 400) {
    if (!requestConfig.elt.hasAttribute("data-quiet")) notify(isText ? xhr.responseText : texts.failed, true);
  } else if (detail.serverResponse.includes(ENTRY_FOLLOWS)) {
    const [form, entry] = detail.serverResponse.split(ENTRY_FOLLOWS);
    detail.serverResponse = form;
    if (!form) supplyNextForm(detail);
    showOwn(entry);
  }
  if (requestConfig.verb !== "get") document.dispatchEvent(new Event("acted"));
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  on(failure, ({ detail }) => {
    if (!detail.elt.hasAttribute("data-quiet")) notify(texts.offline, true);
    document.dispatchEvent(new Event("acted"));
  });
}
