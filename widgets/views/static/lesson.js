/** @file Resets every panel of a lesson's page to its example, and undoes that reset. */

/**
 * The panels that are running on this page.
 * @type {Set<import("./panel.js").Panel>}
 */
export const runningPanels = new Set();

/** For each panel that the last reset changed, the version that it erased. */
const resetVersions = new Map();

/**
 * Each panel archives its work, so its own "Bring it back" also undoes the reset, even after a reload.
 * @param {HTMLElement} host The element around the projector.
 * @param {import("./panel.js").Panel} projectedPanel The panel in `host`, which stays on the projector.
 */
export async function resetLesson(host, projectedPanel) {
  dispatchEvent(new Event("rb-start-all"));
  resetVersions.clear();
  await Promise.all(
    [...runningPanels].map(async (panel) => {
      const version = await panel.resetToExample();
      if (version) resetVersions.set(panel, version);
    }),
  );
  if (!resetVersions.has(projectedPanel)) return;
  await projectedPanel.press("project");
  host.toggleAttribute("data-lesson-reset", true);
  host.querySelector('[data-lesson="undo"]')?.focus();
}

/** @param {HTMLElement} host The element around the projector. */
export async function undoLessonReset(host) {
  await Promise.all([...resetVersions].map(([panel, version]) => panel.restoreVersion(version)));
  host.removeAttribute("data-lesson-reset");
  host.querySelector('[data-lesson="reset"]')?.focus();
}
