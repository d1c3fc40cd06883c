/** @file The transport of a room: presses with retries, and a long poll for others' changes. */

import { store } from "../panel.js";

const REQUEST_TIMEOUT_MS = 30_000;
const RETRY_TIMEOUT_MS = 30_000;
const RETRY_DELAY_MS = 300;
const MAX_RETRY_DELAY_MS = 2000;
const MEMBERSHIPS_KEY = "rooms";
const MAX_MEMBERSHIP_COUNT = 200;
/** No response, or one from a proxy or a store that is unavailable. */
const TRANSIENT_STATUSES = new Set([0, 502, 503, 504]);

const TAB_ID = generateToken(4);

export const home = new URL(document.body.dataset.home, location.href);

/** @typedef {{code: string, key: string, kind?: string, isOwner?: boolean, hasEnded?: boolean}} Membership */

/** @returns {Membership[]} The rooms that this browser has a key for, the newest first. */
export function listMemberships() {
  return store.read(MEMBERSHIPS_KEY) ?? [];
}

/** @param {string} code */
export function findMembership(code) {
  return listMemberships().find((membership) => membership.code === code);
}

/** @param {Membership} membership */
function saveMembership(membership) {
  const others = listMemberships().filter(({ code }) => code !== membership.code);
  store.write(MEMBERSHIPS_KEY, [membership, ...others].slice(0, MAX_MEMBERSHIP_COUNT));
  return membership;
}

/** `crypto.randomUUID` needs HTTPS, which a teacher's laptop does not have. */
function generateToken(byteCount) {
  const bytes = crypto.getRandomValues(new Uint8Array(byteCount));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Resolves to the reply, or rejects with an error whose `status` is 0 if there was no response. */
async function postRequest(operation, request, signal) {
  const timeout = AbortSignal.timeout(REQUEST_TIMEOUT_MS);
  let status, reply;
  try {
    const response = await fetch(new URL(`api/rooms/${operation}`, home), {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ home: store.read("projector/address") ?? home.href, tab_id: TAB_ID, ...request }),
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    });
    [status, reply] = [response.status, await response.json()];
  } catch {
    [status, reply] = [0, { error: "The book’s server did not answer." }];
  }
  if (status === 200) return reply;
  throw Object.assign(new Error(reply.error), { status });
}

/** The jitter keeps a class from retrying at the same moment. */
function waitBeforeRetry(failureCount) {
  const delayMs = Math.min(RETRY_DELAY_MS * failureCount, MAX_RETRY_DELAY_MS) * (0.5 + Math.random());
  return new Promise((resolve) => setTimeout(resolve, delayMs));
}

/**
 * The server applies a `request_id` once, so a retry is safe on any replica.
 * @param {(error: Error) => void} [onRetry] Called for each transient failure after the first.
 */
async function postWithRetries(operation, request, onRetry) {
  const deadline = Date.now() + RETRY_TIMEOUT_MS;
  const identified = { ...request, request_id: TAB_ID + generateToken(8) };
  for (let failureCount = 1; ; failureCount++) {
    try {
      return await postRequest(operation, identified);
    } catch (error) {
      if (!TRANSIENT_STATUSES.has(error.status) || Date.now() > deadline) throw error;
      if (failureCount > 1) onRetry?.(error);
    }
    await waitBeforeRetry(failureCount);
  }
}

/** Resolves to the owner's membership. `snapshot` has the `state` and `fields` of a panel. */
export async function createRoom(kind, snapshot) {
  const key = generateToken(16);
  const { code } = await postWithRetries("create", { ...snapshot, kind, key });
  return saveMembership({ code, key, kind, isOwner: true });
}

/** Resolves to the membership. `rawCode` is as typed; a browser that has joined keeps its key. */
export async function joinRoom(rawCode, name) {
  const letters = rawCode.normalize("NFKC").toUpperCase().replaceAll(/[^A-Z]/g, "");
  const known = listMemberships().find(({ code }) => letters.includes(code.replace("-", "")));
  const key = known?.key ?? generateToken(16);
  const { code, kind, is_owner: isOwner } = await postWithRetries("join", { code: rawCode, name, key });
  return saveMembership({ code, key, kind, isOwner });
}

/**
 * One participant's connection to a room. Presses are sent in order. The long poll is suspended
 * meanwhile, unless the view has `keeps_watch`, which saves a class a reconnection for each answer.
 */
export class RoomConnection {
  #membership;
  #listener;
  #shown = { link_revision: 0, view_tag: "" };
  #version = 0;
  #keepsWatch = false;
  #pressQueue = Promise.resolve();
  #pendingCount = 0;
  #watchController = new AbortController();
  #closeController = new AbortController();

