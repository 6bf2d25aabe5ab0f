// A roll's own page has no socket, so it fetches the card again after the GM changes it.
import { showLocalTimes } from "./times.js";

const target = document.getElementById("one-roll");

document.addEventListener("htmx:beforeSwap", async ({ detail }) => {
  if (detail.requestConfig.verb !== "post" || detail.xhr.status >= 300) return;
  await htmx.ajax("GET", location.pathname, { source: target, target, swap: "innerHTML" });
  showLocalTimes(target);
  target.focus({ preventScroll: true });
});
