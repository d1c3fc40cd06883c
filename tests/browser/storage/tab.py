"""What a reader sees and does in one tab, in either browser."""

from typing import NamedTuple

from playwright.sync_api import Error as PlaywrightError

from rulebook.book.links import unpack_link
from tests.browser.storage.firefox import BidiError
from tests.servers import wait_until

COURSE_PATH = "/fatewalker/course"
COURSE, FIGHT = "[data-course]", "[data-scene]"
BRING_BACK = "Bring it back"
MAX_RESTORE_COUNT = 25

# Waits until no panel is loading. Reading and clicking then happen in one task, so that an update
# from another tab cannot come between them.
_INSPECT_PANEL = """async ({ selector, labels, index }) => {
  const deadline = Date.now() + 40000;
  do {
    if (Date.now() > deadline) throw new Error("A panel is still busy after 40 s.");
    await new Promise((resolve) => setTimeout(resolve, 10));
  } while (document.readyState !== "complete" || document.querySelector("[aria-busy], .held"));
  const panel = document.querySelector(selector);
  if (!panel) return null;
  const getText = (node) => node.textContent.trim().replace(/\\s+/g, " ");
  const controls = [...panel.parentElement.querySelectorAll("button:enabled, summary")].filter(
    (control) => control.checkVisibility() && !control.closest("[inert]"),
  );
  const hasLabel = (control, label) =>
    control.dataset.press?.startsWith(label) || getText(control).startsWith(label);
  const matches = labels
    .map((label) => controls.filter((control) => hasLabel(control, label)))
    .find((found) => found.length);
  const control = matches?.at(index % matches.length);
  const shown = {
    link: panel.querySelector('[name="rb.state"]').value,
    steps: [...panel.querySelectorAll(".rb-course-steps button")].map(getText),
    text: getText(panel.parentElement),
    clicked: control ? (control.dataset.press ?? getText(control)) : null,
  };
  control?.click();
  return shown;
}"""
_HAS_PENDING_EXTRAS = """() => [...document.querySelectorAll("[data-extra]:not([data-filled])")]
  .some((slot) => !slot.closest("details:not([open])"))"""


class PanelView(NamedTuple):
    """`progress` has a fight's moves with their dice, or a course's marks, as `(index, value)`.

    One state contains another if its `progress` is a superset. `clicked` names the control.
    """

    progress: frozenset
    text: str
    clicked: str | None


class Tab:
    def __init__(self, page, base_url):
        self.page, self._base_url = page, base_url
        self.path = self._previous_path = None

    def open_path(self, path):
        self._previous_path, self.path = self.path, path
        self._navigate(lambda: self.page.goto(self._base_url + path))

    def go_back(self):
        self.path = self._previous_path
        self._navigate(self.page.go_back)

    def reload(self):
        self._navigate(self.page.reload)

    def wait_until_idle(self):
        self.read_panel(FIGHT)

    def wait_for_extras(self):
        """A request in flight keeps a page out of the back-forward cache."""
        wait_until(lambda: not self.page.evaluate(_HAS_PENDING_EXTRAS))

    def read_panel(self, selector):
        return self.click_control(selector)

    def click_control(self, selector, *labels, index=0):
        """Clicks the match at `index` of the first label that has any. Returns the view before it.

        A label is a prefix of a visible control's text or `data-press`.
        """
        self.page.bring_to_front()
        argument = {"selector": selector, "labels": labels, "index": index}
        shown = self.page.evaluate(_INSPECT_PANEL, argument)
        return shown and PanelView(_get_progress(shown), shown["text"], shown["clicked"])

    def press_control(self, selector, *labels, index=0):
        """As `click_control`, but one must match. Returns the view after the reply."""
        assert self.click_control(selector, *labels, index=index).clicked, f"No control: {labels}"
        return self.read_panel(selector)

    def get_texts(self, selector):
        script = "(selector) => [...document.querySelectorAll(selector)].map((n) => n.textContent)"
        return [" ".join(text.split()) for text in self.page.evaluate(script, selector)]

    def read_storage(self):
        return self.page.evaluate("() => ({ ...localStorage })")

    def write_storage(self, items):
        self.page.evaluate("(items) => void Object.assign(localStorage, items)", items)

    def find_lost_states(self, selector, expected_states):
        """Those of `expected_states` that are neither shown nor restored by "Bring it back"."""
        lost_states = set(expected_states)
        for _ in range(MAX_RESTORE_COUNT):
            shown = self.read_panel(selector).progress
            lost_states = {state for state in lost_states if not state <= shown}
            if not lost_states:
                break
            # Restoring the oldest version each time visits them all.
            self.click_control(selector, "Earlier versions")
            if not self.click_control(selector, BRING_BACK, index=-1).clicked:
                break
        return lost_states

    def _navigate(self, start_navigation):
        """Both drivers may take the page's `replaceState` on unload for the navigation's end."""
        self.page.bring_to_front()
        previous_id = self._get_document_id()
        start_navigation()
        wait_until(lambda: self._get_document_id() not in (previous_id, None))
        self.wait_until_idle()

    def _get_document_id(self):
        """`None` while one document is replacing another."""
        try:
            return self.page.evaluate("() => Math.round(performance.timeOrigin) + location.href")
        except BidiError, PlaywrightError:
            return None


def _get_progress(shown):
    if shown["steps"]:
        return frozenset(step for step in enumerate(shown["steps"]) if not step[1].isdecimal())
    moves = unpack_link(shown["link"]).get("moves", ())
    return frozenset(enumerate(f"{move['id']} {move['rolls']}" for move in moves))
