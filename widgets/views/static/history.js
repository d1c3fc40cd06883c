// A reader's work in one panel: keeping it between visits, and bringing back what was erased.
//
// A piece of work is `{state, fields, folds, filled, link, tools}`: the view's link, fields and
// open folds; the values that the reader's sheets put into it; the shared link that it began from;
// and each teaching tool's link and fields as it was left.
//
// Only the reader's actions write. A write archives the stored work unless the view continues from it.

import { same } from "./dom.js";
import { store } from "./store.js";
import { CONFLICT_TEXT, isSameVersion, isSameWork, WorkRecord } from "./work-record.js";

const NO_CONTEXT = { filled: {}, link: "", tools: {} };
const REWRITTEN_TEXT = "The book has changed since your last visit. Your work is also kept as it was then.";
const TIME_FORMAT = { dateStyle: "medium", timeStyle: "short" };

export class WorkHistory {
  #record;
  #view;
  /** The stored work that the view continues from, or `null` while the panel shows what it was given. */
  #work = null;
  /** The stored work that was last loaded, written or passed over. Any other is from another tab. */
  #lastSeen = null;
  /** Why the view shows less than `#work`, or something else, or else "". */
  #adaptedText = "";
  /** `{text, isDismissed}` while a link or a failed request keeps the stored work off the screen. */
  #hidden = null;
  /** `{version, values}` for the reader's last action if it was an erasure, with the saved values after it. */
  #lastErasure = null;
  #listsAllVersions = false;
  /** The parts of the work on show that the view itself does not hold. */
  context = NO_CONTEXT;
  /** Whether the reader has done nothing since the latest erasure. */
  justErased = false;

  /**
   * Without a `key` nothing outlasts the page. The `view` has `read()`, `readSavedValues()`,
   * `load(work, options)`, `settled()`, `changed()` and its `example`.
   */
  constructor(key, view) {
    this.#record = new WorkRecord(key && `panel/${key}`);
    this.#view = view;
  }

