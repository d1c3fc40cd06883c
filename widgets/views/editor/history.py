"""The scene editor's undo stack, which the form holds in a hidden field."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from typing import Self

from pydantic import BaseModel, NonNegativeInt, TypeAdapter, ValidationError

from rulebook.engine.controls import Value
from rulebook.engine.dice_source import DiceSource
from rulebook.fight.fight import Fight
from widgets.views.editor.edits import switch_rulings

_MAX_STEP_COUNT = 50


class Step(BaseModel):
    """One change, after which the log has `log_length` entries.

    To revert it, rewind to `shared_length` entries, play `removed_moves` and switch to `rulings`.
    `key` names the field that made it, if that field's next change must be part of the same step.
    """

    key: str = ""
    log_length: NonNegativeInt
    shared_length: NonNegativeInt
    removed_moves: tuple[tuple[str, dict[str, Value]], ...] = ()
    rulings: dict[str, str] = {}

    @classmethod
    def from_change(cls, before: Fight, after: Fight, key: str = "") -> Self:
        pairs = zip(before.log, after.log, strict=False)
        shared_length = sum(1 for _ in takewhile(lambda p: p[0].move == p[1].move, pairs))
        removed_moves = (entry.move for entry in before.log[shared_length:])
        return cls(
            key=key,
            log_length=len(after.log),
            shared_length=shared_length,
            removed_moves=tuple((move.id, dict(move.params)) for move in removed_moves),
            rulings=dict(before.rulings.items() - after.rulings.items()),
        )

    @property
    def is_append_only(self) -> bool:
        return not (self.removed_moves or self.rulings)

    @property
    def is_empty(self) -> bool:
        return self.is_append_only and self.shared_length == self.log_length

    def revert_fight(self, fight: Fight) -> Fight:
        fight = fight.rewound(self.shared_length)
        if self.rulings:
            fight = switch_rulings(fight, {**fight.rulings, **self.rulings}) or fight
        for move_id, params in self.removed_moves:
            fight = fight.play(move_id, params, DiceSource())
        return fight


_STEPS_ADAPTER = TypeAdapter(list[Step])


@dataclass
class History:
    """If `is_shared`, it holds no step with moves or rulings, which a room must not send."""

    steps: list[Step]
    is_shared: bool

    @classmethod
    def from_json(cls, text: str, is_shared: bool) -> Self:
        history = cls([], is_shared)
        with suppress(ValidationError):
            for step in _STEPS_ADAPTER.validate_json(text):
                history.push_step(step)
        return history

    def to_json(self) -> str:
        return _STEPS_ADAPTER.dump_json(self.steps, exclude_defaults=True).decode()

    def get_last_step(self, fight: Fight) -> Step | None:
        """Return the last step, unless a move that is not in the history has followed it."""
        return next((step for step in self.steps[-1:] if step.log_length == len(fight.log)), None)

    def push_step(self, step: Step) -> None:
        is_allowed = step.is_append_only or not self.is_shared
        self.steps = [*self.steps, step][-_MAX_STEP_COUNT:] if is_allowed else []
