"""The fight screen on a phone, by keyboard."""

from playwright.sync_api import expect

import rulebook
from rulebook.book.links import FightLink
from tests.browser.accessibility import assert_accessible
from tests.browser.interactions import wait_until_idle

MEASURE_ROWS = "rows => rows.map((row) => [row.offsetTop, row.offsetHeight])"


def test_a_move_is_compared_and_played_by_keyboard(phone):
    book = rulebook.load()
    fight = book.play("sojourner/first-fight", seed=1)
    while fight.spar().id != "strike" or fight.side_of(fight.actor) != "heroes":
        fight = fight.apply(fight.spar())
    held_routes = []

    def hold_extras(route):
        is_extra = route.request.post_data_json["press"].startswith("extra:")
        held_routes.append(route) if is_extra else route.continue_()

    phone.route("**/api/panel", hold_extras)
    phone.goto(f"/open#{FightLink.from_fight(book, fight, 'heroes').pack()}")
    rows, strike = phone.locator(".rb-move"), phone.locator('[data-press="expand:strike"]')
    strike.press("Enter")
    picked = phone.locator(".rb-move-picked")
    expect(picked).to_be_focused()
    expect(picked.locator(".rb-move-chance")).to_have_count(0)
    layout = rows.evaluate_all(MEASURE_ROWS)
    phone.unroute("**/api/panel")
    phone.locator('[data-press="tab:All"]').press("Enter")
    expect(phone.locator('[data-press="tab:All"][aria-pressed="true"]')).to_be_focused()
    phone.locator('[data-press="tab:Suggested"]').press("Enter")
    wait_until_idle(phone)
    strike.press("Enter")
    expect(picked.locator(".rb-move-chance")).to_have_text(
        f"{fight.forecast('strike').success_chance:.0%}"
    )
    expect(phone.locator(".rb-move-cells:not([data-filled])")).to_have_count(0)
    assert rows.evaluate_all(MEASURE_ROWS) == layout
    assert_accessible(phone)

    for _ in range(3):  # The row, All outcomes, and the button.
        phone.keyboard.press("Tab")
    expect(phone.get_by_role("button", name="Strike Thug")).to_be_focused()
    phone.keyboard.press("Enter")
    expect(phone.locator(".rb-stage")).to_be_focused()
    for selector in (".rb-board", ".rb-recent", ".rb-move"):
        expect(phone.locator(selector).first).to_be_in_viewport(ratio=0.99)
