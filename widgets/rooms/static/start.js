/** @file The entry point on a chapter's page, loaded for a `data-room` button or a projector. */

import { element, snapshotOf } from "../panel.js";
import { createRoom, findMembership, home, listMemberships } from "./connection.js";
import { Wall } from "./wall.js";

/** This tab's class. Unlike the keys, it is not shared, so another tab's projector is not shown. */
const SESSION_KEY = `rulebook:${home.pathname}:class`;

/** @type {Wall | null} */
let wall = null;
let projectorHost = null;

/**
 * Starts a room from the view in `host`. A class stays on the projector; any other room has a page.
 * @param {string} kind The `data-room` of the pressed button.
 * @param {HTMLElement} host
 */
export async function startRoom(kind, host) {
  const view = host.querySelector(".rb-screen > .rb-panel") ?? host.firstElementChild;
  const membership = await createRoom(kind, snapshotOf(view));
  if (kind !== "class") return location.assign(new URL(`room/${membership.code}`, home));
  openWall(membership);
  followProjector(host);
  host.querySelector(".rb-invitation")?.scrollTo(0, 0);
}

/** @param {HTMLElement} host Its projector has just been drawn. */
export function followProjector(host) {
  if (document.fullscreenElement && document.fullscreenElement !== host) return;
  projectorHost = host;
  if (wall) wall.followProjector(host);
  else drawResumeButton();
}

function openWall(membership) {
  accessSession((storage) => storage.setItem(SESSION_KEY, membership.code));
  wall = new Wall(membership, (message) => {
    accessSession((storage) => storage.removeItem(SESSION_KEY));
    wall = null;
    drawResumeButton(message);
  });
}

/** Offers the latest class of this browser, as after its tab was closed. */
function drawResumeButton(message = "") {
  const slot = projectorHost?.querySelector('[data-room-slot="side"]');
  slot?.replaceChildren(...(message ? [element("p", { class: "rb-notice", role: "alert" }, message)] : []));
  const membership = listMemberships().find(({ kind, isOwner, hasEnded }) => kind === "class" && isOwner && !hasEnded);
  if (!slot || !membership) return;
  const button = element("button", { type: "button", class: "rb-button rb-resume-room" }, `Resume room ${membership.code}`);
  button.addEventListener("click", () => {
    openWall(membership);
    followProjector(projectorHost);
  });
  slot.append(button);
}

/** A browser that blocks storage throws. The class then lasts until the page is reloaded. */
function accessSession(operation) {
  try {
    return operation(sessionStorage);
  } catch {
    return null;
  }
}

// A projector can be drawn before its request for the full screen is granted.
document.addEventListener("fullscreenchange", () => {
  const host = document.fullscreenElement;
  if (host !== projectorHost && host?.querySelector(".rb-projector")) followProjector(host);
});
document.head.append(element("link", { rel: "stylesheet", href: new URL("rooms.css", import.meta.url) }));
const storedMembership = findMembership(accessSession((storage) => storage.getItem(SESSION_KEY)));
if (storedMembership) openWall(storedMembership);
