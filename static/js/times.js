const STYLES = {
  time: { timeStyle: "short" },
  date: { dateStyle: "long" },
  full: { dateStyle: "short", timeStyle: "short" },
};
const formats = {};

function format(at, style) {
  formats[style] ??= new Intl.DateTimeFormat(document.documentElement.lang, STYLES[style]);
  return formats[style].format(at);
}

export function showLocalTimes(root) {
  for (const time of root.querySelectorAll("time[data-style]")) {
    const at = new Date(time.dateTime);
    const isToday = at.toDateString() === new Date().toDateString();
    const style = time.dataset.style === "time" && !isToday ? "full" : time.dataset.style;
    time.textContent = format(at, style);
  }
  // Text to copy has no room for markup, so its date is what ends its first line.
  for (const text of root.querySelectorAll("textarea[data-dated]"))
    text.value = text.value.replace(/[^·\n]*\n/, ` ${format(new Date(text.dataset.dated), "date")}\n`);
}
