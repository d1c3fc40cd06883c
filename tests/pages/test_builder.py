import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

import rulebook
import widgets.pages
from widgets.pages.assets import Assets
from widgets.pages.builder import PageBuilder
from widgets.pages.contents import Contents
from widgets.pages.rendered_chapter import RenderedChapter

STYLES = (Path(widgets.pages.__file__).parent / "static/page.css").read_text()


@pytest.mark.parametrize(
    ("initial_class", "current_class", "hidden"),
    [("rb", "rb", []), ("rb", "rb-projector", ["Notes"]), ("rb-projector", "rb-projector", [])],
)
def test_a_lesson_hides_its_notes_while_the_reader_projects(initial_class, current_class, hidden):
    book = rulebook.load()
    contents = Contents(book)
    chapters = contents.list_chapters()
    lesson = next(chapter for chapter in chapters if chapter.address == "teaching/lesson")
    rendered = RenderedChapter(
        f'<p>Notes</p><div class="output"><section class="{initial_class}"></div>'
    )
    builder = PageBuilder(book, contents, Assets(), "/")
    page = BeautifulSoup(
        builder.render_chapter("chapter.html", lesson, rendered, chapters), "html.parser"
    )
    page.select_one(".output > section")["class"] = [current_class]
    (selector,) = re.findall(r"(article.lesson.*) \{ visibility: hidden", STYLES)
    assert [element.text for element in page.select(selector)] == hidden


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, ["counter by 1", "1 shot"]),
        ({"ruling.heroic-action.focus-cost": "basic"}, ["counter by 3", "3 shots"]),
        ({"ruling.heroic-action.focus-cost": "removed-option"}, ["counter by 1", "1 shot"]),
    ],
)
def test_a_search_result_follows_the_switches(fields, expected):
    book = rulebook.load()
    builder = PageBuilder(book, Contents(book), Assets(), "/")
    html, _ = builder.render_search("focus action", "heroic-action", fields)
    result_text = BeautifulSoup(html, "html.parser").select_one(".hits li").text
    assert all(phrase in result_text for phrase in expected)


def test_a_games_aid_is_listed_under_that_game_at_its_released_address():
    contents = Contents(rulebook.load())
    sections = contents.group_sections(contents.list_chapters())
    addresses = {key: [c.address for c in section.chapters] for key, section in sections.items()}
    for game_id in rulebook.load().games:
        assert f"reference/{game_id}-aid" in addresses[game_id]
    assert not [address for address in addresses["reference"] if address.endswith("-aid")]
