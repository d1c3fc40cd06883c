/** @file Shows a participant's view of a room. The server holds its state, not the browser's store. */

import { Display, element, Extras, listenToControls, snapshotOf } from "../panel.js";
import { confirmPress, home, RoomConnection } from "./connection.js";

/** Has the methods of a `Panel` that `listenToControls` calls. */
export class RoomPanel {
  #host;
  #display;
  #extras;
  #connection;
  #problem = element("p", { class: "rb-notice", role: "alert", hidden: "" });
  #pageTitle = document.title;
  #listenerController = new AbortController();
  #refreshTimer;
  /** `{press, done}` while a press waits for its reply. */
  #pending = null;
  #linkRevision = 0;

  /**
   * @param {HTMLElement} host An empty element.
   * @param {import("./connection.js").Membership} membership
   * @param {(message: string) => void} onEnd The room is gone, or the participant was removed.
   */
  constructor(host, membership, onEnd) {
    this.#host = host;
    host.replaceChildren(
      element("section", { class: "rb rb-panel" }, element("form", {}, "Opening the room…")),
      element("div", { class: "rb rb-room-problem" }, this.#problem),
    );
    this.#display = new Display(host, home);
    this.#display.start();
    this.#extras = new Extras(host, (press, signal) =>
      this.#connection.requestExtras({ ...this.#getSnapshot(), press }, signal),
    );
    this.#connection = new RoomConnection(membership, {
      getSnapshot: () => this.#getSnapshot(),
      onReply: (reply, request) => this.#drawReply(reply, request),
      onProblem: (message) => Object.assign(this.#problem, { textContent: message, hidden: !message }),
      onEnd: (message) => {
        this.#stop();
        onEnd(message);
      },
    });
    const { signal } = this.#listenerController;
    listenToControls(host, this, signal);
    host.addEventListener("toggle", () => this.#extras.start(), { signal, capture: true });
  }

  /** A press made while another is pending counts only if the reply keeps the link and its button. */
  async press(press) {
    if (this.#pending?.press === press) return;
    const linkRevision = this.#linkRevision;
    while (this.#pending) {
      await this.#pending.done;
      const button = this.#host.querySelector(`[data-press="${CSS.escape(press)}"]:not(:disabled)`);
      if (!button || linkRevision !== this.#linkRevision) return;
    }
    if (!confirmPress(this.#host, press)) return;
    clearTimeout(this.#refreshTimer);
    this.#host.setAttribute("aria-busy", "true");
    const done = this.#connection.sendPress({ ...this.#getSnapshot(), press }).finally(() => {
      this.#host.removeAttribute("aria-busy");
      this.#pending = null;
    });
    this.#pending = { press, done };
    await done;
  }

  /** A `data-quiet` field waits for a press. */
  edited(input, delayMs) {
    if ("quiet" in input.dataset) return;
    clearTimeout(this.#refreshTimer);
    this.#refreshTimer = setTimeout(() => this.refresh(), delayMs);
  }

  refresh() {
    return this.#connection.sendPress({ ...this.#getSnapshot(), press: "" });
  }

  /** Copies `path`, relative to the book. A path to `open` gets the view's link as its fragment. */
  copyLink(path) {
    const fragment = path.startsWith("open") ? `#${this.#getSnapshot().state}` : "";
    return this.#display.copy(`${new URL(path, home)}${fragment}`);
  }

  #getSnapshot() {
    return snapshotOf(this.#display.view);
  }

  #drawReply(reply, request) {
    this.#extras.stop();
    this.#linkRevision = reply.link_revision;
    const { view } = this.#display;
    const previousKey = view.dataset.key;
    this.#display.draw(reply, request);
    this.#display.announce(reply.announce);
    if (view.dataset.key !== previousKey) scrollTo(0, 0);
    if (request.press) {
      this.#display.revealResult();
      view.querySelector(".rb-top-notice")?.scrollIntoView({ block: "nearest" });
    }
    document.title = [reply.title, this.#pageTitle].filter(Boolean).join(" · ");
    this.#extras.start();
  }

  #stop() {
    clearTimeout(this.#refreshTimer);
    this.#listenerController.abort();
    this.#extras.stop();
    this.#host.replaceChildren();
    document.title = this.#pageTitle;
  }
}
