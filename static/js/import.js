// A preview answers a POST. Once it is in the history as a plain address, Back does not ask to send the form again.
history.replaceState(null, "", location.href);

// The import's preview is drawn anew after each choice. Its grids stay scrolled, and its folds stay open.
let places = [];

document.addEventListener("htmx:beforeSwap", () => {
  const staying = [...document.querySelectorAll("[data-stays]")];
  places = staying.map(({ id, open, scrollLeft, scrollTop }) => ({ id, open, scrollLeft, scrollTop }));
});

document.addEventListener("htmx:afterSwap", () => {
  for (const place of places) Object.assign(document.getElementById(place.id) ?? {}, place);
});
