/** @file The page `room/<code>`: the form to join a room, and then the participant's view. */

import { element, store } from "../panel.js";
import { findMembership, home, joinRoom, listMemberships } from "./connection.js";
import { RoomPanel } from "./room-panel.js";

const MAX_LISTED_ROOM_COUNT = 10;

const joinSection = document.querySelector(".room-join");
const form = joinSection.querySelector("form");
const notice = form.querySelector("[role=alert]");

function showJoinForm(message = "") {
  Object.assign(notice, { textContent: message, hidden: !message });
  const memberships = listMemberships().filter(({ hasEnded }) => !hasEnded);
  const items = memberships.slice(0, MAX_LISTED_ROOM_COUNT).map(({ code, kind, isOwner }) => {
    const link = element("a", { href: new URL(`room/${code}`, home) }, code);
    return element("li", {}, link, `: a ${kind} that you ${isOwner ? "started" : "joined"}`);
  });
  const list = joinSection.querySelector(".room-list");
  list.querySelector("ul").replaceChildren(...items);
  list.hidden = !items.length;
  joinSection.hidden = false;
}

function enterRoom(membership) {
  joinSection.hidden = true;
  document.querySelector(".room-unsaved").hidden = !store.problem("rooms");
  history.replaceState(null, "", new URL(`room/${membership.code}`, home));
  return new RoomPanel(document.querySelector(".room-host"), membership, showJoinForm);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = form.querySelector("button");
  button.disabled = true;
  try {
    enterRoom(await joinRoom(form.elements.code.value, form.elements.name.value));
  } catch (error) {
    showJoinForm(error.message);
  }
  button.disabled = false;
});

const storedMembership = findMembership(form.elements.code.defaultValue);
if (storedMembership) enterRoom(storedMembership);
else showJoinForm();
