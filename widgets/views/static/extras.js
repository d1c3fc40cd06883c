// Fills a view's `data-extra` placeholders, such as forecasts, by requests that change nothing.

const EXTRAS_AT_ONCE = 4;
const EXTRA_RETRY_MS = [1000, 3000, 10000];

export class Extras {
  #host;
  #ask;
  #running = null;

  /** `ask(press, signal)` sends a press with the state that is shown. */
  constructor(host, ask) {
    this.#host = host;
    this.#ask = ask;
  }

  /** Asks until nothing that can be seen is unfilled. */
  async start() {
    if (this.#running) return;
    const { signal } = (this.#running = new AbortController());
    for (let failures = 0; !signal.aborted; ) {
      const keys = this.#nextKeys();
      if (!keys.length || failures > EXTRA_RETRY_MS.length) return this.stop();
      if (failures) await new Promise((go) => setTimeout(go, EXTRA_RETRY_MS[failures - 1]));
      if (signal.aborted) return;
      const reply = await this.#ask(`extra:${keys.join(" ")}`, signal).catch(() => null);
      if (!signal.aborted) failures = this.#fill(reply?.extras ?? {}) ? 0 : failures + 1;
    }
  }

  /** Discards any answer that is still to come. */
  stop() {
    this.#running?.abort();
    this.#running = null;
  }

  #unfilled() {
    return [...this.#host.querySelectorAll("[data-extra]:not([data-filled])")];
  }

  #nextKeys() {
    const wanted = this.#unfilled().filter((slot) => !isFolded(slot));
    const ordered = [...wanted.filter(isInView), ...wanted];
    return [...new Set(ordered.map((slot) => slot.dataset.extra))].slice(0, EXTRAS_AT_ONCE);
  }

  /** Returns how many placeholders it filled. */
  #fill(extras) {
    const answered = this.#unfilled().filter((slot) => Object.hasOwn(extras, slot.dataset.extra));
    for (const slot of answered) {
      slot.innerHTML = extras[slot.dataset.extra];
      slot.dataset.filled = "";
    }
    return answered.length;
  }
}

function isFolded(slot) {
  return slot.closest("details:not([open]) > :not(summary)") !== null;
}

/** An empty placeholder may be hidden, and then has no box of its own. */
function isInView(slot) {
  const { top, bottom } = (slot.getClientRects().length ? slot : slot.parentElement).getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}
