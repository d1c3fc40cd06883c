import json
import re

import pytest
from bs4 import BeautifulSoup

import rulebook
from rulebook.book.contents import read_game_chapters
from widgets.pages.assets import Assets
from widgets.pages.builder import PageBuilder
from widgets.pages.contents import Contents
from widgets.pages.rendered_chapter import RenderedChapter
from widgets.views import router
from widgets.views.course.view import CourseLink
from widgets.views.teaching.paper_link import ExercisesLink

BOOK = rulebook.load()
GAME_ID = "heroic-action"
SCREEN_INSTRUCTION = re.compile(
    r"\b(press|tap|click|panels?|button|keyboard)\b|\b(tick|set|open|under|raise) \*\*", re.I
)


def test_a_booklet_prints_exercises_rulings_and_every_action_and_its_links_resolve():
    game = BOOK.get_game(GAME_ID)
    course_chapter, chapter, *_ = read_game_chapters(game.definition)
    course = router.open_link(BOOK, CourseLink(book=BOOK.digest, game=GAME_ID))
    paper = router.open_link(BOOK, ExercisesLink(book=BOOK.digest, subjects=(GAME_ID,), length=2))
    prose = '<h2>Rolling</h2><p><span class="on-screen">Press Roll.</span></p><h2>Exercises</h2>'
    rendered_chapters = {
        course_chapter: RenderedChapter(f'<div class="output">{course.html}</div>'),
        chapter: RenderedChapter(f'{prose}<div class="output">{paper.html}</div>'),
    }
    builder = PageBuilder(BOOK, Contents(BOOK), Assets(), "/")
    page = BeautifulSoup(builder.render_booklet(GAME_ID, rendered_chapters), "html.parser")
    booklet = page.select_one(".booklet")
    assert [each["data-title"] for each in booklet.select("article")][1:] == [
        chapter.title,
        "More actions",
        "Answers",
        "Our rulings",
        "Glossary",
        "Index of actions",
    ]
    assert [heading.text for heading in booklet.select("#part-1 h2")] == ["Exercises"]
    assert "Press Roll" not in booklet.text
    assert not booklet.select("details")
    for number, exercise in enumerate(paper.value, 1):
        assert exercise.question in booklet.select_one("#part-1").text
        assert exercise.key in booklet.select_one(f"#answers-{number}").text
    assert all(ruling.reason in booklet.text for ruling in game.data.rulings.values())
    assert all(booklet.find(id=link["href"][1:]) for link in booklet.select('a[href^="#"]'))
    index = {link.text: link["href"] for link in booklet.select("#index a")}
    assert list(index) == sorted(action.name for action in BOOK.actions(GAME_ID))
    assert all(booklet.select_one(f"{href} b").text == name for name, href in index.items())


@pytest.mark.parametrize("game", BOOK.games.values(), ids=BOOK.games)
def test_printed_chapters_mark_their_screen_instructions(game):
    for chapter in read_game_chapters(game.definition)[1:]:
        cells = json.loads(chapter.file.read_bytes())["cells"]
        prose = " ".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")
        printed = re.sub(r'<span class="on-screen">.*?</span>', "", prose, flags=re.S)
        assert not SCREEN_INSTRUCTION.findall(printed), chapter.path


@pytest.mark.parametrize("game", BOOK.games.values(), ids=BOOK.games)
def test_printed_rulings_and_terms_need_no_screen(game):
    texts = [f"{ruling.text} {ruling.reason}" for ruling in game.data.rulings.values()]
    texts += [term.text for term in game.data.glossary.values()]
    assert not SCREEN_INSTRUCTION.findall(" ".join(texts))
