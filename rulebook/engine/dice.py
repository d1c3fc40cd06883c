"""Roll specifications: which dice a rule rolls, and how their faces are read.

A specification covers a whole roll ("how many of five dice succeed?"), so its odds take one branch
for each result rather than one for each combination of faces.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import comb
from typing import Literal

from rulebook.text import format_count

Faces = tuple[int, ...]
Mark = Literal["plain", "success", "miss", "kept", "dropped", "explodes"]

CHAIN_CUTOFF_DENOMINATOR = 10**10
"""An unbounded chain of rolls is followed until its probability is under 1 / this."""


@dataclass(frozen=True)
class Die:
    sides: int
    lowest: int = 1

    @property
    def highest(self) -> int:
        return self.lowest + self.sides - 1

    @property
    def faces(self) -> Sequence[int]:
        return range(self.lowest, self.highest + 1)

    def get_face(self, index: int) -> int:
        return self.lowest + index

    def get_label(self, face: int) -> int | str:
        """Return what the reader sees on `face`, which is a word on some dice and cards."""
        return face

    def __str__(self) -> str:
        return f"d{self.sides}"


@dataclass(frozen=True)
class RollSpec[A: Hashable](ABC):
    """One labelled roll with one result. `read` and `compute_weights` must agree."""

    label: str
    die: Die

    @abstractmethod
    def count_missing(self, faces: Faces) -> int:
        """Return how many more dice must be rolled after `faces`."""

    @abstractmethod
    def read(self, faces: Faces) -> A:
        """Return the result that `faces` give."""

    @abstractmethod
    def compute_weights(self) -> tuple[Mapping[A, int], int]:
        """Return each result's weight, and the total.

        The weights of an unbounded chain sum to less.
        """

    @abstractmethod
    def find_example_faces(self, answer: A) -> Faces:
        """Return faces that give `answer`."""

    def mark_faces(self, faces: Faces) -> tuple[Mark, ...]:
        """Return the display style of each face."""
        return tuple("plain" for _ in faces)

    def describe_missing(self, faces: Faces = ()) -> str:
        """Describe the dice to roll next: `4 dice (d10, faces 0 to 9)`."""
        dice = format_count(self.count_missing(faces), "die", "dice")
        return f"{dice} ({self.die}, faces {self.die.lowest} to {self.die.highest})"


@dataclass(frozen=True)
class FixedPool[A: Hashable](RollSpec[A]):
    """A fixed number of dice, rolled together."""

    dice_count: int = 1

    def count_missing(self, faces: Faces) -> int:
        return self.dice_count - len(faces)


@dataclass(frozen=True)
class Sum(FixedPool[int]):
    """The sum of the faces."""

    def read(self, faces: Faces) -> int:
        return sum(faces)

    def compute_weights(self) -> tuple[Mapping[int, int], int]:
        ways = _count_sums(self.dice_count, self.die.sides)
        return dict(
            enumerate(ways, self.dice_count * self.die.lowest)
        ), self.die.sides**self.dice_count

    def find_example_faces(self, answer: int) -> Faces:
        return tuple((answer + n) // self.dice_count for n in range(self.dice_count))


@dataclass(frozen=True)
class Keep(FixedPool[int]):
    """The highest face, or the lowest if `worst`."""

    worst: bool = False

    def read(self, faces: Faces) -> int:
        return min(faces) if self.worst else max(faces)

    def compute_weights(self) -> tuple[Mapping[int, int], int]:
        faces = reversed(self.die.faces) if self.worst else self.die.faces
        ways = {
            face: n**self.dice_count - (n - 1) ** self.dice_count for n, face in enumerate(faces, 1)
        }
        return ways, self.die.sides**self.dice_count

    def find_example_faces(self, answer: int) -> Faces:
        direction = 1 if self.worst else -1
        faces = (answer + direction * n for n in range(self.dice_count))
        return tuple(face if face in self.die.faces else answer for face in faces)

    def mark_faces(self, faces: Faces) -> tuple[Mark, ...]:
        if self.dice_count == 1:
            return ("plain",)
        selected_index = faces.index(self.read(faces))
        return tuple("kept" if n == selected_index else "dropped" for n in range(self.dice_count))


@dataclass(frozen=True)
class Successes(FixedPool[int]):
    """The number of dice that show one of the `winning` faces."""

    winning: range = range(0)

    def read(self, faces: Faces) -> int:
        return len([face for face in faces if face in self.winning])

    def compute_weights(self) -> tuple[Mapping[int, int], int]:
        winning_count, losing_count = map(len, self._partition_faces())
        dice_count = self.dice_count
        ways = {
            n: comb(dice_count, n) * winning_count**n * losing_count ** (dice_count - n)
            for n in range(dice_count + 1)
        }
        return {n: weight for n, weight in ways.items() if weight}, self.die.sides**dice_count

    def find_example_faces(self, answer: int) -> Faces:
        winning_faces, losing_faces = self._partition_faces()
        return (
            *_take_cyclic(winning_faces, answer),
            *_take_cyclic(losing_faces, self.dice_count - answer),
        )

    def mark_faces(self, faces: Faces) -> tuple[Mark, ...]:
        return tuple("success" if face in self.winning else "miss" for face in faces)

    def _partition_faces(self) -> tuple[list[int], list[int]]:
        winning_faces = [face for face in self.die.faces if face in self.winning]
        return winning_faces, [face for face in self.die.faces if face not in self.winning]


@dataclass(frozen=True)
class Band(RollSpec[int]):
    """The band in which one die falls, identified by the band's lowest face."""

    starts: tuple[int, ...] = ()

    def count_missing(self, faces: Faces) -> int:
        return 1 - len(faces)

    def read(self, faces: Faces) -> int:
        band, face = self.die.lowest, faces[0]
        for start in self.starts:
            if band < start <= face:
                band = start
        return band

    def compute_weights(self) -> tuple[Mapping[int, int], int]:
        inside = {start for start in self.starts if start in self.die.faces}
        edges = sorted({self.die.lowest, *inside, self.die.highest + 1})
        return {start: end - start for start, end in pairwise(edges)}, self.die.sides

    def find_example_faces(self, answer: int) -> Faces:
        return (answer,)


