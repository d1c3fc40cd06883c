// Turns taps, typing and keys into calls on a panel.

import { element } from "./dom.js";
import { resetLesson, undoLessonReset } from "./lesson.js";
import { handleRoomButton } from "./rooms.js";
import { store } from "./store.js";

const TYPING_PAUSE_MS = 200;
const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 40;
const PROJECT = '[data-screen="fill"]';
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function listenToControls(host, panel, signal) {
  const on = (type, listener) => host.addEventListener(type, listener, { signal });
  ignoreSecondTaps(host, signal);

  on("click", (event) => {
    const button = event.target.closest("button, [data-press]");
    if (!button) return;
    const { press, step, copy, screen, part, lesson, printAlone } = button.dataset;
    // A browser that refuses the full screen still shows the projector in the page.
    if (screen === "fill") host.requestFullscreen?.().catch(() => {});
    if (screen === "leave") leaveFullScreen();
    if (button.closest(".rb-teach")) store.writeAll({ "has-taught": true });
    if (press) panel.press(press);
    else if (part) projectNeighbour(host, panel, button);
    else if (lesson === "reset") resetLesson(host, panel);
    else if (lesson === "undo") undoLessonReset(host);
    else if (button.dataset.room) handleRoomButton(host, panel, button);
    else if (copy) panel.copyLink(copy);
    else if (step) stepField(button.parentElement.querySelector("input"), +step);
    else if (printAlone !== undefined) printOnly(button.closest(".rb-panel"));
  });
  on("input", ({ target, isTrusted }) => {
    if (!target.name) return;
    const typing = isTrusted && ["text", "textarea"].includes(target.type);
    // A field that holds no more than a sign or a space is probably about to be filled.
    const pause = /\w/.test(target.value) ? TYPING_PAUSE_MS : 5 * TYPING_PAUSE_MS;
    panel.edited(target, typing ? pause : 0);
  });
  on("submit", (event) => event.preventDefault());
  on("keydown", (event) => {
    const { target, key, repeat } = event;
    const stepper = target.matches("input") && target.closest(".rb-stepper");
    if (repeat && key === "Enter") {
      // A held key would go on to press whatever takes the focus next.
    } else if (key === "Enter" && target.matches("input[name]")) {
      const press = target.dataset.enter ?? target.form.querySelector("[data-default]")?.dataset.press;
      press ? panel.press(press) : panel.refresh();
    } else if (stepper && ARROWS[key]?.[1]) {
      stepField(target, -ARROWS[key][1] * stepper.lastElementChild.dataset.step);
    } else if (target.matches("[data-x]") && ARROWS[key]) {
      nearestSpot(host, target, ARROWS[key])?.focus();
    } else if (target.matches("[data-press]:not(button)") && (key === "Enter" || key === " ")) {
      panel.press(target.dataset.press);
    } else return;
    event.preventDefault();
    event.stopPropagation();
  });
}

/**
 * A press redraws the panel, so the second tap of a double tap would land on something else.
 * A button marked `data-repeats`, such as Roll, may be tapped as fast as the reader likes.
 */
function ignoreSecondTaps(host, signal) {
  const options = { signal, capture: true };
  let touch = false;
  let first = null;
  const follows = ({ detail, timeStamp, clientX, clientY }) =>
    detail > 1 ||
    // Safari counts a mouse's clicks in `detail`, but not a finger's taps.
    (detail === 1 && touch && timeStamp - first.event.timeStamp < DOUBLE_TAP_MS &&
      Math.hypot(clientX - first.event.clientX, clientY - first.event.clientY) < DOUBLE_TAP_PX);
  const check = (event) => {
    const button = event.target.closest("[data-press], [data-lesson], .rb-footer button");
    const repeated = button && button === first?.button && "repeats" in button.dataset;
    const ignored = first && !repeated && follows(event);
    first = button && !ignored ? { event, button } : null;
    if (!ignored) return;
    event.preventDefault();
    event.stopPropagation();
  };
  host.addEventListener("pointerdown", ({ pointerType }) => (touch = pointerType === "touch"), options);
  host.addEventListener("click", check, options);
}

/** Each part that has been stepped through is a layer of the full screen. */
async function leaveFullScreen() {
  while (document.fullscreenElement) await document.exitFullscreen();
}

/** Hands the projector to the next view on the page, or the one before, past any prose between. */
function projectNeighbour(host, panel, button) {
  const views = [...document.querySelectorAll(".rb-panel:not(.rb-panel .rb-panel)")].filter(
    (view) => host.contains(view) || (view.checkVisibility?.() !== false && view.querySelector(PROJECT)),
  );
  const next = views[views.findIndex((view) => host.contains(view)) + +button.dataset.part];
  if (!next) {
    button.textContent = button.dataset.part > 0 ? "This is the last part" : "This is the first part";
    return;
  }
  const nextHost = next.parentElement;
  const follow = () => {
    nextHost.scrollIntoView();
    nextHost.querySelector(`[data-part="${button.dataset.part}"]`)?.focus({ preventScroll: true });
  };
  nextHost.addEventListener("rb-shown", follow, { once: true });
  next.querySelector(PROJECT).click();
  panel.press("unproject");
}

function stepField(input, by) {
  const [low, high] = ["aria-valuemin", "aria-valuemax"].map((name) => +input.getAttribute(name));
  const typed = Number(input.value.normalize("NFKC").replace("−", "-").replace(",", ".")) || 0;
  input.value = Math.min(high, Math.max(low, +(typed + by).toFixed(6)));
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

/** The board's closest spot in the direction of an arrow key. */
function nearestSpot(host, from, [dx, dy]) {
  const distances = [...host.querySelectorAll("[data-x]")].map((spot) => {
    const [x, y] = [spot.dataset.x - from.dataset.x, spot.dataset.y - from.dataset.y];
    const ahead = x * dx + y * dy;
    return { spot, distance: ahead > 0 ? ahead + 3 * Math.abs(x * dy + y * dx) : Infinity };
  });
  const [nearest] = distances.sort((a, b) => a.distance - b.distance);
  return nearest.distance < Infinity ? nearest.spot : null;
}

/** Prints a copy, because JupyterLab's layout would cut the panel itself off after one page. */
function printOnly(view) {
  document.querySelector(".rb-print")?.remove();
  const copy = document.body.appendChild(element("div", { class: "rb-print" }, view.cloneNode(true)));
  addEventListener("afterprint", () => copy.remove(), { once: true });
  print();
}
