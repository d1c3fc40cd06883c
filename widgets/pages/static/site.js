// Starts each panel of a page as it arrives, and opens the link in the address bar.

import { onArrival, parsed, putUpAll, returning } from "./arrivals.js";
import { element, keyOnPage, Panel, parse } from "./panel.js";
import { server } from "./server.js";

const LINK_NAME_LENGTH = 16;
export const panels = new Map();

function start(host, key = keyOnPage(host)) {
  panels.set(host, new Panel(host, server, key).start());
  return host;
}

function addToTop(content) {
  const host = element("div", { class: "output from-link" }, content);
  document.querySelector("article h1").after(host);
  return host;
}

/** The page's own panel for the view, or else a new one at the top, whose work is kept by its link. */
function hostFor(link, html) {
  const view = parse(html).firstElementChild;
  const own = [...panels].find(([, panel]) => panel.exampleKey === view.dataset.key);
  return own?.[0] ?? start(addToTop(view), `link#${link.slice(-LINK_NAME_LENGTH)}`);
}

async function openLink() {
  if (!/^#rb\d/.test(location.hash)) return;
  const link = location.hash.slice(1);
  // An entry of the history keeps its state through a reload, Back, and a restart of the browser.
  const seen = history.state?.link === link;
  history.replaceState({ ...history.state, link }, "");
  putUpAll();
  for (const old of document.querySelectorAll(".from-link, .awaiting-link")) {
    panels.get(old)?.stop();
    panels.delete(old);
    old.remove();
  }
  let host;
  try {
    const reply = await server.ask({ state: link, press: "open" });
    if (location.hash.slice(1) !== link) return;
    host = hostFor(link, reply.html);
    await panels.get(host).openLink(link, reply, seen);
  } catch (error) {
    const notice = element("p", { class: "rb-notice", role: "alert" }, error.message);
    host = addToTop(element("div", { class: "rb" }, notice));
  }
  if (seen && returning) return;
  host.scrollIntoView();
  // On a phone the inputs fill the screen, and it is the roll that the link was sent for.
  host.querySelector(".rb-result .rb-outcome")?.scrollIntoView({ block: "nearest" });
}

onArrival((host) => start(host));
addEventListener("hashchange", openLink);
addEventListener("rb-shown", async ({ target }) => {
  const { roomScript } = document.body.dataset;
  if (roomScript && target.querySelector(".rb-projector")) (await import(roomScript)).followProjector(target);
});

/** Resolves once the page shows its link and the reader's earlier work. */
export const restored = parsed
  .then(openLink)
  .then(() => Promise.all([...panels.values()].map((panel) => panel.settled())));
