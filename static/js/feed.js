// The feed: entries are upserted by id and kept in order, and what is being read stays put.
import { announce } from "./alerts.js";
import { morph, parse } from "./morph.js";
import { notify, texts } from "./notices.js";
import { countUnread } from "./tabs.js";

const MOST = 100; // entries, while the reader is at the top
const MOST_WHILE_READING = 300;
const OWN_ROLL_MS = 8000; // how long one's own roll keeps the dock

const byId = (id) => document.getElementById(id);
const numberOf = (entry) => Number(entry.id.slice("entry-".length));
const textOf = (box, part) => box?.querySelector(part)?.textContent.trim();
const resultOf = (card) => ({ verdict: textOf(card, ".verdict"), harm: textOf(card, "[data-harm]") });
const log = byId("log");
const isReading = () => log?.scrollTop > 40;
let heldUntil = 0;

function dock(entry, card, isOwn = false) {
  if (!entry || (!isOwn && performance.now() < heldUntil)) return;
  if (isOwn) heldUntil = performance.now() + OWN_ROLL_MS;
  document.querySelectorAll("[data-docked]").forEach((each) => each.removeAttribute("data-docked"));
  for (const each of [entry, card]) each?.setAttribute("data-docked", "");
}

export function keepDocked() {
  const newest = () => document.querySelector("#entries [data-roll]")?.closest(".entry"); // a call has its own banner
  const entry = document.querySelector(".entry[data-docked]") ?? newest() ?? byId("entries")?.firstElementChild;
  if (entry && !entry.querySelector("[data-docked]")) dock(entry, [...entry.querySelectorAll("[data-roll]")].at(-1));
}

function keepingPlace(wasReading, change) {
  const top = wasReading && log.getBoundingClientRect().top;
  const anchor =
    wasReading && [...byId("entries").children].find((entry) => entry.getBoundingClientRect().bottom > top);
  const before = anchor && anchor.getBoundingClientRect().top;
  change();
  if (anchor?.isConnected) log.scrollTop += anchor.getBoundingClientRect().top - before;
}

function trim(list, wasReading) {
  const most = Number(list.dataset.most) || (wasReading ? MOST_WHILE_READING : MOST);
  while (list.children.length > most) {
    list.lastElementChild.remove();
    byId("older")?.removeAttribute("hidden");
  }
}

function greet(entry, card) {
  const isOwn = card.dataset.character && card.dataset.character === byId("sheet")?.dataset.character;
  dock(entry, card, isOwn);
  card.setAttribute("data-landing", "");
  setTimeout(() => card.removeAttribute("data-landing"), 500);
  countUnread();
}

export function upsert(fresh) {
  if (fresh.hidden) return byId(fresh.id)?.remove(); // it has been taken back
  const list = byId("entries");
  const wasReading = isReading(); // asked once: after a change it would make the browser lay the page out again
  let entry = byId(fresh.id);
  const before = new Map([...(entry?.querySelectorAll("[data-roll]") ?? [])].map((card) => [card.id, resultOf(card)]));
  const ruled = textOf(entry, "[data-ruling]");
  if (entry) {
    keepingPlace(wasReading, () => morph(entry, fresh));
  } else {
    const older = [...list.children].find((each) => numberOf(each) < numberOf(fresh));
    // Past the oldest loaded entry it would leave a gap; "Earlier rolls" will bring it.
    if (!older && list.children.length && byId("older") && !byId("older").hidden) return;
    keepingPlace(wasReading, () => list.insertBefore(fresh, older ?? null));
    htmx.process((entry = fresh));
    byId("no-entries")?.setAttribute("hidden", "");
    trim(list, wasReading);
  }
  for (const card of entry.isConnected ? entry.querySelectorAll("[data-roll]") : []) {
    const isNew = !before.has(card.id);
    if (isNew) greet(entry, card);
    if (isNew && wasReading) byId("new-rolls").hidden = false;
    const [was, now] = [before.get(card.id), resultOf(card)];
    const title = textOf(card, ".roll__title h3, h2");
    if (was?.verdict !== now.verdict) {
      const parts = [title, textOf(card, ".roll__skill"), textOf(card, ".total"), now.verdict, now.harm];
      // A late answer lands on its call's card, which may have scrolled out of sight.
      const isOutOfSight =
        log &&
        isNew &&
        entry !== fresh &&
        card.offsetParent &&
        card.getBoundingClientRect().top > log.getBoundingClientRect().bottom;
      (isOutOfSight ? notify : announce)(parts.filter(Boolean).join(", "));
    } else if (now.harm && now.harm !== was.harm) {
      announce(`${title}, ${now.harm}`);
    }
  }
  const ruling = textOf(entry, "[data-ruling]");
  if (ruling && ruling !== ruled) announce(ruling);
}

// The reply to one's own roll. If the socket was first, its card is at least as new.
export function showOwn(html) {
  const entry = parse(html).firstElementChild;
  if (!byId("entries")) return location.assign(document.querySelector(".top__title a").href);
  if (entry && [...entry.querySelectorAll("[data-roll]")].some((card) => !byId(card.id))) upsert(entry);
}

// Requests wait their turn, so that two taps never ask for the same page.
let loading = Promise.resolve();

async function loadOlder(link) {
  const list = byId("entries");
  if (list.children.length >= MOST_WHILE_READING) return location.assign(link.dataset.history);
  const response = await fetch(`${link.pathname}?before=${numberOf(list.lastElementChild)}`, {
    headers: { "HX-Request": "true" },
  });
  if (!response.ok) return notify(texts.failed, true);
  const page = parse(await response.text());
  const entries = [...page.querySelectorAll(".entry")].filter((entry) => !byId(entry.id));
  list.append(...entries);
  htmx.process(list);
  link.hidden = page.getElementById("older").hidden;
}

log?.addEventListener("click", (event) => {
  const link = event.target.closest("#older");
  if (!link) return;
  event.preventDefault();
  loading = loading.then(() => loadOlder(link)).catch(() => notify(texts.offline, true));
});
log?.addEventListener("scroll", () => isReading() || (byId("new-rolls").hidden = true), { passive: true });
byId("new-rolls")?.addEventListener("click", () => log.scrollTo(0, 0));
keepDocked();
