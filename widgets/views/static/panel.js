// A panel sends its view's form and shows the reply. It holds no rule: all of those are in Python.

import { listenToControls } from "./controls.js";
import { Display } from "./display.js";
import { allBut, same, setField, snapshotOf } from "./dom.js";
import { discardDraft, readDrafts, saveDraft } from "./drafts.js";
import { Extras } from "./extras.js";
import { WorkHistory } from "./history.js";
import { runningPanels } from "./lesson.js";
import { Requests } from "./requests.js";
import { store } from "./store.js";
export { element, parse } from "./dom.js";
export { commitDraft, readDrafts } from "./drafts.js";
export { keyOnPage } from "./history.js";
export { store } from "./store.js";

const AFTER_FAILURE = "Your inputs are kept: try again.";
const AFTER_REFUSAL = "The book may have changed since this page was opened: reload it.";

/** Returns today's date in the reader's time zone, as YYYY-MM-DD. */
function getLocalDate() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export class Panel {
  #host;
  #transport;
  #display;
  #requests;
  #history;
  #extras;
  #listening;
  #typing = null;
  /** Whether the reader has clicked a fold since the last `toggle` event, which a redraw also fires. */
  #hasClickedFold = false;
  /** Whether the work on show came from another tab, which then runs the rest of any long job. */
  #isFollowing = false;
  /** The link and fields of the last reply, and the stored values that it was made from. */
  #drawn;
  #drawnFrom = {};
  /** Counts changes to the fields, to tell whether a reply answers the latest. */
  #edits = 0;
  /** The `data-key` of the view that the panel began as. */
  exampleKey;

  /**
   * `host` holds one view. The `transport` has `home`, the book's address, and `ask(request, signal)`,
   * which resolves to a reply or rejects with an error (`refused` if asking again cannot help).
   * With a `key`, the reader's work is kept in the store.
   */
  constructor(host, transport, key = null) {
    const view = host.firstElementChild;
    this.#host = host;
    this.#transport = transport;
    this.#drawn = snapshotOf(view);
    this.exampleKey = view.dataset.key;
    this.#display = new Display(host, transport.home);
    this.#requests = new Requests(host);
    this.#extras = new Extras(host, (press, signal) =>
      transport.ask({ ...this.#drawn, press, stored: this.#drawnFrom }, signal),
    );
    this.#history = new WorkHistory(key, {
      example: { ...this.#drawn, html: view.outerHTML },
      read: () => ({ ...this.#snapshot(), folds: this.#display.folds, ...(this.isStale && { drawn: this.#drawn }) }),
      readSavedValues: () => store.readAll(this.#autosaveKey ? [this.#autosaveKey] : []),
      load: (work, options) => this.#load(work, options),
      settled: () => this.settled(),
      changed: () => this.#drawFooter(),
    });
  }

  start() {
    const { signal } = (this.#listening = new AbortController());
    this.#display.start();
    runningPanels.add(this);
    listenToControls(this.#host, this, signal);
    this.#host.addEventListener("toggle", () => this.#folded(), { signal, capture: true });
    this.#host.addEventListener("click", ({ target }) => (this.#hasClickedFold = !!target.closest("summary")), { signal });
    addEventListener("online", () => this.isStale && this.refresh({ quiet: true }), { signal });
    store.onChange(() => this.#handleStoreChange(), signal);
    this.#drawFooter();
    if (!this.#history.loadStoredWork()) this.#carryOn();
    return this;
  }

  stop() {
    clearTimeout(this.#typing);
    runningPanels.delete(this);
    this.#listening.abort();
    this.#requests.cancel();
    this.#extras.stop();
    this.#display.stop();
  }

  /** Whether the fields have changed since the view was drawn. */
  get isStale() {
    return "stale" in this.#host.dataset;
  }

  /** The values that `fill` last put into the form. */
  get filled() {
    return this.#history.context.filled;
  }

  /** False for another view than the one that the panel began as, and for one marked `data-no-fill`. */
  get isFillable() {
    return this.#display.view.dataset.key === this.exampleKey && !this.#has("[data-no-fill]");
  }

  /** Resolves once no press is waiting for its reply. */
  settled() {
    return this.#requests.settled();
  }

  /**
   * A press made while another waits counts only if the reply leaves its button as it was.
   * One made while the last visit's work is on its way goes to that work.
   */
  async press(press) {
    if (this.#requests.current?.firm) {
      const waiting = this.#requests.current.press;
      if (waiting === press) return;
      const { state } = this.#snapshot();
      await this.settled();
      const button = this.#host.querySelector(`[data-press="${CSS.escape(press)}"]:not(:disabled)`);
      if (this.#requests.current?.firm || !button || (waiting && state !== this.#snapshot().state)) return;
    }
    const [verb, tool] = press.split(":");
    const menu = verb === "teach" && this.#host.querySelector("[data-view]");
    const earlier = menu ? this.#history.switchTool(menu.dataset.view, snapshotOf(menu.closest("form")), tool) : null;
    this.#host.removeAttribute("data-lesson-reset");
    this.#history.keep();
    if (await this.#send({ ...this.#snapshot(), earlier }, { press, firm: true })) this.#display.revealResult();
  }

  /** The reader has changed a field. A `data-quiet` one waits for a press. */
  edited(input, pauseMs) {
    if (input.dataset.remember) store.write(input.dataset.remember, input.value || null);
    if ("quiet" in input.dataset) return this.#history.keep();
    this.#markStale();
    this.#history.keep();
    if (this.#autosaveKey) saveDraft(this.#autosaveKey, this.#snapshot(), input.name);
    clearTimeout(this.#typing);
    if (pauseMs) this.#typing = setTimeout(() => this.refresh(), pauseMs);
    else this.refresh();
  }

  /** Redraws the view for its fields. The reader did not ask for a `quiet` one, and is not disturbed. */
  async refresh({ quiet = false } = {}) {
    while (this.#requests.current?.firm) await this.settled();
    return this.#send(this.#snapshot(), { quiet });
  }

  /** Shows a reply that the panel did not ask for, as when Python changes a widget. */
  show(reply) {
    this.#draw(reply);
    this.#display.announce(reply.announce);
    // Python also reacts when stored work is loaded, from the last visit or another tab.
    if (!this.#requests.current?.firm && document.hasFocus()) this.#history.keep();
    if (!this.#requests.current) this.#carryOn();
  }

  /**
   * Puts in those of the reader's own values that have changed since the last time, and returns
   * whether there were any. A shared link takes none until `refill` has been called.
   */
  fill(values, usual) {
    const { view } = this.#display;
    const { context } = this.#history;
    if (!this.isFillable || (context.link && !Object.keys(context.filled).length)) return false;
    const before = { ...usual, ...context.filled };
    const changed = Object.entries(values).filter(([name, value]) => value !== before[name]);
    this.#history.context = { ...context, filled: values };
    for (const [name, value] of changed) setField(view.querySelector("form"), name, value);
    if (changed.length) this.#markStale();
    return changed.length > 0;
  }

  /** Overwrites the fields in `replacements`, as an erasure. `values` are all that `fill` would be given. */
  refill(values, replacements) {
    const work = this.#history.shown;
    this.#history.context = { ...this.#history.context, filled: values };
    const form = this.#display.view.querySelector("form");
    for (const [name, value] of Object.entries(replacements)) setField(form, name, value);
    this.#markStale();
    this.#history.update({ text: "Your saved values replaced the previous inputs.", work, stored: {} });
    return this.refresh();
  }

  /** Shows the reply to a shared link. Work that began from it wins when the reader is `returning`. */
  async openLink(link, reply, returning) {
    await this.settled();
    if (returning && this.#history.beganFrom(link)) return;
    this.#requests.cancel();
    this.#draw(reply);
    this.#display.announce(reply.announce);
    // A view that keeps its own link in the address bar is still the reader's own.
    this.#history.openedLink(this.#has("[data-in-address]") ? "" : link);
    this.#carryOn();
  }

  /** Resolves to the version that it erased, if any. A view that has no example is left as it is. */
  async resetToExample() {
    await this.settled();
    return this.#has("[data-no-example]") || !this.#history.hasWork ? null : this.#history.backToExample();
  }

  restoreVersion(version) {
    return this.#history.bringBack(version);
  }

  showNotice(text) {
    this.#display.tell([text]);
  }

  async copyLink(path) {
    await this.settled();
    if (this.isStale && !(await this.refresh())) return;
    const form = this.#host.querySelector("form");
    if (form.querySelector("[aria-invalid]:not([data-quiet])")) {
      this.#display.tell(["No link was copied. Correct the marked input first."]);
    } else {
      const link = form.parentElement.dataset.sharedLink ?? form.elements["rb.state"].value;
      await this.#display.copy(`${new URL(path, this.#transport.home)}#${link}`);
    }
  }

  get #isIdle() {
    return !this.#requests.current && !this.isStale;
  }

  /** The key of the saved value that every edit of this view changes, if there is one. */
  get #autosaveKey() {
    return this.#host.querySelector("[data-autosave]")?.dataset.reads;
  }

  #has(selector) {
    return this.#host.querySelector(selector) !== null;
  }

  #snapshot() {
    return snapshotOf(this.#display.view);
  }

  #markStale() {
    this.#edits++;
    this.#host.dataset.stale = "";
  }

  /** The keys in the store that the view reads. */
  #keysRead() {
    const readList = (name) => [...this.#host.querySelectorAll(`[${name}]`)].flatMap((each) => each.getAttribute(name).split(" "));
    // `data-reads-work` names other pages' panels, each as `<page>#<view>`.
    const workKeys = readList("data-reads-work").map((name) => {
      const [page, view] = name.split("#");
      return `panel/${new URL(page, this.#transport.home).pathname}#${view}/1`;
    });
    return [...readList("data-reads"), ...workKeys];
  }

  /** Resolves to whether its reply was shown. `draw` and `onFailure` replace the usual handling. */
  #send({ state, fields, earlier }, { press = "", firm = false, quiet = false, draw, onFailure }) {
    clearTimeout(this.#typing);
    this.#typing = null;
    if (!quiet) this.#isFollowing = false;
    this.#extras.stop();
    const [sent, edits] = [{ ...this.#history.shown, drawn: undefined }, this.#edits];
    let stored = store.readAll(this.#keysRead());
    const ask = async (signal) => {
      const today = this.#has("[data-reads-day]") ? getLocalDate() : undefined;
      const reply = await this.#transport.ask({ state, fields, press, stored, earlier, today }, signal);
      const written = Object.keys(reply.store);
      if (quiet || signal.aborted || store.isUnchanged(written, stored)) return reply;
      // Another tab changed a saved value meanwhile, so the view applies this change to the new value.
      stored = store.readAll([...Object.keys(stored), ...written]);
      return ask(signal);
    };
    const onReply = (reply) => {
      // A change of input erases what was drawn before it; a press, what was sent with it.
      const lost = firm ? sent : { ...sent, ...this.#drawn };
      const erased = { text: reply.erased, work: lost, stored: store.readAll(Object.keys(reply.store)) };
      const isSaved = store.replaceAll(reply.store, stored);
      const answersDraft = same(readDrafts()[this.#autosaveKey]?.fields, fields) || (!quiet && edits === this.#edits);
      if (isSaved && answersDraft) discardDraft(this.#autosaveKey);
      this.#drawnFrom = { ...stored, ...reply.store };
      if (draw) draw(reply);
      else {
        this.#draw(reply, sent, edits);
        if (!quiet) this.#history.update(reply.erased ? erased : null);
        else if (reply.erased) this.#history.markAdapted(reply.erased);
      }
      if (!quiet) this.#display.announce(`${reply.erased} ${reply.announce}`.trim());
      this.#carryOn();
    };
    onFailure ??= ({ message, refused }) =>
      this.#display.tell([`${message} ${refused ? AFTER_REFUSAL : AFTER_FAILURE}`], { urgent: !quiet });
    const handleFailure = (error) => {
      onFailure(error);
      this.#followWork();
    };
    return this.#requests.run(ask, { press, firm, onReply, onFailure: handleFailure });
  }

  /**
   * Shows other work. Meanwhile the form takes no input, which would go to the view that is leaving.
   * The last visit's work may wait seconds for an export to start, so there Roll stays open.
   */
  async #load(work, { onShown, ...options }) {
    const { view } = this.#display;
    const draw = (reply) => {
      // The example is asked for so that a notebook's widget follows, but is shown as it first came.
      this.#draw(work.html ? work : reply);
      this.#display.folds = work.folds ?? [];
      onShown(reply);
    };
    const closed = allBut(view, options.quiet ? view.querySelector('[data-press="roll"]') : null);
    for (const part of closed) part.inert = true;
    const shown = await this.#send(work, { firm: true, draw, ...options });
    // Drawing a reply clears `inert`, and another load may have set it again since.
    if (!shown && !this.#requests.current?.firm) for (const part of closed) part.inert = false;
    if (shown && !options.quiet && !document.fullscreenElement) view.scrollIntoView({ block: "nearest" });
  }

  #draw(reply, sent = null, edits = this.#edits) {
    this.#extras.stop();
    this.#drawn = this.#display.draw(reply, sent);
    if (edits === this.#edits) delete this.#host.dataset.stale;
    queueMicrotask(() => this.#host.dispatchEvent(new CustomEvent("rb-shown", { bubbles: true })));
  }

  /** A view may need more: the book's address, the rest of a long job, stored values or extras. */
  #carryOn() {
    this.#drawFooter();
    if (this.#followWork()) return;
    const blank = this.#host.querySelector("[data-wants-home]");
    const rest = this.#isFollowing ? undefined : this.#host.querySelector("[data-continue]")?.dataset.continue;
    if (blank) blank.value = store.read(blank.dataset.remember) ?? this.#transport.home;
    if (blank || rest) this.#send(this.#snapshot(), { press: rest });
    else this.#followStore();
  }

  #handleStoreChange() {
    if (!this.#followWork() && this.#isIdle) this.#followStore();
    this.#drawFooter();
  }

  /** Loads the stored work if it has changed, unless the panel is in use or projected. Returns whether it does. */
  #followWork() {
    const isInUse = this.#requests.current || this.#typing !== null || document.fullscreenElement === this.#host;
    if (isInUse || !this.#history.loadStoredWork()) return false;
    this.#isFollowing = true;
    return true;
  }

  #followStore() {
    if (!store.isUnchanged(this.#keysRead(), this.#drawnFrom)) this.#send(this.#snapshot(), { quiet: true });
    else this.#extras.start();
  }

  #folded() {
    if (this.#hasClickedFold) this.#history.saveFolds();
    this.#hasClickedFold = false;
    if (this.#isIdle) this.#extras.start();
  }

  #drawFooter() {
    const unsaved = this.#keysRead().map(store.problem).find(Boolean);
    const problem = unsaved ?? this.#history.problem;
    const offers = this.#history.offers(!this.#has("[data-no-example]"));
    this.#host.toggleAttribute("data-unsaved", Boolean(unsaved));
    this.#host.toggleAttribute("data-has-taught", Boolean(store.read("has-taught")));
    this.#display.drawFooter([...(problem ? [{ text: problem }] : []), ...offers], this.#history.justErased);
  }
}
