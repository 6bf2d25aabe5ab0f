// Skill search. It forgives case, ё, asterisks, a wrong keyboard layout and one wrong letter.
import { isComposing } from "./inputs.js";

const LATIN = "qwertyuiop[]asdfghjkl;'zxcvbnm,.`";
const CYRILLIC = "йцукенгшщзхъфывапролджэячсмитьбюе";
const NOT_FOUND = 9;

const fold = (text) => text.toLowerCase().replaceAll("ё", "е").replaceAll("*", "");
const retyped = (text) => [...text].map((key) => CYRILLIC[LATIN.indexOf(key)] ?? key).join("");
const escaped = (text) => text.replace(/[^\p{L}\d]/gu, "\\$&");

function nearly(word) {
  const cuts = [...word].map((_, index) => `${escaped(word.slice(0, index))}.{0,2}${escaped(word.slice(index + 1))}`);
  return new RegExp(word.length > 3 ? cuts.join("|") : escaped(word));
}

// Lower is better: the name, the description, and then the row where a specialisation of that skill can be added.
function rank(row, matchers) {
  const name = fold(row.dataset.name);
  const found = [name, `${name} ${row.dataset.words}`].findIndex((text) => matchers.every((matches) => matches(text)));
  if (found >= 0) return found;
  return "addsSpecialisation" in row.dataset && matchers[0](name) ? 2 : NOT_FOUND;
}

export function filterSkills() {
  const input = document.querySelector("[data-filters]");
  if (!input) return;
  const rows = [...document.getElementById(input.dataset.filters).children];
  const words = fold(input.value)
    .split(/[\s():]+/)
    .filter(Boolean);
  const readings = [
    (word) => (text) => text.includes(word),
    (word) => (text) => text.includes(retyped(word)),
    (word) => (text) => nearly(word).test(text),
  ];
  let ranks = [];
  for (const reading of readings) {
    ranks = rows.map((row) => rank(row, words.map(reading)));
    if (ranks.some((each) => each !== NOT_FOUND)) break;
  }
  rows.forEach((row, index) => {
    row.hidden = ranks[index] === NOT_FOUND;
    if (ranks[index] || row.style.order) row.style.order = ranks[index] || "";
  });
  document.getElementById("nothing-found").hidden = !words.length || rows.some((row) => !row.hidden);
}

document.addEventListener("input", ({ target }) => target.dataset.filters && filterSkills());
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || isComposing(event) || !event.target.dataset.filters) return;
  event.preventDefault(); // on the sheet's editor it would save
  const rows = [...document.getElementById(event.target.dataset.filters).children].filter((row) => !row.hidden);
  const best = rows.find((row) => !row.style.order) ?? rows[0];
  best?.querySelector("a, select, input")?.focus();
});
