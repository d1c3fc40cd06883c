"""The log of one call of a function rule, for its limits and its error messages."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, field
from fractions import Fraction
from numbers import Rational, Real
from typing import Any

from rulebook.engine.results import ExactFact, Fact, to_fact
from rulebook.text import quote_value

MAX_ROLL_COUNT = 1000


@dataclass(slots=True)
class RuleTrace:
    """`rolls` pairs each request, such as notation, with its result."""

    rolls: list[tuple[Hashable, Any]] = field(default_factory=list)

    def add_roll(self, request: Hashable, result: object) -> None:
        check_roll_count(len(self.rolls))
        self.rolls.append((request, result))


def check_roll_count(earlier_count: int) -> None:
    if earlier_count >= MAX_ROLL_COUNT:
        raise RuntimeError(f"it is still rolling after {MAX_ROLL_COUNT:,} rolls")


def read_fact(name: str, value: object) -> Fact | ExactFact:
    """Validate `value`. Return it marked as exact if it is a `Fraction`."""
    if name in ("outcome", "offer"):
        raise ValueError(f"the book keeps the name {name} for itself, so pick another")
    if isinstance(value, (int, str)):
        return value
    if isinstance(value, Rational):
        numerator, denominator = int(value.numerator), int(value.denominator)
        return numerator if denominator == 1 else ExactFact(Fraction(numerator, denominator))
    if isinstance(value, Real) and math.isfinite(value):
        return to_fact(float(value))
    raise TypeError(f"{name} must be a number, True, False or a word; got {quote_value(value)}")
