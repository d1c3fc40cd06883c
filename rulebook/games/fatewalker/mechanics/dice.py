"""The skill roll: an attribute sets the pool size, and a skill the target number."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from rulebook.authoring import (
    PAGE,
    Die,
    Faces,
    FixedPool,
    Mark,
    Modifier,
    Record,
    Successes,
    format_count,
)
from rulebook.games.fatewalker.data import Fatewalker, Table
from rulebook.games.fatewalker.entries import Aim, Check, Maneuver, RolledManeuver
from rulebook.games.fatewalker.inputs import Sheet

D10 = Die(10, lowest=0)
_NO_REQUISITE_PENALTY = Modifier("The requisites are met", 0)


class PoolResult(NamedTuple):
    """`failure` is the degree of failure: with no success, the lowest face less the TN."""

    successes: int
    failure: int = 0


@dataclass(frozen=True)
class Pool(FixedPool[PoolResult]):
    tn: int = 0

    def read(self, faces: Faces) -> PoolResult:
        successes = self._successes_spec.read(faces)
        return PoolResult(successes, 0 if successes else min(faces) - self.tn)

    def compute_weights(self) -> tuple[Mapping[PoolResult, int], int]:
        success_weights, total = self._successes_spec.compute_weights()
        count = self.dice_count
        failures = {
            PoolResult(0, face - self.tn): as_high**count - (as_high - 1) ** count
            for as_high, face in enumerate(range(self.die.highest, self.tn, -1), 1)
        }
        successes = {PoolResult(n): weight for n, weight in success_weights.items() if n}
        return failures | successes, total

    def find_example_faces(self, answer: PoolResult) -> Faces:
        if answer.successes:
            return self._successes_spec.find_example_faces(answer.successes)
        lowest = self.tn + answer.failure
        return tuple(min(lowest + n, self.die.highest) for n in range(self.dice_count))

    def mark_faces(self, faces: Faces) -> tuple[Mark, ...]:
        return self._successes_spec.mark_faces(faces)

    @property
    def _successes_spec(self) -> Successes:
        return Successes(self.label, self.die, self.dice_count, range(self.tn + 1))


class Attempt(Record):
    """A skill roll that is ready to make: its `sheet`, `purpose`, `check` and `modifiers`."""

    sheet: Sheet
    purpose: str
    check: Check
    modifiers: tuple[Modifier, ...] = ()

    @classmethod
    def from_action(
        cls,
        action: RolledManeuver,
        sheet: Sheet,
        *modifiers: Modifier,
        also: Iterable[Maneuver] = (),
    ) -> Attempt:
        """Return the roll of `action`. The requisites of the maneuvers in `also` apply too."""
        own = Modifier(action.name, action.roll.dice)
        penalty = compute_requisite_penalty(sheet, action, *also)
        return cls(sheet, action.name, action.roll, (own, penalty, *modifiers))

    @cached_property
    def dice(self) -> int:
        """The pool size, which may be negative after penalties."""
        attribute: int = getattr(self.sheet, self.check.attribute)
        return attribute + sum([modifier.amount for modifier in self.modifiers])

    @cached_property
    def level(self) -> int:
        level: int = getattr(self.sheet, self.check.skill)
        return level


def roll_successes(table: Table, attempt: Attempt) -> int:
    """Roll `attempt` without the degree of failure, so that the odds have fewer branches."""
    table.explain(_note_pool, attempt)
    dice, tn = attempt.dice, get_target_number(table.data, attempt.level)
    table.explain(_note_target_number, dice, attempt.check.skill, tn)
    if dice <= 0:
        return 0
    success_count = table.roll(create_successes_spec(attempt.purpose, dice, tn))
    table.explain(_note_successes, dice, tn, success_count)
    return success_count


@lru_cache(1024)
def create_successes_spec(purpose: str, dice: int, tn: int) -> Successes:
    return Successes(_format_label(purpose, tn), D10, dice, range(tn + 1))


def roll_maneuver(table: Table, action: RolledManeuver, sheet: Sheet, extra_dice: int) -> int:
    """Roll `action` with the GM's `extra_dice` as its only modifier, and return the successes."""
    return roll_successes(table, Attempt.from_action(action, sheet, create_gm_modifier(extra_dice)))


