"""The three ways to read a distribution: exactly, at least and at most."""

from fractions import Fraction

from rulebook.engine.fact_distribution import FactDistribution
from widgets.views.distribution.axis import Interval

EXACTLY, AT_LEAST, AT_MOST = "exactly", "at-least", "at-most"
MODES = {EXACTLY: "Exactly", AT_LEAST: "At least", AT_MOST: "At most"}


def compute_chance(distribution: FactDistribution, interval: Interval, mode: str) -> Fraction:
    """Return the chance to display for `interval`. It is 1 if it lacks only the cutoff."""
    if mode == AT_LEAST:
        chance = distribution.get_chance_at_least(interval.low)
    elif mode == AT_MOST:
        chance = distribution.get_chance_at_most(interval.high)
    else:
        chance = distribution.get_chance_between(*interval)
    return Fraction(1) if chance + distribution.cutoff == 1 else chance


def compute_chances(distribution: FactDistribution, interval: Interval) -> list[Fraction]:
    """Return the chance to display for `interval` in each of `MODES`."""
    return [compute_chance(distribution, interval, mode) for mode in MODES]
