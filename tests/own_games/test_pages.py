"""The generated chapters, and the shared views, for a game in data alone."""

import json
import shutil

import pytest
from bs4 import BeautifulSoup

import rulebook
import widgets
from rulebook.book.contents import list_chapters, read_game_chapters
from tests.own_games.conftest import ACTIONS
from tests.server.helpers import write_notebook
from widgets.execution.rendering.markdown import MarkdownRenderer
from widgets.pages.contents import find_chapter
from widgets.views.teaching.assignments import list_courses

MARKUP = "<i onclick=x>*A*</i> $b$ [c](d) &amp; `e` 1. f_g_ | #"


def list_addresses(directory):
    book = rulebook.load(games=[directory])
    return [c.address for c in list_chapters(book.games.values()) if "ember" in c.address]


def render_text(widget):
    return BeautifulSoup(widget._current_reply.html, "html.parser").get_text(" ")


def test_each_kind_has_chapters_of_at_most_20_actions(write_game):
    actions = "".join(f"s{n}: {{summary: S., kind: spell, dice: d6}}\n" for n in range(21))
    assert list_addresses(write_game(actions=ACTIONS + actions)) == [
        "ember/course",
        "ember/actions",
        "ember/spell-actions",
        "ember/spell-actions-2",
        "reference/ember-aid",
    ]


def test_deleted_chapters_are_generated_again(write_game):
    game = rulebook.load(games=[write_game()]).registry["ember"]
    shutil.rmtree(read_game_chapters(game)[0].file.parent)
    assert [chapter.title for chapter in read_game_chapters(game)] == ["Learn Ember", "Actions"]


def test_written_chapters_replace_only_what_they_cover(write_game):
    directory = write_game(actions=ACTIONS + "rest: {summary: R., dice: none}")
    (directory / "chapters").mkdir()
    write_notebook(directory / "chapters/00-course.ipynb", "# Start here")
    write_notebook(directory / "chapters/01-actions.ipynb", "# Rest", 'panel("ember/rest")')
    chapters = tuple(read_game_chapters(rulebook.load(games=[directory]).registry["ember"]))
    assert [chapter.title for chapter in chapters] == ["Start here", "Rest", "Actions"]
    assert find_chapter("ember/rest", chapters).address == "ember/actions"
    assert find_chapter("ember/defy-danger", chapters).address == "ember/more-actions"


def test_text_stays_text_in_chapters_and_their_cells(write_game):
    text = json.dumps(MARKUP)
    directory = write_game(
        about=f"name: {text}\nauthor: {text}\nblurb: {text}\nkinds: {{action: {text}}}",
        actions=f"a: {{name: {text}, summary: {text}, cost: {text}, dice: d6, "
        f"outcomes: {{x: {{label: {text}, text: {text}}}, y: {{at_least: 3}}}}}}",
        not_covered=f"a: {{name: {text}, text: {text}}}",
    )
    widgets.use_game(directory)
    chapters = [c for c in list_chapters(rulebook.load().games.values()) if "ember" in c.address]
    assert chapters[1].title == chapters[1].headings[0].text == MARKUP
    for chapter in chapters:
        names, parts = {}, []
        for cell in json.loads(chapter.file.read_bytes())["cells"]:
            if cell["cell_type"] == "markdown":
                parts.append(MarkdownRenderer().render_cell(cell["source"]))
            elif cell["source"].startswith("from"):
                exec(cell["source"], names)
            else:
                output = eval(cell["source"], names)
                parts.append(
                    output._current_reply.html if hasattr(output, "press") else output.data
                )
        page = BeautifulSoup("".join(parts), "html.parser")
        assert MARKUP in page.h1.text
        assert not page.select("[onclick], a[href='d'], h1 *, h2 em")


def test_the_course_is_a_paper_whose_result_codes_are_counted(write_game):
    widgets.use_game(write_game())
    course = widgets.course("ember")
    *_, assignment = list_courses(rulebook.load())
    assert len(course.value) == 8
    assert assignment.title == "The Ember course"
    assert course._current_reply.link.fingerprint in assignment.fingerprints


@pytest.mark.parametrize(
    ("create_widget", "expected"),
    [
        (lambda: widgets.character("ember"), "Stat"),
        (lambda: widgets.aid("ember"), "Partial on 7 or more (You do it, at a price)"),
        (widgets.action_index, "Defy Danger"),
        (lambda: widgets.sweep("ember/defy-danger", "stat"), "Miss"),
    ],
)
def test_a_shared_view_shows_the_game(write_game, create_widget, expected):
    widgets.use_game(write_game())
    assert expected in render_text(create_widget())
