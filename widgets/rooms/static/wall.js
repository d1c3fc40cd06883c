/** @file A class's wall: sends the projected view to the room, and draws the room in the projector. */

import { element, morph, parse, same, snapshotOf } from "../panel.js";
import { confirmPress, RoomConnection } from "./connection.js";

export class Wall {
  #connection;
  #onEnd;
  /** The element around the projector that the class follows, or `null`. */
  #host = null;
  #html = "";
  #notices = [];
  #problem = "";
  /** The last snapshot of the projected view that the server acknowledged. */
  #sentSnapshot = null;
  #isSending = false;
  #listenerController = new AbortController();

  /**
   * @param {import("./connection.js").Membership} membership The owner's.
   * @param {(message: string) => void} onEnd The room is gone, or the owner has left it.
   */
  constructor(membership, onEnd) {
    this.#onEnd = onEnd;
    this.#connection = new RoomConnection(membership, {
      getSnapshot: () => ({}),
      onReply: (reply, request) => this.#handleReply(reply, request),
      onProblem: (message) => {
        this.#problem = message;
        if (message) this.#drawSlots();
      },
      onEnd: (message) => this.#close(message),
    });
    // In the capture phase, because the panel around the slots also listens for `data-press`.
    const options = { capture: true, signal: this.#listenerController.signal };
    document.addEventListener("click", (event) => this.#handleClick(event), options);
  }

  /** @param {HTMLElement} host Its projector has just been drawn. */
  followProjector(host) {
    if (host !== this.#host) this.#clearSlots();
    this.#host = host;
    this.#drawSlots();
    this.#sendSnapshot();
  }

  #readSnapshot() {
    const view = this.#host?.querySelector(".rb-screen > .rb-panel");
    return view && snapshotOf(view);
  }

  /** Sends one snapshot at a time, and then the latest. */
  async #sendSnapshot() {
    const snapshot = this.#readSnapshot();
    if (!snapshot || this.#isSending) return;
    this.#isSending = true;
    await this.#connection.sendPress({ ...snapshot, press: "show" });
    this.#isSending = false;
    if (!same(snapshot, this.#readSnapshot())) this.#sendSnapshot();
  }

  #handleReply({ html, notices }, { press, state, fields }) {
    if (press === "show") this.#sentSnapshot = { state, fields };
    if (press) this.#notices = notices;
    this.#html = html;
    this.#drawSlots();
    // The long poll also resumes after an outage in which a snapshot was lost.
    if (!press && this.#readSnapshot()?.state !== this.#sentSnapshot?.state) this.#sendSnapshot();
  }

  #handleClick(event) {
    const button = event.target.closest("[data-room-slot] [data-press]");
    if (!button) return;
    event.stopPropagation();
    // The second click of a double click would land on a button that the reply put there.
    if (event.detail > 1 && !("repeats" in button.dataset)) return;
    const { press } = button.dataset;
    if (press === "leave") this.#close("");
    else if (confirmPress(this.#host, press)) this.#connection.sendPress({ press });
  }

  #drawSlots() {
    const content = parse(this.#html);
    const isCurrent = this.#readSnapshot()?.state === this.#sentSnapshot?.state;
    for (const slot of this.#listSlots()) {
      const name = slot.dataset.roomSlot;
      // Until the server has this view, the slot keeps what it shows, and not an earlier part.
      if (name === "screen" && !isCurrent) continue;
      const fresh = content.querySelector(`[data-wall="${name}"]`);
      if (name === "side") {
        const messages = [this.#problem, ...this.#notices].filter(Boolean);
        fresh?.prepend(...messages.map((text) => element("p", { class: "rb-notice", role: "alert" }, text)));
      }
      if (fresh && slot.firstElementChild?.dataset.wall) morph(slot.firstElementChild, fresh, () => false);
      else slot.replaceChildren(...(fresh ? [fresh] : []));
    }
  }

  #listSlots() {
    return [...(this.#host?.querySelectorAll("[data-room-slot]") ?? [])];
  }

  #clearSlots() {
    for (const slot of this.#listSlots()) slot.replaceChildren();
  }

  #close(message) {
    this.#connection.close();
    this.#listenerController.abort();
    this.#clearSlots();
    this.#host = null;
    this.#onEnd(message);
  }
}
