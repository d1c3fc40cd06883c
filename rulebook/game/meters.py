"""Meters: the numbers and conditions that measure whether a fighter is winning or losing."""

from collections.abc import Mapping
from typing import NamedTuple

from rulebook.text import Quantity, format_count

MeterValues = Mapping[str, Mapping[str, int]]
"""Meter values by fighter name and then by meter id."""


class Meter(NamedTuple):
    """A meter, whose unit is `singular` or `plural`.

    A condition is 0 or 1, and its `singular` completes "Mei is …". `weight` is roughly the share of
    a typical fighter that one more point costs, and is negative where more is better; a review
    ranks turning points by it. A condition that `caps` another meter is 1 exactly when that meter
    has reached its cap. `limit` is the highest value, which the default board displays. No
    correction sets a meter that `is_derived` from the others.
    """

    singular: str
    plural: str = ""
    weight: float = 0
    condition: bool = False
    caps: str = ""
    limit: int | None = None
    is_derived: bool = False

    def format_amount(self, points: Quantity) -> str:
        return format_count(points, self.singular, self.plural or self.singular)


def diff_meters(before: MeterValues, after: MeterValues) -> dict[tuple[str, str], int]:
    """Return the nonzero changes by (fighter, meter), for the fighters in both arguments."""
    return {
        (name, meter): after[name][meter] - value
        for name, meters in before.items()
        if after.get(name, meters) != meters
        for meter, value in meters.items()
        if after[name][meter] != value
    }
