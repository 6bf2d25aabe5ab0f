// The menu of a card or a tile closes on a choice, on a tap elsewhere and on Escape.
const openMenus = () => document.querySelectorAll(".more[open]");

function close(menu) {
  const hadFocus = menu.contains(document.activeElement);
  menu.open = false;
  if (hadFocus) menu.firstElementChild.focus({ preventScroll: true });
}

document.addEventListener("click", ({ target }) => {
  for (const menu of openMenus()) if (!menu.contains(target) || target.closest("a, button")) close(menu);
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && openMenus().forEach(close));
document.addEventListener(
  "toggle",
  ({ target }) => target.matches(".more[open]") && target.lastElementChild.scrollIntoView({ block: "nearest" }),
  true, // it does not bubble
);
