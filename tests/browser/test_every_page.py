"""Each page of the site: every panel works, it fits a phone, and axe-core finds nothing serious."""

import pytest
from playwright.sync_api import expect

import rulebook
from rulebook.book.contents import list_chapters
from tests.browser.accessibility import assert_accessible
from tests.browser.interactions import (
    click_button,
    copy_link,
    open_chapter,
    play_first_move,
    wait_until_idle,
)

ADDRESSES = [chapter.address for chapter in list_chapters(rulebook.load_stock().games.values())]
CLICK_EVERY_ROLL_SCRIPT = """() => {
  for (const panel of document.querySelectorAll("[data-action]")) {
    const roll = panel.querySelector('[data-press="roll"]');
    (roll ?? panel.querySelector("[data-step]"))?.click();
  }
}"""


@pytest.mark.parametrize("address", [*ADDRESSES, "no-such-page"])
def test_a_page_and_all_its_panels(new_page, site, address):
    page = new_page(site.url, reduced_motion="reduce")
    requested_urls = []
    page.on("request", lambda request: requested_urls.append(request.url))
    open_chapter(page, f"/{address}")
    page.evaluate(CLICK_EVERY_ROLL_SCRIPT)
    wait_until_idle(page)
    panels = page.locator("[data-action]").count()
    expect(page.locator("[data-action] :is(.rb-result, .rb-refusal)")).to_have_count(panels)
    expect(page.get_by_role("alert")).to_have_count(0)
    assert_accessible(page)
    assert all(url.startswith((site.url, "blob:", "data:")) for url in requested_urls)


@pytest.mark.parametrize("scene", rulebook.scenes())
def test_a_scene_is_played_undone_and_shared(phone, new_page, site, scene):
    phone.goto(f"/rule/{scene}")
    panel = phone.locator(f'[data-scene="{scene}"]').first
    moves = panel.locator(".rb-head .rb-cost")
    for _ in range(4):
        before = moves.text_content()
        play_first_move(panel)
        expect(moves).not_to_have_text(before)
        if "The fight is over" in panel.locator(".rb-turn").text_content():
            break
    assert_accessible(phone)
    before = moves.text_content()
    click_button(panel, "Undo")
    expect(moves).not_to_have_text(before)
    recipient_page = new_page(site.url)
    recipient_page.goto(copy_link(panel))
    shared = recipient_page.locator(f'[data-scene="{scene}"]').first
    expect(shared.locator(".rb-head .rb-cost")).to_have_text(moves.text_content())
    expect(shared.locator(".rb-turn")).to_have_text(panel.locator(".rb-turn").text_content())
