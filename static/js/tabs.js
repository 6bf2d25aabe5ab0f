// On a phone a live page shows one part at a time.
const tabs = [...document.querySelectorAll("[data-shows]")];
const unread = document.getElementById("unread");

function show(chosen) {
  document.body.dataset.tab = chosen.dataset.shows;
  for (const tab of tabs)
    tab === chosen ? tab.setAttribute("aria-current", "true") : tab.removeAttribute("aria-current");
  if (chosen.dataset.shows === "feed") Object.assign(unread, { hidden: true, textContent: "" });
}

export function countUnread() {
  if (!unread || document.body.dataset.tab === "feed") return;
  Object.assign(unread, { hidden: false, textContent: Math.min(99, Number(unread.textContent) + 1) });
}

// A fight has a tab while it is on. The GM is taken there when it starts, and a player when their turn does, unless
// they are in the middle of a form.
const fightTab = tabs.find((tab) => tab.dataset.shows === "fight");
const usualTab = tabs.find((tab) => tab !== fightTab);
let wasCalled = false;

export function followFight() {
  const isCalled = Boolean(document.querySelector("[data-calls-to=fight]"));
  if (isCalled && !wasCalled && !document.querySelector(".sheet .slot:not(:empty)")) show(fightTab);
  if (fightTab) fightTab.hidden = !document.querySelector("#turn > *");
  if (document.body.dataset.tab === "fight" && fightTab.hidden) show(usualTab);
  wasCalled = isCalled;
}

if (tabs.length) {
  show(usualTab);
  followFight();
  for (const tab of tabs) {
    tab.addEventListener("click", (event) => {
      event.preventDefault();
      show(tab);
    });
  }
  // The docked card leads to the whole feed.
  document.getElementById("stream").addEventListener("click", (event) => {
    if (document.body.dataset.tab === "feed" || !usualTab.offsetParent) return;
    event.preventDefault();
    show(tabs.find((tab) => tab.dataset.shows === "feed"));
  });
}
