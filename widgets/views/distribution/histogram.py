"""The view model of one distribution's histogram."""

from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from rulebook.engine.fact_distribution import FactDistribution, Rational, to_rational
from rulebook.game.estimated_odds import EstimatedDistribution
from rulebook.text import Quantity, format_number
from widgets.views.distribution.axis import Axis, Interval
from widgets.views.distribution.modes import MODES, compute_chances
from widgets.views.plots import Scale
from widgets.views.wording import format_number_range


class Column(NamedTuple):
    """`chances` are by mode. `example` is a value in `interval`, if any is possible."""

    interval: Interval
    chances: dict[str, Fraction]
    example: Rational | None


class Histogram:
    """`sample_count` is the number of rolls in an estimate, and 0 for exact odds."""

    def __init__(self, distribution: FactDistribution) -> None:
        self.distribution = distribution
        self.sample_count, self._mean_note = 0, ""
        if isinstance(distribution, EstimatedDistribution):
            self.sample_count = distribution.sample_count
            self._mean_note = f" ({format_number_range(*distribution.mean_interval)})"

    @cached_property
    def axis(self) -> Axis:
        return Axis.from_distributions([self.distribution])

    @cached_property
    def columns(self) -> list[Column]:
        return [self._build_column(interval) for interval in self.axis.intervals]

    @cached_property
    def scales(self) -> dict[str, Scale]:
        """The vertical axis of each mode."""
        return {mode: Scale.from_amounts([c.chances[mode] for c in self.columns]) for mode in MODES}

    @cached_property
    def statistics(self) -> str:
        distribution = self.distribution
        return (
            f"average {format_number(distribution.mean)}{self._mean_note}, "
            f"median {format_number(distribution.median)}, "
            f"standard deviation {format_number(distribution.standard_deviation)}"
        )

    def get_chances(self, value: Quantity) -> list[Fraction]:
        """Return the chance of `value` in each mode."""
        exact_value = to_rational(value)
        return compute_chances(self.distribution, Interval(exact_value, exact_value))

    def find_column(self, value: Quantity | None) -> Column | None:
        """Return the column that contains `value`, which is a float in a game's result."""
        if value is None:
            return None
        exact_value = to_rational(value)
        matches = (c for c in self.columns if c.interval.low <= exact_value <= c.interval.high)
        return next(matches, None)

    def _build_column(self, interval: Interval) -> Column:
        distribution = self.distribution
        chances = dict(zip(MODES, compute_chances(distribution, interval), strict=True))
        chance = distribution.get_chance_between(*interval)
        if not chance:
            return Column(interval, chances, None)
        share = distribution.get_chance_at_most(interval.high) - chance / 2
        median = distribution.get_quantile(share / (1 - distribution.cutoff))
        return Column(interval, chances, median)
