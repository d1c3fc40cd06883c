// The transport of an export, which takes the place of the site's: every panel asks the worker.

const { engine, home } = window.exportedBook;
const leaving = new AbortController();
addEventListener("pagehide", ({ persisted }) => persisted || leaving.abort());

function ask(request, signal) {
  const background = Boolean(request.press?.startsWith("extra:"));
  const signals = AbortSignal.any([leaving.signal, signal].filter(Boolean));
  return engine.ask("panel", JSON.stringify(request), { background, signal: signals });
}

async function search(fields) {
  const request = JSON.stringify({ ...Object.fromEntries(fields), home: home.pathname });
  return (await engine.ask("hits", request)).html;
}

export const server = { ask, search, home };
