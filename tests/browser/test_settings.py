"""The book under a reader's own browser settings, and on paper."""

from io import BytesIO

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.interactions import click_button, fits_viewport, open_chapter, wait_until_idle

GET_BACKGROUND_COLOUR = "element => getComputedStyle(element).backgroundColor"


def test_bars_and_tokens_show_under_forced_colours(new_page, site):
    page = new_page(site.url, forced_colors="active")
    page.goto("/")
    background = page.locator("body").evaluate(GET_BACKGROUND_COLOUR)
    assert page.locator(".rb-track > span").first.evaluate(GET_BACKGROUND_COLOUR) != background
    open_chapter(page, "/sojourner/play-a-fight")
    sides = (page.locator(f".rb-token[data-side={side}]").first for side in ("heroes", "foes"))
    assert len({background, *(token.evaluate(GET_BACKGROUND_COLOUR) for token in sides)}) == 3


def test_pages_fit_a_phone_with_text_at_twice_the_size(new_page, site):
    page = new_page(site.url, 390)
    for address in ("", "teaching/tools", "sojourner/play-a-fight", "reference/sojourner-aid"):
        open_chapter(page, f"/{address}")
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert fits_viewport(page), address


def test_without_scripts_a_page_says_that_panels_need_them(new_page, site):
    page = new_page(site.url, java_script_enabled=False)
    page.goto("/")
    expect(page.locator("main .rb-notice").first).to_be_visible()
    assert "panels need scripts" in page.locator("main").inner_text()


def test_a_worksheet_prints_from_the_projector_as_it_does_from_the_page(desktop):
    open_chapter(desktop, "/teaching/lesson")
    desktop.evaluate("() => { window.print = () => {} }")
    host = desktop.locator('.output:has([data-tool="worksheet"])').first

    def print_to_text():
        click_button(host, "Print")
        return [page.extract_text() for page in PdfReader(BytesIO(desktop.pdf())).pages]

    expected = print_to_text()
    host.locator(".rb-teach").evaluate("fold => { fold.open = true }")
    click_button(host, "Projector")
    expect(host.get_by_role("img", name="QR code")).to_be_visible()
    wait_until_idle(desktop)
    assert print_to_text() == expected
