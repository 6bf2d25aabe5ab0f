// Buttons that type for you: steppers, the difficulty ladder, the keypad of a physical die. And copying a link.
import { notify, texts } from "./notices.js";

const NUMBER = "input[role=spinbutton]";
const ARROWS = { ArrowUp: 1, ArrowDown: -1 };

// A key that an input method takes for itself. Safari ends the composition first, and tells only by this code.
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

function type(input, value) {
  input.value = value;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

// Only the server reads a sum, so a step moves just its last term: 15-2 goes up to 15-1, and +5 to +6.
function step(input, by) {
  const text = input.value.trim() || (input.dataset.assumed ?? "");
  const least = Number(input.getAttribute("aria-valuemin") ?? -Infinity);
  const most = Number(input.getAttribute("aria-valuemax") ?? Infinity);
  const isBare = /^\d*$/.test(text) || (least < 0 && /^-\d+$/.test(text));
  if (isBare) return type(input, Math.min(most, Math.max(least, Number(text) + by)));
  const [, start, last = 0] = text.match(/^(.*?)([+-]\d+)?$/);
  const term = Number(last) + by;
  type(input, `${start}${term < 0 ? "" : "+"}${term}`);
}

function choose(button) {
  const input = button.form.elements[button.dataset.sets];
  type(input, input.value === button.value && button.closest("[data-toggles]") ? "" : button.value);
}

// The last face that the check needs sends the form. Where dice explode no one knows which that is, and it needs 0.
function enterFace(button) {
  const needed = Number(button.closest("[data-keypad]").dataset.keypad) || Infinity;
  const input = button.form.elements.faces;
  const before = input.value.split(/\s+/).filter(Boolean);
  const faces = [...(before.length < needed ? before : []), button.dataset.face];
  input.value = faces.join(" ");
  if (faces.length === needed) button.form.requestSubmit();
}

// One tap for "tick that box and roll".
function sendWith(button) {
  const box = button.form.elements[button.dataset.sendsWith];
  box.checked = true;
  button.form.requestSubmit();
  box.checked = false;
}

// The clipboard API needs HTTPS, which a home network lacks.
function copy(button) {
  button.parentElement.querySelector("input, textarea").select();
  if (document.execCommand("copy")) notify(texts.copied);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.step) step(button.parentElement.querySelector("input"), Number(button.dataset.step));
  else if (button?.dataset.sets) choose(button);
  else if (button?.dataset.face) enterFace(button);
  else if (button?.dataset.sendsWith) sendWith(button);
  else if (button?.hasAttribute("data-copy")) copy(button);
  if (!target.closest(".menu")) document.querySelector(".menu[open]")?.removeAttribute("open");
});

document.addEventListener("keydown", (event) => {
  if (!ARROWS[event.key] || isComposing(event) || !event.target.matches(NUMBER)) return;
  event.preventDefault();
  step(event.target, ARROWS[event.key]);
});

// A tap selects a number, as Tab does, or +2 typed before a 0 would make +20. A second tap places the caret.
let focusedBeforeTap;
document.addEventListener("pointerdown", () => (focusedBeforeTap = document.activeElement));
document.addEventListener("click", ({ target }) => {
  if (target.matches(NUMBER) && (target !== focusedBeforeTap || target.value === "0")) target.select();
});

// A refused page opens at its first wrong field, which in a long form would be out of sight.
document.querySelector("form[method=post] [aria-invalid=true]")?.focus();
