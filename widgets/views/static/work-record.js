/** @file The stored record of one panel: its current work, and the versions that can be restored. */

import { same } from "./dom.js";
import { store } from "./store.js";

/** Separate limits, so that the reader's own erasures never evict a version that they did not erase. */
const MAX_ERASED_VERSIONS = 10;
const MAX_DISPLACED_VERSIONS = 50;
const MAX_REVISIONS = 8;
const ROOT_REVISION = "";

/** The description of a version that lost a write conflict. */
export const CONFLICT_TEXT = "This was also changed in another tab. The other version is kept.";

/**
 * @typedef {object} Work
 * @property {string} state The view's packed link.
 * @property {Record<string, string | string[]>} fields The values of the view's form.
 * @property {{state: string, fields: object}} [drawn] The last reply's link and fields, if an edit is unanswered.
 *
 * @typedef {object} Version
 * @property {string} text Why the version is no longer current, for the reader.
 * @property {Work} work
 * @property {Record<string, unknown>} stored The saved values to restore with it, by key.
 * @property {number} [time] When it was archived, in milliseconds since the epoch.
 * @property {boolean} [displaced] Whether a conflict, a link or a change of rules replaced it.
 */

/**
 * Compares by link and fields only, so that opening a fold is never a conflict.
 * @param {Work | null} first
 * @param {Work | null} second
 * @returns {boolean}
 */
export function isSameWork(first, second) {
  return same([first?.state, first?.fields], [second?.state, second?.fields]);
}

/**
 * @param {Version} first
 * @param {Version} second
 * @returns {boolean} Whether restoring either one has the same effect.
 */
export function isSameVersion(first, second) {
  return isSameWork(first.work, second.work) && same(first.stored, second.stored);
}

/**
 * @param {Version[]} versions Oldest first.
 * @returns {Version[]} The latest copy of each version, within the limits.
 */
function pruneVersions(versions) {
  const distinct = versions.filter(
    (version, index) => index === versions.findLastIndex((other) => isSameVersion(version, other)),
  );
  const retained = new Set([
    ...distinct.filter((version) => !version.displaced).slice(-MAX_ERASED_VERSIONS),
    ...distinct.filter((version) => version.displaced).slice(-MAX_DISPLACED_VERSIONS),
  ]);
  return distinct.filter((version) => retained.has(version));
}

/** Caches nothing: every operation starts from what the store holds at that moment. */
export class WorkRecord {
  #key;
  /** The record of a panel that has no key. */
  #memory = null;
  /** The record that this tab wrote last. */
  #lastWrite = null;

  /** @param {string | null} key The key in the store, or `null` to keep the record in memory. */
  constructor(key) {
    this.#key = key;
  }

  /** @returns {{work: Work | null, erased: Version[], revisions: string[]}} Both lists are oldest first. */
  read() {
    const record = this.#key ? store.read(this.#key) : this.#memory;
    return {
      work: record?.work?.state ? record.work : null,
      erased: Array.isArray(record?.erased) ? record.erased.filter((version) => version?.work?.state) : [],
      revisions: Array.isArray(record?.revisions) ? record.revisions : [ROOT_REVISION],
    };
  }

  /**
   * Writes a new revision, which lists the revisions that it replaces. An unchanged record is not written.
   * @param {{work?: Work | null, add?: Version[], remove?: Version[]}} change
   */
  update({ work, add = [], remove = [] }) {
    const current = this.read();
    const remaining = current.erased.filter((version) => !remove.some((other) => isSameVersion(version, other)));
    const erased = pruneVersions([...remaining, ...add.map((version) => ({ time: Date.now(), ...version }))]);
    if (work === undefined) work = current.work;
    if (same([work, erased], [current.work, current.erased])) return;
    const revisions = [...current.revisions, Math.random().toString(36).slice(2, 10)].slice(-MAX_REVISIONS);
    this.#lastWrite = work || erased.length ? { work, erased, revisions } : null;
    if (this.#key) store.write(this.#key, this.#lastWrite);
    else this.#memory = this.#lastWrite;
  }

  /**
   * Local storage has no lock, so two tabs can replace the same revision at once. If the stored
   * record shares an ancestor with this tab's last write but does not descend from it, archives that write.
   */
  recoverLostWrite() {
    if (!this.#lastWrite) return;
    const current = this.read();
    const { work, erased, revisions } = this.#lastWrite;
    const hasCommonAncestor = current.revisions.slice(0, -1).some((revision) => revisions.includes(revision));
    if (!hasCommonAncestor || current.revisions.includes(revisions.at(-1))) return;
    const isLost = work && !isSameWork(work, current.work);
    const lost = isLost ? [{ text: CONFLICT_TEXT, work, stored: {}, displaced: true }] : [];
    this.#lastWrite = null;
    this.update({ add: [...erased, ...lost] });
  }

  /** @returns {boolean} Whether the browser refused to store the record. */
  get isUnsaved() {
    return Boolean(this.#key && store.problem(this.#key));
  }
}
