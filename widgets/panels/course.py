"""Challenges and courses as ipywidgets."""

from collections.abc import Mapping
from typing import Literal

from rulebook.api import load
from rulebook.errors import look_up
from rulebook.teaching.challenges.challenge import get_challenges
from rulebook.teaching.challenges.courses import PART_NAMES
from widgets.panels.teaching import Tool
from widgets.views.course.view import CourseLink
from widgets.views.teaching.paper_link import create_course_paper


def course(
    game: str, /, *, part: Literal[1, 2] = 1, rulings: Mapping[str, str] | None = None
) -> Tool:
    """Show a game's challenges in order. `value` maps each answered id to whether it was best.

    `part=2` opens the second course. A game without challenges gets a paper of exercises on all its
    actions.
    """
    book = load()
    switches = book.get_game(game).read_rulings(rulings)
    look_up("part", str(part), {str(number): name for number, name in PART_NAMES.items()})
    if part == 1 and not book.get_game(game).data.challenges:
        return Tool(book, create_course_paper(book, game))
    link = CourseLink(book=book.digest, game=game, first_part=part, part=part, rulings=switches)
    return Tool(book, link)


def challenge(name: str, /, *, rulings: Mapping[str, str] | None = None) -> Tool:
    """One challenge, by its id: `<game>/<challenge>`."""
    book, game = load(), str(name).partition("/")[0]
    found = look_up("challenge", name, get_challenges(book, game, rulings, include_retired=True))
    link = CourseLink(book=book.digest, game=game, alone=True, at=name, rulings=dict(found.rulings))
    return Tool(book, link)
