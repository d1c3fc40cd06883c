// The masthead's search: shows the list of the search page under the box, as the reader types.

import { parse, store } from "./panel.js";
import { server } from "./server.js";

const TYPING_PAUSE_MS = 120;
const form = document.querySelector(".search");
const box = form.elements.q;
const list = form.querySelector(".search-results");
const status = form.querySelector("[role=status]");
let newest = 0;
let typing;

/** The reader's saved switches, as [name, value] pairs. */
export function listSwitchFields() {
  return form.dataset.games.split(" ").flatMap((game) => {
    const switches = Object.entries(store.read(`rulings/${game}`) ?? {});
    return switches.map(([name, option]) => [`ruling.${game}.${name}`, option]);
  });
}

async function fetchHits() {
  return parse(await server.search([...new FormData(form), ...listSwitchFields()])).querySelector(".hits");
}

/** Resolves to whether the list now answers what is in the box. */
async function search() {
  clearTimeout(typing);
  const ticket = ++newest;
  let hits;
  try {
    hits = [...(await fetchHits()).children];
  } catch {
    const textContent = "The book’s server did not answer. Press Enter to try again.";
    hits = [Object.assign(document.createElement("p"), { className: "hits-tally", textContent })];
  }
  if (ticket !== newest) return false;
  list.replaceChildren(...hits);
  list.hidden = false;
  list.scrollTop = 0;
  status.textContent = hits[0].textContent;
  return true;
}

function close() {
  clearTimeout(typing);
  newest++;
  list.hidden = true;
}

// The search page was rendered without the reader's switches.
const pageHits = document.querySelector("main > .hits");
if (pageHits && box.value && listSwitchFields().length) fetchHits().then((hits) => pageHits.replaceWith(hits));

box.addEventListener("input", () => {
  clearTimeout(typing);
  if (box.value.trim()) typing = setTimeout(search, TYPING_PAUSE_MS);
  else close();
});
box.addEventListener("focus", () => box.value.trim() && list.hidden && search());
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (await search()) list.querySelector("li a")?.click();
});
form.addEventListener("keydown", (event) => {
  const stops = [box, ...(list.hidden ? [] : list.querySelectorAll("a"))];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) stops.at((stops.indexOf(event.target) + step) % stops.length).focus();
  else if (event.key === "Escape" && !list.hidden) {
    box.focus();
    close();
  } else return;
  event.preventDefault();
});
list.addEventListener("click", ({ target }) => {
  if (!target.closest("a")) return;
  close();
  document.activeElement.blur();
});
for (const type of ["pointerdown", "focusin"]) {
  addEventListener(type, ({ target }) => form.contains(target) || close());
}
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey) return;
  if (event.target.matches("input, select, textarea")) return;
  event.preventDefault();
  box.focus();
  box.select();
});
