"""A comparison with a number, for a total or for each die."""

import operator
from fractions import Fraction
from typing import NamedTuple

from rulebook.text import format_number

Number = int | Fraction
"""The value of a subexpression. It is a `Fraction` only inside a rounding function."""

COMPARISONS = {">=": operator.ge, "<=": operator.le, "=": operator.eq, "<>": operator.ne}
_DESCRIPTIONS = {">=": "{} or more", "<=": "{} or less", "=": "exactly {}", "<>": "anything but {}"}


class Target(NamedTuple):
    """`sign` is a key of `COMPARISONS`."""

    sign: str
    number: int

    def is_met_by(self, value: Number) -> bool:
        return bool(COMPARISONS[self.sign](value, self.number))

    @property
    def description(self) -> str:
        return _DESCRIPTIONS[self.sign].format(format_number(self.number))

    def __str__(self) -> str:
        return f"{self.sign}{self.number}"
