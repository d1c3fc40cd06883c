// What a panel puts on the screen: the view, messages about it, and the footer under it.

import { element, parse, same, snapshotOf } from "./dom.js";
import { morph } from "./morph.js";

export class Display {
  #host;
  #home;
  #status = element("p", { class: "rb-unseen", role: "status" });
  #footer = element("div", { class: "rb rb-footer", hidden: "" });
  #footerContent;

  /** `host` holds one view. `home` is the address that the book's links start with. */
  constructor(host, home) {
    this.#host = host;
    this.#home = home;
  }

  get view() {
    return this.#host.firstElementChild;
  }

  start() {
    this.#host.append(this.#footer, this.#status);
    this.#completeLinks(this.view);
  }

  stop() {
    this.#footer.remove();
    this.#status.remove();
  }

  /** Fields that were changed since `sent` was read stay as they are. Returns the view's snapshot. */
  draw({ html, notices = [] }, sent = null) {
    const fresh = parse(html).firstElementChild;
    const drawn = snapshotOf(fresh);
    const now = snapshotOf(this.view).fields;
    this.#completeLinks(fresh);
    morph(this.view, fresh, (name) => sent && !same(sent.fields[name], now[name]));
    const lines = notices.map((text) => element("p", { class: "rb-notice rb-top-notice" }, text));
    this.view.querySelector("form").prepend(...lines);
    return drawn;
  }

  /** Says it to a screen reader. */
  announce(text) {
    this.#status.textContent = text;
  }

  /** After a press, brings its result into sight. */
  revealResult() {
    const target = this.view.querySelector("[data-focus]");
    target?.focus({ preventScroll: true });
    target?.scrollIntoView({ block: "nearest" });
    const rolled = this.view.querySelector("[data-fresh]");
    rolled?.querySelector(".rb-outcome")?.scrollIntoView({ block: "nearest" });
    rolled?.querySelectorAll(".rb-die").forEach(tumble);
  }

  /** Shows a message beside the buttons until the next redraw. Only an `urgent` one moves the page. */
  tell(content, { urgent = true } = {}) {
    this.view.querySelector(".rb-told")?.remove();
    const notice = element("p", { class: "rb-notice rb-told" }, ...content);
    const buttons = this.view.querySelector(".rb-tools") ?? this.view.querySelector("form > .rb-buttons");
    buttons ? buttons.after(notice) : this.view.querySelector("form").append(notice);
    if (!urgent) return;
    notice.setAttribute("role", "alert");
    notice.scrollIntoView({ block: "nearest" });
  }

  async copy(link) {
    const box = element("input", { readonly: "", "aria-label": "Link", value: link });
    try {
      await navigator.clipboard.writeText(link);
      this.tell(["Link copied.", box]);
    } catch {
      // There is no clipboard on plain http, which is how a class reaches its teacher's laptop.
      this.tell(["Copy this link:", box]);
      box.select();
    }
  }

  /** Each row is `{text, buttons: {label: action}}`. A `pinned` footer stays on the screen. */
  drawFooter(rows, pinned) {
    this.#footer.hidden = !rows.length;
    this.#footer.classList.toggle("rb-pinned", pinned);
    const content = rows.map(({ text, buttons = {} }) => [text, Object.keys(buttons)]);
    if (same(content, this.#footerContent)) return;
    this.#footerContent = content;
    const hadFocus = this.#footer.contains(document.activeElement);
    this.#footer.replaceChildren(...rows.map(footerRow));
    if (hadFocus) (this.#footer.querySelector("button") ?? this.view.querySelector("button"))?.focus({ preventScroll: true });
  }

  /** For each of the view's own folds, whether it is open. */
  get folds() {
    return this.#folds().map((fold) => fold.open);
  }

  set folds(open) {
    const folds = this.#folds();
    if (folds.length === open.length) folds.forEach((fold, n) => (fold.open = open[n]));
  }

  #folds() {
    return [...this.view.querySelectorAll("details:not([data-extra] *, [data-transient], .rb-exact)")];
  }

  /** A view does not know where the book is served, so its links give only a path. */
  #completeLinks(root) {
    for (const link of root.querySelectorAll("a[data-path]")) {
      link.href = new URL(link.dataset.path, this.#home);
      // From a notebook the site is elsewhere, and must not take the place of unsaved work.
      if (link.origin !== location.origin) link.target = "_blank";
    }
  }
}

function footerRow({ text, buttons = {} }) {
  const made = Object.entries(buttons).map(([label, onclick]) =>
    Object.assign(element("button", { type: "button", class: "rb-button" }, label), { onclick }),
  );
  return element("p", {}, ...(text ? [element("span", {}, text)] : []), ...made);
}

function tumble(die) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  die.animate({ transform: ["rotate(-70deg) scale(.6)", "none"] }, { duration: 220, easing: "ease-out" });
}
