// After a roll its form is blank again. The page keeps the one that it was given, so the server need not draw another.
let blanks = new WeakMap(); // by the form that stands on the page
const promised = new WeakMap();

const LASTING = ["skill", "audience"]; // the next form keeps these, so with other ones it would look different
const choicesOf = (form) => LASTING.map((name) => form.elements[name]?.value).join();
const entriesOf = (form) => String(new URLSearchParams(new FormData(form)));
const newKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((number) => number.toString(36)).join("-");

document.addEventListener("htmx:load", ({ target: form }) => {
  if (form.matches("form[data-stale]")) document.body.dispatchEvent(new Event("sheets-changed"));
  else if (form.matches("form[data-blank]") && !form.elements.call) blanks.set(form, form.cloneNode(true));
});
document.addEventListener("input", ({ target }) => target.form?.removeAttribute("data-blank"));
document.body.addEventListener("sheets-changed", () => (blanks = new WeakMap()));

export function keepsNextForm(form) {
  const blank = blanks.get(form);
  if (blank && choicesOf(blank) === choicesOf(form)) promised.set(form, blank);
  else promised.delete(form);
  return promised.has(form);
}

// Takes the details of htmx:beforeSwap. Most forms were never touched, and need only a new key. Any other is replaced,
// since a redrawing that is still on its way would bring the old key back.
export function supplyNextForm(swap) {
  const form = swap.requestConfig.elt;
  const blank = promised.get(form);
  if (!blank) return;
  const isStale = !blanks.has(form); // a sheet changed while the roll was on its way
  swap.shouldSwap = isStale || !form.hasAttribute("data-blank") || entriesOf(form) !== entriesOf(blank);
  form.elements.key.value = blank.elements.key.value = newKey();
  blank.toggleAttribute("data-stale", isStale);
  swap.serverResponse = blank.outerHTML;
}
