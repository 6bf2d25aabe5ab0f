// The rules editor's focus and its unsaved draft. Every rule is read on the server.
const on = (name, listener) => document.addEventListener(name, listener);
const draft = () => document.getElementById("draft");

let isUnsent = false;
let isUnanswered = false; // a reply says for itself whether anything is unsaved
let isLeaving = false;

// A new row takes the focus at its first field, and a removed one hands it to its list's Add button.
function moveFocus() {
  const target = document.getElementById(draft().dataset.focus);
  if (!target) return;
  target.closest("details")?.setAttribute("open", "");
  const field = target.matches("[tabindex]") ? null : target.querySelector("input, select");
  (field ?? target).focus();
  field?.select?.();
}

on("input", () => (isUnsent = isUnanswered = true));

// A button may have taken the typing along already. A late redrawing would wipe out what its reply has to say.
on("htmx:configRequest", (event) => {
  if (event.target.id === "editor-state" && !isUnsent) event.preventDefault();
  isUnsent = false;
});

on("htmx:beforeOnLoad", ({ detail: { xhr } }) => (isLeaving ||= xhr.getResponseHeader("HX-Redirect") !== null));

on("htmx:afterSwap", () => {
  isUnanswered = isUnsent;
  moveFocus();
});

addEventListener("beforeunload", (event) => {
  if (!isLeaving && (isUnanswered || draft().hasAttribute("data-unsaved"))) event.preventDefault();
});