def roll_skill(table: Table, attempt: Attempt) -> PoolResult:
    table.explain(_note_pool, attempt)
    return roll_pool(table, attempt.purpose, attempt.dice, attempt.check.skill, attempt.level)


def roll_pool(table: Table, purpose: str, dice: int, skill: str, level: int) -> PoolResult:
    tn = get_target_number(table.data, level)
    table.explain(_note_target_number, dice, skill, tn)
    if dice <= 0:
        return PoolResult(0, 1)
    result = table.roll(Pool(_format_label(purpose, tn), D10, dice, tn))
    table.explain(_note_successes, dice, tn, result.successes)
    return result


def score_attempt(table: Table, attempt: Attempt, success_count: int, min_count: int) -> None:
    """Display the `min_count` of successes that the roll of `attempt` needed."""
    label = _format_label(attempt.purpose, get_target_number(table.data, attempt.level))
    table.score_roll(success_count, min_count, unit="success", label=label)


def grade_failure(table: Table, roll: PoolResult) -> str:
    grade = get_band(table.data.tables.failures, roll.failure)
    table.note("core-mechanic", f"The degree of failure is {roll.failure}: a {grade}.")
    return grade


def compute_requisite_penalty(sheet: Sheet, *maneuvers: Maneuver) -> Modifier:
    """Return the penalty for unmet requisites: the largest deficit, not their sum."""
    gaps = [
        (gap, not isinstance(maneuver, Aim), skill)
        for maneuver in maneuvers
        for skill, needed in maneuver.requisites.items()
        if (gap := needed - getattr(sheet, skill)) > 0
    ]
    if not gaps:
        return _NO_REQUISITE_PENALTY
    gap, rolled, skill = max(gaps)
    label = f"{skill.title()} is {gap} short of the requisite"
    return Modifier(label, -gap, PAGE if rolled else "aim-requisites")


def create_gm_modifier(dice: int) -> Modifier:
    return Modifier("From the GM", dice, "core-mechanic")


def get_band[T](bands: Mapping[int, T], value: int) -> T:
    """Return the entry of `bands`, keyed by lower bound, that contains `value`."""
    return bands[max([bound for bound in bands if bound <= value] or [min(bands)])]


def get_target_number(data: Fatewalker, level: int) -> int:
    return min(level, data.tables.highest_tn)


def _format_label(purpose: str, tn: int) -> str:
    return f"{purpose[:1].upper()}{purpose[1:]}, TN {tn}"


def _note_pool(table: Table, attempt: Attempt) -> None:
    sheet, purpose, check = attempt.sheet, attempt.purpose, attempt.check
    table.roller = sheet.name
    dice = format_count(getattr(sheet, check.attribute), "die", "dice")
    table.note(
        "core-mechanic",
        f"{sheet.name} rolls {check.pair} for {purpose}. {check.attribute.title()} gives {dice}.",
    )
    table.sum_modifiers(attempt.modifiers, "die", "dice")


def _note_target_number(table: Table, dice: int, skill: str, tn: int) -> None:
    if dice <= 0:
        table.note("empty-pool", "No dice are left, so the roll fails by 1.")
    else:
        table.note("target-number", f"{skill.capitalize()} sets the target number (TN) at {tn}.")


def _note_successes(table: Table, dice: int, tn: int, success_count: int) -> None:
    successes, pool = format_count(success_count, "success"), format_count(dice, "die", "dice")
    table.note("core-mechanic", f"A die succeeds at {tn} or less: {successes} from {pool}.")
    table.score_roll(success_count, unit="success")
