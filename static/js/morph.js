// Updates an element in place to match new markup. Nodes survive, so focus, typing and a tap in progress do too.
// Idiomorph 0.8 was tried in its place. It pairs elements without ids by tag, so when a form goes, the button under
// a finger becomes the next form's. It is also 3.8 KB gzipped against 0.9, and took about 1.5 times as long on a sheet.
import { showLocalTimes } from "./times.js";

// These belong to the reader and the page's scripts, not to the server.
const KEPT = new Set(["open", "aria-expanded", "aria-disabled", "aria-busy", "data-docked", "data-landing"]);

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  showLocalTimes(template.content);
  return template.content;
}

export function morph(old, fresh) {
  const focused = document.activeElement;
  update(old, fresh);
  htmx.process(old);
  if (focused.isConnected && document.activeElement !== focused) focused.focus({ preventScroll: true });
}

function update(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.matches(".slot, [data-in-use]") || old.isEqualNode(fresh)) return; // these hold an open form
  for (const { name } of [...old.attributes])
    if (!KEPT.has(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes)
    if (!KEPT.has(name) && old.getAttribute(name) !== value) old.setAttribute(name, value);
  const choice = old.nodeName === "SELECT" && old.value;
  const served = fresh.value; // for a choice that has gone, or its neighbour would take its place
  updateChildren(old, fresh);
  if (choice !== false) old.value = [...old.options].some((option) => option.value === choice) ? choice : served;
}

// What makes two nodes the same one. A field is never reused for another, or it would keep that one's typing.
const identity = (node) =>
  node.nodeType === Node.ELEMENT_NODE
    ? [
        node.nodeName,
        node.getAttribute("id"),
        node.getAttribute("name"),
        node.getAttribute("hx-post"),
        node.getAttribute("aria-controls"),
      ].join()
    : node.nodeName;

function updateChildren(old, fresh) {
  const unused = new Map();
  for (const child of old.childNodes) unused.set(identity(child), [...(unused.get(identity(child)) ?? []), child]);
  const wanted = [...fresh.childNodes].map((child) => {
    const twin = unused.get(identity(child))?.shift();
    if (twin) update(twin, child);
    return twin ?? child;
  });
  for (const child of [...unused.values()].flat()) child.remove();
  let next = old.firstChild;
  for (const child of wanted) {
    // Moving an element would blur it, so text makes way for elements.
    while (next && next !== child && next.nodeType !== Node.ELEMENT_NODE && child.nodeType === Node.ELEMENT_NODE) {
      const text = next;
      next = next.nextSibling;
      text.remove();
    }
    if (child === next) next = next.nextSibling;
    else old.insertBefore(child, next);
  }
}

htmx.defineExtension("morph", {
  isInlineSwap: (style) => style === "morph",
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    morph(target, fragment.firstElementChild);
    return [];
  },
});
