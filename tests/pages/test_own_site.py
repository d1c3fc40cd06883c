"""A site with its own title and selection of games, and each page's preview and download."""

import json

import nbformat
import pytest
from bs4 import BeautifulSoup

import rulebook
from rulebook.book.loading import StockBook
from rulebook.book.registry import Registry, get_stock_registry
from tests.plugins.coin_toss import GAME
from tests.server.helpers import write_notebook
from widgets.pages.assets import Assets
from widgets.pages.builder import PageBuilder
from widgets.pages.contents import Contents
from widgets.pages.downloads import read_download
from widgets.pages.rendered_chapter import RenderedChapter
from widgets.server.options import parse_title

STOCK = rulebook.load_stock()
TITLE = 'Tom & "Jo" <b>play</b>'


def create_book(*games):
    return StockBook(Registry({game.id: game for game in games}))


def render_page(contents, book, address, html):
    chapters = contents.list_chapters()
    (chapter,) = (chapter for chapter in chapters if chapter.address == address)
    builder = PageBuilder(book, contents, Assets(), "/book/")
    page = builder.render_chapter("chapter.html", chapter, RenderedChapter(html), chapters)
    return BeautifulSoup(page, "html.parser")


@pytest.mark.parametrize("game", [GAME, get_stock_registry()["sojourner"]], ids=lambda g: g.id)
def test_no_chapter_names_an_absent_game_or_links_to_an_absent_chapter(game):
    chapters = Contents(create_book(game)).list_chapters()
    absent_chapters = set(Contents(STOCK).list_chapters()) - set(chapters)
    absent_names = {c.file.name for c in absent_chapters} - {c.file.name for c in chapters}
    absent_names |= {"Four tabletop", *(STOCK.games.keys() - {game.id})}
    assert {"", "teaching/tools", "reference/credits"} <= {c.address for c in chapters}
    for chapter in chapters:
        text = chapter.file.read_text().casefold()
        assert [name for name in absent_names if name.casefold() in text] == [], chapter.path


def test_an_extra_game_changes_only_the_cover():
    stock_files = {chapter.file for chapter in Contents(STOCK).list_chapters()}
    chapters = Contents(StockBook(get_stock_registry().add_game(GAME))).list_chapters()
    removed_files = stock_files - {chapter.file for chapter in chapters}
    assert [file.name for file in removed_files] == ["index.ipynb"]


def test_the_title_is_text_on_the_cover_and_in_its_preview():
    contents = Contents(STOCK, title=TITLE)
    page = render_page(contents, STOCK, "", "<h1>Default</h1><p>First <i>words</i> & more.</p>")
    assert [page.title.text, page.h1.text, page.select_one(".brand").text] == [TITLE] * 3
    assert page.select_one('[property="og:title"]')["content"] == TITLE
    assert page.select_one('[name="description"]')["content"] == "First words & more."


@pytest.mark.parametrize("raw_value", ["", " \n", "x" * 101])
def test_an_empty_or_long_title_is_refused(raw_value):
    with pytest.raises(rulebook.InputError, match="--title must have 1 to 100 characters"):
        parse_title(raw_value)


def test_a_stock_chapter_links_to_its_notebook():
    page = render_page(Contents(STOCK), STOCK, "reference/dice", "")
    expected = "/book/assets/notebooks/reference/11-dice.ipynb"
    assert page.select_one("a[download]")["href"] == expected


@pytest.mark.parametrize("metadata", [{}, {"rulebook": {"download": "no"}}, {"rulebook": True}])
def test_an_own_chapter_is_private_by_default(metadata, tmp_path):
    write_notebook(tmp_path / "quiz.ipynb", "# Quiz", **metadata)
    contents = Contents(STOCK, tmp_path)
    assert read_download(contents.list_chapters()[-1]) is None
    assert not render_page(contents, STOCK, "own/quiz", "").select("a[download]")


def test_a_download_has_no_saved_output(tmp_path):
    cell = nbformat.v4.new_code_cell("marks", outputs=[nbformat.v4.new_output("stream", text="A+")])
    metadata = {"rulebook": {"download": True}, "widgets": {"state": "A+"}}
    notebook = nbformat.v4.new_notebook(cells=[cell], metadata=metadata)
    (tmp_path / "quiz.ipynb").write_text(json.dumps(notebook))
    download = read_download(Contents(STOCK, tmp_path).list_chapters()[-1]).decode()
    assert nbformat.reads(download, 4).cells[0].source == "marks"
    assert "A+" not in download
