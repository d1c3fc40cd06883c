// Keeps a panel to one request at a time.

export class Requests {
  #host;
  /** `{press, firm, stop, done}`, or `null`. A request that is not firm gives way to the next. */
  current = null;

  constructor(host) {
    this.#host = host;
  }

  /** Resolves once no firm request is waiting, and the last one's reply is on the screen. */
  async settled() {
    while (this.current?.firm) await this.current.done;
  }

  cancel() {
    this.current?.stop.abort();
    this.current = null;
    this.#host.removeAttribute("aria-busy");
  }

  /**
   * Calls `ask(signal)`, and then `onReply` or `onFailure` unless another request has taken over.
   * Resolves to whether there was a reply.
   */
  run(ask, { press, firm, onReply, onFailure }) {
    this.cancel();
    const stop = new AbortController();
    const finish = (handle, answered) => (outcome) => {
      if (stop.signal.aborted) return false;
      this.cancel();
      handle(outcome);
      return answered;
    };
    const done = ask(stop.signal).then(finish(onReply, true), finish(onFailure, false));
    this.current = { press, firm, stop, done };
    this.#host.setAttribute("aria-busy", "true");
    return done;
  }
}
