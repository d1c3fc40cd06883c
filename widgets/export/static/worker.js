// Starts Python, and hands it each request. The rules are all there; none is written here.

import { PACKS } from "./packs.js";

const HOME = "/book";
const NEWLINE = 10;
const home = new URL("../../", location.href);
const whole = Object.values(PACKS).reduce((sum, { bytes }) => sum + bytes, 0);
const stored = [];
let loaded = 0;

/** What is fetched goes into the offline copy too, so that nothing is fetched twice. */
async function inflated(name, cache) {
  const url = new URL(PACKS[name].path, home);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url.pathname} is missing`);
  if (cache && !(await cache.match(url))) stored.push(cache.put(url, response.clone()));
  const counter = new TransformStream({
    transform(chunk, onward) {
      postMessage({ progress: (loaded += chunk.length) / whole });
      onward.enqueue(chunk);
    },
  });
  return response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
}

/** A pack is a line of JSON with each file's path and size, and then their bytes. */
function unpack(files, buffer) {
  const bytes = new Uint8Array(buffer);
  let at = bytes.indexOf(NEWLINE) + 1;
  for (const [name, size] of Object.entries(JSON.parse(new TextDecoder().decode(bytes.subarray(0, at))))) {
    const path = `${HOME}/${name}`;
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, bytes.subarray(at, (at += size)), { canOwn: true });
  }
}

async function start({ cacheName, game }) {
  const cache = await self.caches?.open(cacheName).catch(() => null);
  const pack = async (name, type) => new Response(await inflated(name, cache), { headers: { "Content-Type": type } });
  const address = async (name, type) => URL.createObjectURL(await (await pack(name, type)).blob());
  const wasm = pack("wasm", "application/wasm");
  const packages = Promise.all(["libraries", "book"].map(async (name) => (await pack(name, "")).arrayBuffer()));
  const [loader, module, stdLibURL, lockFileContents] = await Promise.all([
    address("loader", "text/javascript").then((url) => import(url)),
    address("module", "text/javascript").then((url) => import(url)),
    address("stdlib", "application/zip"),
    pack("lock", "application/json").then((response) => response.text()),
  ]);
  // Pyodide has no option for its WebAssembly, and asks for it by this name.
  const fetchFile = self.fetch;
  self.fetch = (url, options) => (String(url).endsWith("pyodide.asm.wasm") ? wasm : fetchFile(url, options));
  const env = { PYDANTIC_DISABLE_PLUGINS: "1" }; // There are none, and the search for them is slow.
  const options = { indexURL: home.href, createPyodideModule: module.default, stdLibURL, lockFileContents, env };
  const [pyodide, buffers] = await Promise.all([loader.loadPyodide(options), packages, wasm]);
  for (const buffer of buffers) unpack(pyodide.FS, buffer);
  pyodide.runPython(`import gc, sys; gc.disable(); sys.path.insert(0, "${HOME}")`);
  const book = pyodide.pyimport("widgets.export.worker");
  book.start();
  book.prepare(game);
  pyodide.runPython("gc.freeze(); gc.enable()");
  await Promise.allSettled(stored);
  return book;
}

let book;
onmessage = async ({ data: { call, request } }) => {
  try {
    if (call === "start") book = await start(request);
    postMessage({ reply: call === "start" ? "{}" : (book[call](request) ?? "{}") });
  } catch (error) {
    console.error(error);
    postMessage({ failed: error.message });
  }
};
