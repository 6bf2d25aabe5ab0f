const box = document.getElementById("notices");
const fade = (notice) => setTimeout(() => notice.remove(), 3000 + 50 * notice.textContent.length);

export const texts = box.dataset;

export function notify(text, isBad = false) {
  const notice = Object.assign(document.createElement("p"), { textContent: text, className: isBad ? "is-bad" : "" });
  box.replaceChildren(notice);
  fade(notice);
}

[...box.children].forEach(fade);
document.addEventListener("notice", (event) => notify(event.detail.text));
