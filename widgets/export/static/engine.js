// The page's side of the worker: one request at a time, presses before extras, none lost.

const FAILED = "The book could not work that out.";

export class Engine {
  #waiting = [];
  #worker = null;
  #answer = null;
  #working = false;
  progress = 0;
  ready = false;

  /** `onChange` is called when `progress`, `ready` or `isAwaited` may have changed. */
  constructor(url, settings, onChange) {
    Object.assign(this, { url, settings, onChange });
  }

  get isAwaited() {
    return !this.ready && this.#waiting.some((job) => !job.background);
  }

  /** A `background` request goes after all others, and is dropped if its `signal` aborts first. */
  ask(call, request, { background = false, signal } = {}) {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ call, request, background, signal, resolve, reject });
      this.onChange();
      this.#work();
    });
  }

  async #work() {
    if (this.#working) return;
    this.#working = true;
    if (!this.ready) await this.#start();
    while (this.#waiting.length) {
      const [job] = this.#waiting.splice(Math.max(this.#waiting.findIndex((each) => !each.background), 0), 1);
      if (job.signal?.aborted) job.reject(job.signal.reason);
      else {
        const { reply } = await this.#send(job.call, job.request);
        const answer = reply ? JSON.parse(reply) : { error: FAILED };
        if (answer.error) job.reject(Object.assign(new Error(answer.error), { refused: Boolean(reply) }));
        else job.resolve(answer);
      }
    }
    this.#working = false;
  }

  /** If it fails, the next request tries again. */
  async #start() {
    this.#worker = new Worker(this.url, { type: "module" });
    this.#worker.onerror = () => this.#answer({ failed: "its script did not load" });
    this.#worker.onmessage = ({ data }) => {
      if (!("progress" in data)) return this.#answer(data);
      this.progress = data.progress;
      this.onChange();
    };
    const { failed } = await this.#send("start", this.settings);
    this.ready = !failed;
    if (failed) {
      this.#worker.terminate();
      const error = new Error("The rules could not be loaded. The first visit needs a connection.");
      for (const job of this.#waiting.splice(0)) job.reject(error);
    }
    this.onChange();
  }

  #send(call, request) {
    return new Promise((resolve) => {
      this.#answer = resolve;
      this.#worker.postMessage({ call, request });
    });
  }
}
