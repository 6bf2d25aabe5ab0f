// One intent is one change. A request whose reply was lost keeps its key for the retry, and any other gets a new one.
// While a form's request is out, its buttons are busy.
const BOUNCE_MS = 500; // a reply can come back faster than a finger that taps twice
// On a form that repeats, taps this close are meant; a later one, with no reply yet, is impatience.
const BURST_MS = 1000;
const PATIENCE_MS = 15000; // for a whole page, which tells no one that it has failed to load

const on = (name, listener, options) => document.addEventListener(name, listener, options);
const newKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((number) => number.toString(36)).join("-");

// Replies and pushes replace forms, so a form is known by its address and not by its element.
// Forms that take each other's place under a finger, as waiting banners do, name one series and are busy together.
const addressOf = (form) =>
  form.dataset.series ?? [form.getAttribute("action"), form.elements.skill?.value, form.elements.call?.value].join();

// Keys

let lost = []; // requests that may or may not have been carried out, oldest first
const sent = new WeakMap(); // by htmx's description of the request

on("htmx:configRequest", ({ detail }) => {
  if (detail.verb === "get") return;
  detail.formData.delete("key");
  const content = String(new URLSearchParams([...detail.formData]));
  const tappedAt = detail.triggeringEvent?.timeStamp ?? performance.now();
  // A tap that was made before the loss, and has waited its turn, is not a retry.
  const retried = lost.find((each) => each.path === detail.path && each.content === content && each.at < tappedAt);
  lost = lost.filter((each) => each !== retried);
  const request = { path: detail.path, content, key: retried?.key ?? newKey(), isRetry: Boolean(retried) };
  sent.set(detail, request);
  detail.formData.set("key", request.key);
});

function settle(request, status) {
  const isUnknown = status === 0 || status >= 500 || (request.isRetry && status >= 400);
  if (isUnknown) lost.push({ ...request, at: performance.now() });
  // Whoever has gone on to something else, and comes back to the same values, means them anew.
  else if (status < 400) lost = lost.filter((each) => each.path !== request.path || each.content === request.content);
}

// Busy forms

const states = new Map(); // by address

// A slow phone that is drawing the first tap's result hears the second one late. The click knows when it was made.
let lastClick = null;
on("click", (event) => (lastClick = event), { capture: true });
const timeOfTap = ({ submitter }) => (submitter?.contains(lastClick?.target) ? lastClick.timeStamp : performance.now());

function isBusy({ out, tappedAt, repeats }, at = performance.now()) {
  const since = at - tappedAt;
  return repeats ? out > 0 && since >= BURST_MS : out > 0 || since < BOUNCE_MS;
}

const mark = (element, name, isOn) => (isOn ? element.setAttribute(name, "true") : element.removeAttribute(name));

function paint(state) {
  const isOn = isBusy(state);
  for (const form of state.forms) {
    // Not on the form itself: htmx forgets the queued taps of an element whose attributes have changed.
    for (const button of form.querySelectorAll("button:not([type=button])")) {
      for (const name of ["aria-busy", "aria-disabled"]) mark(button, name, isOn);
    }
    if (!form.isConnected) state.forms.delete(form);
  }
}

// Returns what to call when the request has ended.
function hold(state) {
  state.out += 1;
  paint(state);
  return () => {
    state.out -= 1;
    paint(state);
  };
}

function onSubmit(event) {
  const form = event.target;
  if (form.method !== "post") return;
  const state = states.get(addressOf(form)) ?? { out: 0, tappedAt: -Infinity, forms: new Set() };
  states.set(addressOf(form), state);
  state.repeats = form.hasAttribute("data-repeats");
  if (isBusy(state, timeOfTap(event))) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  state.tappedAt = performance.now();
  for (const each of document.forms) if (addressOf(each) === addressOf(form)) state.forms.add(each);
  setTimeout(paint, (state.repeats ? BURST_MS : BOUNCE_MS) + 5, state);
  if (form.hasAttribute("hx-post")) paint(state);
  else setTimeout(() => event.defaultPrevented || setTimeout(hold(state), PATIENCE_MS));
}

on("submit", onSubmit, { capture: true });

on("htmx:beforeSend", ({ detail: { xhr, elt, requestConfig } }) => {
  const request = sent.get(requestConfig);
  if (!request) return;
  const state = elt.matches("form") && states.get(addressOf(elt));
  if (state) xhr.addEventListener("loadend", hold(state));
  xhr.addEventListener("loadend", () => settle(request, xhr.status));
});

on("htmx:afterProcessNode", ({ target }) => {
  const state = target.matches("form") && states.get(addressOf(target));
  if (!state) return;
  state.forms.add(target);
  paint(state);
});

// Back can bring the page out of the browser's memory as it was left, in mid-request.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  for (const state of states.values()) paint(Object.assign(state, { out: 0, tappedAt: -Infinity }));
  states.clear();
});
