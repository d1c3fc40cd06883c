"""The view model of several distributions on one chart."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from rulebook.engine.fact_distribution import FactDistribution
from widgets.views.distribution.axis import Axis, Interval
from widgets.views.distribution.modes import EXACTLY, compute_chance
from widgets.views.plots import Scale, compute_x_positions


class Contest(NamedTuple):
    """The chances that `first` is higher than `second`, that they tie, and that it is lower."""

    first: str
    second: str
    chances: tuple[Fraction, Fraction, Fraction]


class Curves:
    """`distributions` are by the name of their side."""

    def __init__(self, distributions: Mapping[str, FactDistribution], mode: str) -> None:
        self.distributions = distributions
        self.axis = Axis.from_distributions(list(distributions.values()))
        self._chances = {
            name: [_compute_point(each, interval, mode) for interval in self.axis.intervals]
            for name, each in distributions.items()
        }
        self.scale = Scale.from_amounts([p for row in self._chances.values() for p in row if p])

    def get_points(self, name: str) -> list[tuple[float, float]]:
        """Return the points of one side's curve, in percent from the top left."""
        positions = compute_x_positions(len(self.axis.intervals))
        return [
            (x, round(100 - self.scale.to_percent(chance), 1))
            for x, chance in zip(positions, self._chances[name], strict=True)
            if chance is not None
        ]

    def iter_contests(self) -> Iterator[Contest]:
        for (first, a), (second, b) in combinations(self.distributions.items(), 2):
            higher, lower = a.get_chance_to_beat(b), b.get_chance_to_beat(a)
            tie = (1 - a.cutoff) * (1 - b.cutoff) - higher - lower
            yield Contest(first, second, (higher, tie, lower))


def _compute_point(
    distribution: FactDistribution, interval: Interval, mode: str
) -> Fraction | None:
    """Return the height at `interval`. A curve of exact chances covers only its own range."""
    is_outside = interval.high < distribution.values[0] or interval.low > distribution.values[-1]
    return None if is_outside and mode == EXACTLY else compute_chance(distribution, interval, mode)
