// All that the book keeps in a browser. `rulebook/<key>` holds {"version": 3, "value": ...}.
//
// Version 2 had no `revisions` in a panel's value, and all books on a host shared its keys.
// Version 1 held only characters and switches, as {"version": 1, "values": {...}}.

import { same } from "./dom.js";

const STORE_VERSION = 3;
const PREFIX = "rulebook/";
const BOOK_PREFIX = getBookPrefix();
const CHANGE = "rb-stored";
const REFUSED = "Not saved: this browser does not let the book store anything, or has no room left.";
const UNREADABLE =
  "What this browser holds cannot be read. It may be from a later version of the book. Saving replaces it.";

/** What the browser refused to store. It serves until the page is closed, or another tab writes the key. */
const refused = new Map();

/** An export, or a site below the root, may share its origin with other books, so its keys include its path. */
function getBookPrefix() {
  const { home, edition } = document.body.dataset;
  const path = home === undefined ? "/" : new URL(home, location.href).pathname;
  return edition || path !== "/" ? `rulebook:${path}:` : PREFIX;
}

/** The stored text, `null` if there is none, or `undefined` if the browser denies access. */
function readText(storageKey) {
  try {
    return localStorage.getItem(storageKey);
  } catch {
    return undefined;
  }
}

function parseEntry(text) {
  if (text === undefined) return { problem: REFUSED };
  if (text === null) return {};
  try {
    const { version, value, values } = JSON.parse(text);
    if (version === STORE_VERSION || version === 2) return { version, value };
    return version === 1 ? { version, value: values } : { problem: UNREADABLE };
  } catch {
    return { problem: UNREADABLE };
  }
}

/** A book with its own prefix reads what versions 1 and 2 stored under the shared one, and never changes it. */
function readInherited(key) {
  const entry = BOOK_PREFIX === PREFIX ? {} : parseEntry(readText(PREFIX + key));
  return entry.version < STORE_VERSION ? entry : {};
}

function lookUp(key) {
  const text = readText(BOOK_PREFIX + key);
  if (refused.has(key) && refused.get(key).text === text) return { value: refused.get(key).value, problem: REFUSED };
  return text === null ? readInherited(key) : parseEntry(text);
}

export const store = {
  /** The value, or `null` if there is none that can be read. */
  read: (key) => lookUp(key).value ?? null,

  readAll: (keys) => Object.fromEntries(keys.map((key) => [key, store.read(key)])),

  /** Why the key is not safely stored, as a sentence for the reader, or else "". */
  problem: (key) => lookUp(key).problem ?? "",

  /** `null` deletes. It is stored where it must mask an inherited value. */
  write(key, value) {
    try {
      if (value === null && !readInherited(key).version) localStorage.removeItem(BOOK_PREFIX + key);
      else localStorage.setItem(BOOK_PREFIX + key, JSON.stringify({ version: STORE_VERSION, value }));
      refused.delete(key);
    } catch {
      refused.set(key, { value, text: readText(BOOK_PREFIX + key) });
    }
  },

  /** Writes values that other panels may show, and tells them. */
  writeAll(values) {
    for (const [key, value] of Object.entries(values)) store.write(key, value);
    if (Object.keys(values).length) queueMicrotask(() => dispatchEvent(new Event(CHANGE)));
  },

  /** Whether each of `keys` still has the value in `expected`, where a missing key means `null`. */
  isUnchanged: (keys, expected) => keys.every((key) => same(store.read(key), expected[key] ?? null)),

  /** Compare-and-set: writes `values` only if their keys still hold `expected`. Returns whether it did. */
  replaceAll(values, expected) {
    const isUnchanged = store.isUnchanged(Object.keys(values), expected);
    if (isUnchanged) store.writeAll(values);
    return isUnchanged;
  },

  /** A value may change on this page, in another tab, or before the reader comes Back. */
  onChange(listener, signal) {
    for (const type of [CHANGE, "storage", "pageshow"]) addEventListener(type, listener, { signal });
  },
};
