"""A player prepares for a game on a phone: search, character sheet, index and aid."""

import json
import re
from io import BytesIO
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

import rulebook
from tests.browser.accessibility import assert_accessible
from tests.browser.interactions import (
    click_button,
    copy_link,
    enter_dice,
    fits_viewport,
    get_input,
    open_chapter,
    open_panel,
    wait_until_idle,
)

STORAGE_ENTRIES = json.loads(
    (Path(__file__).parents[1] / "fixtures/browser-storage-1.json").read_text()
)
QUICK_DRAW = '[data-action="fatewalker/quick-draw"]'
FATEWALKER_SHEET = '[data-key="character/fatewalker"]'


def write_storage(page, entries):
    page.goto("/search")
    page.evaluate("entries => Object.assign(localStorage, entries)", entries)


def open_fillable_panel(page, action):
    """Open and return the panel of `action` that is not a worked example."""
    open_panel(page, action)
    return page.locator(f'[data-fill] > [data-action="{action}"]').first


def test_a_player_prepares_for_a_game(new_page, site):
    page = new_page(site.url, 360, has_touch=True, is_mobile=True, reduced_motion="reduce")
    page.goto("/")

    # They look up a maneuver whose name they cannot spell.
    page.get_by_role("searchbox").tap()
    page.keyboard.type("quikdraw")
    hit = page.get_by_role("search").get_by_role("link").first
    expect(hit).to_contain_text(re.compile("Quick Draw.*Fatewalker · Draw time", re.DOTALL))
    assert_accessible(page)
    hit.tap()
    expect(page).to_have_url(re.compile("#fatewalker-quick-draw"))
    expect(page.locator(QUICK_DRAW).first).to_be_in_viewport()

    # They ask what a word means.
    page.locator(QUICK_DRAW).first.get_by_role("button", name="Requisites").tap()
    definition = page.get_by_role("dialog", name="Requisite")
    expect(definition).to_contain_text("lose a die")
    expect(definition).to_be_in_viewport(ratio=1)
    definition.get_by_role("link", name="Glossary").tap()
    expect(page.locator(":target")).to_contain_text("Requisite")

    # They enter their character, who is a level short of Quick Draw's Ranged 3.
    page.get_by_role("button", name="Contents").tap()
    page.get_by_role("navigation", name="Contents").get_by_text("My character").tap()
    sheet = page.locator(FATEWALKER_SHEET)
    penalty_free_list = sheet.locator("details", has_text="Without a penalty")
    expect(penalty_free_list).to_contain_text("Quick Draw")
    sheet.get_by_role("spinbutton", name="Prowess").fill("6")
    sheet.get_by_role("button", name="Decrease Ranged").tap()
    expect(sheet).to_contain_text("Saved in this browser")
    expect(penalty_free_list).not_to_contain_text("Quick Draw")
    expect(sheet.locator("details", has_text="At −1 die")).to_contain_text("Quick Draw")
    assert_accessible(page)

    # The panel now has their numbers: five dice at TN 3 all miss with a chance of 0.6 ** 5.
    panel = open_fillable_panel(page, "fatewalker/quick-draw")
    panel.scroll_into_view_if_needed()
    expect(get_input(panel, "prowess")).to_have_value("6")
    expect(panel.locator(".rb-odds")).to_contain_text("243/3125")
    enter_dice(panel, "0 1 2 8 9")
    expect(panel.locator(".rb-steps")).to_contain_text("Ranged is 1 short")
    assert_accessible(page)

    # A friend's link wins over their character.
    friend_page = new_page(site.url)
    friend_panel = open_fillable_panel(friend_page, "fatewalker/quick-draw")
    expect(get_input(friend_panel, "prowess")).to_have_value("4")
    get_input(friend_panel, "prowess").fill("9")
    click_button(friend_panel, "Roll")
    page.goto(copy_link(friend_panel))
    shared = page.locator(QUICK_DRAW).first
    expect(shared.locator(".rb-die")).to_have_count(9)
    wait_until_idle(page)
    expect(get_input(shared, "prowess")).to_have_value("9")
    expect(shared.locator("..").locator(".filled")).to_have_text("Use My character")

    # They browse the cheap evasions, try one, and come back to the same list.
    page.goto("/reference/actions")
    page.get_by_label("Kind").select_option("fatewalker/evasion")
    expect(page.get_by_label("Game", exact=True)).to_have_value("fatewalker")
    page.get_by_label("Cost", exact=True).select_option(label="5 ticks or less")
    entries = page.locator(".rb-index a b")
    expect(entries.filter(has_text="Leaping Dodge")).to_have_count(0)
    listed = entries.all_text_contents()
    friend_page.goto(page.url)
    expect(friend_page.locator(".rb-index a b")).to_have_text(listed)
    page.get_by_role("link", name="Sidestep").tap()
    sidestep = page.locator('[data-fill] > [data-action="fatewalker/sidestep"]').first
    expect(get_input(sidestep, "defender_prowess")).to_have_value("6")
    expect(get_input(sidestep, "prowess")).to_have_value("4")
    page.go_back()
    expect(entries).to_have_text(listed)

    # They print the aid, and clear the character before they hand the phone back.
    page.goto("/reference/fatewalker-aid")
    page.evaluate("() => { window.print = () => (document.title = 'Printed') }")
    page.get_by_role("button", name="Print this sheet").tap()
    expect(page).to_have_title("Printed")
    assert fits_viewport(page)
    page.goto("/reference/character")
    expect(sheet.get_by_role("spinbutton", name="Prowess")).to_have_value("6")
    click_button(sheet, "Clear")
    expect(sheet).to_contain_text("Nothing is saved")
    assert page.evaluate("localStorage['rulebook/character/fatewalker']") is None
    expect(get_input(open_fillable_panel(page, "fatewalker/quick-draw"), "prowess")).to_have_value(
        "4"
    )


