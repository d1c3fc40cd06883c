"""No tab, page load or other book on the origin overwrites stored work that it has not shown."""

import json
from pathlib import Path

from playwright.sync_api import expect

from rulebook.book.links import unpack_link
from tests.browser.interactions import (
    click_button,
    delay_replies,
    get_input,
    open_chapter,
    play_first_move,
    wait_until_idle,
)
from tests.release.f0336ef import read_fixture

COVER_PANEL = '[data-action="fatewalker/quick-draw"]'
SHEET = '[data-key="character/fatewalker"]'
COVER_KEY = "rulebook/panel/#fatewalker/quick-draw/1"
FIGHT_KEY = "rulebook/panel//fatewalker/course#fatewalker/first-fight/1"
IGNORE_STORAGE_EVENTS = "addEventListener('storage', (event) => event.stopImmediatePropagation())"


def open_tab(page, path, *, is_frozen=False):
    """A frozen tab gets no `storage` event, like one in the back-forward cache."""
    tab = page.context.new_page()
    if is_frozen:
        tab.add_init_script(IGNORE_STORAGE_EVENTS)
    open_chapter(tab, path)
    wait_until_idle(tab)
    return tab


def read_storage(page):
    return page.evaluate("({...localStorage})")


def write_storage(page, entries):
    page.goto("/search")
    page.evaluate("entries => Object.assign(localStorage, entries)", entries)


def get_state(panel):
    return panel.locator('[name="rb.state"]').input_value()


def get_prowess(page):
    return get_input(page.locator(COVER_PANEL), "prowess")


def set_prowess(page, value):
    get_prowess(page).fill(value)
    expect(page.locator("[data-stale]")).to_have_count(0)


def test_an_idle_tab_follows_a_fight_and_a_hint_there_loses_nothing(phone):
    open_chapter(phone, "/heroic-action/play-a-fight")
    tab = open_tab(phone, "/heroic-action/play-a-fight")
    fight, other_fight = (page.locator("[data-scene]").first for page in (phone, tab))
    play_first_move(fight)
    moves = unpack_link(get_state(fight))["moves"]
    assert moves
    expect(other_fight.locator('[name="rb.state"]')).to_have_value(get_state(fight))
    click_button(other_fight, "Hint")
    phone.reload()
    expect(fight.locator('[name="rb.state"]')).to_have_value(get_state(other_fight))
    assert unpack_link(get_state(fight))["moves"] == moves
    expect(phone.get_by_role("button", name="Bring it back")).to_have_count(0)


def test_a_frozen_tab_writes_no_fold_and_follows_when_it_is_shown_again(phone):
    phone.goto("/")
    set_prowess(phone, "5")
    tab = open_tab(phone, "/", is_frozen=True)
    set_prowess(phone, "6")
    expected = read_storage(phone)
    tab.wait_for_function(
        "([key, text]) => localStorage[key] === text", arg=[COVER_KEY, expected[COVER_KEY]]
    )
    tab.get_by_text("More options").click()
    expect(get_prowess(tab)).to_have_value("5")
    tab.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    expect(get_prowess(tab)).to_have_value("6")
    assert read_storage(tab) == expected


def test_every_version_of_repeated_conflicts_can_be_restored_after_a_reload(phone):
    phone.add_init_script(IGNORE_STORAGE_EVENTS)
    phone.goto("/teaching/class")
    tab = open_tab(phone, "/teaching/class", is_frozen=True)
    for page, text in ((phone, "Ann"), (tab, "Ben"), (phone, "Cleo")):
        page.locator('[name="codes"]').fill(text)
        expect(page.locator("[data-stale]")).to_have_count(0)
    tab.close()
    phone.reload()
    codes = phone.locator('[name="codes"]')
    expect(codes).to_have_value("Cleo")
    for expected in ("Ann", "Ben", "Cleo"):
        phone.get_by_role("button", name="Earlier versions (1)").press("Enter")
        phone.get_by_role("button", name="Bring it back").last.press("Enter")
        expect(codes).to_have_value(expected)


def test_a_write_that_lost_a_race_is_archived(phone):
    phone.goto("/")
    set_prowess(phone, "5")
    concurrent_entry = json.loads(read_storage(phone)[COVER_KEY])
    concurrent_entry["value"]["revisions"].append("rival")
    set_prowess(phone, "6")
    write_storage(phone.context.new_page(), {COVER_KEY: json.dumps(concurrent_entry)})
    expect(get_prowess(phone)).to_have_value("5")
    click_button(phone.locator("article"), "Bring it back")
    expect(get_prowess(phone)).to_have_value("6")


