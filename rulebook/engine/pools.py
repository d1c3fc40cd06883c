"""The dice and roll specifications that only dice notation uses."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import accumulate
from math import comb
from operator import sub

from rulebook.checkpoints import checkpoint
from rulebook.engine.dice import (
    CHAIN_CUTOFF_DENOMINATOR,
    Die,
    Faces,
    FixedPool,
    Mark,
    RollSpec,
    Sum,
)

MAX_POOL_COUNT = 20
"""Per notation. The sum of the pools' cutoffs stays below that of one exploding die."""


@dataclass(frozen=True)
class FudgeDie(Die):
    sides: int = 3
    lowest: int = -1

    def __str__(self) -> str:
        return "dF"


@dataclass(frozen=True)
class CustomDie(Die):
    """A die with any numbers on its faces. `values` are in ascending order, and may repeat."""

    values: Faces = ()

    @classmethod
    def from_faces(cls, faces: Collection[int]) -> CustomDie:
        return cls(len(faces), min(faces), tuple(sorted(faces)))

    @property
    def highest(self) -> int:
        return self.values[-1]

    @property
    def faces(self) -> Faces:
        return self.values

    def get_face(self, index: int) -> int:
        return self.values[index]

    def __str__(self) -> str:
        return f"d{{{','.join(map(str, self.values))}}}"


@dataclass(frozen=True)
class SelectedSum(FixedPool[int]):
    """The sum of the `keep_count` highest faces, or of the lowest if `lowest`."""

    keep_count: int = 1
    lowest: bool = False

    def read(self, faces: Faces) -> int:
        return sum(faces[index] for index in self._select_indices(faces))

    def compute_weights(self) -> tuple[Mapping[int, int], int]:
        counts = _count_highest_sums(self.dice_count, self.die.sides, self.keep_count)
        ordered_counts = counts[::-1] if self.lowest else counts
        return dict(
            enumerate(ordered_counts, self.keep_count * self.die.lowest)
        ), self.die.sides**self.dice_count

    def find_example_faces(self, answer: int) -> Faces:
        selected_faces = Sum(self.label, self.die, self.keep_count).find_example_faces(answer)
        dropped = self.die.highest if self.lowest else self.die.lowest
        return (*selected_faces, *[dropped] * (self.dice_count - self.keep_count))

    def mark_faces(self, faces: Faces) -> tuple[Mark, ...]:
        selected_indices = self._select_indices(faces)
        return tuple(
            "kept" if index in selected_indices else "dropped" for index in range(len(faces))
        )

    def _select_indices(self, faces: Faces) -> list[int]:
        best_first = sorted(range(len(faces)), key=faces.__getitem__, reverse=not self.lowest)
        return best_first[: self.keep_count]


@dataclass(frozen=True)
class ExplodingSum(RollSpec[int]):
    """The sum of dice numbered from 1, where each highest face adds another die."""

    dice_count: int = 1

    def count_missing(self, faces: Faces) -> int:
        return self.dice_count + faces.count(self.die.highest) - len(faces)

    def read(self, faces: Faces) -> int:
        return sum(faces)

    def compute_weights(self) -> tuple[Mapping[int, int], int]:
        """A total is the sum of the highest faces, plus one lower face that ends each chain."""
        sides = self.die.sides
        final_weights, _ = self._final_roll.compute_weights()
        max_explosions = self._compute_max_explosions()
        weights_by_total = dict.fromkeys(
            range(self.dice_count, max_explosions * sides + max(final_weights) + 1), 0
        )
        for explosions in range(max_explosions + 1):
            checkpoint()
            share = self._count_arrangements(explosions) * sides ** (max_explosions - explosions)
            for total, weight in final_weights.items():
                weights_by_total[explosions * sides + total] += share * weight
        possible = {total: weight for total, weight in weights_by_total.items() if weight}
        return possible, sides ** (max_explosions + self.dice_count)

    def find_example_faces(self, answer: int) -> Faces:
        top = self.die.highest
        explosions = max(0, -((self.dice_count * (top - 1) - answer) // top))
        return (
            *[top] * explosions,
            *self._final_roll.find_example_faces(answer - explosions * top),
        )

    def mark_faces(self, faces: Faces) -> tuple[Mark, ...]:
        return tuple("explodes" if face == self.die.highest else "plain" for face in faces)

    def compute_max_total(self) -> int:
        """Return the highest total within the cutoff."""
        return self._compute_max_explosions() * self.die.sides + self.dice_count * (
            self.die.sides - 1
        )

    @property
    def _final_roll(self) -> Sum:
        return Sum(self.label, Die(self.die.sides - 1), self.dice_count)

    def _count_arrangements(self, explosions: int) -> int:
        """Return the number of ways to distribute `explosions` among the dice."""
        return comb(explosions + self.dice_count - 1, explosions)

    def _compute_max_explosions(self) -> int:
        sides = self.die.sides
        explosions, final_weight = 0, (sides - 1) ** self.dice_count
        covered_weight, total = final_weight, sides**self.dice_count
        while (total - covered_weight) * CHAIN_CUTOFF_DENOMINATOR * MAX_POOL_COUNT > total:
            explosions += 1
            covered_weight, total = (
                covered_weight * sides + self._count_arrangements(explosions) * final_weight,
                total * sides,
            )
        return explosions


def _count_highest_sums(dice_count: int, sides: int, keep_count: int) -> list[int]:
    """Count the rolls that give each sum of the `keep_count` highest faces, all numbered from 0.

    Rolls are grouped by the lowest selected face and the number of dice above it. Those dice may
    show any higher face, so their sum is distributed like that of plain dice.
    """
    counts = [0] * (keep_count * (sides - 1) + 1)
    for floor in range(sides):
        checkpoint()
        higher = sides - 1 - floor
        excess: list[int] = []
        # Horner's rule: each pass adds one more die above the floor to all that is counted so far.
        for above in reversed(range(keep_count if higher else 1)):
            if excess:
                entering, leaving = [*excess, *[0] * (higher - 1)], [*[0] * higher, *excess]
                excess = list(accumulate(map(sub, entering, leaving, strict=False)))
            rest = dice_count - above
            too_few = sum(comb(rest, n) * floor ** (rest - n) for n in range(keep_count - above))
            excess.insert(0, comb(dice_count, above) * ((floor + 1) ** rest - too_few))
        for total, weight in enumerate(excess, keep_count * floor):
            counts[total] += weight
    return counts
