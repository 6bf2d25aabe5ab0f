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

// The GM has a tab for a fight while one is on, and is taken to it when it starts.
const isOffered = (tab) => tab.dataset.shows !== "fight" || document.querySelector(".acting");
let first;

export function followFight() {
  const now = tabs.find(isOffered);
  if (now !== first) show((first = now));
}

if (tabs.length) {
  followFight();
  for (const tab of tabs) {
    tab.addEventListener("click", (event) => {
      event.preventDefault();
      show(tab);
    });
  }
  // The docked card leads to the whole feed.
  document.getElementById("stream").addEventListener("click", (event) => {
    if (document.body.dataset.tab === "feed" || !first.offsetParent) return;
    event.preventDefault();
    show(tabs.find((tab) => tab.dataset.shows === "feed"));
  });
}
