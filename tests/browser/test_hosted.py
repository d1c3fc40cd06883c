"""A live chapter in a real tab, and retries when the server is busy or unreachable."""

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.interactions import click_button, fits_viewport, get_input
from tests.server.links import SAMPLE_LINKS
from tests.servers import serve_book, wait_until

FAILING_BUTTON_CELL = """
import ipywidgets as widgets
button, output = widgets.Button(description="Break"), widgets.Output()
button.on_click(output.capture()(lambda _: {}["no-such-key"]))
widgets.VBox([button, output])
"""


@pytest.fixture
def example(request, tmp_path):
    """The shipped example, with one more cell whose button raises."""
    notebook = nbformat.read(request.config.rootpath / "examples/chapters/01-skill.ipynb", 4)
    notebook.cells.append(nbformat.v4.new_code_cell(FAILING_BUTTON_CELL))
    nbformat.write(notebook, tmp_path / "skill.ipynb")
    flags = ["--no-warm", "--base-url=/book/", f"--chapters={tmp_path}", "--live-kernels=1"]
    with serve_book(*flags) as server:
        yield server


def test_a_live_chapter_from_first_slide_to_closed_tab(new_page, example):
    page, requested_urls = new_page(example.url), []
    page.on("request", lambda request: requested_urls.append(request.url))
    page.goto("/book/own/skill", timeout=90_000)
    sprint = page.locator('[data-action="fatewalker/sprint"]')
    expect(get_input(sprint, "prowess")).to_have_value("4", timeout=60_000)
    page.get_by_role("slider").press("ArrowRight")
    expect(get_input(sprint, "prowess")).to_have_value("5")
    click_button(sprint, "Roll")
    expect(sprint.locator(".rb-die")).to_have_count(5)
    expect(page.locator("article")).to_contain_text("Latest runs:")
    assert fits_viewport(page)
    assert all(url.startswith((f"{example.url}/book/", "blob:", "data:")) for url in requested_urls)

    page.get_by_role("button", name="Break").click()
    expect(page.locator("article")).to_contain_text("Something went wrong here.")
    assert "no-such-key" not in page.content()
    assert "KeyError: 'no-such-key'" in example.log.read_text()

    (kernel,) = example.list_kernels()
    kernel.kill()
    expect(page.get_by_role("alert")).to_contain_text("The program behind this page has stopped.")
    with page.expect_navigation(timeout=90_000):
        page.get_by_role("button", name="Reload").click()
    expect(get_input(sprint, "prowess")).to_have_value("5", timeout=60_000)
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuenow", "5.0")
    expect(sprint.locator(".rb-die")).to_have_count(5)
    assert len(example.list_kernels()) == 1
    page.close()
    wait_until(lambda: not example.list_kernels(), 20)


@pytest.mark.parametrize(
    ("failures", "recovers"),
    [(["busy", "busy"], True), (["cut"], True), (["gateway"], True), (["cut", "gateway"], False)],
)
def test_a_request_is_sent_again_when_busy_and_once_when_lost(phone, failures, recovers):
    phone.goto(f"/open#{SAMPLE_LINKS['quick-draw-unrolled']}")
    panel = phone.locator("[data-action]")
    expect(panel).to_be_visible()
    remaining_failures = list(failures)
    route_handlers = {
        "busy": lambda route: route.fulfill(status=503, json={"error": "Busy."}),
        "gateway": lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"),
        "cut": lambda route: route.abort(),
    }
    phone.route(
        "**/api/panel",
        lambda r: (
            route_handlers[remaining_failures.pop(0)](r) if remaining_failures else r.continue_()
        ),
    )
    click_button(panel, "Roll")
    assert not remaining_failures
    expect(panel.locator(".rb-result")).to_have_count(int(recovers))
    expect(panel.get_by_role("alert")).to_have_count(int(not recovers))
