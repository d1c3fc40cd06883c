import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.servers import BROWSER_FLAGS, find_browser

expect.set_options(timeout=20_000)
# Each new window would spend most of a second of CPU on the popup of an address bar.
DISABLED_FEATURES_FLAG = (
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,OptimizationHints,PaintHolding"
)


@pytest.fixture(scope="package")
def browser():
    path = find_browser()
    if path is None:
        fail_or_skip = pytest.fail if os.environ.get("CI") else pytest.skip
        fail_or_skip("No Chromium or Chrome on the PATH; set CHROMIUM to a browser's path.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=[*BROWSER_FLAGS, DISABLED_FEATURES_FLAG]
        )


@pytest.fixture
def new_page(browser):
    """Return a page factory. Each page has its own context, and a script error fails the test."""
    contexts, errors = [], []

    def open_page(url, width=360, strict=True, **options):
        context = browser.new_context(
            base_url=url,
            viewport={"width": width, "height": 800},
            permissions=["clipboard-read", "clipboard-write"],
            **options,
        )
        contexts.append(context)
        page = context.new_page()
        if strict:
            page.on("pageerror", lambda error: errors.append(error))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def phone(new_page, site):
    return new_page(site.url, 360)


@pytest.fixture
def desktop(new_page, site):
    return new_page(site.url, 1280)
