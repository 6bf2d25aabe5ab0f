// What every htmx request shares: its token, and that no failure is silent.
import { showOwn } from "./feed.js";
import { notify, texts } from "./notices.js";

const ENTRY_FOLLOWS = "<!--entry-->";
const REFUSED = 422;
const on = (name, listener) => document.addEventListener(name, listener);

// A form that came by push has no token of its own.
const token = () => document.cookie.match(`(?:^|; )${document.body.dataset.csrfCookie}=([^;]+)`)?.[1];

on("submit", ({ target: form }) => {
  if (form.method !== "post" || form.elements.csrfmiddlewaretoken) return;
  form.append(
    Object.assign(document.createElement("input"), { type: "hidden", name: "csrfmiddlewaretoken", value: token() }),
  );
});

on("htmx:configRequest", ({ detail }) => {
  detail.path = detail.triggeringEvent?.submitter?.getAttribute("formaction") ?? detail.path;
  if (detail.verb === "get") return;
  detail.formData.delete("csrfmiddlewaretoken");
  detail.headers["X-CSRFToken"] = token();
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
