// The wall screen. No one can scroll it or tap it, so the last change stands first and everything is made to fit.
import { announce } from "./alerts.js";
import { replaceFeed } from "./frames.js";
import { morph } from "./morph.js";

const SMALLEST = 0.2; // of the usual size
const STEP = 0.94;

const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

function shrink(box) {
  let size = 1;
  do box.style.setProperty("--fit", size);
  while (overflows(box) && (size *= STEP) >= SMALLEST);
}

function fit() {
  document.querySelectorAll("[data-fits]").forEach(shrink);
  const turn = document.querySelector(".order [aria-current]");
  if (turn) turn.parentElement.scrollTop = turn.offsetTop - turn.parentElement.clientHeight / 3;
}

const told = (entry) => entry.textContent + entry.querySelector(".stage [class*=is-]")?.className;

function show(fresh) {
  const list = document.getElementById("entries");
  const known = document.getElementById(fresh.id);
  if (fresh.hidden) return known?.remove();
  if (known && told(known) === told(fresh)) return; // an entry may be sent twice
  const seen = new Set([...(known?.querySelectorAll("[data-roll]") ?? [])].map((card) => card.id));
  if (known) morph(known, fresh);
  const entry = known ?? fresh;
  if (entry !== list.firstElementChild) list.prepend(entry);
  while (list.children.length > list.dataset.most) list.lastElementChild.remove();
  for (const card of entry.querySelectorAll("[data-roll]")) card.toggleAttribute("data-landing", !seen.has(card.id));
  announce((entry.querySelector("[data-ruling]") ?? entry.querySelector(".glance")).textContent);
}

replaceFeed({ show, settle: fit });
document.fonts.addEventListener("loadingdone", fit);
addEventListener("resize", fit);
fit();
