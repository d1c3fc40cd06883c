/** @file Handles a `data-room` button. Only `rulebook serve` has the script that runs rooms. */

const NEEDS_SERVER_MESSAGE = "Rooms need a server. Run rulebook serve, and open this page there.";
const DISABLED_MESSAGE = "Rooms are turned off on this site.";

/**
 * @param {HTMLElement} host The element around the view.
 * @param {import("./panel.js").Panel} panel
 * @param {HTMLButtonElement} button Its `data-room` is the kind of room.
 */
export async function handleRoomButton(host, panel, button) {
  const { roomScript } = document.body.dataset;
  button.disabled = Boolean(roomScript);
  // A pending reply would erase a notice, or leave the room with an outdated link.
  await panel.settled();
  if (!roomScript) return panel.showNotice(roomScript === undefined ? NEEDS_SERVER_MESSAGE : DISABLED_MESSAGE);
  try {
    await (await import(roomScript)).startRoom(button.dataset.room, host);
  } catch (error) {
    panel.showNotice(error.message);
  }
  button.disabled = false;
}
