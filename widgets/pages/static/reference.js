// What a player has on every page: search, terms, their own sheets and their place.

import "./pagination.js";
import "./scroll.js";
import "./search.js";
import "./sheets.js";
import "./terms.js";

// The index holds its view in the address bar, so that bookmarks return to it.
addEventListener("rb-shown", ({ target }) => {
  const state = target.querySelector("[data-in-address] [name='rb.state']");
  if (state) history.replaceState({ ...history.state, link: state.value }, "", `#${state.value}`);
});
addEventListener("click", ({ target }) => target.closest("[data-print]") && print());

// A booklet's form makes the QR codes, and each goes to its examples.
function placeQrCodes(target) {
  for (const code of target.querySelectorAll("[data-code-for]")) {
    for (const place of document.querySelectorAll(`[data-code="${code.dataset.codeFor}"]`)) place.innerHTML = code.innerHTML;
  }
}
addEventListener("rb-shown", ({ target }) => placeQrCodes(target));
// The form's reply may arrive while a long booklet is still being parsed.
placeQrCodes(document);
