"""Random use of two tabs: every state that was reached and not erased is shown or restorable.

Set `STORAGE_SEEDS=100` to run seeds 0 to 99. A failure prints the steps that led to it.
"""

import os
from random import Random

import pytest

from tests.browser.storage.tab import BRING_BACK, COURSE, COURSE_PATH, FIGHT

SEED_COUNT = int(os.environ.get("STORAGE_SEEDS", "2"))
STEP_COUNT = 30
ARRIVAL_TIMEOUT_SECONDS = 20
ADVANCING_LABELS = {
    FIGHT: ("play", "take-hint", "expand:", "spar", "cancel"),
    COURSE: ("Next", "Finish", "try:", "go:"),
}


class StorageModel:
    """`expected` holds, by panel, the reached states that no later state contains."""

    def __init__(self, open_tab, proxy, seed):
        self.tabs, self.proxy, self.random = [open_tab(), open_tab()], proxy, Random(seed)
        self.expected = {FIGHT: set(), COURSE: set()}
        self.step_weights = {
            self.advance_panel: 10,
            self.advance_concurrently: 2,
            self.browse_panel: 3,
            self.erase_progress: 1,
            self.restore_progress: 1,
            self.reload_page: 2,
            self.leave_page: 2,
            self.toggle_network: 1,
            self.toggle_house: 2,
        }

    def run_step(self):
        tab, panel = self.random.choice(self.tabs), self.random.choice([FIGHT, FIGHT, COURSE])
        [step] = self.random.choices(list(self.step_weights), list(self.step_weights.values()))
        if tab.path != COURSE_PATH:
            step = self.return_to_page
        elif not self.proxy.is_online and self.random.random() < 0.3:
            step = self.toggle_network
        print(f"tab {self.tabs.index(tab)}: {step.__name__} {panel}")
        step(tab, panel)

    def advance_panel(self, tab, panel):
        self._record_result(tab, panel, self._click_advancing_control(tab, panel))

    def advance_concurrently(self, tab, panel):
        """The other tab advances while the reply to this one is delayed."""
        [other] = [each for each in self.tabs if each is not tab]
        if other.path != COURSE_PATH or not self.proxy.is_online:
            return
        with self.proxy.hold_next_press() as arrived:
            before = self._click_advancing_control(tab, panel)
            assert not before.clicked or arrived.wait(ARRIVAL_TIMEOUT_SECONDS)
            if before.clicked:
                self.advance_panel(other, panel)
        self._record_result(tab, panel, before)

    def browse_panel(self, tab, panel):
        """Presses a control that makes no progress, so the model does not change."""
        label = self.random.choice(["Hint", "Story"]) if panel == FIGHT else "go:"
        tab.click_control(panel, label, index=self.random.randrange(10))
        tab.wait_until_idle()

    def erase_progress(self, tab, panel):
        tab.page.evaluate(
            "() => document.querySelector('.rb-fight-more')?.toggleAttribute('open', true)"
        )
        before = tab.click_control(panel, self.random.choice(["undo", "restart"]))
        if before.clicked and tab.read_panel(panel).progress != before.progress:
            self.expected[panel].discard(before.progress)
            self._record_result(tab, panel, before)

    def restore_progress(self, tab, panel):
        self._record_result(tab, panel, tab.click_control(panel, BRING_BACK))

    def reload_page(self, tab, panel):
        tab.reload()

    def leave_page(self, tab, panel):
        tab.open_path("/search")

    def return_to_page(self, tab, panel):
        tab.go_back()

    def toggle_network(self, tab, panel):
        self.proxy.is_online = not self.proxy.is_online

    def toggle_house(self, tab, panel):
        self.proxy.house = "friday" if self.proxy.house == "stock" else "stock"

    def _click_advancing_control(self, tab, panel):
        labels = ADVANCING_LABELS[panel]
        if panel == FIGHT and self.random.random() < 0.5:
            labels = ("play", "expand:martial-strike", *labels)
        return tab.click_control(panel, *labels, index=self.random.randrange(3))

    def _record_result(self, tab, panel, before):
        reached = tab.read_panel(panel).progress
        print(f"    {before.clicked}: {len(before.progress)} -> {len(reached)} moves or marks")
        if before.clicked and reached != before.progress:
            states = self.expected[panel] | {reached}
            self.expected[panel] = {s for s in states if not any(s < other for other in states)}


@pytest.mark.parametrize("seed", range(SEED_COUNT))
def test_every_reached_state_is_shown_or_restorable(open_tab, proxy, seed):
    model = StorageModel(open_tab, proxy, seed)
    for _ in range(STEP_COUNT):
        model.run_step()
    assert any(model.expected.values())

    for tab in model.tabs:
        tab.page.close()
    # Only this house can show both: stock work keeps its rules, and house work needs its house.
    proxy.house, proxy.is_online = "friday", True
    tab = open_tab()
    for panel, expected_states in model.expected.items():
        assert tab.find_lost_states(panel, expected_states) == set(), panel
