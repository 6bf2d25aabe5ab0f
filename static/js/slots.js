// A link with aria-controls opens its form in that slot. A second tap closes it.
import { isComposing } from "./inputs.js";

const EARLY_FRESH_MS = 1000; // after a longer press the odds may have changed
const EARLY_PATIENCE_MS = 5000;

const openersOf = (slot) => document.querySelectorAll(`[aria-controls="${slot.id}"][aria-expanded="true"]`);

export function close(slot) {
  const openers = openersOf(slot);
  const hadFocus = slot.contains(document.activeElement) || document.activeElement === document.body;
  openers.forEach((opener) => opener.setAttribute("aria-expanded", "false"));
  slot.replaceChildren();
  const opener = openers[0]?.closest(".more")?.firstElementChild ?? openers[0]; // a menu has closed over its item
  if (hadFocus) opener?.focus({ preventScroll: true });
}

// A skill's form is fetched when the finger comes down, and so is nearly there when it lifts.
let early;

document.addEventListener("pointerdown", ({ target, pointerType, timeStamp }) => {
  const opener = pointerType === "touch" && target.closest("[data-skill] > a[aria-expanded=false]");
  if (!opener) return;
  const form = fetch(opener.href, { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(EARLY_PATIENCE_MS) })
    .then((reply) => reply.status === 200 && !reply.redirected && reply.text())
    .catch(() => "");
  early = { opener, form, at: timeStamp };
});

async function fill(opener, slot) {
  const fetched = early?.opener === opener && performance.now() - early.at < EARLY_FRESH_MS && early.form;
  early = null;
  const form = fetched && (await fetched);
  if (form) return htmx.swap(slot, form, { swapStyle: "innerHTML" });
  // After a failure too, since this way the reader is told what went wrong.
  await htmx
    .ajax("GET", opener.getAttribute("href"), { source: slot, target: slot, swap: "innerHTML" })
    .catch(() => {});
}

async function open(opener, slot) {
  await fill(opener, slot);
  if (!slot.children.length) return;
  // One form at a time on a sheet. The tapped row stays where the finger is.
  const sheet = slot.closest(".sheet");
  const top = opener.getBoundingClientRect().top;
  sheet?.querySelectorAll(".slot:not(:empty)").forEach((other) => other !== slot && close(other));
  sheet?.scrollBy(0, opener.getBoundingClientRect().top - top);
  openersOf(slot).forEach((other) => other.setAttribute("aria-expanded", "false"));
  opener.setAttribute("aria-expanded", "true");
  (slot.closest(".skill") ?? slot).scrollIntoView({ block: "nearest" });
  slot.querySelector("[type=submit]")?.scrollIntoView({ block: "nearest" });
  if (opener.matches("[data-counter]")) slot.querySelector("[name=amount]")?.focus({ preventScroll: true });
  else if (!opener.closest("li, section")?.contains(slot))
    slot.querySelector("select, button")?.focus({ preventScroll: true });
}

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-closes]")) return close(event.target.closest(".slot"));
  const opener = event.target.closest("a[aria-controls]");
  const slot = opener && document.getElementById(opener.getAttribute("aria-controls"));
  if (!slot) return;
  event.preventDefault();
  if (opener.getAttribute("aria-expanded") === "true") close(slot);
  else open(opener, slot);
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || isComposing(event)) return;
  const slot = event.target.closest(".slot");
  if (slot) close(slot);
  document.querySelector(".menu[open]")?.removeAttribute("open");
});

// An empty reply closes the form that asked.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const slot = detail.target.closest(".slot");
  if (
    slot &&
    detail.xhr.status === 200 &&
    detail.requestConfig.verb === "post" &&
    !detail.serverResponse &&
    detail.target.matches(".form")
  ) {
    detail.shouldSwap = false;
    close(slot);
  }
});

// Someone who rolls physical dice unfolds the keypad once, not on every roll.
let staysOpen = false;
document.addEventListener("click", ({ target }) => {
  const fold = target.closest("[data-remembered] > summary")?.parentElement;
  if (!fold) return;
  staysOpen = !fold.open;
  if (staysOpen)
    requestAnimationFrame(() => fold.querySelector("div").firstElementChild.scrollIntoView({ block: "nearest" }));
});
document.addEventListener("htmx:load", ({ target }) => {
  if (staysOpen) target.querySelector("[data-remembered]")?.setAttribute("open", "");
});
