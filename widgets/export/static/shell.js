// What outlives a chapter: the engine and the offline copy. It runs once, however many are read.
//
// Loading a page would end the worker, so a link's page is written into this same window. That
// also drops every listener of the last page, and each page gets a fresh copy of its scripts.
// The global scope and timers survive, so a chapter with its own scripts is entered and left by a load.

import { Engine } from "./engine.js";
import { OfflineCopy } from "./offline_copy.js";

const scripts = new URL(".", import.meta.url);
const home = new URL("../../", scripts);
const edition = scripts.pathname.split("/").at(-2);
const MOST_HOPS = 3;
const OWN_SCRIPTS = "data-own-scripts";
let pagesShown = 0;
let newest = 0;
let shownAddress = withoutHash(location);

const gameOf = (url) => url.pathname.slice(home.pathname.length).split("/")[0];
const settings = { cacheName: `rulebook ${home.pathname} ${edition}`, game: gameOf(location) };
const engine = new Engine(new URL("worker.js", scripts), settings, showStatus);
const offlineCopy = new OfflineCopy(new URL("offline.js", home), showStatus);

function withoutHash(url) {
  return url.href.split("#")[0];
}

function showStatus() {
  const [starting, saved] = [".engine-status", ".offline-status"].map((name) => document.querySelector(name));
  if (saved && saved.textContent !== offlineCopy.statusText) saved.textContent = offlineCopy.statusText;
  if (!starting) return;
  starting.hidden = !engine.isAwaited;
  const bar = starting.querySelector("progress");
  if (engine.progress < 1) bar.value = engine.progress;
  else bar.removeAttribute("value");
}

/** The page at an address, past any that only lead onward. Nothing, if it is not of this edition. */
async function pageAt(url) {
  for (let hops = 0; hops < MOST_HOPS; hops++) {
    const response = await fetch(url);
    const html = await response.text();
    const found = Object.assign(new URL(response.url), { hash: url.hash });
    if (html.includes(`data-edition="${edition}"`)) return { url: found, html };
    const onward = html.match(/<a id="onward" href="([^"]*)"/)?.[1];
    if (!onward) break;
    url = new URL(onward, found);
    url.hash = found.hash || url.hash;
  }
}

async function go(url, returning) {
  const ticket = ++newest;
  const page = await pageAt(url).catch(() => null);
  if (ticket !== newest) return;
  const needsLoad = !page || page.html.includes(OWN_SCRIPTS) || document.querySelector(`[${OWN_SCRIPTS}]`);
  if (needsLoad) return returning ? location.reload() : location.assign(url);
  dispatchEvent(new Event("pagehide"));
  if (!returning) history.pushState(null, "", page.url);
  const state = history.state;
  shownAddress = withoutHash(location);
  document.open();
  history.replaceState(state, "", page.url);
  document.write(page.html);
  document.close();
  scrollTo({ top: 0, behavior: "instant" });
  await showPage(returning);
  if (!returning && page.url.hash) document.getElementById(decodeURIComponent(page.url.hash.slice(1)))?.scrollIntoView();
}

function followLink(event) {
  const link = event.target.closest("a[href]");
  if (!link || link.target || link.hasAttribute("download") || event.defaultPrevented) return;
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey || !link.href.startsWith(home.href)) return;
  event.preventDefault();
  const url = new URL(link.href);
  const here = withoutHash(url).replace(/\/$/, "") === shownAddress.replace(/\/$/, "");
  if (here && url.hash) location.hash = url.hash;
  else go(url, false);
}

function showPage(returning) {
  window.exportedBook = { engine, home, returning };
  addEventListener("popstate", () => withoutHash(location) === shownAddress || go(new URL(location), true));
  showStatus();
  engine.ask("prepare", gameOf(location), { background: true }).then(verifyOfflineCopy, verifyOfflineCopy);
  // Another app on the origin may have emptied the caches while this page was in the background.
  for (const type of ["focus", "online"]) addEventListener(type, () => engine.ready && verifyOfflineCopy());
  document.addEventListener("visibilitychange", () => engine.ready && !document.hidden && verifyOfflineCopy());
  // After the page's own listeners, which may note the reader's place or take the click.
  return import(`${scripts}page.js#${pagesShown++}`).then(() => addEventListener("click", followLink));
}

function verifyOfflineCopy() {
  offlineCopy.verify();
}

showPage();
