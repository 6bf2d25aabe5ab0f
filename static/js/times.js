const STYLES = {
  time: { timeStyle: "short" },
  date: { dateStyle: "long" },
  full: { dateStyle: "short", timeStyle: "short" },
};
const formats = {};

export function showLocalTimes(root) {
  for (const time of root.querySelectorAll("time[data-style]")) {
    const at = new Date(time.dateTime);
    const isToday = at.toDateString() === new Date().toDateString();
    const style = time.dataset.style === "time" && !isToday ? "full" : time.dataset.style;
    formats[style] ??= new Intl.DateTimeFormat(document.documentElement.lang, STYLES[style]);
    time.textContent = formats[style].format(at);
  }
}
