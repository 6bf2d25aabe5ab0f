// The GM's fight: reordering by dragging or with the arrow keys, and the call form that stands in for the turn.
import { close } from "./slots.js";

const DRAG_PX = 5; // less is a tap
const EDGE_PX = 40; // this near the list's edge, a drag scrolls it
const ARROWS = { ArrowUp: "up", ArrowDown: "down" };

function move(uid, verb, values) {
  const form = document.getElementById("fight-move");
  const address = form.dataset.address.replace("UID/VERB", `${uid}/${verb}`);
  htmx.ajax("POST", address, { source: form, swap: "none", values }).catch(() => {});
}

document.addEventListener("keydown", (event) => {
  const uid = event.target.dataset?.moves;
  if (!uid || !ARROWS[event.key]) return;
  event.preventDefault();
  move(uid, ARROWS[event.key]);
});

// Only a line moves during a drag. The rows move when the server says so.
let drag = null;

const grips = () => [...document.querySelectorAll("[data-moves]")];

function gripBelow(y) {
  return grips().find((grip) => {
    const { top, height } = grip.getBoundingClientRect();
    return y < top + height / 2;
  });
}

function clearLine() {
  for (const each of document.querySelectorAll("[data-drop]")) delete each.dataset.drop;
}

function scrollAtEdge(y) {
  const column = [...document.querySelectorAll(".gm__cast, .gm__main")].findLast((each) => each.clientHeight);
  const { top, bottom } = column.getBoundingClientRect();
  column.scrollBy(0, Math.min(0, y - top - EDGE_PX) + Math.max(0, y - bottom + EDGE_PX));
}

function endDrag() {
  clearLine();
  drag?.grip.closest("li").classList.remove("is-dragged");
  drag = null;
}

document.addEventListener("pointerdown", ({ target, button, pointerId, clientY }) => {
  const grip = target.closest("[data-moves]");
  if (!grip || button !== 0) return;
  grip.setPointerCapture(pointerId);
  drag = { grip, from: clientY, hasMoved: false };
});

document.addEventListener("pointermove", ({ clientY }) => {
  if (!drag || !(drag.hasMoved ||= Math.abs(clientY - drag.from) > DRAG_PX)) return;
  drag.grip.closest("li").classList.add("is-dragged");
  scrollAtEdge(clientY);
  clearLine();
  const below = gripBelow(clientY);
  (below ?? grips().at(-1)).closest("li").dataset.drop = below ? "before" : "after";
});

document.addEventListener("pointerup", ({ clientY }) => {
  if (drag?.hasMoved) move(drag.grip.dataset.moves, "move", { before: gripBelow(clientY)?.dataset.moves ?? "" });
  endDrag();
});
document.addEventListener("pointercancel", endDrag);
document.addEventListener("keydown", ({ key }) => key === "Escape" && endDrag());

// A reply may replace the form that asked, so its place is noted beforehand.
document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr, requestConfig } }) => {
  const slot = elt.closest("[data-once]")?.closest(".slot");
  const isCall = requestConfig.verb === "post" && elt.matches("#composer:target > form");
  xhr.addEventListener("load", () => {
    if (xhr.status >= 400) return;
    if (slot) close(slot);
    if (elt.matches("[data-calls]")) {
      location.replace("#composer");
      document.querySelector("[data-shows=call]").click();
    }
    if (isCall) location.replace("#turn");
  });
});