  get shown() {
    return { ...this.#view.read(), ...this.context };
  }

  get hasWork() {
    return this.#work !== null;
  }

  /** The reader has acted, so what is shown is now their work. */
  keep() {
    this.justErased = false;
    this.#lastErasure = null;
    this.#save(this.shown);
  }

  /** The reply to the reader's action is shown. `erased` is the version that it erased, if any. */
  update(erased) {
    if (erased) this.#saveErasure(this.shown, erased);
    else if (this.#work) this.#save(this.shown);
  }

  /** A reply that the reader did not ask for has dropped part of the work, for the reason in `text`. */
  markAdapted(text) {
    if (this.#work) this.#adaptedText = text;
  }

  /** Stores which folds are open, and nothing else of the view. */
  saveFolds() {
    const { work } = this.#record.read();
    if (work && isSameWork(work, this.#work)) this.#record.update({ work: { ...work, folds: this.shown.folds } });
  }

  /** Loads the stored work if it is from the last visit or another tab. Returns whether it does. */
  loadStoredWork() {
    this.#record.recoverLostWrite();
    const { work } = this.#record.read();
    const showsOtherLink = !this.#work && this.context.link && this.context.link !== work?.link;
    if (isSameWork(work, this.#lastSeen) || showsOtherLink) return false;
    this.#lastSeen = work;
    const onShown = (reply) => {
      this.#work = work;
      this.#hidden = this.#lastErasure = null;
      this.justErased = false;
      this.#detectAdaptation(reply);
    };
    const onFailure = (error) => {
      this.#hide(`Your ${this.#work ? "newer" : "earlier"} work here could not be shown. ${error.message}`);
      this.#view.changed();
    };
    this.#load(work ?? this.#view.example, { press: work ? "" : "open", quiet: true, onShown, onFailure });
    return true;
  }

  beganFrom(link) {
    return this.#work?.link === link;
  }

  /** A link is on show. The store changes only once the reader acts on it. */
  openedLink(link) {
    const { work } = this.#record.read();
    this.#lastSeen = work;
    this.#work = link ? null : work;
    this.#adaptedText = "";
    this.#lastErasure = null;
    this.context = { ...NO_CONTEXT, link };
    this.#hide("The link took the place of your earlier work.");
  }

  /** Remembers the teaching tool that the reader leaves, and returns another as it was left. */
  switchTool(from, snapshot, to) {
    this.context = { ...this.context, tools: { ...this.context.tools, [from]: snapshot } };
    return this.context.tools[to];
  }

  /** Why the work will not outlast a reload, or else "". */
  get problem() {
    const unsafe = this.#work && this.#record.isUnsaved;
    return unsafe ? "This browser cannot keep your work, so a reload starts again." : "";
  }

  /** The rows of the panel's footer. */
  offers(hasExample) {
    const reset = { "Back to the example": () => this.backToExample() };
    const mayReset = hasExample && !this.justErased && (this.#work || this.context.link);
    const showsLess = this.#adaptedText && this.#adaptedText !== REWRITTEN_TEXT;
    return [
      ...(showsLess ? [{ text: `${this.#adaptedText} The original is kept.` }] : []),
      ...this.#getVersionRows(),
      ...(mayReset ? [{ buttons: reset }] : []),
    ];
  }

  /** Resolves to the version that it erased, if there was work and the example could be shown. */
  async backToExample() {
    await this.#view.settled();
    const work = this.#work && this.shown;
    let erased = null;
    const onShown = () => {
      erased = work && { text: "This is the example again.", work, stored: {} };
      if (erased) this.#saveErasure(null, erased);
      else this.#save(null);
    };
    await this.#load(this.#view.example, { press: "open", onShown });
    return erased;
  }

  /** Makes `version` the current work, exactly as it was stored, and archives what it replaces. */
  async bringBack(version) {
    await this.#view.settled();
    const overwritten = store.readAll(Object.keys(version.stored));
    const last = this.#lastErasure;
    const isUndo = last && isSameVersion(last.version, version) && same(last.values, overwritten);
    const changesValues = !same(overwritten, version.stored);
    const hasChanges = changesValues || (this.#work && !isSameWork(this.shown, version.work));
    const since = { text: "What you did since was put aside.", work: this.shown, stored: overwritten };
    const add = hasChanges && !isUndo ? [{ ...since, displaced: true }] : [];
    const onShown = (reply) => {
      this.justErased = this.#listsAllVersions = false;
      this.#lastErasure = null;
      this.#save(version.work, { add, remove: [version] });
      this.#detectAdaptation(reply);
    };
    if (changesValues) {
      // The request reads the saved values and may fail, so the replaced ones are archived first.
      this.#record.update({ add });
      store.writeAll(version.stored);
    }
    await this.#load(version.work, { onShown });
  }

  /** Stored work with an unanswered edit gets a new link from any reply, so there only a notice counts. */
  #detectAdaptation(reply) {
    const work = this.#work;
    const isRewritten = work && work.state !== this.shown.state && (!work.drawn || reply.notices?.length);
    this.#adaptedText = (work && reply.erased) || (isRewritten ? REWRITTEN_TEXT : "");
  }

  #hide(text) {
    this.#hidden = { text, isDismissed: false };
    this.justErased = Boolean(this.#getDisplacedVersion(this.shown));
  }

  /** The stored work as a version to archive, if writing `work` would otherwise lose it. */
  #getDisplacedVersion(work) {
    const { work: current } = this.#record.read();
    if (!current) return null;
    const version = { work: current, stored: this.#view.readSavedValues(), displaced: true };
    if (!isSameWork(current, this.#work)) {
      return isSameWork(current, work) ? null : { ...version, text: this.#hidden?.text ?? CONFLICT_TEXT };
    }
    if (!this.#adaptedText) return null;
    const { drawn, ...original } = current;
    return { ...version, text: this.#adaptedText, work: { ...original, ...drawn } };
  }

  #save(work, { add = [], remove = [] } = {}) {
    this.#record.recoverLostWrite();
    const displaced = this.#getDisplacedVersion(work);
    const isRestored = displaced && remove.some((version) => isSameVersion(version, displaced));
    this.#record.update({ work, add: displaced && !isRestored ? [...add, displaced] : add, remove });
    this.#work = this.#lastSeen = work;
    this.#adaptedText = "";
    this.#hidden = null;
    this.#view.changed();
  }

  #saveErasure(work, version) {
    this.justErased = true;
    this.#lastErasure = { version, values: store.readAll(Object.keys(version.stored)) };
    this.#save(work, { add: [version] });
  }

  #load(work, { onShown, ...options }) {
    const { filled, link, tools } = { ...NO_CONTEXT, ...work };
    const shown = (reply) => {
      this.context = { filled, link, tools };
      onShown(reply);
    };
    return this.#view.load(work, { ...options, onShown: shown });
  }

  /** The versions that can be restored, the latest first. Stored work that is off the screen is one of them. */
  #getVersions() {
    const isOffered = this.#hidden?.isDismissed === false && !isSameWork(this.#record.read().work, this.#work);
    const hidden = isOffered ? this.#getDisplacedVersion(this.shown) : null;
    return [...(hidden ? [{ ...hidden, isCurrent: true }] : []), ...this.#record.read().erased.toReversed()];
  }

  /** The footer keeps buttons whose labels are unchanged, so each looks its version up when pressed. */
  #getVersionRows() {
    const versions = this.#getVersions();
    const listsAll = this.#listsAllVersions && versions.length > 1;
    const rows = versions.slice(0, listsAll ? undefined : 1).map(({ text, time }, index) => ({
      text: listsAll && time ? `${new Date(time).toLocaleString([], TIME_FORMAT)}: ${text}` : text,
      buttons: {
        "Bring it back": () => this.bringBack(this.#getVersions()[index]),
        Dismiss: () => this.#dismiss([this.#getVersions()[index]]),
      },
    }));
    if (versions.length < 2) return rows;
    const toggleList = () => {
      this.#listsAllVersions = !listsAll;
      this.justErased = false;
      this.#view.changed();
    };
    const buttons = listsAll
      ? { "Dismiss all": () => this.#dismiss(this.#getVersions()), "Hide earlier versions": toggleList }
      : { [`Earlier versions (${versions.length - 1})`]: toggleList };
    return [...rows, { buttons }];
  }

  /** Deletes archived `versions`. The current one, which another tab may show, is only no longer offered. */
  #dismiss(versions) {
    if (versions.some((version) => version.isCurrent)) this.#hidden.isDismissed = true;
    this.justErased = false;
    this.#record.update({ remove: versions });
    this.#view.changed();
  }
}

const panelsSeen = new Map();

/** Names a panel by its page, its view, and how many of that view came before it there. */
export function keyOnPage(host) {
  const { key, storageKey = key } = host.firstElementChild.dataset;
  const name = `${location.pathname.replace(/\/$/, "")}#${storageKey}`;
  panelsSeen.set(name, (panelsSeen.get(name) ?? 0) + 1);
  return `${name}/${host.dataset.nth ?? panelsSeen.get(name)}`;
}
