"""Roll specifications of the d6 for checks, attacks, criticals and damage."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from rulebook.authoring import (
    Die,
    Faces,
    FixedPool,
    Mark,
    RollSpec,
    Sum,
    compute_chain_depth,
    format_list,
    format_number,
    format_signed,
)
from rulebook.games.gempunks.data import Table

D6 = Die(6)
SIX = D6.highest


@dataclass(frozen=True)
class Attempt(Sum):
    """One die, which succeeds on `min_face` or more."""

    min_face: int = 1

    def mark_faces(self, faces: Faces) -> tuple[Mark, ...]:
        return tuple("success" if face >= self.min_face else "miss" for face in faces)


@dataclass(frozen=True)
class Confirmations(RollSpec[int]):
    """The number of further rolls that hit after a 6 that hit. Each 6 adds another roll."""

    min_face: int

    def count_missing(self, faces: Faces) -> int:
        return int(not faces or faces[-1] == SIX)

    def read(self, faces: Faces) -> int:
        return sum(face >= self.min_face for face in faces)

    def compute_weights(self) -> tuple[Mapping[int, int], int]:
        depth = compute_chain_depth(D6.sides) - 1  # The attack's own 6 began the chain.
        weight_by_result: Counter[int] = Counter()
        for sixes in range(depth):
            for last in D6.faces[:-1]:
                weight_by_result[sixes + (last >= self.min_face)] += D6.sides ** (depth - sixes - 1)
        return weight_by_result, D6.sides**depth

    def find_example_faces(self, answer: int) -> Faces:
        if answer and self.min_face < SIX:
            return (*[SIX] * (answer - 1), SIX - 1)
        return (*[SIX] * answer, D6.lowest)

    def mark_faces(self, faces: Faces) -> tuple[Mark, ...]:
        last: Mark = "success" if faces[-1] >= self.min_face else "miss"
        return tuple("explodes" if face == SIX else last for face in faces)


@dataclass(frozen=True)
class Damage(FixedPool[int | None]):
    """The sum of the faces plus `bonus` for each, at least 0. With no dice (a miss), `None`."""

    bonus: int = 0

    def read(self, faces: Faces) -> int | None:
        return self._compute_damage(sum(faces))

    def compute_weights(self) -> tuple[Mapping[int | None, int], int]:
        sums, total = self._sum_spec.compute_weights()
        bonus = self.dice_count * self.bonus
        weight_by_result: dict[int | None, int] = {
            n + bonus: sums[n] for n in sums if n + bonus > 0
        }
        if zero_weight := total - sum(weight_by_result.values()):
            weight_by_result = {self._compute_damage(min(sums)): zero_weight, **weight_by_result}
        return weight_by_result, total

    def find_example_faces(self, answer: int | None) -> Faces:
        rolled = (answer or 0) - self.dice_count * self.bonus
        return self._sum_spec.find_example_faces(min(rolled, self.dice_count * SIX))

    @property
    def _sum_spec(self) -> Sum:
        return Sum(self.label, self.die, self.dice_count)

    def _compute_damage(self, rolled: int) -> int | None:
        return max(rolled + self.dice_count * self.bonus, 0) if self.dice_count else None


def roll_check(table: Table, skill: str, bonus: int, dc: int | None = None) -> int:
    """Roll a check and return its total. A 6 has no special value."""
    if dc is None:
        face, against = table.roll(Sum(f"{skill} check", D6)), ""
    else:
        dc_text = f"DC {format_number(dc)}"
        face = table.roll(Attempt(f"{skill} check, {dc_text}", D6, min_face=dc - bonus))
        against = f", which {'meets' if face + bonus >= dc else 'falls short of'} {dc_text}"
    table.note("godpunks", f"{skill} check: {format_addition(face, bonus)}{against}.")
    table.score_roll(face + bonus, dc)
    return face + bonus


def compute_min_hit_face(table: Table, accuracy: int, defense: int) -> int:
    """Return the lowest face that hits, or 7 if none does."""
    if table.data.tables.six_counts_as + accuracy < defense:
        return SIX + 1
    return min(max(defense - accuracy, D6.lowest), SIX)


def roll_attack(table: Table, accuracy: int, defense: int, against: str = "AD") -> int | None:
    """Return the face if it hits, and otherwise `None`."""
    min_face = compute_min_hit_face(table, accuracy, defense)
    face = table.roll(_create_attack_spec(against, defense, min_face))
    table.explain(_note_attack_roll, face, accuracy, face >= min_face, against, defense)
    return face if face >= min_face else None


@lru_cache
def _create_attack_spec(against: str, defense: int, min_face: int) -> Attempt:
    return Attempt(f"Attack on {against} {defense}", D6, min_face=min_face)


def _note_attack_roll(
    table: Table, face: int, accuracy: int, is_hit: bool, against: str, defense: int
) -> None:
    counted = table.data.tables.six_counts_as if face == SIX else face
    prefix = f"A 6 counts as {counted}" if face == SIX else "Attack roll"
    result = "hits" if is_hit else "misses"
    table.note(
        "attack-rules",
        f"{prefix}: {format_addition(counted, accuracy)}, which {result} {against} {defense}.",
    )
    table.score_roll(counted + accuracy, defense)


def resolve_initiative_order(table: Table, totals: Mapping[str, int]) -> list[str]:
    """Return the names in descending order of `totals`, breaking ties with a die."""
    order = []
    highest_first = sorted(totals, key=totals.__getitem__, reverse=True)
    for _, group in groupby(highest_first, totals.__getitem__):
        tied = list(group)
        while len(tied) > 1:
            die = D6 if D6.sides % len(tied) == 0 else Die(len(tied))
            face = table.roll(Sum(f"Tie: {format_list(tied, 'or')}, from low faces to high", die))
            order.append(tied.pop((face - 1) * len(tied) // die.sides))
            table.note("round-and-actions", f"A tie is settled by lot, and goes to {order[-1]}.")
        order += tied
    return order


@lru_cache(1024)
def format_addition(base: int, bonus: int) -> str:
    """Return text such as `4 + 1 = 5`."""
    sign, size = format_signed(bonus)[0], abs(bonus)
    return f"{format_number(base)} {sign} {size} = {format_number(base + bonus)}"
