"""Divides the values of one or more distributions into the columns of a plot."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count, pairwise
from math import gcd, lcm
from typing import NamedTuple

from rulebook.engine.fact_distribution import FactDistribution, Rational
from rulebook.text import format_number

MAX_LABELLED_COUNT = 13
"""Up to this many columns, each has room for its own label."""
_MAX_COLUMN_COUNT = 100
_MAX_BIN_COUNT = 50
_MAX_TICK_TEXT_LENGTH = 39
"""The number of characters, with padding, that fit under a plot on a phone."""
_TAIL_CHANCE = Fraction(1, 2000)


class Interval(NamedTuple):
    """The values from `low` to `high`, inclusive."""

    low: Rational
    high: Rational

    @property
    def label(self) -> str:
        low, high = format_number(self.low), format_number(self.high)
        return low if self.low == self.high else f"{low} to {high}"


class Tick(NamedTuple):
    """`position` is a percentage of the axis length."""

    position: float
    label: str


@dataclass(frozen=True)
class Axis:
    """One interval for each column. If `is_trimmed`, rare values lie outside all of them."""

    intervals: tuple[Interval, ...]
    is_trimmed: bool

    @classmethod
    def from_distributions(cls, distributions: Sequence[FactDistribution]) -> Axis:
        """Give each value a column if they fit. Otherwise drop the tails, and then merge values."""
        values = sorted({value for each in distributions for value in each.values})
        first, last = values[0], values[-1]
        is_endless = any(each.cutoff for each in distributions)
        if len(values) > (MAX_LABELLED_COUNT if is_endless else _MAX_COLUMN_COUNT):
            low = min(each.get_quantile(_TAIL_CHANCE) for each in distributions)
            high = max(each.get_quantile(1 - _TAIL_CHANCE) for each in distributions)
            values = [value for value in values if low <= value <= high]
        intervals = _build_intervals(values, first, last)
        return cls(intervals, first < intervals[0].low or intervals[-1].high < last)

    @property
    def is_labelled(self) -> bool:
        return len(self.intervals) <= MAX_LABELLED_COUNT

    @property
    def is_binned(self) -> bool:
        return any(low != high for low, high in self.intervals)

    @property
    def remark(self) -> str:
        """What the plot does not show, or ""."""
        binned = "Neighbouring values are grouped. " * self.is_binned
        trimmed = "Rarer values, under 0.1% in all, are not shown." * self.is_trimmed
        return f"{binned}{trimmed}".strip()

    @property
    def ticks(self) -> list[Tick]:
        """Evenly spaced labels, at round numbers where the intervals have them."""
        ends = [interval.high for interval in self.intervals]
        text_length = max(len(format_number(end)) for end in (*ends[:2], *ends[-2:]))
        label_length = text_length * 5 // 3
        stride = _find_round_divisor(len(ends), _MAX_TICK_TEXT_LENGTH // max(3, label_length))
        spacing = (ends[-1] - ends[-2]) * stride if stride > 1 else 1
        start = next((index for index, end in enumerate(ends[:stride]) if end % spacing == 0), 0)
        offset = 1 if self.is_binned else 0.5
        return [
            Tick(round(100 * (index + offset) / len(ends), 1), format_number(ends[index]))
            for index in range(start, len(ends), stride)
        ]


def _build_intervals(
    values: list[Rational], first: Rational, last: Rational
) -> tuple[Interval, ...]:
    """Return intervals that cover `values`, within the limits `first` and `last`."""
    low, step = values[0], _compute_step(values)
    step_count = (values[-1] - low) // step + 1
    max_step_count = MAX_LABELLED_COUNT if len(values) <= MAX_LABELLED_COUNT else _MAX_COLUMN_COUNT
    if step_count <= max_step_count:
        return tuple(Interval(low + n * step, low + n * step) for n in range(step_count))
    if len(values) <= _MAX_COLUMN_COUNT:
        return tuple(Interval(value, value) for value in values)
    bin_size = _find_round_divisor(step_count, _MAX_BIN_COUNT)
    if low > first:
        low -= (low // step - 1) % bin_size * step  # Each bin then ends at a round number.
    starts = (low + n * step for n in range(0, (values[-1] - low) // step + 1, bin_size))
    return tuple(
        Interval(max(start, first), min(start + (bin_size - 1) * step, last)) for start in starts
    )


def _compute_step(values: list[Rational]) -> Rational:
    """Return the greatest common divisor of the gaps between `values`."""
    gaps = {high - low for low, high in pairwise(values)} or {1}
    numerator = gcd(*(gap.numerator for gap in gaps))
    denominator = lcm(*(gap.denominator for gap in gaps))
    return numerator if denominator == 1 else Fraction(numerator, denominator)


def _find_round_divisor(item_count: int, max_group_count: int) -> int:
    """Return the least of 1, 2, 5, 10, 20, … that divides the items into few enough groups."""
    sizes = (factor * 10**exponent for exponent in count() for factor in (1, 2, 5))
    return next(int(size) for size in sizes if size * max(1, max_group_count) >= item_count)
