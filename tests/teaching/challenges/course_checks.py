"""Checks of a stock course's text. `python -m tests.teaching.challenges.course_checks GAME` prints
the word count of each screen, and every fault.
"""

import json
import re
import sys

from bs4 import BeautifulSoup

import rulebook
from tests.views.driver import ViewDriver
from widgets.views.course.challenge_view import render_challenge, render_lesson
from widgets.views.course.view import END, CourseLink

MAX_WORD_COUNT = 1600
MAX_SECOND_COURSE_LENGTH = 6

_HIDDEN_SELECTOR = "details:not([open]) > :not(summary), [hidden], .rb-unseen, svg, .rb-board"
_WORD_PATTERN = re.compile(r"\S*\w\S*")
_LINK_TARGET_PATTERN = re.compile(r"\]\(\S*\)")
_SCENE_PATTERN = re.compile(r'encounter\("([\w/-]+)"')


def count_visible_words(html, selector=None):
    """Count the words in `selector`, outside boards, drawings, dice and closed folds."""
    page = BeautifulSoup(html, "html.parser")
    for element in page.select(f"{_HIDDEN_SELECTOR}, .rb-dice"):
        element.extract()
    for term in page.select(".rb-term"):
        term.unwrap()
    page.smooth()
    elements = page.select(selector) if selector else [page]
    return sum(len(_WORD_PATTERN.findall(element.get_text(" "))) for element in elements)


def count_course_words(game_id):
    """Return the word count of each screen of the first course and its fight, by name.

    A lesson counts once. A challenge counts its question and the verdict on its best offer.
    """
    book = rulebook.load()
    game = book.get_game(game_id)
    notebook = game.definition.chapter_directory / "00-course.ipynb"
    cells = json.loads(notebook.read_text("utf-8"))["cells"]
    prose, code = (
        " ".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == cell_type)
        for cell_type in ("markdown", "code")
    )
    counts = {"notebook": len(_WORD_PATTERN.findall(_LINK_TARGET_PATTERN.sub("", prose)))}
    for challenge in list_course(game_id, 1):
        if lesson := challenge.lesson:
            counts[f"lesson {lesson.key}"] = count_visible_words(
                render_lesson(lesson, is_open=True)
            )
        question = render_challenge(challenge).html
        answer = render_challenge(challenge, challenge.best[0]).html
        counts[challenge.id] = (
            count_visible_words(question)
            - count_visible_words(question, ".rb-lesson")
            + count_visible_words(answer, ".rb-course-answer")
        )
    end = ViewDriver(CourseLink(book=book.digest, game=game_id)).press(f"go:{END}").reply.html
    counts["end"] = count_visible_words(end, ".rb-course > p")
    for scene_id in _SCENE_PATTERN.findall(code):
        counts[f"fight {scene_id}"] = len(_WORD_PATTERN.findall(book.scenes()[scene_id].blurb))
    return counts


def list_course(game_id, part):
    return [each for each in rulebook.challenges(game_id).values() if each.entry.part == part]


def iter_course_faults(game_id):
    """Yield a message for each way in which the courses of `game_id` break their format."""
    challenges = rulebook.challenges(game_id).values()
    if errors := [f"{each.id}: {each.error}" for each in challenges if each.error]:
        yield from errors
        return
    if (word_count := sum(count_course_words(game_id).values())) > MAX_WORD_COUNT:
        yield f"The first course has {word_count} words; the limit is {MAX_WORD_COUNT}."
    if (length := len(list_course(game_id, 2))) > MAX_SECOND_COURSE_LENGTH:
        yield f"The second course has {length} challenges; the limit is {MAX_SECOND_COURSE_LENGTH}."
    lessons = rulebook.load().get_game(game_id).data.lessons
    for key in lessons.keys() - {each.entry.lesson for each in challenges}:
        yield f"No challenge names the lesson {key}."
    for challenge in challenges:
        yield from (f"{challenge.id} {fault}" for fault in _iter_challenge_faults(challenge))


def _iter_challenge_faults(challenge):
    entry, lesson = challenge.entry, challenge.lesson
    if entry.picture:
        yield "has a picture, which belongs in its lesson."
    label = challenge.offers[challenge.best[0]]
    labels_in_title = [
        each
        for each in challenge.offers.values()
        if re.search(rf"(?<!\w){re.escape(each)}(?!\w)", entry.name, re.IGNORECASE)
    ]
    if labels_in_title == [label]:
        yield f"has its answer, {label!r}, in its title."
    if lesson is None:
        yield "has no lesson."
        return
    example = lesson.entry.example
    if example and (example.cast, example.reveal) == (entry.cast, entry.reveal):
        yield "has the same numbers as its lesson's example."


if __name__ == "__main__":
    faults = list(iter_course_faults(sys.argv[1]))
    print(*faults or ["No faults."], sep="\n")
    word_counts = count_course_words(sys.argv[1])
    for name, count in {**word_counts, "total": sum(word_counts.values())}.items():
        print(f"{count:5} {name}")
    sys.exit(bool(faults))
