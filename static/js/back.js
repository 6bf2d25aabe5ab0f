// After Back the page is drawn anew, and the browser puts in what was typed. The hidden fields have to match that:
// the key, so that a second Save is a retry, and what the form first showed, so that old values overwrite nothing.
const form = document.querySelector("main form[method=post]:not([hx-post]):has(textarea, input:not([type=hidden]))");

function remember(isSent) {
  const { key, seen } = form.elements;
  history.replaceState({ key: key.value, seen: seen?.value, isSent }, "");
}

function resume(left) {
  const { key, seen } = form.elements;
  if (seen && left.isSent && seen.value !== left.seen) {
    form.reset(); // what was typed is saved, and the page shows it along with what came after
    return remember(false);
  }
  key.value = left.key;
  if (seen) seen.value = left.seen;
}

if (form) {
  const left = performance.getEntriesByType("navigation")[0]?.type === "back_forward" && history.state;
  // The browser restores the fields as the page finishes loading.
  if (left?.key) addEventListener("pageshow", () => setTimeout(resume, 0, left), { once: true });
  else remember(false);
  form.addEventListener("submit", () => remember(true));
}