def test_opening_work_from_another_house_writes_nothing_and_playing_on_keeps_the_original(phone):
    entries = read_fixture("browser-storage-house-1")["local_storage"]
    original = json.loads(entries[FIGHT_KEY])["value"]["work"]["state"]
    write_storage(phone, entries)
    for path in ("/", "/reference/character", "/teaching/class", "/fatewalker/course"):
        open_chapter(phone, path)
        wait_until_idle(phone)
        assert read_storage(phone) == entries, path
    fight = phone.locator("[data-scene]")
    assert get_state(fight) != original
    click_button(fight, "Undo")
    phone.reload()
    click_button(fight.locator(".."), "Bring it back")
    assert json.loads(read_storage(phone)[FIGHT_KEY])["value"]["work"]["state"] == original


def test_storage_in_the_third_format_opens(phone):
    fixture = Path(__file__).parents[1] / "fixtures/browser-storage-3.json"
    write_storage(phone, json.loads(fixture.read_text("utf-8")))
    phone.goto("/")
    expect(get_prowess(phone)).to_have_value("6")
    click_button(phone.locator("article"), "Bring it back")
    expect(get_prowess(phone)).to_have_value("9")
    phone.wait_for_function("() => !localStorage['rulebook/drafts']")
    character = json.loads(read_storage(phone)["rulebook/character/fatewalker"])["value"]
    assert (character["speed"], character["focus"]) == (6, 7)


def test_an_unanswered_edit_of_my_character_fills_the_next_page_and_is_saved(phone):
    phone.goto("/reference/character")
    phone.route("**/api/panel", lambda route: route.abort())
    phone.locator(SHEET).get_by_role("spinbutton", name="Prowess").fill("7")
    phone.goto("/")
    expect(get_prowess(phone)).to_have_value("7")
    phone.unroute("**/api/panel")
    phone.reload()
    phone.wait_for_function("() => !localStorage['rulebook/drafts']")
    assert json.loads(read_storage(phone)["rulebook/character/fatewalker"])["value"]["prowess"] == 7


def test_an_invalid_unanswered_edit_of_my_character_is_not_saved(phone):
    phone.goto("/reference/character")
    phone.route("**/api/panel", lambda route: route.abort())
    phone.locator(SHEET).get_by_role("spinbutton", name="Prowess").fill("lots")
    phone.goto("/search")
    phone.unroute("**/api/panel")
    phone.goto("/")
    phone.wait_for_function("() => !localStorage['rulebook/drafts']")
    expect(get_prowess(phone)).to_have_value("4")
    assert "rulebook/character/fatewalker" not in read_storage(phone)


def test_concurrent_edits_of_my_character_are_merged(phone):
    phone.goto("/reference/character")
    tab = open_tab(phone, "/reference/character", is_frozen=True)
    with delay_replies(phone):
        phone.locator(SHEET).get_by_role("button", name="Increase Prowess").click()
        click_button(tab.locator(SHEET), "Increase Speed")
        phone.wait_for_function("() => localStorage['rulebook/character/fatewalker']")
    wait_until_idle(phone)
    character = json.loads(read_storage(phone)["rulebook/character/fatewalker"])["value"]
    assert (character["prowess"], character["speed"]) == (5, 6)


def test_books_on_one_origin_inherit_the_shared_keys_and_then_keep_their_own(phone, site):
    def serve_from_root(route):
        _, book_name, path = route.request.url.removeprefix(site.url).split("/", 2)
        response = route.fetch(url=f"{site.url}/{path}")
        body = response.text().replace('data-home="/"', f'data-home="/{book_name}/"')
        route.fulfill(response=response, body=body)

    entries = {"rulebook/character/fatewalker": '{"version":2,"value":{"prowess":7}}'}
    write_storage(phone, entries)
    phone.route("**/{monday,friday}/**", serve_from_root)
    phone.goto("/monday/reference/character")
    expect(phone.locator(SHEET).get_by_role("spinbutton", name="Prowess")).to_have_value("7")
    click_button(phone.locator(SHEET), "Clear")
    for path, expected in (("/friday/", "7"), ("/monday/", "4")):
        phone.goto(path)
        wait_until_idle(phone)
        expect(get_prowess(phone)).to_have_value(expected)
    assert entries.items() <= read_storage(phone).items()
    phone.unroute_all(behavior="ignoreErrors")
