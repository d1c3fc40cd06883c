"""A reader's work persists, and a press acts on the state that is displayed."""

import json
from pathlib import Path

from playwright.sync_api import expect

from rulebook.book.links import unpack_link
from tests.browser.interactions import (
    click_button,
    copy_link,
    delay_replies,
    get_input,
    open_chapter,
    open_panel,
    wait_until_idle,
)
from tests.server.links import SAMPLE_LINKS

STORAGE_ENTRIES = json.loads(
    (Path(__file__).parents[1] / "fixtures/browser-storage-2.json").read_text()
)
COVER_PANEL = '[data-action="fatewalker/quick-draw"]'
SHEET = '[data-key="character/fatewalker"]'


def test_work_persists_across_a_reload_a_restart_and_going_back_to_the_example(
    phone, new_page, site
):
    phone.goto("/")
    panel = phone.locator(COVER_PANEL)
    get_input(panel, "prowess").fill("6")
    panel.get_by_text("More options").click()
    click_button(panel, "Enter my dice")
    panel.locator('[name="dice.typed"]').fill("0 1 2")

    def assert_restored(panel):
        expect(panel.locator('[name="dice.typed"]')).to_have_value("0 1 2")
        expect(get_input(panel, "prowess")).to_have_value("6")
        expect(panel.locator("details", has_text="More options")).to_have_attribute("open", "")

    phone.reload()
    assert_restored(panel)
    click_button(phone.locator("article"), "Back to the example")
    expect(get_input(panel, "prowess")).to_have_value("4")
    restarted = new_page(site.url, storage_state=phone.context.storage_state())
    restarted.goto("/")
    expect(get_input(restarted.locator(COVER_PANEL), "prowess")).to_have_value("4")
    click_button(restarted.locator("article"), "Bring it back")
    assert_restored(restarted.locator(COVER_PANEL))


def test_a_roll_pressed_before_the_last_visits_work_is_back_goes_to_that_work(phone):
    phone.goto("/")
    panel = phone.locator(COVER_PANEL)
    get_input(panel, "prowess").fill("6")
    wait_until_idle(phone)
    with delay_replies(phone):
        phone.reload()
        expect(phone.locator("[aria-busy]")).to_have_count(1)
        assert get_input(panel, "prowess").evaluate("input => Boolean(input.closest('[inert]'))")
        panel.get_by_role("button", name="Roll", exact=True).dblclick()
    expect(panel.locator("[data-fresh] .rb-die")).to_have_count(6)
    expect(panel.locator("[inert]")).to_have_count(0)


def test_work_stored_in_the_second_format_opens(phone):
    phone.goto("/search")
    phone.evaluate("entries => Object.assign(localStorage, entries)", STORAGE_ENTRIES)
    phone.goto("/")
    panel = phone.locator(COVER_PANEL)
    expect(panel.locator('[name="dice.typed"]')).to_have_value("0 1 2")
    expect(get_input(panel, "prowess")).to_have_value("6")
    click_button(phone.locator("article"), "Bring it back")
    expect(get_input(panel, "prowess")).to_have_value("9")
    expect(get_input(open_panel(phone, "fatewalker/sprint"), "prowess")).to_have_value("7")


def test_a_link_overrides_stored_work_and_later_work_overrides_the_link(phone):
    phone.goto("/")
    panel = phone.locator(COVER_PANEL)
    get_input(panel, "prowess").fill("9")
    link = "/#" + copy_link(panel).partition("#")[2]
    get_input(panel, "prowess").fill("2")
    phone.goto("/search")
    phone.goto(link)
    expect(get_input(panel, "prowess")).to_have_value("9")
    expect(phone.get_by_role("button", name="Bring it back")).to_be_visible()
    get_input(panel, "prowess").fill("5")
    phone.goto("/search")
    phone.go_back()
    expect(panel.locator(".rb-odds")).to_contain_text("243/3125")
    phone.reload()
    expect(panel.locator(".rb-odds")).to_contain_text("243/3125")
    wait_until_idle(phone)
    expect(get_input(panel, "prowess")).to_have_value("5")


def test_back_to_the_index_returns_to_the_same_entry(phone):
    phone.goto("/reference/actions")
    phone.get_by_label("Sort by").select_option("name")
    expect(phone.locator(".rb-index h2").first).to_have_text("A")
    entry = phone.locator(".rb-index a").nth(-5)
    entry.click()
    expect(phone.locator("[data-action]").first).to_be_attached()
    phone.go_back()
    expect(phone.locator(".rb-index h2").first).to_have_text("A")
    expect(entry).to_be_in_viewport()


