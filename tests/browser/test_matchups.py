from playwright.sync_api import expect

from tests.browser.interactions import fits_viewport, open_chapter


def test_the_chart_is_beside_the_whole_grid_on_a_wide_screen(desktop):
    open_chapter(desktop, "/reference/fatewalker-matchups")
    grid, chart = (
        desktop.locator(selector).first.bounding_box()
        for selector in (".rb-matchup-grid", ".rb-matchup-chart")
    )
    assert chart["x"] >= grid["x"] + grid["width"]
    assert abs(chart["y"] - grid["y"]) < 5
    assert fits_viewport(desktop)


def test_a_cell_opens_its_panel_with_my_character_and_the_chosen_foe(phone):
    open_chapter(phone, "/reference/character")
    sheet = phone.locator('[data-key="character/sojourner"]')
    sheet.get_by_label("Might", exact=True).select_option("12")
    expect(sheet).to_contain_text("panels now open with these numbers")

    open_chapter(phone, "/reference/sojourner-matchups")
    expect(phone.get_by_label("Attacker").locator(":checked")).to_have_text("My character")
    cell = phone.get_by_title("Jab against Guard")
    previous_text = cell.inner_text()
    phone.get_by_label("Foe", exact=True).select_option("bruiser")
    expect(cell).not_to_have_text(previous_text)
    assert fits_viewport(phone)

    cell.click()
    panel = phone.locator('[data-action="sojourner/jab"]')
    for name, expected in {"skill": "12", "defense": "guard", "defender_skill": "10"}.items():
        expect(panel.locator(f'[name="input.{name}"]')).to_have_value(expected)
    phone.go_back()
    expect(phone.get_by_label("Foe", exact=True)).to_have_value("bruiser")