@dataclass(frozen=True)
class Exploding(RollSpec[int]):
    """The total of a die, numbered from 1, that is rolled again after each highest face."""

    def count_missing(self, faces: Faces) -> int:
        return int(not faces or faces[-1] == self.die.highest)

    def read(self, faces: Faces) -> int:
        return sum(faces)

    def compute_weights(self) -> tuple[Mapping[int, int], int]:
        sides = self.die.sides
        depth = compute_chain_depth(sides)
        ways: Counter[int] = Counter()
        for explosions in range(depth):
            for face in self.die.faces[:-1]:
                ways[explosions * sides + face] = sides ** (depth - explosions - 1)
        return ways, sides**depth

    def find_example_faces(self, answer: int) -> Faces:
        explosions, last = divmod(answer, self.die.sides)
        return (*[self.die.highest] * explosions, last)

    def mark_faces(self, faces: Faces) -> tuple[Mark, ...]:
        return tuple("explodes" if face == self.die.highest else "plain" for face in faces)


def compute_chain_depth(sides: int) -> int:
    """Return the least run of highest faces whose probability is within the chain cutoff."""
    depth = 1
    while sides**depth < CHAIN_CUTOFF_DENOMINATOR:
        depth += 1
    return depth


def _count_sums(dice: int, sides: int) -> list[int]:
    """Return the number of ways to roll each sum, in ascending order of the sum.

    They are the coefficients of ((1 - x**sides) / (1 - x))**dice. Differentiating that gives each
    from three earlier ones, and the upper half mirrors the lower.
    """
    spread = dice * (sides - 1)
    if dice == 1:
        return [1] * sides
    ways = [*[0] * sides, 1]
    for n in range(1, spread // 2 + 1):
        last, one_die_back, before_that = ways[-1], ways[-sides], ways[-sides - 1]
        ways.append(
            (
                (n - 1 + dice) * last
                + (n - sides - dice * sides) * one_die_back
                + (spread + sides + 1 - n) * before_that
            )
            // n
        )
    lower = ways[sides:]
    return lower + lower[: (spread + 1) // 2][::-1]


def _take_cyclic(faces: Sequence[int], face_count: int) -> Faces:
    return tuple(faces[n % len(faces)] for n in range(face_count))
