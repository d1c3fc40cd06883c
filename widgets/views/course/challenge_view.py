"""Renders one challenge or lesson, independently of any course."""

from contextlib import suppress
from typing import NamedTuple

from markupsafe import Markup

from rulebook.engine.results import Roll
from rulebook.errors import RulebookError
from rulebook.teaching.challenges.challenge import Challenge, has_stock_rules
from rulebook.teaching.challenges.lesson import Lesson
from widgets.views import boards
from widgets.views.pictures import render_picture
from widgets.views.rendering import render
from widgets.views.story import build_story
from widgets.views.wording import format_percent


class ChallengeView(NamedTuple):
    """`announce` is the verdict, or else the question, for a screen reader."""

    html: Markup
    announce: str


def render_challenge(
    challenge: Challenge,
    tried: str = "",
    seed: int = 0,
    *,
    is_lesson_open: bool = False,
    is_verdict_focused: bool = False,
    notice: str = "",
    buttons: dict[str, str] | None = None,
    outcome: str = "",
) -> ChallengeView:
    """Render a playable `challenge`, with the verdict on the offer `tried` if there is one.

    An offer's button presses `try:<id>`, and `seed` rolls its dice. `notice` follows the title.
    `buttons` maps presses to labels; they follow the verdict, and the first is the primary one.
    `outcome` precedes them.
    """
    game, entry, lesson = challenge.game, challenge.entry, challenge.lesson
    result = challenge.play(tried, seed) if tried else None
    verdict = _format_verdict(challenge, tried) if result else ""
    html = render(
        "course/challenge.html",
        challenge=challenge,
        lesson=render_lesson(lesson, is_open=is_lesson_open) if lesson else "",
        tried=tried,
        played=result,
        verdict=verdict,
        is_verdict_focused=is_verdict_focused,
        notice=notice,
        buttons=buttons or {},
        outcome=outcome,
        board=boards.draw(boards.Board(result.fight if result else challenge.start)),
        picture=render_picture(game, entry.picture) if entry.picture and result else "",
        lines=build_story(result.fight, True, len(challenge.start.log)) if result else [],
        rolls=get_visible_rolls(challenge, is_answered=bool(result)),
        as_written=has_stock_rules(game, challenge.rulings),
        data=game.data,
    )
    introduction = ""
    if lesson and is_lesson_open and lesson.is_text_current:
        introduction = f"{lesson.entry.name}. {lesson.entry.text} "
    question = f"{introduction}{entry.name}. {entry.situation} {challenge.goal}"
    return ChallengeView(html, verdict or question)


def render_lesson(lesson: Lesson, *, is_open: bool) -> Markup:
    """Render `lesson` as a fold. An example that these rules make illegal is omitted."""
    entry, lines = lesson.entry, []
    with suppress(RulebookError):
        if fights := lesson.play_example():
            start, end = fights
            lines = build_story(end, True, len(start.log))
    return render(
        "course/lesson.html",
        lesson=lesson,
        is_open=is_open,
        lines=lines,
        picture=render_picture(lesson.game, entry.picture, entry.numbers) if entry.picture else "",
        data=lesson.game.data,
    )


def get_visible_rolls(challenge: Challenge, is_answered: bool) -> list[Roll]:
    """Return the rolls to display with a prediction. A gamble has none."""
    if challenge.is_gamble:
        return []
    moves = challenge.play(challenge.best[0], 0).fight.log[len(challenge.start.log) :]
    rolls = [roll for move in moves for roll in move.resolution.rolls]
    return rolls if is_answered else rolls[: challenge.entry.rolls_shown]


def _format_verdict(challenge: Challenge, offer: str) -> str:
    """Assess `offer` by its probability, regardless of the dice rolled."""
    chances, labels, best = challenge.chances(), challenge.offers, challenge.best
    if not challenge.is_gamble:
        return "Right." if offer in best else f"Not quite. The answer is “{labels[best[0]]}”."
    works = f"“{labels[offer]}” works {format_percent(chances[offer])} of the time."
    if offer in best:
        return f"The best choice. {works}"
    better = f"“{labels[best[0]]}” works {format_percent(chances[best[0]])} of the time."
    return f"There is a better choice. {works} {better}"
