from datetime import UTC, datetime

from playwright.sync_api import expect

import rulebook
from rulebook.book.links import unpack_link
from tests.browser.interactions import fits_viewport, open_chapter, wait_until_idle
from widgets.views.practice.view import PracticeLink


def test_the_cover_leads_back_to_a_missed_idea_on_the_next_day(phone):
    phone.clock.set_fixed_time(datetime(2030, 1, 31, 12, tzinfo=UTC))
    open_chapter(phone, "/")
    overview = phone.locator('[data-key="progress"]')
    expect(overview).to_be_hidden()
    assert phone.evaluate("localStorage.length") == 0

    open_chapter(phone, "/heroic-action/course")
    phone.locator('[data-press^="try:"]').first.click()
    expect(phone.locator(".rb-verdict")).to_be_visible()
    open_chapter(phone, "/heroic-action/practice")
    phone.locator('[data-press="next"]').click()
    expect(phone.locator(".rb-course-offers")).to_be_visible()
    link = PracticeLink.from_content(unpack_link(phone.locator('[name="rb.state"]').input_value()))
    challenge = link.attempt.load_challenge(rulebook.load().get_game(link.game))
    wrong_id = next(key for key in challenge.offers if key not in challenge.best)
    phone.locator(f'[data-press="try:{wrong_id}"]').click()
    expect(phone.locator(".rb-verdict-wrong")).to_be_visible()
    wait_until_idle(phone)
    assert fits_viewport(phone)

    phone.clock.set_fixed_time(datetime(2030, 2, 1, 12, tzinfo=UTC))
    open_chapter(phone, "/")
    expect(overview).to_contain_text("Course 1 of")
    overview.get_by_role("link", name="Review 1 idea in Action").click()
    expect(phone.get_by_role("button", name="Review a missed idea")).to_be_visible()
