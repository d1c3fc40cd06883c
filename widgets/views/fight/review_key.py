"""Encodes a review's running totals as non-negative integers, for its next slice's key.

The layout is one record for the totals, then one for each of the largest swings. A record is a
start index, an end index, and a fixed-point surplus for each side and meter.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import batched, product

from rulebook.catalogue.schema import SIDES
from rulebook.fight.coaching.review import ReviewedAction, ReviewTotals, Surplus
from rulebook.fight.fight import Fight

_SCALE = 10**12
"""Exact fractions can have hundreds of digits, and a review shows one decimal."""


def encode_totals(fight: Fight, totals: ReviewTotals) -> Iterator[int]:
    records = [
        (0, totals.move_count, totals.surplus),
        *((action.start, action.end, action.surplus) for action in totals.largest_swings),
    ]
    for start, end, surplus in records:
        yield from (start, end)
        for key in product(SIDES, fight.rules.meter_kinds):
            yield _encode_points(surplus.get(key, Fraction()))


def decode_totals(fight: Fight, numbers: Sequence[int]) -> ReviewTotals:
    """Raise `ValueError` if `numbers` is not an encoding of totals for `fight`."""
    if not numbers:
        return ReviewTotals(0, {}, ())
    keys = list(product(SIDES, fight.rules.meter_kinds))
    actions = []
    for start, end, *points in batched(numbers, 2 + len(keys), strict=True):
        if not start < end <= len(fight.log):
            raise ValueError(f"Moves {start} to {end} are not in a log of {len(fight.log)}.")
        surplus: Surplus = dict(zip(keys, map(_decode_points, points), strict=True))
        entry = fight.log[start]
        actions.append(ReviewedAction(start, end, entry.actor, entry.label, surplus))
    total, *largest_swings = actions
    return ReviewTotals(total.end, total.surplus, tuple(largest_swings))


def _encode_points(points: Fraction) -> int:
    """The lowest bit is the sign."""
    return 2 * round(abs(points) * _SCALE) + (points < 0)


def _decode_points(number: int) -> Fraction:
    magnitude, is_negative = divmod(number, 2)
    return Fraction(-magnitude if is_negative else magnitude, _SCALE)
