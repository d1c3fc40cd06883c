"""Marks an answer, and finds the step at which a wrong answer diverges."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, zip_longest
from typing import NamedTuple

from rulebook.engine.dice_source import DiceSource
from rulebook.engine.input_parsing import parse_number
from rulebook.engine.results import Fact, Resolution
from rulebook.errors import DiceError, RefusedError
from rulebook.game.estimated_odds import find_example_faces, get_panel_odds
from rulebook.game.loaded_game import Setup
from rulebook.teaching.exercises.exercise import Exercise
from rulebook.teaching.exercises.situations import (
    format_input,
    get_result_values,
    list_nearby_values,
)
from rulebook.text import format_number


class Mistake(NamedTuple):
    """`step` indexes the exercise's steps. `likely_cause` is "" if no single error fits."""

    step: int
    likely_cause: str


def is_complete_answer(exercise: Exercise, response: str) -> bool:
    """Return whether `response` is an option's index, a number, or a permutation of indices.

    Which of these is valid depends on the kind of `exercise`.
    """
    indexes = [str(n) for n in range(len(exercise.options))]
    if exercise.kind == "number":
        return parse_number(response) is not None
    return sorted(response) == indexes if exercise.order else response in indexes


def format_answer(exercise: Exercise, response: str) -> str:
    if exercise.kind == "number":
        return format_number(parse_number(response) or 0)
    return ", then ".join(exercise.options[int(index)] for index in response)


def is_correct(exercise: Exercise, response: str) -> bool:
    return format_answer(exercise, response) == exercise.key


def find_mistake(exercise: Exercise, response: str) -> Mistake | None:
    """Return the first step of a dice question that must differ to give `response`."""
    if exercise.setup is None or not exercise.steps:
        return None
    for cause, result in _iter_explanations(
        exercise, exercise.setup, format_answer(exercise, response)
    ):
        for index, (correct_step, other_step) in enumerate(
            zip_longest(exercise.steps, result.steps)
        ):
            if correct_step and correct_step != other_step:
                return Mistake(index, cause)
    value = exercise.key.casefold()
    matching_indices = (
        index for index, step in enumerate(exercise.steps) if value in step.text.casefold()
    )
    return Mistake(max(matching_indices, default=len(exercise.steps) - 1), "")


def find_inversion(exercise: Exercise, response: str) -> tuple[int, int]:
    """Return two option indices that `response` ranks in reverse, in their correct order."""
    if not exercise.order:
        return exercise.answer, int(response)
    pairs = combinations(exercise.order, 2)
    return next((a, b) for a, b in pairs if response.index(str(a)) > response.index(str(b)))


def _iter_explanations(
    exercise: Exercise, setup: Setup, answer: str
) -> Iterator[tuple[str, Resolution]]:
    """Yield results that give `answer`: first with one input misread, then with other dice."""
    fact, faces = exercise.fact, tuple(face for roll in exercise.rolls for face in roll.faces)

    def matches_answer(value: Fact | None) -> bool:
        return value is not None and exercise.data.results.get_label(fact, value) == answer

    printed = dict(exercise.givens)
    for name, control in setup.controls.items():
        for value in (
            list_nearby_values(control, setup.inputs[name]) if control.label in printed else ()
        ):
            misread = replace(setup, inputs={**setup.inputs, name: value})
            with suppress(DiceError, RefusedError):
                result = misread.resolve_as_odds(DiceSource(faces))
                if matches_answer(get_result_values(result).get(fact)):
                    label, value_text = format_input(misread, name)
                    yield f"Your answer would be right with “{label}: {value_text}”.", result
    odds = get_panel_odds(setup)
    for value in odds.chances(fact) if fact in ("outcome", *odds.facts) else ():
        if matches_answer(value):
            other_dice = DiceSource(find_example_faces(setup, fact, value))
            yield "Your answer would take other dice.", setup.resolve_as_odds(other_dice)
