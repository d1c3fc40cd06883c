from playwright.sync_api import expect

from tests.browser.interactions import click_button, open_chapter, open_more_menu, wait_until_idle


def test_a_party_that_is_saved_at_one_table_takes_its_turn_on_another_page(phone):
    open_chapter(phone, "/reference/your-own-table")
    table = phone.locator('[data-scene="heroic-action/own-table"]')
    open_more_menu(table)
    click_button(table, "Edit scene")
    table.get_by_text("Add or replace a fighter").click()
    table.locator('[name="newcomer"]').select_option("dex")
    wait_until_idle(phone)
    click_button(table, "Add to the heroes")
    name = table.locator('[name="fighter.name"]')
    name.fill("")
    name.press_sequentially("Foe")
    expect(table.locator(".rb-editor-status")).to_contain_text("is taken")
    expect(table.locator(".rb-editor-status")).to_be_in_viewport()
    name.fill("Big")
    name.press("Space")
    expect(table.get_by_role("button", name="Remove Big")).to_be_visible()
    name.press_sequentially("Dex")
    expect(table.get_by_role("button", name="Remove Big Dex")).to_be_visible()
    table.get_by_text("Your parties").click()
    click_button(table, "Save the heroes")
    expect(table.get_by_text("Saved in this browser.")).to_be_visible()

    open_chapter(phone, "/reference/my-turn")
    turn = phone.locator('[data-key="my-turn/heroic-action"]')
    turn.get_by_text("Add or replace a fighter").click()
    turn.locator('[name="newcomer"]').select_option(label="Big Dex, of My party")
    click_button(turn, "Replace Hero")
    turn.locator('[data-press="pick:cool-steel"]').click()
    expect(turn.locator(".rb-picked .rb-forecast")).to_contain_text("to hurt Foe")
