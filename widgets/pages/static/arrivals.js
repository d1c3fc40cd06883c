// Puts a page's panels up one by one, so that the first works while the rest are on their way.
//
// All but the first come as the text of a `noscript.held`.

const LONGEST_PAUSE_MS = 500;
const arrived = new Set();
const listeners = [];
// After Back or Reload the browser returns to where the reader was.
export const returning = window.exportedBook?.returning ?? performance.getEntriesByType("navigation")[0]?.type !== "navigate";

/** Calls back with the element around each panel: those that are up now, and the rest as they come. */
export function onArrival(listener) {
  listeners.push(listener);
  for (const host of arrived) listener(host);
}

export function putUpAll() {
  hostsOf(".held").forEach(putUp);
}

/** While the page is still being read, a panel is whole only once something follows it. */
function hostsOf(kind) {
  return [...document.querySelectorAll(`.output > ${kind}`)]
    .map((panel) => panel.parentElement)
    .filter((host) => host.nextElementSibling || document.readyState !== "loading");
}

function putUp(host) {
  if (arrived.has(host)) return;
  const held = host.querySelector(":scope > .held");
  if (held) held.outerHTML = held.textContent;
  arrived.add(host);
  for (const listener of listeners) listener(host);
}

function look() {
  hostsOf(".rb-panel").forEach(putUp);
  if (returning) putUpAll();
}

/** Puts up the panel that the address names, and the next, which may share the screen with it. */
function reachTarget() {
  const target = document.querySelector(":target") ?? document.getElementById(location.hash.slice(1));
  if (!target || !document.querySelector(".held")) return;
  const below = (host) => target.compareDocumentPosition(host) & Node.DOCUMENT_POSITION_FOLLOWING;
  hostsOf(".held").filter((host) => host === target || below(host)).slice(0, 2).forEach(putUp);
  target.scrollIntoView();
}

/** A panel above the screen must not push down what is being read. Not every browser sees to that. */
function putUpInPlace(host) {
  const after = host.nextElementSibling;
  const top = after?.getBoundingClientRect().top;
  const isAbove = host.getBoundingClientRect().top < 0;
  putUp(host);
  if (isAbove && after) scrollBy({ top: after.getBoundingClientRect().top - top, behavior: "instant" });
}

/** Call it before anything is placed by the page's coordinates. */
export function putUpAbove() {
  hostsOf(".held").filter((host) => host.getBoundingClientRect().top < innerHeight).forEach(putUpInPlace);
}

function lull() {
  return new Promise((resolve) => {
    if (window.requestIdleCallback) requestIdleCallback(resolve, { timeout: LONGEST_PAUSE_MS });
    else setTimeout(resolve);
  });
}

export const parsed = new Promise((resolve) => {
  look();
  if (document.readyState !== "loading") return resolve();
  const watcher = new MutationObserver(look);
  watcher.observe(document.body, { childList: true, subtree: true });
  document.addEventListener("readystatechange", () => resolve(watcher.disconnect()), { once: true });
});

parsed.then(async () => {
  look();
  reachTarget();
  for (const host of hostsOf(".held")) {
    await lull();
    // An answer that the reader is waiting for goes first, unless it is slow.
    if (document.querySelector("[aria-busy]")) await new Promise((go) => setTimeout(go, LONGEST_PAUSE_MS));
    putUpInPlace(host);
  }
});
addEventListener("hashchange", reachTarget);
addEventListener("beforeprint", putUpAll);
addEventListener("rb-start-all", putUpAll);
