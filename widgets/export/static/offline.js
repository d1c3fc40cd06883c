// The service worker. It keeps one whole edition of the export, and answers for files only.
//
// A new edition takes over once all of it is stored, so a reader never has parts of two.

const home = new URL(registration.scope);
const PREFIX = `rulebook ${home.pathname} `;
const CACHE = PREFIX + EXPORT.edition;
const INDEX_URL = new URL("offline-index.json", home); // Stored last. Lists the URLs of a complete copy.
const TYPES = { html: "text/html", css: "text/css", js: "text/javascript", svg: "image/svg+xml", webmanifest: "application/json" };

async function fetched(path) {
  const url = new URL(path, home);
  // An engine file is named by its content, so any earlier copy will do.
  const response = (path.startsWith("engine/") && (await caches.match(url))) || (await fetch(url));
  if (!response.ok) throw new Error(`${path} is missing`);
  return response;
}

async function storeEdition() {
  const cache = await caches.open(CACHE);
  const pack = (await fetched(EXPORT.texts)).body.pipeThrough(new DecompressionStream("gzip"));
  const { lines, files: lineIndices } = await new Response(pack).json();
  const texts = Object.entries(lineIndices).map(([path, indices]) => {
    const text = indices.map((index) => lines[index]).join("");
    const headers = { "Content-Type": `${TYPES[path.split(".").at(-1)]}; charset=utf-8` };
    const address = path.split("/").map(encodeURIComponent).join("/").replace(/index\.html$/, "");
    return storeResponse(cache, address, new Response(text, { headers }));
  });
  const files = EXPORT.files.map(async (path) => storeResponse(cache, path, await fetched(path)));
  await cache.put(INDEX_URL, new Response(JSON.stringify(await Promise.all([...texts, ...files]))));
}

/** Returns the URL under which `response` was stored. */
async function storeResponse(cache, path, response) {
  const { href } = new URL(path, home);
  await cache.put(href, response);
  return href;
}

async function isCopyComplete() {
  const cache = await caches.open(CACHE);
  const expectedUrls = await (await cache.match(INDEX_URL))?.json();
  const storedUrls = new Set((await cache.keys()).map((request) => request.url));
  return expectedUrls?.every((url) => storedUrls.has(url)) ?? false;
}

let pendingStore;
/** Stores the edition again if an entry is missing. Posts "saving", "saved" or "failed" to `port`. */
async function verifyCopy(port) {
  if (await isCopyComplete()) return port.postMessage("saved");
  port.postMessage("saving");
  await (pendingStore ??= storeEdition().finally(() => (pendingStore = null)));
  port.postMessage((await isCopyComplete()) ? "saved" : "failed");
}

async function deleteCaches(keptName) {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== keptName);
  await Promise.all(names.map((name) => caches.delete(name)));
}

/** If the host no longer serves this script, unregisters and reloads the page that `clientId` names. */
async function unregisterIfRemoved(clientId) {
  const response = await fetch(location.href, { cache: "no-store", redirect: "error" }).catch(() => null);
  if (!response) return;
  // A single-page app's server answers every unknown path with its HTML.
  const isFallbackPage = response.ok && response.headers.get("Content-Type")?.startsWith("text/html");
  if (![404, 410].includes(response.status) && !isFallbackPage) return;
  const client = await clients.get(clientId);
  await registration.unregister();
  await deleteCaches();
  await client?.navigate(client.url.split("#")[0]); // With a fragment it would only scroll.
}

async function renderNotFound(cache, url) {
  const { notFound } = EXPORT;
  const template = await cache.match(new URL(notFound.path, home));
  if (!template) return Response.error();
  // `pathname` percent-encodes every other character that is special in HTML.
  const escapePath = (path) => path.replaceAll("&", "&amp;");
  const html = (await template.text())
    .replaceAll(notFound.home, () => escapePath(home.pathname))
    .replace(notFound.address, () => escapePath(url.pathname.slice(home.pathname.length)));
  return new Response(html, { status: 404, headers: template.headers });
}

async function takeOver() {
  await deleteCaches(CACHE);
  await clients.claim();
}

async function answer(request) {
  const [cache, url] = [await caches.open(CACHE), new URL(request.url)];
  const path = url.origin + url.pathname.replace(/\/index\.html$/, "/");
  const stored = await cache.match(path);
  if (stored) return stored;
  if (await cache.match(`${path}/`)) return Response.redirect(`${path}/${url.search}`);
  if (request.mode !== "navigate") return fetch(request);
  return fetch(request).catch(() => renderNotFound(cache, url));
}

addEventListener("install", (event) => event.waitUntil(storeEdition().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("message", (event) => {
  const [port] = event.ports;
  if (event.data === "verify") event.waitUntil(verifyCopy(port).catch(() => port.postMessage("failed")));
});
addEventListener("fetch", (event) => event.request.mode === "navigate" && event.waitUntil(unregisterIfRemoved(event.resultingClientId)));
addEventListener("fetch", (event) => event.request.method === "GET" && event.respondWith(answer(event.request)));
