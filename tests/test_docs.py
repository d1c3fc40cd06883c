"""The examples in the README and the docs run, and their links resolve."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

import widgets
from widgets.cli.main import main

CHECKOUT = Path(__file__).parent.parent
PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]
# Their examples need their own files, so tests/house and tests/own_games run them.
PAGES_WITH_FILES = ("house-files.md", "own-game.md")


def find_in_docs(pattern):
    pages = (page for page in PAGES if page.name not in PAGES_WITH_FILES)
    return [text for page in pages for text in re.findall(pattern, page.read_text("utf-8"), re.M)]


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/reference.md",
        "docs/dice-and-rules.md",
        "docs/coaching.md",
        "docs/balance.md",
    ],
)
def test_python_examples(page, monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "agg")
    failed_count, attempted_count = doctest.testfile(
        str(CHECKOUT / page), module_relative=False, encoding="utf-8"
    )
    assert attempted_count
    assert not failed_count


@pytest.mark.parametrize("line", find_in_docs(r"^rulebook ((?:list|roll|odds|search) .*)$"))
def test_command_examples(line, capsys):
    assert main(shlex.split(line)) == 0
    assert capsys.readouterr().out


@pytest.mark.parametrize(
    "cell", find_in_docs(rf"^\| `((?:{'|'.join(widgets.__all__)})\(.*?\))` \|")
)
def test_one_line_cells(cell):
    assert eval(cell, {name: getattr(widgets, name) for name in widgets.__all__}) is not None


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    prose = re.sub(r"`.*?`", "", page.read_text("utf-8"))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = (page.parent / path if path else page).read_text("utf-8")
        headings = re.findall(r"^#+ (.*)", target, re.M)
        anchors = {re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings}
        assert not anchor or anchor in anchors
