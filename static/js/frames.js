// Applies what the server sends: panels by id, and feed entries.
import { checkAlerts } from "./alerts.js";
import { keepDocked, upsert } from "./feed.js";
import { morph, parse } from "./morph.js";
import { filterSkills } from "./search.js";
import { followFight } from "./tabs.js";

let hiding;
let feed = { show: upsert, settle: keepDocked };

// The wall screen keeps its entries in its own way.
export const replaceFeed = (other) => (feed = other);

function hideWhenDue() {
  const invitation = document.querySelector("[data-hides-in]");
  clearTimeout(hiding);
  if (invitation) hiding = setTimeout(() => invitation.remove(), invitation.dataset.hidesIn * 1000);
}

export function apply(frame) {
  for (const fresh of [...parse(frame.html).children]) {
    const { id } = fresh;
    if (fresh.matches(".entry")) feed.show(fresh);
    else if (document.getElementById(id)) morph(document.getElementById(id), fresh);
    if (id === "sheet") filterSkills();
    if (fresh.matches("[data-has-rest]")) document.body.dispatchEvent(new Event(`${id}-changed`));
    if (id === "invitation") hideWhenDue();
  }
  followFight();
  feed.settle();
  checkAlerts();
  if (frame.sheets) document.body.dispatchEvent(new Event("sheets-changed"));
  else if (frame.health) document.body.dispatchEvent(new Event("health-changed"));
}

hideWhenDue();
checkAlerts();
