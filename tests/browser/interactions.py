"""Helpers that operate a panel as a reader does."""

from contextlib import contextmanager

from playwright.sync_api import expect


def open_chapter(page, address):
    page.goto(address)
    expect(page.locator("noscript.held")).to_have_count(0)


def open_panel(page, action):
    open_chapter(page, f"/rule/{action}")
    return page.locator(f'[data-action="{action}"]').first


def wait_until_idle(page):
    page.wait_for_function("() => !document.querySelector('[aria-busy]')")


def click_button(panel, name):
    panel.get_by_role("button", name=name, exact=True).click()
    wait_until_idle(panel.page)


def open_more_menu(panel):
    """Open a fight's More menu. Any other panel has none."""
    for summary in panel.locator(".rb-fight-more:not([open]) > summary").all():
        summary.click()


def play_first_move(panel):
    """Play a fight's first listed move, or else press its main button or End turn."""
    controls = '.rb-move-name, .rb-controls .rb-primary, [data-press="pick:end-turn"]'
    panel.locator(controls).first.click()
    wait_until_idle(panel.page)
    if panel.locator(".rb-move-picked").count():
        panel.locator('[data-press="play"]').click()
        wait_until_idle(panel.page)


@contextmanager
def delay_replies(page):
    """Simulate a slow network: answer no panel request until the block ends."""
    pending_routes, is_delaying = [], True
    page.route(
        "**/api/panel",
        lambda route: pending_routes.append(route) if is_delaying else route.fallback(),
    )
    yield
    is_delaying = False
    for route in pending_routes:
        route.fallback()


def get_input(panel, name):
    return panel.locator(f'[name="input.{name}"]')


def enter_dice(panel, *rolls):
    click_button(panel, "Enter my dice")
    for faces in rolls:
        panel.locator('[name="dice.typed"]').fill(faces)
        click_button(panel, "Use these dice")


def copy_link(panel):
    open_more_menu(panel)
    click_button(panel, "Copy link")
    expect(panel).to_contain_text("Link copied.")
    return panel.page.evaluate("navigator.clipboard.readText()")


def fits_viewport(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")
