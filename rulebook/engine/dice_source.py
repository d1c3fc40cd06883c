"""The source of die faces: the reader's own dice first, then a random generator if one is set."""

import re
from collections import deque
from collections.abc import Iterable
from itertools import islice
from random import Random
from typing import Any

from rulebook.engine.dice import Die, Faces, RollSpec
from rulebook.engine.input_parsing import normalize_signs, parse_number
from rulebook.engine.pool.faces import PoolRoll
from rulebook.engine.pools import CustomDie, FudgeDie
from rulebook.errors import DiceError, InputError
from rulebook.text import format_count, quote_value

MAX_FACE_COUNT = 1000

GivenFaces = tuple[int | str, ...]

_FACE_SEPARATOR = re.compile(r" - |(?<=\d)-(?=\d)|[\s,;/+\[\]()]")
_SIGNS_AND_ZEROS = re.compile(r"[-+0\s,;/\[\]()]+")
_WORD_SEPARATOR = re.compile(r"""[\s,;\[\]()"]+""")
_MAX_LABEL_WORD_COUNT = 8
_FUDGE_FACES = {"-": -1, "0": 0, "+": 1}


class MoreDiceError(DiceError):
    """Too few faces were given.

    `question` is the incomplete roll, and `thrown` its faces so far.
    """

    def __init__(self, roll_spec: RollSpec[Any], thrown: Faces) -> None:
        given = f" After {format_count(len(thrown), 'face')}, it" if thrown else " It"
        super().__init__(
            f"Too few faces for “{roll_spec.label}”.{given} needs "
            f"{roll_spec.describe_missing(thrown)}."
        )
        self.question = roll_spec
        self.thrown = thrown


class _Digits(str):
    """Digits that were typed with nothing between them, as on a phone's number pad."""

    __slots__ = ()


class _Word(str):
    """A token that is not a number. It is valid only as a face of a pool, or as part of one."""

    __slots__ = ()


class _Signs(str):
    """Text such as `0 - 0`: three faces of Fudge dice, or two of any other die."""

    __slots__ = ()

    def parse_faces(self, die: Die) -> GivenFaces:
        if isinstance(die, FudgeDie):
            return tuple(_FUDGE_FACES[sign] for sign in self if sign in _FUDGE_FACES)
        return _split_numbers(self)


class DiceSource:
    """Supplies faces. An `int` in `given` is that face; text is parsed once its die is known.

    `consumed` holds the faces used so far, as they were typed. `remark` tells the reader if a face
    of the last roll was read as another number.
    """

    def __init__(self, given: GivenFaces = (), rng: Random | None = None) -> None:
        self.given = given
        self.rng = rng
        self.remaining = deque(given)
        self.consumed: list[int] = []
        self.remark = ""
        self.roll_count = 0

    @classmethod
    def from_arguments(cls, dice: Iterable[int | str] | str | None, seed: int | None) -> DiceSource:
        """Return the source for the `dice=` and `seed=` arguments of a public function."""
        if dice is None:
            return cls(rng=Random(read_seed(seed)))
        if seed is not None:
            raise InputError("seed", "Give dice or a seed, not both.")
        return cls(split_faces(dice) if isinstance(dice, str) else _read_given_faces(dice))

    def roll_faces(self, roll_spec: RollSpec[Any]) -> Faces:
        faces: Faces = ()
        self.remark = ""
        self.roll_count += 1
        die, rng, remaining = roll_spec.die, self.rng, self.remaining
        pool = roll_spec if type(roll_spec) is PoolRoll and die is roll_spec.face_set else None
        while missing_count := roll_spec.count_missing(faces):
            for _ in range(missing_count):
                if not pool and remaining and isinstance(signs := remaining[0], _Signs):
                    remaining.popleft()
                    remaining.extendleft(reversed(signs.parse_faces(die)))
                if pool:
                    face = self._take_pool_face(pool, faces)
                elif remaining:
                    face = self._take_given_face(roll_spec, faces)
                elif rng:
                    # Of Random's methods, only random() repeats in every version of Python.
                    face = die.get_face(int(rng.random() * die.sides))
                else:
                    raise MoreDiceError(roll_spec, faces)
                faces += (face,)
        return faces

    def check_exhausted(self) -> None:
        if self.remaining:
            used = len(self.consumed)
            raise DiceError(
                f"{format_count(self.remaining_count, 'face')} left over: only {used} of the "
                f"{used + self.remaining_count} given {'is' if used == 1 else 'are'} rolled."
            )

    @property
    def remaining_count(self) -> int:
        return sum(len(item) if isinstance(item, _Digits) else 1 for item in self.remaining)

    def _take_pool_face(self, roll: PoolRoll, thrown: Faces) -> int:
        """Return the code of a card, or of a face of a die with its own faces."""
        if not self.remaining:
            if self.rng is None:
                raise MoreDiceError(roll, thrown)
            return roll.draw_face(self.rng, thrown)
        item = self.remaining.popleft()
        if isinstance(item, _Signs):
            item, *later_items = [_Word(word) for word in _WORD_SEPARATOR.split(item) if word]
            self.remaining.extendleft(reversed(later_items))
        elif isinstance(item, _Digits) and len(item) > 1 and roll.face_set.highest < 10:
            self.remaining.appendleft(_Digits(item[1:]))
            item = item[0]
        elif isinstance(item, str):
            item = self._take_longest_label(roll, item)
        self.consumed.append(roll.parse_face(item, thrown))
        return self.consumed[-1]

    def _take_longest_label(self, roll: PoolRoll, first_word: str) -> str:
        """Join `first_word` with the following tokens, if they spell a face of several words."""
        words = [first_word, *map(str, islice(self.remaining, _MAX_LABEL_WORD_COUNT))]
        for word_count in range(len(words), 1, -1):
            if roll.find_code(label := " ".join(words[:word_count])) is not None:
                for _ in range(word_count - 1):
                    self.remaining.popleft()
                return label
        return first_word

    def _take_given_face(self, roll_spec: RollSpec[Any], thrown: Faces) -> int:
        die, item = roll_spec.die, self.remaining.popleft()
        if isinstance(item, _Word):
            [item] = read_faces([str(item)])
        if isinstance(item, str) and _is_several_faces(item, die, roll_spec.count_missing(thrown)):
            self.remaining.appendleft(_Digits(item[1:]))
            item = item[0]
        face = number = int(item)
        if isinstance(die, CustomDie) and face not in die.faces:
            raise DiceError(
                f"“{roll_spec.label}” cannot show {quote_value(face)}: it is no face of a {die}."
            )
        is_decimal_die = die.sides in (10, 100) and not isinstance(die, CustomDie)
        if isinstance(item, str) and is_decimal_die and number in (0, die.sides):
            face = die.sides * die.lowest
        if face not in die.faces:
            advice = " Put spaces between the faces." * (isinstance(item, _Digits) and face > 99)
            raise DiceError(
                f"“{roll_spec.label}” cannot show {quote_value(face)}: "
                f"its faces run from {die.lowest} to {die.highest}.{advice}"
            )
        if face != number:
            self.remark = (
                f"Your {number} counts as {face}: on a d{die.sides} they are the same face."
            )
        self.consumed.append(number)
        return face


