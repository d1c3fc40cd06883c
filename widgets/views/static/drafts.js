/**
 * @file Edits of a saved value, such as My character, that the server has not validated yet.
 *
 * A draft is stored at the keystroke, so any page can commit it if the reader leaves before the reply.
 */

import { same } from "./dom.js";
import { store } from "./store.js";

const DRAFTS_KEY = "drafts";

/**
 * @typedef {object} Draft
 * @property {string} state The packed link of the view that was edited.
 * @property {Record<string, string | string[]>} fields All values of its form.
 * @property {string[]} edited The names of the fields that were edited.
 */

/** @returns {Record<string, Draft>} The drafts, by the key of the value that each one changes. */
export function readDrafts() {
  return store.read(DRAFTS_KEY) ?? {};
}

/**
 * @param {string} key The key of the saved value.
 * @param {{state: string, fields: object}} snapshot The view after the edit.
 * @param {string} fieldName
 */
export function saveDraft(key, snapshot, fieldName) {
  const drafts = readDrafts();
  const edited = [...new Set([...(drafts[key]?.edited ?? []), fieldName])];
  store.write(DRAFTS_KEY, { ...drafts, [key]: { ...snapshot, edited } });
}

/** @param {string} key The key of the saved value. */
export function discardDraft(key) {
  const { [key]: draft, ...others } = readDrafts();
  if (draft) store.writeAll({ [DRAFTS_KEY]: Object.keys(others).length ? others : null });
}

/**
 * Has the server validate `draft`, and saves the result unless the draft or the value changed meanwhile.
 * After a network failure the draft stays stored.
 * @param {{ask: Function}} transport
 * @param {string} key The key of the saved value.
 * @param {Draft} draft
 */
export async function commitDraft(transport, key, draft) {
  const stored = store.readAll([key]);
  const isCurrent = () => same(readDrafts()[key], draft);
  try {
    const reply = await transport.ask({ state: draft.state, fields: draft.fields, stored });
    if (isCurrent() && store.replaceAll(reply.store, stored)) discardDraft(key);
  } catch (error) {
    if (error.refused && isCurrent()) discardDraft(key);
  }
}
