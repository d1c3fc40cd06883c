"""The faces that a pool can hold, and the roll specification that draws them."""

import itertools
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from numbers import Integral
from random import Random
from typing import Never

from rulebook.engine.dice import Die, Faces, FixedPool
from rulebook.engine.notation.parser import parse_notation
from rulebook.errors import DiceError
from rulebook.text import format_count, format_list, quote_value

Face = int | str

MAX_POOL_SIZE = 200
MAX_DISTINCT_FACE_COUNT = 1000

_MAX_LISTED_FACE_COUNT = 16
_PLAIN_DICE = re.compile(r"(1?[0-9]{0,2}|200)d([1-9][0-9]{0,2}|1000)")


@dataclass(frozen=True)
class FaceSet(Die):
    """The distinct faces of a die or deck, in ascending order. A face's index is its rank.

    Rolls and links store each face as an integer code. A number is its own code, and words take
    the codes after the highest number.
    """

    labels: tuple[Face, ...] = ()
    is_deck: bool = False
    has_words: bool = False

    @cached_property
    def codes(self) -> Faces:
        if not self.has_words:
            return self.labels  # type: ignore[return-value]
        numbers = [int(label) for label in self.labels if _is_number(label)]
        word_codes = itertools.count(max([0, *numbers]) + 1)
        return tuple(int(label) if _is_number(label) else next(word_codes) for label in self.labels)

    @cached_property
    def ranks(self) -> Mapping[Face, int]:
        return {label: rank for rank, label in enumerate(self.labels)}

    @cached_property
    def ranks_by_code(self) -> Mapping[int, int]:
        return {code: rank for rank, code in enumerate(self.codes)}

    @property
    def highest(self) -> int:
        return max(self.codes)

    def get_label(self, face: int) -> Face:
        return self.labels[self.ranks_by_code[face]]

    def format_labels(self) -> str:
        listed = self.labels[:_MAX_LISTED_FACE_COUNT]
        return format_list([*listed, *["another"] * (listed != self.labels)], "or")

    def __str__(self) -> str:
        return "card" if self.is_deck else f"d{self.sides}"


@dataclass(eq=False, slots=True)
class FaceSource:
    """Identifies one rolled pool or one shuffled deck. `weights` are as in `PoolRoll`."""

    face_set: FaceSet
    weights: tuple[int, ...]


@dataclass(frozen=True)
class PoolRoll(FixedPool[Faces]):
    """Dice or cards whose result is their ranks, in ascending order.

    `weights` holds, by rank, the number of sides with that face, or of such cards in the deck.
    """

    face_set: FaceSet = FaceSet(0)
    weights: tuple[int, ...] = ()

    def read(self, faces: Faces) -> Faces:
        return tuple(sorted(map(self.face_set.ranks_by_code.__getitem__, faces)))

    def compute_weights(self) -> Never:
        raise NotImplementedError("A pool's odds branch on its queries, not on its roll.")

    def find_example_faces(self, answer: Faces) -> Faces:
        return tuple(self.face_set.codes[rank] for rank in answer)

    def describe_missing(self, faces: Faces = ()) -> str:
        if self.die is not self.face_set:
            return super().describe_missing(faces)
        nouns = ("card", "cards") if self.face_set.is_deck else ("die", "dice")
        count_text = format_count(self.count_missing(faces), *nouns)
        return f"{count_text} ({self.face_set.format_labels()})"

    def draw_face(self, rng: Random, drawn: Faces) -> int:
        """Return the code of a random face, after those in `drawn`."""
        weights = self._get_remaining_weights(drawn)
        # Of Random's methods, only random() is promised to repeat in every version of Python.
        position = int(rng.random() * sum(weights))
        for code, weight in zip(self.face_set.codes, weights, strict=True):
            if (position := position - weight) < 0:
                return code
        raise AssertionError("The deck is empty.")

    def parse_face(self, value: Face, drawn: Faces) -> int:
        """Return the code for `value`, which is a face or its code, after those in `drawn`."""
        code = self.find_code(value)
        if code is None:
            raise DiceError(
                f"“{self.label}” cannot show {quote_value(value)}: "
                f"it shows {self.face_set.format_labels()}."
            )
        if not self._get_remaining_weights(drawn)[self.face_set.ranks_by_code[code]]:
            raise DiceError(f"The deck has no more of {self.face_set.get_label(code)!r}.")
        return code

    def find_code(self, value: Face) -> int | None:
        face_set, text = self.face_set, str(value).strip()
        if text in face_set.ranks:
            return face_set.codes[face_set.ranks[text]]
        if _is_number(text):
            return int(text) if int(text) in face_set.ranks_by_code else None
        pairs = zip(face_set.labels, face_set.codes, strict=True)
        return next((c for label, c in pairs if str(label).casefold() == text.casefold()), None)

    def _get_remaining_weights(self, drawn: Faces) -> Sequence[int]:
        if not self.face_set.is_deck:
            return self.weights
        return subtract_ranks(self.weights, map(self.face_set.ranks_by_code.__getitem__, drawn))