def _is_several_faces(word: str, die: Die, missing_count: int) -> bool:
    if len(word) == 1 or die.highest > 10 or not word.isdecimal():
        return False
    if 10 in (die.sides, die.highest) and int(word) == 10 and len(word) == 2:
        return isinstance(word, _Digits) and missing_count > 1
    return isinstance(word, _Digits) or len(word) == missing_count


def split_faces(raw_value: str) -> tuple[str, ...]:
    """Split text such as `0 3 7 9`, `0,3,7,9`, `0-3-7-9`, `0379` or `+ - 0 +` into tokens."""
    text = normalize_signs(raw_value).strip().rstrip(".")
    if ("+" in text or "-" in text) and _SIGNS_AND_ZEROS.fullmatch(text):
        return (_Signs(text),)
    if not any(map(str.isalpha, text)):
        return _split_numbers(text)
    words = [word for word in _WORD_SEPARATOR.split(text) if word]
    _check_face_count(len(words))
    return tuple(word if word.isdecimal() and len(word) < 10 else _Word(word) for word in words)


def _split_numbers(text: str) -> tuple[str, ...]:
    words = [word for word in _FACE_SEPARATOR.split(text) if word]
    if len(words) == 1 and words[0].isdecimal() and len(words[0]) <= MAX_FACE_COUNT:
        return (_Digits(words[0]),)
    faces = zip(words, read_faces(words), strict=True)
    return tuple(word if word.isdecimal() else str(face) for word, face in faces)


def _read_given_faces(dice: object) -> GivenFaces:
    """Validate an iterable of whole numbers and words."""
    if not isinstance(dice, Iterable):
        return read_faces(dice)
    items = list(islice(dice, MAX_FACE_COUNT + 1))
    _check_face_count(len(items))
    return tuple(
        _Word(item)
        if isinstance(item, str) and parse_number(item) is None
        else read_faces([item])[0]
        for item in items
    )


def _check_face_count(face_count: int) -> None:
    if face_count > MAX_FACE_COUNT:
        raise DiceError(f"One action takes at most {MAX_FACE_COUNT} faces.")


def read_faces(dice: object) -> Faces:
    """Validate an iterable of whole numbers, and return it as faces."""
    if not isinstance(dice, Iterable):
        raise DiceError(
            f"Dice must be a list of faces, such as [0, 3, 7, 9]; got {quote_value(dice)}."
        )
    faces: list[int] = []
    for item in dice:
        face = parse_number(item)
        if face is None or face % 1 != 0:
            raise DiceError(f"A face must be a whole number; got {quote_value(item)}.")
        _check_face_count(len(faces) + 1)
        faces.append(int(face))
    return tuple(faces)


def read_seed(seed: object) -> int | None:
    if seed is None:
        return None
    number = parse_number(seed)
    if number is None or number % 1 != 0:
        raise InputError("seed", f"seed must be a whole number; got {quote_value(seed)}.")
    return int(number)
