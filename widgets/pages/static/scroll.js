// Returns the reader to their place after Back or a reload.
//
// The browser tries that too, but before the panels have grown back to the size that they had.

import { returning } from "./arrivals.js";
import { restored } from "./site.js";

const SCROLL_PAUSE_MS = 150;
const place = history.state?.scrollY;
let moved = false;
let pause;

function remember() {
  history.replaceState({ ...history.state, scrollY }, "");
}

for (const type of ["wheel", "pointerdown", "keydown"]) {
  addEventListener(type, () => (moved = true), { once: true, passive: true });
}
restored.then(() => {
  if (returning && place !== undefined && !moved) scrollTo({ top: place, behavior: "instant" });
  addEventListener("scroll", () => {
    clearTimeout(pause);
    pause = setTimeout(remember, SCROLL_PAUSE_MS);
  });
  addEventListener("click", ({ target }) => target.closest("a") && remember());
  addEventListener("beforeunload", remember);
});
