"""Maths, sound, scripts and stock widgets in a teacher's own chapter."""

import pytest
from playwright.sync_api import expect

from tests.browser.interactions import fits_viewport
from tests.server.helpers import write_notebook
from tests.servers import serve_book

CELLS = [
    "import ipywidgets as w, io, wave\nfrom IPython.display import *",
    "sound = io.BytesIO()\nwith wave.open(sound, 'w') as file:\n"
    "    file.setparams((1, 2, 8000, 0, 'NONE', '')); file.writeframes(bytes(16000))\n"
    "Audio(sound.getvalue())",
    "HTML('<style>#wide { color: gold }</style><table id=wide><tr>' + '<td>1000' * 30)",
    "Javascript('element.textContent = \"The script ran.\"')",
]
WIDGETS = [
    "w.Button(description='Throw', button_style='success', icon='check')",
    "w.Tab([w.Label('First'), w.Label('Second')], titles=['A', 'B'])",
    r"w.interact(lambda n=2: display(Math(rf'\frac{{1}}{{6^{n}}}')));",
]


@pytest.fixture(scope="module")
def teacher(tmp_path_factory):
    directory = tmp_path_factory.mktemp("teacher")
    write_notebook(directory / "kept.ipynb", r"# Kept" + "\n" + r"$$\binom{4}{k}$$", *CELLS)
    write_notebook(directory / "live.ipynb", "# Live", CELLS[0], *WIDGETS)
    with serve_book("--no-warm", f"--chapters={directory}") as server:
        yield server


def test_a_cached_page_shows_every_kind_of_output(new_page, teacher):
    page = new_page(teacher.url)
    page.goto("/own/kept", timeout=90_000)
    expect(page.get_by_text("The script ran.")).to_be_visible()
    expect(page.locator("#wide")).to_have_css("color", "rgb(255, 215, 0)")
    expect(page.locator("audio")).to_have_js_property("duration", 1)
    page.evaluate("document.fonts.ready")
    bracket, digit = (page.locator(part).first.bounding_box() for part in ("mo", "mn"))
    assert bracket["height"] > 2 * digit["height"]
    assert fits_viewport(page)


def test_stock_widgets_have_their_styles_and_leave_the_page_its_own(new_page, teacher):
    page = new_page(teacher.url)
    page.goto("/own/live", timeout=90_000)
    button = page.get_by_role("button", name="Throw")
    expect(page.locator(".jp-OutputArea mjx-mfrac")).to_be_visible(timeout=60_000)
    expect(button).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")
    assert button.locator("i").bounding_box()["width"] > 8
    expect(page.get_by_text("Second")).to_be_hidden()
    page.get_by_role("tab", name="B").click()
    expect(page.get_by_text("Second")).to_be_visible()
    expect(page.locator("body")).to_have_css("overflow-y", "visible")
    assert fits_viewport(page)
