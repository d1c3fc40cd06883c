"""Builds the feedback on a wrong answer."""

from typing import NamedTuple

from rulebook.book.contents import read_game_chapters
from rulebook.teaching.exercises import Exercise, marking
from widgets.views.wording import format_percent


class Correction(NamedTuple):
    """`where` completes "Look again at …", and `path` is the URL path of the rule."""

    where: str
    text: str
    path: str


def build_correction(exercise: Exercise, response: str) -> Correction:
    rule_path = f"rule/{exercise.about}"
    if mistake := marking.find_mistake(exercise, response):
        step = exercise.steps[mistake.step].text
        return Correction(f"step {mistake.step + 1}", f"{step} {mistake.likely_cause}", rule_path)
    if exercise.ranked:
        cheaper, costlier = (exercise.ranked[n] for n in marking.find_inversion(exercise, response))
        text = (
            f"You put {costlier.name} before {cheaper.name}, but its entry gives {costlier.cost}, "
            f"against {cheaper.cost}."
        )
        return Correction("the costs", text, f"rule/{costlier.id}")
    if exercise.chances:
        qualifier = "about " if exercise.sample_count else ""
        likelier, rarer = (
            f"“{exercise.options[n]}” ({qualifier}{format_percent(exercise.chances[n])})"
            for n in marking.find_inversion(exercise, response)
        )
        return Correction("the chances", f"You put {rarer} above {likelier}.", rule_path)
    if exercise.kind == "next":
        return Correction(
            "the order of turns", exercise.because, _find_turn_chapter(exercise) or rule_path
        )
    where = "when it is allowed" if exercise.kind == "legal" else "the result"
    return Correction(where, exercise.because, rule_path)


def _find_turn_chapter(exercise: Exercise) -> str | None:
    """Return the address of the game's chapter 1, which explains its turn order."""
    chapters = read_game_chapters(exercise.fight.game.definition) if exercise.fight else []
    return next((c.address for c in chapters if c.file.name.startswith("01-")), None)
