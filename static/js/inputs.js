// Buttons that type for you: steppers, the difficulty ladder, the keypad of a physical die. And copying a link.
import { notify, texts } from "./notices.js";

function type(input, value) {
  input.value = value;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

function step(button) {
  const input = button.parentElement.querySelector("input");
  type(input, Math.min(input.max, Math.max(input.min, Number(input.value) + Number(button.dataset.step))));
}

function choose(button) {
  const input = button.form.elements[button.dataset.sets];
  type(input, input.value === button.value ? "" : button.value);
}

// The last face that the check needs sends the form.
function enterFace(button) {
  const needed = Number(button.closest("[data-keypad]").dataset.keypad);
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
  if (button?.dataset.step) step(button);
  else if (button?.dataset.sets) choose(button);
  else if (button?.dataset.face) enterFace(button);
  else if (button?.dataset.sendsWith) sendWith(button);
  else if (button?.hasAttribute("data-copy")) copy(button);
  if (!target.closest(".menu")) document.querySelector(".menu[open]")?.removeAttribute("open");
});