def test_a_character_is_called_saved_only_when_it_is_and_clear_can_be_undone(phone):
    phone.goto("/reference/character")
    sheet, saved = phone.locator(SHEET), phone.locator(SHEET).get_by_text("Saved in this browser")
    prowess = sheet.get_by_role("spinbutton", name="Prowess")
    prowess.fill("6")
    expect(saved).to_be_visible()
    phone.route("**/api/panel", lambda route: route.abort())
    prowess.fill("7")
    expect(sheet.get_by_role("alert")).to_be_visible()
    expect(saved).to_be_hidden()
    phone.unroute("**/api/panel")
    phone.reload()
    expect(saved).to_be_visible()
    click_button(sheet, "Clear")
    expect(prowess).to_have_value("4")
    click_button(phone.locator("article"), "Bring it back")
    expect(prowess).to_have_value("7")

    phone.route("**/api/panel", lambda route: route.abort())
    phone.goto("/")
    panel = phone.locator(COVER_PANEL)
    expect(get_input(panel, "prowess")).to_have_value("7")
    expect(panel).to_contain_text("did not answer")
    expect(panel.locator(".rb-odds")).to_be_hidden()
    assert phone.evaluate("scrollY") == 0


def test_without_storage_the_book_works_and_says_what_it_cannot_do(phone):
    phone.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('denied') }})"
    )
    phone.goto("/")
    click_button(phone.locator(COVER_PANEL), "Roll")
    expect(phone.locator(".rb-die")).to_have_count(4)
    expect(phone.locator(".rb-footer:visible")).to_contain_text("a reload starts again")


def test_copy_link_waits_for_the_reply_and_refuses_a_bad_input(phone):
    phone.goto("/")
    panel = phone.locator(COVER_PANEL)
    with delay_replies(phone):
        panel.get_by_role("button", name="Roll", exact=True).click()
        panel.get_by_role("button", name="Copy link").click()
    expect(panel).to_contain_text("Link copied.")
    expect(panel.locator(".rb-die")).to_have_count(4)
    state = panel.locator('[name="rb.state"]').input_value()
    assert phone.evaluate("navigator.clipboard.readText()").endswith(state)
    get_input(panel, "prowess").fill("lots")
    click_button(panel, "Copy link")
    expect(panel.get_by_role("alert")).to_contain_text("No link was copied")


def test_a_double_tap_makes_one_move_and_extras_block_nothing(new_page, site):
    page, pressed = new_page(site.url, has_touch=True), []
    page.goto("/heroic-action/play-a-fight")
    fight = page.locator("[data-scene]").first
    state = fight.locator('[name="rb.state"]')
    initial_state = state.input_value()

    def stall_extras(route):
        press = route.request.post_data_json["press"]
        if not press.startswith("extra:"):
            pressed.append(press)
            route.continue_()

    page.route("**/api/panel", stall_extras)
    move = fight.locator('[data-press="pick:initiative"]')
    with delay_replies(page):
        move.click()
        move.click()
    expect(state).not_to_have_value(initial_state)
    wait_until_idle(page)
    # The second half of a double click, on whatever the reply has put under the pointer.
    fight.locator(".rb-controls [data-press]").first.dispatch_event("click", {"detail": 2})
    wait_until_idle(page)
    assert len(pressed) == 1

    final_state = state.input_value()
    page.unroute("**/api/panel")
    page.reload()
    expect(fight.locator("[data-extra][data-filled]").first).to_be_attached()
    expect(state).to_have_value(final_state)


def test_the_projector_keeps_its_address_and_enter_there_rolls_nothing(desktop):
    desktop.goto(f"/open#{SAMPLE_LINKS['quick-draw-unrolled']}")
    host = desktop.locator(".from-link")
    host.get_by_text("Teach with this").click()
    click_button(host, "Projector")
    address = host.get_by_label("The book’s address")
    expect(address).to_have_value(desktop.url.partition("open")[0])
    address.fill("192.168.1.20:8866")
    address.press("Enter")
    wait_until_idle(desktop)
    expect(host.get_by_role("img", name="QR code")).to_be_visible()
    expect(host.locator(".rb-die")).to_have_count(0)
    click_button(host, "Leave the projector")
    host.get_by_text("Teach with this").click()
    click_button(host, "Projector")
    expect(address).to_have_value("192.168.1.20:8866")


def test_a_saved_switch_reaches_a_fight_the_index_and_the_aid(phone):
    open_chapter(phone, "/reference/rulings")
    phone.locator('[name="sheet.edge"]').select_option("flat")
    expect(phone.get_by_text("Saved in this browser")).to_be_visible()
    stored = json.loads(phone.evaluate("localStorage['rulebook/rulings/sojourner']"))
    assert stored == {"version": 3, "value": {"edge": "flat"}}
    for address in ("sojourner/play-a-fight", "reference/actions", "reference/sojourner-aid"):
        phone.goto(f"/{address}")
        host = phone.locator(".output:has(> .rb-panel)").first
        host.scroll_into_view_if_needed()
        expect(host.locator("> .filled")).to_have_text("My rulings")
        expect(host).not_to_have_attribute("data-stale", "")
        assert "flat" in str(unpack_link(host.locator('[name="rb.state"]').input_value())), address
