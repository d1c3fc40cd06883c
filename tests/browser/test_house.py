"""`rulebook serve --house`: the kernels and the server use the same house rules."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.interactions import copy_link, enter_dice, fits_viewport, open_panel
from tests.servers import serve_book

HOUSE_PATH = Path(__file__).parent.parent / "fixtures" / "house-1.yaml"


def test_a_house_is_served_and_its_links_say_so_elsewhere(new_page, phone):
    with serve_book("--no-warm", "--house", HOUSE_PATH) as server:
        page = new_page(server.url)
        page.set_default_timeout(90_000)  # No chapter has been run yet.
        haymaker = open_panel(page, "fatewalker/haymaker")
        expect(haymaker).to_contain_text("“Friday table” added this.")
        assert "/reference/house-rules" in page.url
        assert fits_viewport(page)

        sprint = open_panel(page, "fatewalker/sprint")
        expect(sprint).to_contain_text("Multiplier: 3, in place of 2.")
        enter_dice(sprint, "0 3 7 9")
        expect(sprint.locator(".rb-steps li", has_text="× 3 = 21")).to_contain_text("House rule")
        expect(sprint).not_to_contain_text("This link")
        link = copy_link(sprint).removeprefix(server.url)

    phone.goto(link)
    expect(phone.locator(".rb-top-notice")).to_contain_text("made under house rules")
