from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.interactions import click_button, enter_dice, get_input, open_chapter


def test_notation_in_search_opens_its_panel_where_an_error_can_be_corrected(phone):
    phone.goto("/search?q=2d6>%3D7")
    phone.locator("main .hits li a").first.click()
    panel = phone.locator('[data-action="dice"]')
    expect(get_input(panel, "notation")).to_have_value("2d6>=7")
    expect(panel.locator(".rb-error")).to_contain_text("write (2d6)>=7")
    get_input(panel, "notation").fill("(2d6) >= 7")
    expect(panel.locator(".rb-odds")).to_contain_text("58.3%")
    expect(get_input(panel, "notation")).to_have_value("(2d6) >= 7")
    enter_dice(panel, "3 4")
    expect(panel.locator(".rb-outcome")).to_have_text("The total is 7: a success.")


def test_design_a_rule_shows_its_code_and_plays_it(phone):
    open_chapter(phone, "/teaching/design-a-rule")
    expect(phone.locator("article")).to_contain_text("def creep(")
    panel = phone.locator('[data-action="example/creep"]')
    panel.get_by_label("In shadow").uncheck()
    click_button(panel, "Roll")
    expect(panel.locator(".rb-die")).to_have_count(1)


def test_ambiguous_dice_from_search_offer_each_reading_as_one_tap(phone):
    phone.goto("/search?q=d100<%3D45%2B10")
    phone.locator("main .hits li a").first.click()
    panel = phone.locator('[data-action="dice"]')
    readings = panel.get_by_role("group", name="Readings of these dice").get_by_role("button")
    expect(readings).to_have_text(["(d100)<=55", "(d100<=45)+10"])
    click_button(panel, "(d100)<=55")
    expect(get_input(panel, "notation")).to_have_value("(d100)<=55")
    expect(panel.locator(".rb-odds")).to_contain_text("11/20")


def test_the_table_of_odds_loads_on_request_and_stays_until_the_dice_change(phone):
    phone.goto("/search?q=8d6")
    phone.locator("main .hits li a").first.click()
    panel = phone.locator('[data-action="dice"]')
    panel.get_by_text("Table and CSV").click()
    panel.locator(".rb-exact > summary").first.click()
    click_button(panel, "At least")
    expect(panel.locator(".rb-histogram")).to_contain_text("Total, at least")
    expect(panel.get_by_text(f"1/{6**8}", exact=True).first).to_be_visible()
    assert_accessible(phone)
    get_input(panel, "notation").fill("7d6")
    expect(panel.locator("tbody th").first).to_have_text("7")
    panel.locator('.rb-graph > [data-press="show:total:24"]').click()
    expect(panel.locator(".rb-outcome")).to_have_text("The total is 24.")
