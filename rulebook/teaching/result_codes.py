"""A student's marks as a short code, such as `RB-27K2-MQ40-DX00-0B5T`. It proves nothing.

| Version | Its base-32 digits |
|---|---|
| 1 | fingerprint (3), ticket (3), marks (4), checksum (2) |
| 2 | `2`, fingerprint (4), ticket (5), marks (4), checksum (2) |
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from hashlib import sha256
from random import SystemRandom
from typing import NamedTuple, Self

MAX_MARK_COUNT = 20
TICKET_COUNT = 32**5

_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32.
_HOMOGLYPHS = str.maketrans("OIL", "011")


class ResultCode(NamedTuple):
    """`fingerprint` identifies the questions, and `ticket` separates students with equal marks.

    Bit n of `marks` is set if question n was answered right.
    """

    fingerprint: str
    ticket: int
    marks: int
    version: int = 2

    @classmethod
    def issue(cls, fingerprint: str, marks: Iterable[bool]) -> Self:
        """Create a code with a ticket from `SystemRandom`, which `random.seed` does not affect."""
        return cls(fingerprint, SystemRandom().randrange(TICKET_COUNT), _pack_marks(marks))

    @classmethod
    def restore_version_1(cls, fingerprint: str, ticket: int, marks: Iterable[bool]) -> Self:
        """Rebuild the version 1 code of stored work that has a `ticket` but no code."""
        return cls(fingerprint, ticket % 32**3, _pack_marks(marks), version=1)

    @classmethod
    def parse(cls, digits: str) -> Self | None:
        """`digits` is upper case, with no prefix or separator. Returns `None` if it is invalid."""
        digits = digits.translate(_HOMOGLYPHS)
        body, checksum = digits[:-2], digits[-2:]
        if not set(digits) <= set(_DIGITS) or _hash_text(body, 2) != checksum:
            return None
        if len(digits) == 12:
            return cls(body[:3], _decode_number(body[3:6]), _decode_number(body[6:]), version=1)
        if len(digits) == 16 and body[0] == "2":
            return cls(body[1:5], _decode_number(body[5:10]), _decode_number(body[10:]))
        return None

    def is_right(self, question_index: int) -> bool:
        return bool(self.marks >> question_index & 1)

    def __str__(self) -> str:
        header, ticket_length = ("", 3) if self.version == 1 else ("2", 5)
        ticket, marks = _encode_number(self.ticket, ticket_length), _encode_number(self.marks, 4)
        body = header + self.fingerprint + ticket + marks
        digits = body + _hash_text(body, 2)
        return "-".join(["RB", *(digits[start : start + 4] for start in range(0, len(digits), 4))])


def compute_fingerprint(data: object) -> str:
    """Return a four-digit hash of the canonical JSON of `data`."""
    text = json.dumps(data, sort_keys=True, separators=(",", ":"), default=_convert_to_json)
    return _hash_text(text, 4)


def compute_version_1_fingerprint(parts: Sequence[object]) -> str:
    """Version 1 hashed a tuple's `repr`, so `parts` must hold only built-in types."""
    return _hash_text(repr(tuple(parts)), 3)


def _convert_to_json(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Fraction):
        return value.as_integer_ratio()
    raise TypeError(f"A value of type {type(value).__name__} has no canonical JSON form.")


def _pack_marks(marks: Iterable[bool]) -> int:
    return sum(is_right << index for index, is_right in enumerate(marks) if index < MAX_MARK_COUNT)


def _hash_text(text: str, length: int) -> str:
    return _encode_number(int.from_bytes(sha256(text.encode()).digest()), length)


def _encode_number(number: int, length: int) -> str:
    return "".join(_DIGITS[number >> 5 * index & 31] for index in reversed(range(length)))


def _decode_number(digits: str) -> int:
    return sum(_DIGITS.index(digit) << 5 * index for index, digit in enumerate(reversed(digits)))
