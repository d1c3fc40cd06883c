"""Prompts for the faces of the reader's physical dice, one labelled roll at a time."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from rulebook.engine.dice import Faces, RollSpec
from rulebook.engine.dice_source import (
    DiceSource,
    GivenFaces,
    MoreDiceError,
    read_faces,
    split_faces,
)
from rulebook.errors import DiceError
from rulebook.text import format_count, format_list
from widgets.views.messages import Request

SUBMIT = "faces"
ROLL_REMAINING = "chance"


@dataclass(frozen=True)
class DicePrompt:
    """A roll that needs more faces. `entered` holds the faces of the earlier rolls."""

    question: RollSpec[Any]
    thrown: Faces
    entered: Faces
    raw_value: str = ""
    error: str | None = None

    @property
    def announcement(self) -> str:
        return self.error or f"Enter the faces for {self.question.label}."


def resolve_or_prompt[T](attempt: Callable[[DiceSource], T], entered: Faces = ()) -> T | DicePrompt:
    """Return the result of `attempt` with `entered`, or a prompt for its next roll."""
    try:
        return attempt(DiceSource(_to_tokens(entered)))
    except MoreDiceError as error:
        return DicePrompt(error.question, error.thrown, entered)


def resume_prompt[T](attempt: Callable[[DiceSource], T], request: Request) -> T | DicePrompt:
    """Continue a pending prompt with the faces in the fields of `request`."""
    entered, raw_value = (
        read_faces(request.get_text("dice.entered").split()),
        request.get_text("dice.typed"),
    )
    prompt = resolve_or_prompt(attempt, entered)
    if not isinstance(prompt, DicePrompt):
        return prompt
    try:
        if request.verb == ROLL_REMAINING:
            return attempt(DiceSource((*_to_tokens(entered), *split_faces(raw_value)), Random()))
        if request.verb == SUBMIT:
            return _submit_faces(attempt, prompt, split_faces(raw_value))
    except DiceError as error:
        return replace(prompt, raw_value=raw_value, error=str(error))
    return replace(prompt, raw_value=raw_value)


def _submit_faces[T](
    attempt: Callable[[DiceSource], T], prompt: DicePrompt, tokens: GivenFaces
) -> T | DicePrompt:
    """Accept `tokens` as the faces of this roll, or of all the remaining rolls."""
    source = DiceSource((*prompt.thrown, *tokens))
    with suppress(MoreDiceError):
        source.roll_faces(prompt.question)
    faces, missing_count = (
        source.consumed[len(prompt.thrown) :],
        prompt.question.count_missing(prompt.thrown),
    )
    if source.remaining:
        with suppress(DiceError):
            return attempt(DiceSource((*_to_tokens(prompt.entered), *tokens)))
    elif len(faces) >= missing_count:
        return resolve_or_prompt(attempt, (*prompt.entered, *faces))
    read_as = f" ({format_list(faces)})" * (len(tokens) < len(faces) < missing_count)
    raise DiceError(
        f"This roll needs {format_count(missing_count, 'face')}; "
        f"you entered {len(faces) + source.remaining_count}{read_as}."
    )


def _to_tokens(entered: Faces) -> GivenFaces:
    return tuple(map(str, entered))
