"""The core guarantees of browser storage, in Chromium and in Firefox."""

import pytest

from tests.browser.storage.tab import BRING_BACK, COURSE, COURSE_PATH, FIGHT
from tests.release.f0336ef import read_fixture
from tests.servers import wait_until

TIMEOUT_SECONDS = 20


def play_moves(tab, press_count):
    for _ in range(press_count):
        tab.press_control(FIGHT, "expand:martial-strike", "expand:hold-action", "expand:")
        view = tab.press_control(FIGHT, "play")
    assert view.progress
    return view.progress


def answer_challenges(tab, challenge_count):
    for _ in range(challenge_count):
        tab.press_control(COURSE, "try:")
        view = tab.press_control(COURSE, "Next")
    assert len(view.progress) == challenge_count
    return view.progress


def wait_for_progress(tab, selector, expected):
    wait_until(lambda: tab.read_panel(selector).progress == expected, TIMEOUT_SECONDS)


def test_a_reload_restores_a_fight_and_a_course(open_tab):
    tab = open_tab()
    moves, marks = play_moves(tab, 3), answer_challenges(tab, 2)
    tab.reload()
    assert tab.read_panel(FIGHT).progress == moves
    assert tab.read_panel(COURSE).progress == marks


def test_an_idle_tab_follows_the_other_and_overwrites_nothing(open_tab):
    idle, active = open_tab(), open_tab()
    moves, marks = play_moves(active, 3), answer_challenges(active, 2)
    wait_for_progress(idle, FIGHT, moves)
    wait_for_progress(idle, COURSE, marks)
    idle.press_control(FIGHT, "Hint")
    active.reload()
    assert active.read_panel(FIGHT).progress == moves


def test_a_tab_that_returns_by_back_shows_the_newer_work(open_tab, browser_name):
    """Firefox restores the page from its back-forward cache; Playwright disables Chromium's."""
    returning = open_tab()
    play_moves(returning, 1)
    returning.page.evaluate("() => { window.isSameDocument = true }")
    returning.wait_for_extras()
    returning.open_path("/search")
    moves = play_moves(open_tab(), 2)
    returning.go_back()
    wait_for_progress(returning, FIGHT, moves)
    if browser_name == "firefox":
        assert returning.page.evaluate("() => window.isSameDocument")


def test_both_versions_survive_a_conflict(open_tab, proxy):
    slow, fast = open_tab(), open_tab()
    slow.press_control(FIGHT, "expand:begin-movement")
    with proxy.hold_next_press() as arrived:
        slow.click_control(FIGHT, "play")
        assert arrived.wait(TIMEOUT_SECONDS)
        fast_moves = play_moves(fast, 2)
    slow.wait_until_idle()
    for tab in (slow, fast):
        tab.page.close()
    tab = open_tab()
    versions = {tab.read_panel(FIGHT).progress, tab.press_control(FIGHT, BRING_BACK).progress}
    assert fast_moves in versions
    [slow_moves] = versions - {fast_moves}
    assert dict(slow_moves)[0].startswith("begin-movement ")


@pytest.mark.parametrize("house", ["stock", "friday"])
def test_what_the_release_stored_opens_as_it_was_shown(open_tab, proxy, house):
    fixture = read_fixture("browser-storage-stock")
    # The character was saved after the cover's roll, whose inputs it would replace.
    del fixture["local_storage"]["rulebook/character/fatewalker"]
    proxy.house = house
    tab = open_tab("/search")
    tab.write_storage(fixture["local_storage"])
    for shown in fixture["shown"]:
        tab.open_path(shown["path"])
        for selector, expected_texts in shown["texts"].items():
            assert tab.get_texts(f"{shown['panel']} {selector}") == expected_texts


def test_opening_writes_nothing_even_if_the_house_is_gone(open_tab):
    fixture = read_fixture("browser-storage-house-1")
    tab = open_tab("/search")
    tab.write_storage(fixture["local_storage"])
    for path in ("/", COURSE_PATH, "/teaching/class", "/reference/character"):
        tab.open_path(path)
        assert tab.read_storage() == fixture["local_storage"], path


def test_a_reload_without_a_network_loses_nothing(open_tab, proxy):
    tab = open_tab()
    moves = play_moves(tab, 2)
    stored = tab.read_storage()
    proxy.is_online = False
    tab.reload()
    assert tab.read_storage() == stored
    proxy.is_online = True
    tab.reload()
    assert tab.read_panel(FIGHT).progress == moves
