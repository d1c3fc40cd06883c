"""The modifiers of a pool: their spelling, their description, and their effect on rolled dice.

A modifier that rolls does so in rounds, with one face for each affected die, in order.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter

from rulebook.engine.notation.pool_state import PoolState
from rulebook.engine.notation.target import Target
from rulebook.text import format_number


@dataclass(frozen=True)
class Reroll:
    """Replaces each die that meets `target`: once, or until it does not if `repeats`."""

    target: Target
    repeats: bool

    def __str__(self) -> str:
        is_bare = self.target.sign == "=" and self.target.number >= 0
        return f"{'rr' if self.repeats else 'ro'}{self.target.number if is_bare else self.target}"

    @property
    def description(self) -> str:
        frequency = "as often as it comes up" if self.repeats else "once"
        return f"reroll every {_describe_faces(self.target)} {frequency}"

    def apply_to(self, state: PoolState) -> None:
        pending = state.dice
        while pending := [die for die in pending if self.target.is_met_by(die.value)]:
            for die, new_die in zip(pending, state.take_dice(len(pending)), strict=True):
                state.mark_die(die, "dropped")
                die.value, die.face_indices = new_die.value, new_die.face_indices
            if not self.repeats:
                break


@dataclass(frozen=True)
class Explode:
    """Rolls again for each face that meets `target`, and subtracts `penalty` from the new face.

    The new face is a die of its own, or is added to the original die if `compounds`.
    """

    target: Target
    is_highest_face: bool
    compounds: bool = False
    penalty: int = 0

    def __str__(self) -> str:
        symbol, condition = ("!", "") if self.is_highest_face else ("x", self.target)
        return f"{symbol * (1 + self.compounds)}{'p' * self.penalty}{condition}"

    @property
    def description(self) -> str:
        faces = _describe_faces(self.target)
        action = (
            f"roll again on every {faces} and add it to the same die"
            if self.compounds
            else f"roll one more for every {faces}"
        )
        return action + " (each extra roll counts 1 less)" * self.penalty

    def apply_to(self, state: PoolState) -> None:
        pending = [die for die in state.dice if self.target.is_met_by(die.value)]
        while pending:
            parents, pending = pending, []
            for parent, die in zip(parents, state.take_dice(len(parents)), strict=True):
                state.marks[parent.face_indices[-1]] = "explodes"
                if self.target.is_met_by(die.value):
                    pending.append(parent if self.compounds else die)
                die.value -= self.penalty
                if self.compounds:
                    parent.value += die.value
                    parent.face_indices += die.face_indices
                else:
                    state.dice.append(die)


@dataclass(frozen=True)
class Clamp:
    """Raises each die to `bound` if `is_floor`, and otherwise lowers it to `bound`."""

    bound: int
    is_floor: bool

    def __str__(self) -> str:
        return f"{'min' if self.is_floor else 'max'}{self.bound}"

    @property
    def description(self) -> str:
        bound = format_number(self.bound)
        return f"treat anything {'under' if self.is_floor else 'over'} {bound} as {bound}"

    def adjust_value(self, value: int) -> int:
        return max(value, self.bound) if self.is_floor else min(value, self.bound)

    def apply_to(self, state: PoolState) -> None:
        for die in state.dice:
            die.value = self.adjust_value(die.value)


@dataclass(frozen=True)
class Select:
    """Keeps or drops `operand` dice. `suffix` is `kh`, `kl`, `dh` or `dl`."""

    suffix: str
    operand: int

    def __str__(self) -> str:
        return f"{self.suffix}{self.operand}"

    @property
    def is_keep(self) -> bool:
        return self.suffix[0] == "k"

    @property
    def retains_lowest(self) -> bool:
        return self.suffix in ("kl", "dh")

    @property
    def extreme(self) -> str:
        """The dice that the modifier names, such as "the 3 highest"."""
        end = "highest" if self.suffix[1] == "h" else "lowest"
        return f"the {end}" if self.operand == 1 else f"the {self.operand} {end}"

    @property
    def description(self) -> str:
        return f"{'keep' if self.is_keep else 'drop'} {self.extreme}"

    def count_retained(self, dice_count: int) -> int:
        return min(self.operand, dice_count) if self.is_keep else max(dice_count - self.operand, 0)

    def select_items[T](self, ascending: Sequence[T]) -> Sequence[T]:
        count = self.count_retained(len(ascending))
        return ascending[:count] if self.retains_lowest else ascending[len(ascending) - count :]

    def apply_to(self, state: PoolState) -> None:
        retained = set(self.select_items(sorted(state.dice, key=attrgetter("value"))))
        for die in state.dice:
            state.mark_die(die, "kept" if die in retained else "dropped")
        state.dice = [die for die in state.dice if die in retained]


Modifier = Reroll | Explode | Clamp | Select


def adds_dice(modifier: Modifier) -> bool:
    return isinstance(modifier, Explode) and not modifier.compounds


def select_ranks(selections: Sequence[Select], dice_count: int) -> range:
    """Return the indices of the sorted dice that remain after `selections`."""
    indices: Sequence[int] = range(dice_count)
    for selection in selections:
        indices = selection.select_items(indices)
    return range(indices[0], indices[-1] + 1) if indices else range(0)


def _describe_faces(target: Target) -> str:
    if target.sign in ("=", "<>"):
        return "face but " * (target.sign == "<>") + format_number(target.number)
    return target.description
