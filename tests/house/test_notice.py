"""The house notice appears only where the house applies."""

import pytest

from rulebook.book.links import FightLink, RollLink
from tests.views.driver import ViewDriver
from widgets.pages.assets import Assets
from widgets.pages.builder import PageBuilder
from widgets.pages.contents import Contents
from widgets.pages.rendered_chapter import RenderedChapter

HOUSE = """
    fatewalker:
      tables: {movement_ticks: 8}
      actions: {block: {ticks: 4}}
      characters: {kit: {prowess: 9}}
    """


def open_panel(book, action, **inputs):
    return ViewDriver(RollLink.create(book, book.set_up(f"fatewalker/{action}", inputs, {})), book)


@pytest.mark.parametrize(
    ("action", "inputs", "has_notice"),
    [
        ("block", {}, True),
        ("sprint", {}, True),
        ("quick-look", {}, False),
        ("strike", {"defense": "dodge"}, False),
        ("strike", {"defense": "block"}, True),
    ],
)
def test_a_panel_has_the_notice_only_if_the_house_changes_it(house, action, inputs, has_notice):
    assert bool(open_panel(house(HOUSE), action, **inputs).page.select(".rb-house")) == has_notice


def test_panels_and_fights_count_the_same_changes(house):
    book = house(HOUSE)
    fight = ViewDriver(FightLink.from_fight(book, book.play("fatewalker/brawl"), "heroes"), book)
    assert "makes 3 changes" in fight.text
    assert "makes 3 changes" in open_panel(book, "sprint").text


@pytest.mark.parametrize(("action", "has_notice"), [("sprint", True), ("quick-look", False)])
def test_a_page_has_the_notice_only_if_its_content_does(house, action, has_notice):
    book = house(HOUSE)
    contents = Contents(book)
    chapters = contents.list_chapters()
    rendered = RenderedChapter(str(open_panel(book, action).page))
    html = PageBuilder(book, contents, Assets(), "/").render_chapter(
        "chapter.html", chapters[2], rendered, chapters
    )
    assert ("Panels and tables follow" in html) == has_notice
