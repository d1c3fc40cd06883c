"""The distribution of one numeric fact, with its cumulative probabilities and statistics."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import inf, isinf, lcm
from numbers import Integral, Real
from typing import Any, TypedDict

from rulebook.display import HtmlReprMixin
from rulebook.errors import InputError
from rulebook.text import Quantity, format_number, quote_value

Rational = int | Fraction

_MAX_INFERRED_DENOMINATOR = 1_000_000


class DistributionRow(TypedDict):
    value: int | float
    chance: float
    at_least: float
    at_most: float


class FactDistribution(HtmlReprMixin):
    """The distribution of a fact, over its possible `values` in ascending order.

    No probability includes `cutoff`, the chance of a chain of rolls that is too long to follow.
    """

    def __init__(self, fact: str, label: str, chances: Mapping[Any, Fraction]) -> None:
        self.fact = fact
        self.label = label
        pairs = sorted((to_rational(value), chance) for value, chance in chances.items())
        self.values = tuple(value for value, _ in pairs)
        # Sums of integers over one denominator are many times faster than sums of fractions.
        self._denominator = lcm(*{chance.denominator for _, chance in pairs})
        weights = (p.numerator * (self._denominator // p.denominator) for _, p in pairs)
        self._cumulative_weights = list(accumulate(weights, initial=0))
        self.cutoff = 1 - Fraction(self._cumulative_weights[-1], self._denominator)

    def __repr__(self) -> str:
        low, high = format_number(self.values[0]), format_number(self.values[-1])
        return (
            f"<Distribution of {self.fact}: {low} to {high}, mean {format_number(self.mean)}, "
            f"standard deviation {format_number(self.standard_deviation)}>"
        )

    @cached_property
    def mean(self) -> Fraction:
        return self._compute_moment(0, 1)

    @cached_property
    def variance(self) -> Fraction:
        # Centring on a value keeps the error from `cutoff` independent of the fact's magnitude.
        centre = self.median
        return self._compute_moment(centre, 2) - self._compute_moment(centre, 1) ** 2

    @property
    def standard_deviation(self) -> float:
        # The variance can exceed the range of `float` where its root does not.
        return float((Decimal(self.variance.numerator) / self.variance.denominator).sqrt())

    @property
    def median(self) -> Rational:
        """The quantile at 1/2, which is the lower value if two share the middle."""
        return self.get_quantile(Fraction(1, 2))

    def get_chance(self, value: Quantity) -> Fraction:
        """Return the probability of exactly `value`."""
        return self.get_chance_between(value, value)

    def get_chance_at_least(self, value: Quantity) -> Fraction:
        return self.get_chance_between(value, inf)

    def get_chance_at_most(self, value: Quantity) -> Fraction:
        return self.get_chance_between(-inf, value)

    def get_chance_between(self, low: Quantity, high: Quantity) -> Fraction:
        """Return the probability of a value from `low` to `high`, inclusive."""
        start = bisect_left(self.values, _read_number("value", low))
        stop = bisect_right(self.values, _read_number("value", high), lo=start)
        weight = self._cumulative_weights[stop] - self._cumulative_weights[start]
        return Fraction(weight, self._denominator)

    def get_chance_to_beat(self, other: FactDistribution) -> Fraction:
        """Return the probability of a higher value than an independent roll of `other`."""
        if not isinstance(other, FactDistribution):
            raise InputError(
                "other", f"other must be a result of get_distribution; got {quote_value(other)}."
            )
        weight = sum(
            self._get_weight(index) * other._cumulative_weights[bisect_left(other.values, value)]
            for index, value in enumerate(self.values)
        )
        return Fraction(weight, self._denominator * other._denominator)

    def get_quantile(self, share: Quantity) -> Rational:
        """Return the lowest value that at least `share` of all rolls do not exceed."""
        exact_share = _read_number("share", share)
        if not 0 <= exact_share <= 1:
            raise InputError("share", f"share must be from 0 to 1; got {quote_value(share)}.")
        weights = self._cumulative_weights
        return self.values[bisect_left(weights, exact_share * weights[-1], lo=1) - 1]

    def to_rows(self) -> list[DistributionRow]:
        """Return a row of floats for each value, for `pandas.DataFrame`."""
        weights, denominator = self._cumulative_weights, self._denominator
        return [
            DistributionRow(
                value=value if isinstance(value, int) else float(value),
                chance=self._get_weight(index) / denominator,
                at_least=(weights[-1] - weights[index]) / denominator,
                at_most=weights[index + 1] / denominator,
            )
            for index, value in enumerate(self.values)
        ]

    def _get_weight(self, index: int) -> int:
        return self._cumulative_weights[index + 1] - self._cumulative_weights[index]

    def _compute_moment(self, centre: Rational, order: int) -> Fraction:
        total = sum(
            (value - centre) ** order * self._get_weight(index)
            for index, value in enumerate(self.values)
        )
        return Fraction(total, self._denominator)


def _read_number(name: str, number: object) -> Quantity:
    """Return `number` as a rational, unless it is infinite. `name` is its parameter's name."""
    if not isinstance(number, Real) or number != number:
        raise InputError(name, f"{name} must be a number; got {quote_value(number)}.")
    return number if isinstance(number, float) and isinf(number) else to_rational(number)


def to_rational(number: Any) -> Rational:
    """Return the rational that `number` represents: 7/5 for `1.4`, and 1/3 for `1 / 3`."""
    if type(number) in (int, Fraction):
        return number  # type: ignore[no-any-return]
    if isinstance(number, Integral):
        return int(number)
    inferred = Fraction(float(number)).limit_denominator(_MAX_INFERRED_DENOMINATOR)
    return inferred if float(inferred) == number else Fraction(str(number))
