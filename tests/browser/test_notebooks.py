"""Panels with a live kernel: under plain Voila, and in JupyterLab."""

import os
import shutil
import sys
from contextlib import contextmanager

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from rulebook.paths import CHAPTER_DIRECTORY
from tests.browser.host_styles import find_style_differences
from tests.browser.interactions import click_button, enter_dice, get_input
from tests.installation import build_wheel, copy_example_games, install_book
from tests.servers import find_free_port, run_server, serve_voila

LINKED_PANEL_CODE = """
import ipywidgets as widgets
from widgets import action_index, panel

sprint = panel("fatewalker/sprint")
pool = widgets.BoundedIntText(4, min=1, max=9, description="Pool")
widgets.link((pool, "value"), (sprint, "prowess"))
display(widgets.VBox([pool, sprint, action_index()]))
"""
SET_DARK_THEME = "jupyterapp.commands.execute('apputils:change-theme', {theme: 'JupyterLab Dark'})"
SAVE_AND_REOPEN = """async () => {
  const notebook = jupyterapp.shell.currentWidget;
  await notebook.context.save();
  await notebook.sessionContext.shutdown();
  notebook.dispose();
  await jupyterapp.commands.execute("docmanager:open", { path: "my.ipynb" });
}"""
EVERY_VIEW_CODE = """
import widgets as book

kick = "fatewalker/kick"
display(
    book.panel(kick, seed=1),
    book.compare(kick, "fatewalker/martial-kick"),
    book.sweep(kick, "prowess"),
    book.sample(kick),
    book.predict(kick),
    book.exercises(kick),
    book.worksheet(kick),
    book.clocks(),
    book.encounter("sojourner/course-fight"),
    book.encounter("gempunks/guarded-yard"),
    book.character("fatewalker"),
    book.switches("sojourner"),
    book.aid("heroic-action"),
    book.glossary("heroic-action"),
    book.table("gempunks/weapons"),
    book.ruling("sojourner/edge"),
    book.games(),
    book.course("fatewalker"),
)
"""
EXAMPLE_GAMES_CODE = """
from widgets import encounter, panel, use_game

use_game("lantern-watch")
use_game("kite-duel")
display(panel("lantern-watch/tend-the-lamp"), encounter("kite-duel/first-fight"))
"""


def write_notebook(directory, *cells):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = new_notebook(cells=list(cells), metadata={"kernelspec": kernel})
    nbformat.write(notebook, directory / "my.ipynb")


@pytest.fixture
def notebook_directory(tmp_path):
    """The chapters, and beside them a notebook that links a stock control to a panel."""
    directory = shutil.copytree(CHAPTER_DIRECTORY, tmp_path / "chapters")
    write_notebook(
        directory,
        new_markdown_cell("[To the cover](index.ipynb)"),
        new_code_cell(LINKED_PANEL_CODE + EVERY_VIEW_CODE),
    )
    return directory


def check_linked_panel(page):
    panel, pool = page.locator('[data-action="fatewalker/sprint"]'), page.get_by_label("Pool")
    expect(panel).to_be_visible(timeout=90_000)
    enter_dice(panel, "0 3 7 9")
    expect(panel.locator(".rb-outcome")).to_contain_text("14 m")
    pool.fill("6")
    pool.press("Enter")
    expect(get_input(panel, "prowess")).to_have_value("6")
    click_button(panel, "Roll")
    expect(panel.locator(".rb-die")).to_have_count(6)
    panel.get_by_role("button", name="Increase Prowess").click()
    expect(pool).to_have_value("7")
    expect(page.locator(".rb-index a").first).to_have_attribute("target", "_blank")


def check_every_view(page):
    expect(page.locator("[data-course]:visible")).to_be_visible(timeout=90_000)
    expect(page.locator("[data-extra][data-filled]").first).to_be_attached()
    page.mouse.move(0, 0)
    assert not find_style_differences(page)


def check_reopened_notebook(page):
    page.evaluate(SAVE_AND_REOPEN)
    saved_copy = page.locator("[data-saved-view]:has(button):visible").first
    expect(saved_copy).to_contain_text("Run the cell to use it.", timeout=90_000)
    expect(saved_copy.locator("button").first).to_be_disabled()


def test_under_plain_voila(new_page, notebook_directory):
    with serve_voila(notebook_directory) as voila:
        page = new_page(voila.url, 1280, strict=False)
        page.goto("/voila/render/my.ipynb")
        check_every_view(page)
        check_linked_panel(page)
        page.get_by_role("link", name="To the cover").click()
        cover = page.locator('[data-action="fatewalker/quick-draw"]')
        expect(cover).to_be_visible(timeout=90_000)
        expect(page.locator("[data-saved-view]").first).to_be_hidden()
        click_button(cover, "Roll")
        expect(cover.locator(".rb-die")).to_have_count(4)


@contextmanager
def run_in_jupyterlab(new_page, cwd, env):
    """Yield a page on which JupyterLab runs all cells of `my.ipynb` in `cwd`."""
    port = find_free_port()
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        *(f"--port={port}", "--IdentityProvider.token=test", "--expose-app-in-browser"),
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    env = {**env, "JUPYTER_CONFIG_DIR": str(cwd / ".jupyter")}
    with run_server(command, port, cwd=cwd, env=env) as lab:
        page = new_page(lab.url, 1280, strict=False)
        page.goto("/lab/tree/my.ipynb?token=test")
        expect(page.get_by_text("| Idle")).to_be_visible(timeout=90_000)
        page.evaluate("() => { jupyterapp.commands.execute('notebook:run-all-cells') }")
        yield page


def test_the_example_games_in_jupyterlab_on_a_wheel(new_page, tmp_path):
    process_options = install_book(build_wheel(tmp_path), tmp_path)
    copy_example_games(tmp_path)
    write_notebook(tmp_path, new_code_cell(EXAMPLE_GAMES_CODE))
    with run_in_jupyterlab(new_page, **process_options) as page:
        panel = page.locator('[data-action="lantern-watch/tend-the-lamp"]:visible')
        expect(panel).to_be_visible(timeout=90_000)
        click_button(panel, "Roll")
        expect(panel.locator(".rb-outcome")).to_be_visible()
        duel = page.locator('[data-scene="kite-duel/first-fight"]:visible')
        duel.locator('button[data-press="expand:saw"]').first.click()
        duel.locator('button[data-press="play"]').click()
        expect(duel).to_contain_text("Swift uses Saw on Magpie")


def test_in_jupyterlab(new_page, notebook_directory):
    with run_in_jupyterlab(new_page, notebook_directory, os.environ) as page:
        check_every_view(page)
        check_linked_panel(page)
        page.evaluate(SET_DARK_THEME)
        expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
        assert not find_style_differences(page, dark=True)
        check_reopened_notebook(page)
        page.get_by_role("link", name="To the cover").click()
        expect(page.get_by_role("heading", name="The Running Rulebook")).to_be_visible()
