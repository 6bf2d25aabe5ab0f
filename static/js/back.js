// After Back a page is drawn anew, and the browser puts in some of what was typed. We put back the whole form: with its
// key, so that a second Save is a retry, and with what it first showed, so that old values overwrite nothing.
const form = document.querySelector("main form[method=post]:not([hx-post]):has(textarea, input:not([type=hidden]))");
const place = `form:${globalThis.navigation?.currentEntry?.key}:${location.pathname}`;
let stage = "untouched"; // then "typed" or "sent"

const isKept = ({ name, type }) => name && name !== "csrfmiddlewaretoken" && !/password|file|submit|button/.test(type);
const isTicked = ({ type }) => type === "checkbox" || type === "radio";
const idOf = (field) => (isTicked(field) ? `${field.name}=${field.value}` : field.name);
const propertyOf = (field) => (isTicked(field) ? "checked" : "value");
const fields = () => [...form.elements].filter(isKept);

function leave() {
  if (stage === "untouched") return sessionStorage.removeItem(place);
  const values = Object.fromEntries(fields().map((field) => [idOf(field), field[propertyOf(field)]]));
  sessionStorage.setItem(place, JSON.stringify({ stage, values }));
}

function resume(left) {
  // An edit that has been saved: the page shows it, along with whatever came after.
  if (left.stage === "sent" && left.values.seen !== form.elements.seen?.value) return form.reset();
  for (const field of fields()) if (idOf(field) in left.values) field[propertyOf(field)] = left.values[idOf(field)];
  stage = left.stage;
}

if (form) {
  const isBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  const left = isBack && JSON.parse(sessionStorage.getItem(place));
  // The browser does its part as the page finishes loading.
  if (left) addEventListener("pageshow", () => setTimeout(resume, 0, left), { once: true });
  form.addEventListener("input", () => (stage = "typed"));
  form.addEventListener("submit", () => (stage = "sent"));
  addEventListener("pagehide", leave);
}

// What is kept may hold a GM's notes.
document.querySelector('form[action$="/sign-out/"]')?.addEventListener("submit", () => sessionStorage.clear());
