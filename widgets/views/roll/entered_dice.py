"""Transfers a reader's entered dice to a setup with other inputs, as far as they remain valid."""

from contextlib import suppress
from itertools import takewhile
from typing import Any, NamedTuple

from rulebook.engine.dice import Die, Faces, RollSpec
from rulebook.engine.dice_source import DiceSource
from rulebook.engine.results import Resolution
from rulebook.errors import ChoiceError, DiceError
from rulebook.game.loaded_game import Setup
from widgets.views import own_dice
from widgets.views.own_dice import DicePrompt


class Transfer(NamedTuple):
    """`faces` and `choices` are those that remain valid, and `outcome` is what they produce.

    `last_result` is the latest `Resolution` on the way to `outcome`, if there is one.
    """

    faces: Faces
    choices: tuple[str, ...]
    outcome: Resolution | DicePrompt
    last_result: Resolution | None


class _RecordedRoll(NamedTuple):
    die: Die
    dice_count: int
    faces: Faces


class _RecordingSource(DiceSource):
    """Records every roll in `recorded_rolls`, including one that runs out of faces."""

    def __init__(self, faces: Faces) -> None:
        super().__init__(tuple(map(str, faces)))
        self.recorded_rolls: list[_RecordedRoll] = []

    def roll_faces(self, roll_spec: RollSpec[Any]) -> Faces:
        start = len(self.consumed)
        try:
            return super().roll_faces(roll_spec)
        finally:
            faces = tuple(self.consumed[start:])
            self.recorded_rolls.append(
                _RecordedRoll(roll_spec.die, roll_spec.count_missing(()), faces)
            )


def transfer_dice(source: Setup, target: Setup, faces: Faces, choices: tuple[str, ...]) -> Transfer:
    """Retain the leading rolls for which `target` needs the same dice as `source` did.

    Matching whole rolls prevents a face of one roll from moving into the next. A choice is retained
    if `target` reaches it with those rolls and still offers it.
    """
    source_rolls = _record_rolls(source, faces, choices)

    def apply_choices(applied: tuple[str, ...], last_result: Resolution | None) -> Transfer:
        pairs = zip(source_rolls, _record_rolls(target, faces, applied), strict=False)
        matching = takewhile(lambda pair: pair[0] == pair[1], pairs)
        valid_faces = tuple(face for roll, _ in matching for face in roll.faces)
        outcome = own_dice.resolve_or_prompt(
            lambda dice: target.resolve(dice, applied), valid_faces
        )
        latest = outcome if isinstance(outcome, Resolution) else last_result
        return Transfer(valid_faces, applied, outcome, latest)

    transfer = apply_choices((), None)
    for choice in choices:
        pending = transfer.outcome.pending if isinstance(transfer.outcome, Resolution) else None
        if pending is None or choice not in [option.id for option in pending.open]:
            break
        transfer = apply_choices((*transfer.choices, choice), transfer.last_result)
    return transfer


def _record_rolls(setup: Setup, faces: Faces, choices: tuple[str, ...]) -> list[_RecordedRoll]:
    source = _RecordingSource(faces)
    with suppress(DiceError, ChoiceError):
        setup.resolve(source, choices)
    return source.recorded_rolls