def subtract_ranks(weights: Sequence[int], ranks: Iterable[int]) -> tuple[int, ...]:
    remaining = list(weights)
    for rank in ranks:
        remaining[rank] -= 1
    return tuple(remaining)


def read_pool_roll(faces: str | Iterable[Face], dice_count: int | None) -> PoolRoll:
    """Validate the arguments of `Table.roll_pool`."""
    if dice_count is not None:
        dice_count = read_count("dice_count", dice_count, MAX_POOL_SIZE)
    if isinstance(faces, str):
        return _parse_pool_roll(faces, dice_count)
    if not isinstance(faces, Iterable):
        raise TypeError(
            f'faces must be dice, such as "5d10", or a list of faces; got {quote_value(faces)}'
        )
    return _create_custom_roll(_count_faces(faces), 1 if dice_count is None else dice_count)


def read_deck(cards: Mapping[Face, int] | Iterable[Face]) -> tuple[FaceSet, tuple[int, ...]]:
    """Validate the argument of `Table.shuffle_deck`. Return the faces, and the count of each."""
    if isinstance(cards, str) or not isinstance(cards, Iterable):
        raise TypeError(
            'cards must map each card to its count, as {"ace": 4, "other": 48} does, or be a list '
            f"of cards; got {quote_value(cards)}"
        )
    return _create_face_set(_count_faces(cards), is_deck=True)


def _count_faces(faces: Mapping[Face, int] | Iterable[Face]) -> tuple[tuple[Face, int], ...]:
    if isinstance(faces, (dict, Mapping)):
        return tuple(faces.items())
    counts: dict[Face, int] = {}
    for face in faces:
        counts[face] = counts.get(face, 0) + 1
    return tuple(counts.items())


def read_count(name: str, value: object, max_count: int | None = None) -> int:
    if type(value) is not int and isinstance(value, Integral):
        value = int(value)
    if not isinstance(value, int) or value < 0:
        raise ValueError(f"{name} must be a whole number, 0 or more; got {quote_value(value)}")
    if max_count is not None and value > max_count:
        raise ValueError(f"{name} must be at most {max_count:,}; got {quote_value(value)}")
    return value


@lru_cache(maxsize=256)
def _parse_pool_roll(text: str, dice_count: int | None) -> PoolRoll:
    # `parse_notation` would also solve the total, which is slower and has lower limits.
    match = _PLAIN_DICE.fullmatch(text)
    plain_dice = (
        (int(match[1] or 1), Die(int(match[2]))) if match else parse_notation(text).plain_dice
    )
    if plain_dice is None:
        raise ValueError(
            f'roll_pool takes dice of one kind with no modifier, such as "5d10"; got '
            f"{quote_value(text)}. Roll a pool for each kind, and use queries such as get_highest"
        )
    written_count, die = plain_dice
    if dice_count is None:
        dice_count = written_count
    elif written_count != 1:
        raise ValueError(f"{quote_value(text)} has a count, so omit dice_count")
    faces = die.faces
    labels = tuple(dict.fromkeys(faces))
    face_set, weights = FaceSet(die.sides, die.lowest, labels), tuple(map(faces.count, labels))
    return PoolRoll(f"{dice_count}{die}", die, dice_count, face_set, weights)


@lru_cache(maxsize=256)
def _create_custom_roll(pairs: tuple[tuple[Face, int], ...], dice_count: int) -> PoolRoll:
    face_set, weights = _create_face_set(pairs, is_deck=False)
    if not face_set.sides:
        raise ValueError("faces must hold at least one face")
    label = format_count(dice_count, "die", "dice")
    return PoolRoll(label, face_set, dice_count, face_set, weights)


@lru_cache(maxsize=256)
def _create_face_set(
    pairs: tuple[tuple[Face, int], ...], is_deck: bool
) -> tuple[FaceSet, tuple[int, ...]]:
    """Numbers are sorted. If any face is a word, the order of `pairs` is the ascending order."""
    counts: dict[Face, int] = {}
    has_words = False
    for face, count in pairs:
        if not isinstance(face, (int, str, Integral)) or face == "":
            raise TypeError(f"a face must be a whole number or a word; got {quote_value(face)}")
        if type(count) is not int or count < 0:
            count = read_count(f"the count of {face!r}", count)
        if isinstance(face, str):
            counts[face], has_words = count, True
        else:
            counts[int(face)] = count
    read_count("the number of different faces", len(counts), MAX_DISTINCT_FACE_COUNT)
    labels = tuple(counts if has_words else sorted(counts))
    numbers = list(map(int, filter(_is_number, labels) if has_words else labels))
    if len(set(numbers)) < len(numbers):
        raise ValueError(f"two of the faces {quote_value(labels)} are the same number")
    face_set = FaceSet(sum(counts.values()), min(numbers or [1]), labels, is_deck, has_words)
    return face_set, tuple([counts[label] for label in labels])


def _is_number(label: Face) -> bool:
    return isinstance(label, int) or (len(label) < 100 and label.removeprefix("-").isdecimal())