def test_search_results_follow_the_saved_switches(phone):
    write_storage(phone, {"rulebook/rulings/gempunks": '{"version":3,"value":{"heavy":"damage"}}'})
    phone.goto("/search?q=heavy+attack")
    expect(phone.locator("main .hits li").first).to_contain_text("deals +2 damage")
    phone.get_by_role("searchbox").fill("heavy attac")
    expect(phone.locator(".search-results li").first).to_contain_text("deals +2 damage")


def test_search_and_terms_work_by_keyboard(desktop):
    desktop.goto("/")
    desktop.keyboard.press("/")
    desktop.keyboard.type("grab")
    hits = desktop.get_by_role("search").get_by_role("link")
    expect(hits.filter(has_text="Wrestle").first).to_be_visible()
    desktop.keyboard.press("ArrowDown")
    expect(hits.first).to_be_focused()
    desktop.keyboard.press("Escape")
    expect(hits).to_have_count(0)
    desktop.keyboard.press("Control+a")
    desktop.keyboard.type("overwatch\n")
    expect(desktop).to_have_url(re.compile("#gempunks-ranged-guard"))

    term = desktop.locator("article > p > .rb-term").first
    term.press("Enter")
    expect(desktop.get_by_role("dialog")).to_contain_text(term.get_attribute("title"))
    desktop.keyboard.press("Escape")
    expect(desktop.get_by_role("dialog")).to_be_hidden()
    expect(term).to_be_focused()


def test_sheets_saved_in_the_first_format_fill_every_game(phone):
    write_storage(phone, STORAGE_ENTRIES)
    for action, name, value in [
        ("fatewalker/sprint", "speed", "6"),
        ("gempunks/heavy-attack", "accuracy", "4"),
        ("heroic-action/attack", "skill", "14"),
        ("sojourner/wrestle", "skill", "12"),
    ]:
        panel = open_fillable_panel(phone, action)
        click_button(panel, "Roll")
        expect(panel.locator(".rb-result")).to_be_visible()
        expect(get_input(panel, name)).to_have_value(value)
    expect(panel.locator('[name="ruling.edge"]')).to_have_value("flat")


def test_a_sojourner_panel_rolls_the_die_that_its_inputs_call_for(phone):
    dice = {"finesse": 12, "might": 4, "reflex": 10}
    write_storage(
        phone, {"rulebook/character/sojourner": json.dumps({"version": 1, "values": dice})}
    )
    strike = open_fillable_panel(phone, "sojourner/strike")
    expect(get_input(strike, "skill")).to_have_value("12")
    get_input(strike, "weapon").select_option("heavy")
    expect(get_input(strike, "skill")).to_have_value("4")
    expect(
        get_input(open_fillable_panel(phone, "sojourner/defend"), "defender_skill")
    ).to_have_value("4")
    expect(
        get_input(open_fillable_panel(phone, "sojourner/off-hand-attack"), "skill")
    ).to_have_value("12")
    expect(get_input(open_fillable_panel(phone, "sojourner/break-fall"), "skill")).to_have_value(
        "10"
    )