  /**
   * @param {Membership} membership
   * @param {object} listener
   * @param {() => object} listener.getSnapshot The `state` and `fields` to send with the long poll.
   * @param {(reply: object, request: object) => void} listener.onReply `request.press` is unset for the long poll.
   * @param {(message: string) => void} listener.onProblem Called with "" when the problem has ended.
   * @param {(message: string) => void} listener.onEnd The room is gone, or the participant was removed.
   */
  constructor(membership, listener) {
    this.#membership = membership;
    this.#listener = listener;
    // A request from before a phone slept may never complete.
    const { signal } = this.#closeController;
    addEventListener("online", () => this.#watchRoom(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || this.#watchRoom(), { signal });
    this.#watchRoom();
  }

  get code() {
    return this.#membership.code;
  }

  close() {
    this.#closeController.abort();
    this.#watchController.abort();
  }

  /** Resolves once the reply or the failure is shown. `request` has `press`, `state` and `fields`. */
  sendPress(request) {
    // The revision is that of the view in which the participant pressed, not of a later one.
    const fullRequest = this.#addCredentials(request);
    this.#pendingCount++;
    if (!this.#keepsWatch) this.#watchController.abort();
    this.#pressQueue = this.#pressQueue.then(async () => {
      try {
        const onRetry = (error) => this.#handleError(error, "Sending your press again…");
        this.#handleReply(await postWithRetries("press", fullRequest, onRetry), request);
      } catch (error) {
        this.#handleError(error, "Your press may not have counted: check, and try again.");
        // This tab's own press does not end its long poll, so it must ask whether that counted.
        this.#watchController.abort();
        if (this.#keepsWatch) this.#shown.view_tag = "";
      }
      this.#pendingCount--;
      if (this.#watchController.signal.aborted) this.#watchRoom();
    });
    return this.#pressQueue;
  }

  /** Resolves to the reply to a read-only request, without showing it. */
  requestExtras(request, signal) {
    return postRequest("press", this.#addCredentials(request), signal);
  }

  #addCredentials(request) {
    return { ...request, ...this.#shown, code: this.code, key: this.#membership.key };
  }

  async #watchRoom() {
    this.#watchController.abort();
    if (this.#pendingCount || this.#closeController.signal.aborted) return;
    const { signal } = (this.#watchController = new AbortController());
    for (let failureCount = 0; !signal.aborted; ) {
      const request = this.#listener.getSnapshot();
      // After a failure, an empty tag gets an immediate reply, which shows that the room is back.
      const overrides = failureCount ? { view_tag: "" } : {};
      const earlierPresses = this.#pressQueue;
      try {
        const reply = await postRequest("watch", { ...this.#addCredentials(request), ...overrides }, signal);
        failureCount = 0;
        while (this.#pendingCount) await this.#pressQueue;
        const isSuperseded = earlierPresses !== this.#pressQueue && reply.version <= this.#version;
        if (!signal.aborted && reply.html && !isSuperseded) this.#handleReply(reply, request);
      } catch (error) {
        if (signal.aborted) return;
        // One failure is usual when a phone wakes or a replica stops.
        if (++failureCount > 1 || !TRANSIENT_STATUSES.has(error.status)) this.#handleError(error, "Reconnecting…");
        await waitBeforeRetry(failureCount);
      }
    }
  }

  #handleReply(reply, request) {
    if (this.#closeController.signal.aborted) return;
    if (reply.is_deleted) return this.#endMembership("The room was deleted.");
    this.#shown = { link_revision: reply.link_revision, view_tag: reply.view_tag };
    [this.#version, this.#keepsWatch] = [reply.version, reply.keeps_watch];
    if (findMembership(this.code)?.hasEnded) saveMembership({ ...this.#membership, hasEnded: false });
    this.#listener.onProblem("");
    this.#listener.onReply(reply, request);
    if (reply.download_url) {
      Object.assign(document.createElement("a"), { href: reply.download_url, download: `room-${this.code}.csv` }).click();
    }
  }

  #handleError({ message, status }, advice) {
    if (this.#closeController.signal.aborted) return;
    if (status === 403 || status === 404) this.#endMembership(message);
    else this.#listener.onProblem(`${message} ${advice}`);
  }

  /** The key is kept, in case the host restores the store. */
  #endMembership(message) {
    this.close();
    saveMembership({ ...this.#membership, hasEnded: true });
    this.#listener.onEnd(message);
  }
}

/** Returns whether the press may be sent. A button with `data-confirm` asks first. */
export function confirmPress(root, press) {
  const question = root.querySelector(`[data-press="${CSS.escape(press)}"]`)?.dataset.confirm;
  return !question || confirm(question);
}
