"""A newcomer takes each course on a phone."""

import pytest
from playwright.sync_api import expect

import rulebook
from tests.browser.accessibility import assert_accessible
from tests.browser.interactions import click_button, fits_viewport


@pytest.mark.parametrize("game", list(rulebook.load().games))
def test_a_course_is_found_from_the_cover_left_halfway_and_finished(phone, game):
    challenges = [c for c in rulebook.challenges(game).values() if c.entry.part == 1]
    phone.goto("/")
    phone.get_by_role("link", name="Learn a game").click()
    phone.locator(f'.rb-games a[href^="/{game}"]').click()
    course = phone.locator("[data-course]").first
    for number, challenge in enumerate(challenges, 1):
        if number == 3:
            phone.reload()
        expect(course.locator(".rb-title").first).to_have_text(challenge.entry.name)
        course.locator(f'.rb-course-offers [data-press="try:{challenge.best[0]}"]').click()
        expect(course.locator(".rb-course-answer .rb-verdict")).to_be_in_viewport()
        assert fits_viewport(phone)
        if number == 1:
            assert_accessible(phone)
        click_button(course, "Next" if number < len(challenges) else "Finish")
    expect(course).to_contain_text(f"You chose best in {len(challenges)} of {len(challenges)}")
    course.get_by_role("link", name="Your first fight").click()
    expect(phone.locator(":target")).to_be_in_viewport()
