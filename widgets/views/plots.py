"""Lays out a line chart in percentages, so that its text size is independent of its width."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor, log10

_MAX_LABEL_COUNT = 9
_MAX_GRID_STEP_COUNT = 5


@dataclass(frozen=True)
class Scale:
    """An axis whose tick `marks` are round numbers."""

    marks: tuple[Fraction, ...]

    @classmethod
    def from_amounts(cls, amounts: Sequence[Fraction]) -> Scale:
        """Return a scale that includes 0 and all `amounts`."""
        low, high = min([*amounts, Fraction()]), max([*amounts, Fraction()])
        if low == high:
            high = Fraction(1)
        min_step = (high - low) / _MAX_GRID_STEP_COUNT
        decade = Fraction(10) ** max(-2, floor(log10(min_step)))
        step = next(decade * n for n in (1, 2, 5, 10) if decade * n >= min_step)
        return cls(tuple(n * step for n in range(floor(low / step), ceil(high / step) + 1)))

    def to_percent(self, amount: Fraction) -> float:
        """Return the position of `amount` as a percentage of the axis length."""
        return round(float(100 * (amount - self.marks[0]) / (self.marks[-1] - self.marks[0])), 1)


def compute_x_positions(point_count: int) -> list[float]:
    """Return the positions of `point_count` evenly spaced points, as percentages."""
    return [round(100 * (n + 0.5) / point_count, 1) for n in range(point_count)]


def compute_label_interval(point_count: int) -> int:
    return ceil(point_count / _MAX_LABEL_COUNT)
