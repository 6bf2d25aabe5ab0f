// A form redraws its odds as it changes. While it cannot, it must not promise what a tap would not roll.
const REFUSALS = [403, 404, 422];
const NEWS = ["sheets-changed", "health-changed"];
const SLOW_MS = 1000;
const RETRY_MS = 2000;

const latest = new WeakMap(); // the request, by the element that redraws

const isOurs = (xhr) => xhr.getResponseHeader("Content-Type")?.startsWith("text/plain"); // and not a proxy's page

// The next redrawing puts everything back.
function withdrawOdds(form) {
  const waiting = form.querySelector("[data-redraws]").dataset.redraws;
  for (const each of form.querySelectorAll("[data-unknown]")) each.textContent = each.dataset.unknown;
  for (const each of form.querySelectorAll(".odds")) each.textContent = waiting;
  for (const each of form.querySelectorAll(".pct, .faces")) each.replaceChildren();
  form.querySelector(".ladder .to")?.classList.remove("to");
}

function showRefusal(form, reason) {
  const alert = Object.assign(document.createElement("p"), { className: "alert", role: "alert", textContent: reason });
  form.querySelectorAll(":scope > [role=alert]").forEach((earlier) => earlier.remove());
  form.prepend(alert);
  form.toggleAttribute("data-refused", true);
}

document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr } }) => {
  if (!elt.hasAttribute("data-redraws")) return;
  const form = elt.closest("form");
  const slow = setTimeout(withdrawOdds, SLOW_MS, form);
  const isLatest = () => latest.get(elt) === xhr;
  latest.set(elt, xhr);
  xhr.addEventListener("loadend", () => {
    clearTimeout(slow);
    if (xhr.status === 200) return;
    // A request that gives way to a newer one ends before that one starts.
    setTimeout(() => {
      if (!isLatest()) return;
      if (REFUSALS.includes(xhr.status) && isOurs(xhr)) return showRefusal(form, xhr.responseText);
      withdrawOdds(form);
      setTimeout(() => isLatest() && htmx.trigger(elt, "again"), RETRY_MS);
    });
  });
});

// A party of hundreds would not fit in an address. The server ticks whoever is not `listed`, so the ticked go unnamed.
document.addEventListener("htmx:configRequest", ({ detail: { verb, formData } }) => {
  if (verb !== "get" || !formData.has("listed")) return;
  const [party, ticked] = [formData.get("listed").split(" "), formData.getAll("characters")];
  formData.set("listed", party.filter((uid) => !ticked.includes(uid)).join(" "));
  formData.delete("characters");
  for (const npc of ticked.filter((uid) => !party.includes(uid))) formData.append("characters", npc);
});

// A form that is out of sight, such as the call form during a fight, catches up with the sheets when it shows.
const behind = new IntersectionObserver((entries) => {
  for (const { target: form } of entries.filter((entry) => entry.isIntersecting)) {
    behind.unobserve(form);
    htmx.trigger(form.querySelector("[data-redraws]"), "again");
  }
});

document.addEventListener("htmx:confirm", (event) => {
  const form = NEWS.includes(event.detail.triggeringEvent?.type) && event.detail.elt.closest("form");
  if (!form) return;
  const isPushed = form.closest("[data-pushed]:not([data-in-use])");
  const isHidden = !isPushed && !form.getClientRects().length;
  if (isPushed || isHidden) event.preventDefault();
  if (isHidden) behind.observe(form);
});

// A form that comes by push is kept fresh that way, until someone changes it. Then it redraws itself until it is sent.
document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr, requestConfig } }) => {
  const holder = elt.closest("[data-pushed]");
  holder?.toggleAttribute("data-in-use", true);
  if (holder && requestConfig.verb === "post")
    xhr.addEventListener("load", () => holder.toggleAttribute("data-in-use", xhr.status !== 200));
});

// After Back the browser puts what was chosen into a page that was drawn without it, and tells no one.
function differsFromServed(field) {
  if (field.options)
    return (
      field.selectedIndex !==
      Math.max(
        0,
        [...field.options].findIndex((each) => each.defaultSelected),
      )
    );
  return /checkbox|radio/.test(field.type)
    ? field.checked !== field.defaultChecked
    : field.value !== field.defaultValue;
}

function redrawRestored() {
  for (const each of document.querySelectorAll("[data-redraws]")) {
    if ([...each.closest("form").querySelectorAll("input, select")].some(differsFromServed))
      htmx.trigger(each, "again");
  }
}

if (performance.getEntriesByType("navigation")[0]?.type === "back_forward")
  addEventListener("pageshow", () => setTimeout(redrawRestored), { once: true });
