"""Switching between views, and re-rendering them, preserves their state."""

import rulebook
from rulebook.book.links import RollLink
from tests.views.driver import ViewDriver

BOOK = rulebook.load()


def open_kick_panel():
    return ViewDriver(RollLink.create(BOOK, BOOK.set_up("fatewalker/kick", {})))


def test_each_tool_restores_its_previous_state():
    driver = open_kick_panel().press("roll")
    rolled = driver.value
    driver.press("teach:predict").press("teach:sample", guess="20 30").press("roll:10")
    assert driver.press("teach:predict").fields["guess"] == "20 30"
    assert driver.press("teach:sample").value.rolls == 10
    assert driver.press("teach:roll").value.dice == rolled.dice


def test_a_tool_resets_after_the_inputs_change():
    driver = open_kick_panel().press("teach:sample").press("roll:10").press("teach:roll")
    driver.press(input__prowess="7").press("teach:sample")
    assert (driver.value, driver.fields["input.prowess"]) == (None, "7")


def test_marks_persist_after_opening_the_worksheet():
    driver = (
        open_kick_panel()
        .press("teach:exercises")
        .press("answer:0=0")
        .press("worksheet")
        .press("practise")
    )
    assert "of 1 right" in driver.text
    assert driver.press("shuffle").reply.erased


def test_the_projector_does_not_stop_a_running_sample():
    driver = open_kick_panel().press("teach:sample").press("roll:10000").press("project")
    driver.press(projector__home="192.168.1.20:8866")
    next_press = driver.page.select_one("[data-continue]")["data-continue"]
    assert next_press == f"more:{10_000 - driver.value.rolls}"
    assert driver.page.select_one(".rb-code svg")


def test_a_change_of_input_that_clears_a_count_says_so():
    driver = open_kick_panel().press("teach:sample").press("roll:10")
    assert "10 rolls" in driver.press(input__prowess="7").reply.erased


def test_cancelling_own_dice_returns_to_the_last_result():
    driver = open_kick_panel().press("roll")
    rolled = driver.value
    assert driver.press("enter").press().press("cancel").value.dice == rolled.dice


def test_changed_odds_are_announced():
    """Two dice at TN 3 both miss with a chance of 0.6 ** 2."""
    driver = ViewDriver(RollLink.create(BOOK, BOOK.set_up("fatewalker/quick-draw", {})))
    assert "Dropped 36%" in driver.press(input__prowess="2").reply.announce
