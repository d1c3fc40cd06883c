"""A teacher gives the lesson from start to end, while a student follows on a phone."""

import re

from playwright.sync_api import expect

from tests.browser.accessibility import find_serious_violations
from tests.browser.interactions import (
    click_button,
    copy_link,
    delay_replies,
    fits_viewport,
    open_panel,
    wait_until_idle,
)


def get_panel_host(page, index):
    """Return the container of the panel at `index`. It persists when the panel is replaced."""
    return page.locator(".output:has(> .rb-panel)").nth(index)


def open_teaching_tool(panel, tool):
    if not panel.locator(".rb-teach[open]").count():
        panel.get_by_text("Teach with this").click()
    click_button(panel, tool)


def test_the_lesson(desktop, new_page, site):
    desktop.goto("/teaching/lesson")
    one_roll, guess, sample, sweep, clocks, better_buy, paper = (
        get_panel_host(desktop, n) for n in range(7)
    )

    expect(one_roll).to_contain_text("picked to show “Dropped”")
    open_teaching_tool(one_roll, "Projector")
    expect(one_roll.get_by_role("img", name="QR code")).to_be_visible()
    assert desktop.evaluate("document.fullscreenElement !== null")
    expect(one_roll.get_by_label("The book’s address")).to_have_value(f"{site.url}/")
    click_button(one_roll, "Roll")
    expect(one_roll.locator(".rb-die")).to_have_count(6)
    click_button(one_roll, "Leave the projector")
    desktop.wait_for_function("() => document.fullscreenElement === null")
    expect(one_roll.locator(".rb-die")).to_have_count(6)

    assert "21.6" not in guess.inner_html()
    guess.locator('[name="guess"]').fill("10 25 40")
    click_button(guess, "Reveal")
    expect(guess.locator(".rb-result")).to_contain_text("is 21.6%")

    student = new_page(site.url, 360)
    student.goto(copy_link(sample))
    student_sample = student.locator('[data-tool="sample"]')
    click_button(student_sample, "100 times")
    expect(student_sample.locator(".rb-rolled")).to_contain_text("100 rolls")
    assert fits_viewport(student)
    click_button(sample, "10,000 times")
    expect(sample.locator(".rb-rolled")).to_contain_text("10,000 rolls")
    # Six standard deviations of the likeliest outcome.
    assert float(sample.locator(".rb-gaps dd").last.text_content()) < 3

    with desktop.expect_download() as download:
        sweep.get_by_role("link", name="Download CSV").click()
    assert download.value.path().read_text("utf-8-sig").splitlines()[1:3] == ["1,0.6,", "2,0.36,"]

    for beat in ("Close in", "Attack", "Defend"):
        click_button(clocks, beat)
    expect(clocks.locator(".rb-prices .rb-this")).to_contain_text(
        re.compile("8 ticks.*1 shot", re.S)
    )
    student.goto(clocks.get_by_role("link", name="Play on in Action").get_attribute("href"))
    rooftop = student.locator('[data-scene="heroic-action/rooftop"]')
    expect(rooftop).to_contain_text("The countdown reaches Ada")

    better_buy.get_by_label("Compare by").select_option(label="Average: Damage per tick")
    expect(better_buy.locator("tr.rb-this")).to_contain_text("Damage per tick")

    desktop.evaluate("() => { window.print = () => {} }")
    click_button(paper, "Print")
    desktop.emulate_media(media="print")
    expect(desktop.locator(".rb-print .rb-boxes")).to_have_count(3)
    expect(desktop.locator("article")).to_be_hidden()
    desktop.emulate_media(media="screen")
    click_button(paper, "Key")
    letters = [answer[0] for answer in paper.locator(".rb-question").all_text_contents()]
    click_button(paper, "Answer on screen")
    student.goto(copy_link(paper))
    for number, letter in enumerate(letters):
        student.locator(f'[data-press="answer:{number}={"ABCD".index(letter)}"]').click()
        wait_until_idle(student)
    expect(student.locator('[data-tool="exercises"]')).to_contain_text("3 of 3 right.")
    assert not find_serious_violations(student)
    assert not find_serious_violations(desktop)


def test_the_projector_steps_through_a_lesson_and_stays_on_the_full_screen(desktop):
    desktop.goto("/teaching/lesson")
    expect(get_panel_host(desktop, 6)).to_be_attached()
    open_teaching_tool(get_panel_host(desktop, 0), "Projector")
    for button, number in (("Next", 1), ("Next", 2), ("Previous", 1)):
        desktop.get_by_role("button", name=f"{button} part").click()
        expect(get_panel_host(desktop, number).locator(".rb-projector")).to_be_visible()
        expect(desktop.locator(".rb-projector")).to_have_count(1)
        assert get_panel_host(desktop, number).evaluate(
            "host => host === document.fullscreenElement"
        )
    desktop.get_by_role("button", name="Leave the projector").click()
    expect(desktop.locator(":fullscreen")).to_have_count(0)


def test_a_projected_sweep_fits_1280_by_720(desktop):
    desktop.set_viewport_size({"width": 1280, "height": 720})
    desktop.goto("/teaching/lesson")
    click_button(desktop.locator('.output:has([data-tool="sweep"])').first, "Projector")
    expect(desktop.locator(":fullscreen .rb-plot")).to_be_in_viewport(ratio=1)
    expect(desktop.locator(":fullscreen .rb-figures tr").last).to_be_in_viewport(ratio=0.95)


def test_a_rehearsed_lesson_is_projected_unrevealed_and_its_reset_can_be_undone(desktop):
    desktop.goto("/teaching/lesson")
    guess, sample, paper = (get_panel_host(desktop, index) for index in (1, 2, 6))
    guess.locator('[name="guess"]').fill("10")
    click_button(guess, "Reveal")
    click_button(sample, "100 times")
    click_button(paper, "Key")
    desktop.reload()
    expect(guess).to_contain_text("21.6%")
    with delay_replies(desktop):
        guess.get_by_role("button", name="Projector").click()
        desktop.wait_for_function("() => document.fullscreenElement")
        expect(guess.locator(".rb-result")).to_be_hidden()
    expect(guess.get_by_role("img", name="QR code")).to_be_visible()
    assert "21.6" not in guess.inner_html()

    click_button(guess, "Reset the lesson")
    expect(guess.get_by_role("button", name="Undo the reset")).to_be_visible()
    expect(guess.locator('[name="guess"]')).to_have_value("")
    expect(sample).not_to_contain_text("100 rolls")
    expect(paper.locator(".rb-working")).to_have_count(0)
    assert guess.evaluate("host => host === document.fullscreenElement")

    click_button(guess, "Undo the reset")
    expect(guess.locator('[name="guess"]')).to_have_value("10")
    expect(sample).to_contain_text("100 rolls")
    expect(paper.locator(".rb-working")).to_have_count(3)


def test_any_panel_becomes_a_tool_and_keeps_its_inputs(phone):
    open_panel(phone, "fatewalker/sprint")
    host = phone.locator("#fatewalker-sprint")
    host.locator('[name="input.speed"]').fill("9")
    for tool in ("Compare", "Sweep", "Sample", "Predict", "Exercises", "Panel"):
        open_teaching_tool(host, tool)
        expect(host.locator(".rb-head")).to_be_in_viewport()
        assert fits_viewport(phone)
    expect(host.locator('[name="input.speed"]')).to_have_value("9")
