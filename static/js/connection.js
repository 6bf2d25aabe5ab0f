// Keeps the page level with the server: by a socket, and by polling while there is none.
import { apply } from "./frames.js";

const BEAT_MS = 15_000;
const POLL_MS = 3000;
const TRUST_MS = 3000; // after a frame, a tap need not ask whether the socket lives
const PATIENCE_MS = 4000; // for an answer to a ping, or for a new socket's first frame
const RETRY_MS = 1500;
const LEAVING_MS = 15_000; // a page that is still here by then has only started a download
const LOST_ACCESS = 4403;

const status = document.getElementById("connection");
let cursor, socket, deadline, retry, polling;
let isLive = false;
let failures = 0;
let heardAt = 0;
let leftAt = -LEAVING_MS;

const url = (path) => `${status.dataset.address}${path}/?${status.dataset.query}&cursor=${cursor}`;

function show(state) {
  if (status.dataset.state === state) return;
  status.dataset.state = state;
  status.textContent = status.dataset[state];
}

function receive(frame) {
  if (frame.html === undefined) return;
  apply(frame);
  cursor = frame.cursor ?? cursor;
}

// A link that signs this browser in as someone else ends our access while it loads. A reload would cancel it.
function showDoor() {
  setTimeout(() => location.reload(), leftAt + LEAVING_MS - performance.now());
}

function hangUp() {
  clearTimeout(deadline);
  clearTimeout(retry);
  deadline = undefined;
  isLive = false;
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
}

function expectAnswer(patience) {
  deadline ??= setTimeout(lost, patience);
}

function open() {
  hangUp();
  socket = new WebSocket(location.origin.replace("http", "ws") + url("socket"));
  socket.onmessage = ({ data }) => {
    clearTimeout(deadline);
    deadline = undefined;
    heardAt = performance.now();
    isLive = true;
    failures = 0;
    show("live");
    receive(JSON.parse(data));
  };
  socket.onclose = ({ code }) => (code === LOST_ACCESS ? showDoor() : lost());
  expectAnswer(PATIENCE_MS * (1 + Math.min(failures, 4))); // a busy server is not helped by impatience
}

function lost() {
  if (isLive || status.dataset.state === "connecting") show("offline");
  hangUp();
  retry = setTimeout(open, Math.min(++failures, 4) * RETRY_MS * (0.5 + Math.random() / 2));
  poll();
}

async function poll() {
  if (isLive || polling) return;
  polling = true;
  try {
    const response = await fetch(url("poll"), { signal: AbortSignal.timeout(PATIENCE_MS) });
    // Only on our own 404: a tunnel that is down answers 404 too, and a reload would end on its error page.
    if (response.headers.has("Prival-Gone")) return showDoor();
    const frame = await response.json();
    if (isLive) return; // the socket has caught up meanwhile, and may be ahead
    receive(frame);
    show("polling");
  } catch {
    if (!isLive) show("offline");
  } finally {
    polling = false;
  }
}

function beat() {
  if (!isLive) return failures && poll();
  socket.send("ping");
  expectAnswer(PATIENCE_MS);
}

// After a sleep the socket may be dead with no sign of it, so it is not trusted.
function wake() {
  if (document.hidden) return;
  show("connecting");
  open();
}

export function connect() {
  cursor = status.dataset.cursor;
  open();
  setInterval(beat, BEAT_MS);
  setInterval(() => failures && poll(), POLL_MS);
  for (const touch of ["pointerdown", "keydown"])
    document.addEventListener(touch, () => !deadline && performance.now() - heardAt > TRUST_MS && beat());
  document.addEventListener("visibilitychange", wake);
  document.addEventListener("acted", beat);
  addEventListener("online", wake);
  addEventListener("beforeunload", () => (leftAt = performance.now()));
  addEventListener("offline", lost);
  addEventListener("pageshow", (event) => event.persisted && wake());
}