def test_only_panels_near_the_viewport_send_requests_and_worked_examples_never(phone):
    write_storage(phone, STORAGE_ENTRIES)
    requests = []
    phone.on("request", lambda request: request.method == "POST" and requests.append(request))
    panel = open_panel(phone, "fatewalker/kick")
    expect(panel.locator("..")).not_to_have_attribute("data-stale", "")
    wait_until_idle(phone)
    assert 1 <= len(requests) <= 3 < phone.locator("[data-stale]").count()

    open_chapter(phone, "/heroic-action/dice-and-countdown")
    example = phone.locator('[data-action]:has(.rb-die):has([name="input.skill"])').first
    example.scroll_into_view_if_needed()
    wait_until_idle(phone)
    expect(example.locator(".rb-die").first).to_be_visible()
    expect(get_input(example, "skill")).not_to_have_value("14")


def test_a_change_in_another_tab_reaches_an_open_chapter(phone):
    phone.goto("/")
    tab = phone.context.new_page()
    tab.goto("/reference/character")
    sheet = tab.locator(FATEWALKER_SHEET)
    sheet.get_by_role("button", name="Increase Prowess").click()
    expect(get_input(phone.locator(QUICK_DRAW), "prowess")).to_have_value("5")
    click_button(sheet, "Clear")
    expect(get_input(phone.locator(QUICK_DRAW), "prowess")).to_have_value("4")


@pytest.mark.parametrize("text", ['{"version":4,"value":{"prowess":7}}', "{broken"])
def test_a_sheet_that_cannot_be_read_is_reported_and_left_alone(phone, text):
    write_storage(phone, {"rulebook/character/fatewalker": text})
    phone.goto("/reference/character")
    expect(phone.locator(FATEWALKER_SHEET).locator("..")).to_contain_text("cannot be read")
    assert phone.evaluate("localStorage['rulebook/character/fatewalker']") == text


def test_a_browser_that_stores_nothing_says_so(phone):
    phone.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    phone.goto("/reference/character")
    click_button(phone.locator(FATEWALKER_SHEET), "Save")
    expect(phone.locator(FATEWALKER_SHEET).locator("..")).to_contain_text("Not saved: this browser")
    expect(phone.get_by_text("Saved in this browser")).to_be_hidden()


@pytest.mark.parametrize("game", list(rulebook.load().games))
def test_an_aid_prints_on_two_sides_at_9_points(desktop, game):
    desktop.goto(f"/reference/{game}-aid")
    for paper in ("A4", "Letter"):
        sides = PdfReader(BytesIO(desktop.pdf(format=paper))).pages
        assert len(sides) <= 2
        assert "is a game by" in " ".join(sides[-1].extract_text().split())
    assert rulebook.load().get_game(game).data.aid.points >= 9


def test_the_character_label_is_true_and_one_tap_restores_the_character(new_page, site):
    page, friend_page = new_page(site.url, 360), new_page(site.url)
    character_key = "rulebook/character/fatewalker"
    write_storage(page, {character_key: '{"version":2,"value":{"prowess":6}}'})
    panel = open_fillable_panel(page, "fatewalker/quick-draw")
    host, prowess = panel.locator(".."), get_input(panel, "prowess")
    label = host.locator("> .filled")
    expect(label).to_have_text("My character")

    prowess.fill("2")
    expect(label).to_have_text("Use My character")
    click_button(host, "Use My character")
    expect(prowess).to_have_value("6")
    expect(label).to_have_text("My character")

    friend_panel = open_fillable_panel(friend_page, "fatewalker/quick-draw")
    get_input(friend_panel, "prowess").fill("9")
    click_button(friend_panel, "Roll")
    page.goto(copy_link(friend_panel))
    expect(panel.locator(".rb-die")).to_have_count(9)
    click_button(panel, "Roll")
    page.reload()
    expect(prowess).to_have_value("9")
    expect(label).to_have_text("Use My character")
    click_button(host, "Use My character")
    expect(prowess).to_have_value("6")
    expect(label).to_have_text("My character")

    # The panel follows the character again, also after a reload.
    write_storage(page.context.new_page(), {character_key: '{"version":2,"value":{"prowess":7}}'})
    page.reload()
    expect(prowess).to_have_value("7")
    expect(label).to_have_text("My character")
    click_button(host, "Bring it back")
    expect(prowess).to_have_value("9")
    expect(label).to_have_text("Use My character")


def test_entered_dice_remain_while_they_fit_and_can_be_brought_back(phone):
    panel = open_fillable_panel(phone, "fatewalker/sprint")
    enter_dice(panel, "0 3 7 9")
    get_input(panel, "speed").fill("10")
    expect(panel.locator(".rb-outcome")).to_contain_text("24 m")
    get_input(panel, "prowess").fill("5")
    expect(panel.locator(".rb-asking")).to_contain_text("5 dice")
    click_button(panel.locator(".."), "Bring it back")
    expect(get_input(panel, "prowess")).to_have_value("4")
    expect(panel.locator(".rb-die")).to_have_count(4)
