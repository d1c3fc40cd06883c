// The transport on the site: every panel asks one stateless handler.

const PATIENCE_MS = 30000;
const PAUSE_MS = 400;
const TRIES_WHEN_BUSY = 6;
const TRIES_WHEN_LOST = 2;
const home = new URL(document.body.dataset.home, location.href);

/** A request changes nothing on the server, so it is safe to send again, and to any replica. */
async function ask(request, signal) {
  for (let tries = 1; ; tries++) {
    signal?.throwIfAborted();
    const { status, reply } = await post(request, signal);
    if (status === 200) return reply;
    const most = { 0: TRIES_WHEN_LOST, 503: TRIES_WHEN_BUSY }[status] ?? 1;
    if (tries >= most) throw Object.assign(new Error(reply.error), { refused: status === 400 });
    // A class that was turned away together must not come back together.
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS * tries * (0.5 + Math.random())));
  }
}

/** The status is 0 when the book did not answer, though a proxy may have done so in its place. */
async function post(request, signal) {
  const patience = AbortSignal.timeout(PATIENCE_MS);
  try {
    const response = await fetch(new URL("api/panel", home), {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(request),
      signal: signal && AbortSignal.any ? AbortSignal.any([signal, patience]) : patience,
    });
    return { status: response.status, reply: await response.json() };
  } catch {
    return { status: 0, reply: { error: "The book’s server did not answer." } };
  }
}

/** Some HTML that holds the list of hits. */
async function search(fields) {
  return (await fetch(new URL(`search?${new URLSearchParams(fields)}`, home))).text();
}

export const server = { ask, search, home };
