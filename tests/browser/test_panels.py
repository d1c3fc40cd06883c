"""Panels on the site, used on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.interactions import (
    click_button,
    copy_link,
    enter_dice,
    get_input,
    open_more_menu,
    open_panel,
    wait_until_idle,
)


def test_a_visitor_rolls_on_the_cover_and_picks_a_game(phone):
    phone.goto("/")
    panel = phone.locator("[data-action]")
    expect(panel.get_by_role("button", name="Roll", exact=True)).to_be_in_viewport(ratio=1)
    click_button(panel, "Roll")
    expect(panel.locator(".rb-die")).to_have_count(4)
    expect(phone.locator(".output:has([data-action]) [role=status]")).to_contain_text("weapon")
    phone.locator(".rb-games a", has_text="Sojourner").click()
    expect(phone.locator(".running-head")).to_contain_text("Sojourner")


@pytest.mark.parametrize(
    "action", ["fatewalker/sprint", "fatewalker/quick-draw", "sojourner/wrestle"]
)
def test_a_roll_shows_why_and_replays_from_its_link(phone, new_page, site, action):
    panel = open_panel(phone, action)
    expect(panel).to_be_in_viewport()
    click_button(panel, "Roll")
    expect(panel.locator(".rb-steps li").first).to_be_visible()
    expect(panel.locator(".rb-this").first).to_be_visible()
    recipient_page = new_page(site.url)
    recipient_page.goto(copy_link(panel))
    shared = recipient_page.locator(f'[data-action="{action}"]').first
    expect(shared.locator(".rb-result")).to_have_text(panel.locator(".rb-result").text_content())
    expect(shared.locator(".rb-outcome")).to_be_in_viewport()


def test_the_odds_follow_the_inputs_and_focus_stays(phone):
    panel = open_panel(phone, "fatewalker/quick-draw")
    expect(panel).to_contain_text("81/625")
    panel.get_by_role("button", name="Decrease Prowess").click()
    expect(panel).to_contain_text("27/125")
    get_input(panel, "prowess").press("ArrowDown")
    expect(panel).to_contain_text("9/25")
    expect(get_input(panel, "prowess")).to_be_focused()


def test_a_choice_follows_own_dice_and_keeps_them(phone):
    panel = open_panel(phone, "sojourner/wrestle")
    enter_dice(panel, "8 7 6", "1", "9", "9")
    panel.locator('[data-press="choose:prone"]').click()
    expect(panel.locator(".rb-decisions")).to_contain_text("prone")
    faces = panel.locator(".rb-die > text:first-of-type")
    expect(faces).to_have_text(["8", "7", "6", "1", "9", "9"])


def test_a_bad_value_stays_as_typed(phone):
    panel = open_panel(phone, "fatewalker/sprint")
    get_input(panel, "prowess").fill("lots")
    expect(panel.locator(".rb-error")).to_contain_text("Prowess must be a whole number")
    expect(get_input(panel, "prowess")).to_have_value("lots")


def test_a_failed_request_shows_a_notice_and_keeps_the_inputs(phone):
    panel = open_panel(phone, "fatewalker/sprint")
    phone.route("**/api/panel", lambda route: route.abort())
    get_input(panel, "prowess").fill("7")
    click_button(panel, "Roll")
    expect(panel.get_by_role("alert")).to_contain_text("Your inputs are kept")
    phone.unroute("**/api/panel")
    click_button(panel, "Roll")
    expect(panel.locator(".rb-die")).to_have_count(7)
    expect(panel.get_by_role("alert")).to_have_count(0)


def test_a_stale_reply_is_dropped(phone):
    panel = open_panel(phone, "fatewalker/quick-draw")
    pending_routes = []
    phone.route("**/api/panel", lambda route: pending_routes.append(route), times=1)
    for _ in range(2):
        panel.get_by_role("button", name="Decrease Prowess").click()
    expect(panel).to_contain_text("9/25")
    pending_routes[0].continue_()
    wait_until_idle(phone)
    expect(get_input(panel, "prowess")).to_have_value("2")
    expect(panel).to_contain_text("9/25")


def test_a_damaged_link_says_so(phone):
    link = copy_link(open_panel(phone, "fatewalker/sprint"))
    phone.goto("about:blank")
    phone.goto(link[:-20])
    expect(phone.get_by_role("alert")).to_contain_text("This link is damaged")


def test_the_editor_of_a_fight_opens_at_its_top(phone):
    phone.set_viewport_size({"width": 360, "height": 560})
    phone.goto("/fatewalker/play-a-fight")
    fight = phone.locator("[data-scene]").first
    open_more_menu(fight)
    click_button(fight, "Edit scene")
    expect(fight.locator(".rb-editor > .rb-heading").first).to_be_in_viewport()
