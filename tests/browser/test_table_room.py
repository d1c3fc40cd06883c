"""Two friends share a fight, one of them on a phone."""

from playwright.sync_api import expect

import rulebook
from rulebook.book.links import FightLink
from tests.browser.accessibility import assert_accessible

SCENE_ID = "sojourner/ambush"


def press_button(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def test_two_friends_share_a_fight(desktop, phone):
    book = rulebook.load()
    desktop.goto(f"/open#{FightLink.from_fight(book, book.play(SCENE_ID), 'heroes').pack()}")
    desktop.locator(".rb-fight-more > summary").click()
    start_button = desktop.get_by_role("button", name="Play with friends")
    script_url = desktop.locator("body").get_attribute("data-room-script")
    desktop.evaluate("document.body.dataset.roomScript = ''")  # As with --no-rooms.
    expect(start_button).to_be_hidden()
    desktop.evaluate("url => document.body.dataset.roomScript = url", script_url)
    start_button.click()
    press_button(desktop, "Take all the heroes")
    press_button(desktop, "Room link")

    phone.goto(desktop.get_by_label("Link", exact=True).input_value())
    phone.get_by_label("Your name").fill("Ada")
    press_button(phone, "Join")
    press_button(phone, "Take all the foes")
    expect(phone.locator(".rb-turn")).to_contain_text("Your turn")
    expect(desktop.locator(".rb-turn")).to_contain_text("Waiting for Ada")
    assert "Lookout" not in desktop.content()
    assert_accessible(phone)

    phone.locator('[data-press="pick:end-turn"]').click()
    expect(desktop.locator(".rb-recent")).to_be_visible()
    phone.reload()
    press_button(desktop, "Undo")
    expect(phone.locator(".rb-controls")).to_contain_text("owner undid a move")
    assert phone.title().startswith("Your turn")
