// A call or one's turn shows in the tab's title, is read out once, and may ring.
const campaignName = () => document.getElementById("campaign-name")?.textContent ?? "";
const served = { title: document.title, name: campaignName() };
const setting = document.querySelector("[data-alerts] input");
let known = null;
let audio;

export function announce(text) {
  const announcer = document.getElementById("announcer");
  announcer.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (announcer.children.length > 12) announcer.firstElementChild.remove();
}

function allowSound() {
  if (setting.checked) (audio ??= new AudioContext()).resume();
}

function ring() {
  navigator.vibrate?.([120, 60, 120]);
  if (!audio) return;
  const tone = new OscillatorNode(audio, { frequency: 660 });
  const volume = new GainNode(audio, { gain: 0.2 });
  volume.gain.exponentialRampToValueAtTime(0.001, audio.currentTime + 0.5);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.5);
}

export function checkAlerts() {
  const alerts = [...document.querySelectorAll("[data-alert]")];
  const title = served.title.replace(served.name, campaignName); // the campaign may have been renamed since
  document.title = alerts.length ? `● ${alerts[0].dataset.alert} · ${title}` : title;
  const fresh = known ? alerts.filter((alert) => !known.has(alert.id)) : [];
  known = new Set(alerts.map((alert) => alert.id));
  for (const alert of fresh)
    announce(
      alert.querySelector(".eyebrow")
        ? `${alert.querySelector(".eyebrow").textContent}: ${alert.dataset.alert}`
        : alert.textContent,
    );
  if (fresh.length && setting?.checked) ring();
}

if (setting) {
  setting.checked = localStorage.getItem("alerts") === "on";
  setting.addEventListener("change", () => {
    localStorage.setItem("alerts", setting.checked ? "on" : "off");
    allowSound();
    if (setting.checked) ring();
  });
  // Browsers allow sound only after a tap, and iOS takes it back when the screen locks.
  document.addEventListener("click", allowSound);
  document.addEventListener("visibilitychange", () => document.hidden || audio?.resume());
}
