// Tapping a marked term shows its meaning beside it.

import { onArrival, putUpAbove } from "./arrivals.js";

const GAP = 8;
const card = document.querySelector(".meaning");
let asked = null;

function wake(root) {
  for (const term of root.querySelectorAll(".rb-term")) {
    term.tabIndex = 0;
    term.setAttribute("role", "button");
    term.setAttribute("aria-haspopup", "dialog");
  }
}

function explain(term) {
  asked = term;
  putUpAbove();
  card.querySelector("b").textContent = term.dataset.name;
  card.querySelector(".meaning-text").textContent = term.title;
  card.querySelector("a").hash = term.dataset.term;
  for (const chip of card.querySelectorAll("[data-basis]")) {
    chip.hidden = chip.dataset.basis !== term.dataset.basis;
  }
  card.togglePopover(true);
  place(term.getBoundingClientRect());
  card.focus({ preventScroll: true });
}

/** Under the word, or over it where there is no room, and never off the side of the screen. */
function place(word) {
  const { offsetWidth: width, offsetHeight: height } = card;
  const left = Math.min(word.left, document.documentElement.clientWidth - width - GAP);
  const below = word.bottom + height + 2 * GAP < innerHeight;
  card.style.left = `${scrollX + Math.max(GAP, left)}px`;
  card.style.top = `${scrollY + (below ? word.bottom + GAP : word.top - height - GAP)}px`;
}

function dismiss() {
  card.togglePopover(false);
  asked.focus({ preventScroll: true });
}

// On the article rather than the window, which iOS does not send clicks on plain text to.
document.querySelector("main").addEventListener("click", ({ target }) => {
  if (target.matches(".rb-term")) explain(target);
});
addEventListener("keydown", (event) => {
  const { target, key } = event;
  const onward = key === "Tab" && target.matches(event.shiftKey ? ".meaning" : ".meaning button");
  if (target.matches(".rb-term") && (key === "Enter" || key === " ")) explain(target);
  else if (card.contains(target) && (key === "Escape" || onward)) dismiss();
  else return;
  event.preventDefault();
});
card.querySelector("button").addEventListener("click", dismiss);
addEventListener("rb-shown", ({ target }) => wake(target));
wake(document);
onArrival(wake);
