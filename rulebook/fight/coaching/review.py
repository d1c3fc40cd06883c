"""A fight's review: each side's luck, the turning points, and the comparison of moves."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from heapq import nlargest
from itertools import product
from math import fsum, sqrt
from typing import NamedTuple

from rulebook.catalogue.schema import SIDES, Side
from rulebook.fight.coaching.play_out import Z_SCORE
from rulebook.game.meters import Meter
from rulebook.text import format_list

MAX_TURNING_POINT_COUNT = 3

Surplus = Mapping[tuple[Side, str], Fraction]
"""The actual change minus the forecast's mean, by side and meter."""


class TurningPoint(NamedTuple):
    """An action whose result was far from its forecast, in favour of one side.

    `start` is its index in the log, so `fight.rewound(start)` is the fight just before it.
    """

    start: int
    actor: str
    label: str
    favoured: Side
    text: str


class ReviewedChoice(NamedTuple):
    """A turn that ended with an action unspent, or a clearly worse move, at log index `start`."""

    start: int
    actor: str
    label: str
    text: str


@dataclass(frozen=True)
class Review:
    """`luck` is, by side and meter, the change to its opponents minus the forecasts' mean."""

    text: str
    luck: Mapping[Side, Mapping[str, Fraction]] = field(repr=False)
    turning_points: tuple[TurningPoint, ...] = field(repr=False)
    choices: tuple[ReviewedChoice, ...] = field(default=(), repr=False)

    def add_choices(self, choices: Iterable[ReviewedChoice]) -> Review:
        """Return the review with `choices`, whose text precedes that of the luck."""
        ordered = tuple(sorted(choices))
        sentences = (f"Move {choice.start + 1}: {choice.text}" for choice in ordered)
        return replace(self, text=" ".join([*sentences, self.text]), choices=ordered)


class ReviewedAction(NamedTuple):
    """The moves from one settled position to the next."""

    start: int
    end: int
    actor: str
    label: str
    surplus: Surplus


class ReviewTotals(NamedTuple):
    """The running totals of a review, over the first `move_count` moves of the log.

    `largest_swings` holds at most `MAX_TURNING_POINT_COUNT` actions, in descending order of swing.
    """

    move_count: int
    surplus: Surplus
    largest_swings: tuple[ReviewedAction, ...]

    def add_action(self, action: ReviewedAction, meters: Mapping[str, Meter]) -> ReviewTotals:
        def get_magnitude(candidate: ReviewedAction) -> float:
            return abs(_compute_swing(candidate.surplus, meters))

        candidates = filter(get_magnitude, (*self.largest_swings, action))
        top_swings = nlargest(MAX_TURNING_POINT_COUNT, candidates, key=get_magnitude)
        return ReviewTotals(
            action.end, sum_surpluses((self.surplus, action.surplus)), tuple(top_swings)
        )


def build_review(totals: ReviewTotals, meters: Mapping[str, Meter]) -> Review:
    rounded = _round_surplus(totals.surplus)
    harm = (
        _describe_harm(side, rounded, meters) or f"The {side} dealt what the forecasts expected."
        for side in SIDES
    )
    return Review(
        " ".join([*harm, *_describe_conditions(rounded, meters)]),
        {side: _get_opponent_surplus(totals.surplus, side) for side in SIDES},
        tuple(_build_turning_point(action, meters) for action in sorted(totals.largest_swings)),
    )


def sum_surpluses(surpluses: Iterable[Surplus]) -> Surplus:
    total: defaultdict[tuple[Side, str], Fraction] = defaultdict(Fraction)
    for surplus in surpluses:
        for key, points in surplus.items():
            total[key] += points
    return dict(total)


def is_better(gained: int, lost: int, times: int) -> bool:
    """Return whether a move's lead in wins exceeds the 95% interval of the difference.

    Both moves were played on the same `times` seeds. Only this one won `gained` of them, and only
    the other won `lost`.
    """
    lead = gained - lost
    return lead > Z_SCORE * sqrt(gained + lost - lead**2 / times) if times else False


def _get_opponent_surplus(surplus: Surplus, side: Side) -> dict[str, Fraction]:
    return {
        key: points for (affected_side, key), points in surplus.items() if affected_side != side
    }


def _compute_swing(surplus: Surplus, meters: Mapping[str, Meter]) -> float:
    """The weighted sum of `surplus`: positive if it favours the heroes."""
    return fsum(
        float(points) * meters[key].weight * (1 if side == "foes" else -1)
        for (side, key), points in surplus.items()
    )


def _build_turning_point(action: ReviewedAction, meters: Mapping[str, Meter]) -> TurningPoint:
    swing = _compute_swing(action.surplus, meters)
    favoured: Side = "heroes" if swing > 0 else "foes"
    causes, offsets = {}, {}
    for key, points in action.surplus.items():
        contribution = _compute_swing({key: points}, meters) * swing
        if contribution > 0:
            causes[key] = points
        elif contribution < 0:
            offsets[key] = points
    # Causes that all round to 0 are stated unrounded, so that the verdict always has one.
    text = _describe_surplus(_round_surplus(causes) or causes, meters)
    if offset_text := _describe_surplus(_round_surplus(offsets), meters):
        text += f" Against that, {offset_text[0].lower()}{offset_text[1:]}"
    text = f"The dice favoured the {favoured}. {text}"
    return TurningPoint(action.start, action.actor, action.label, favoured, text)


def _round_surplus(surplus: Surplus) -> Surplus:
    """Round to one decimal, and drop the entries that become 0."""
    return {key: rounded for key, points in surplus.items() if (rounded := round(points, 1))}


def _describe_surplus(surplus: Surplus, meters: Mapping[str, Meter]) -> str:
    harm = (_describe_harm(side, surplus, meters) for side in SIDES)
    return " ".join([*filter(None, harm), *_describe_conditions(surplus, meters)])


def _describe_harm(side: Side, surplus: Surplus, meters: Mapping[str, Meter]) -> str:
    luck = _get_opponent_surplus(surplus, side)
    amounts = [
        f"{meter.format_amount(abs(points))} {'more' if points * meter.weight > 0 else 'less'}"
        for key, meter in meters.items()
        if not meter.condition and meter.weight and (points := luck.get(key))
    ]
    return f"The {side} dealt {format_list(amounts)} than expected." if amounts else ""


def _describe_conditions(surplus: Surplus, meters: Mapping[str, Meter]) -> Iterator[str]:
    for side, (comparative, sign) in product(SIDES, (("More", 1), ("Fewer", -1))):
        conditions = [
            meter.singular
            for key, meter in meters.items()
            if meter.condition and meter.weight and surplus.get((side, key), 0) * sign > 0
        ]
        if conditions:
            yield f"{comparative} {side} than expected were {format_list(conditions, 'or')}."
