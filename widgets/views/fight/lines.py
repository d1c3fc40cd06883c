"""The map and the turn track of a game whose fighters stand on a line."""

from collections.abc import Mapping, Sequence
from itertools import count, pairwise
from typing import NamedTuple

from widgets.views.boards import Board
from widgets.views.fight.cards import FighterCard
from widgets.views.fight.maps import BoardMap, Spot, Token

_MAP_WIDTH = 100
_MARGIN = 7
"""The space above the tokens, below the floor and at each end, in the unit of `_MAP_WIDTH`."""
_DUEL_TOKEN_SIZE, _GROUP_TOKEN_SIZE = 12, 8


class Scale(NamedTuple):
    """Maps the range `low` to `high` onto the width percentages `left` to `right`."""

    low: float
    high: float
    left: float
    right: float

    def __call__(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low)
        return round(self.left + share * (self.right - self.left), 2)


class LineMap(NamedTuple):
    """`floor` is the y of the line. `gaps` are the pairs of neighbouring positions to measure."""

    layer: BoardMap
    scale: Scale
    floor: float
    gaps: Sequence[tuple[float, float]]


class Lane(NamedTuple):
    """One row of a turn track: a marker at `time`, and a bar from there to `bar_end`.

    `later_times` are drawn as rings.
    """

    card: FighterCard
    time: int
    bar_end: int
    later_times: Sequence[int] = ()
    is_waiting: bool = False


class TurnTrack(NamedTuple):
    """`unit` names the unit of `now` and of `axis_times`, which are the labelled times."""

    unit: str
    scale: Scale
    now: int
    axis_times: range
    lanes: Sequence[Lane]


def build_line_map(
    board: Board,
    length: int,
    cards: Sequence[FighterCard],
    positions: Mapping[str, float],
    origins: Mapping[str, float],
) -> LineMap:
    """Lay out `cards` on a line of `length` meters. Numeric options of `board` become spots."""
    scale = Scale(0, length, _MARGIN, _MAP_WIDTH - _MARGIN)
    size = _GROUP_TOKEN_SIZE if cards[2:] else _DUEL_TOKEN_SIZE
    pitch = size + 1
    levels = _assign_levels([scale(positions[card.name]) for card in cards], pitch)
    floor = _MARGIN + pitch * (max(levels, default=0) + 1)
    tokens = [
        Token(
            card,
            scale(positions[card.name]),
            floor - pitch * (level + 0.5),
            size,
            (scale(origins[card.name]), floor - pitch / 2) if card.name in origins else None,
        )
        for card, level in zip(cards, levels, strict=True)
    ]
    spots = [
        Spot(value, label, scale(value), floor, scale(1) - scale(0), 2 * _MARGIN)
        for value, label in board.options.items()
        if isinstance(value, int)
    ]
    occupied = sorted({round(positions[card.name], 1) for card in cards if not card.is_out})
    gaps = [(a, b) for a, b in pairwise(occupied) if scale(b) - scale(a) >= _MARGIN]
    return LineMap(BoardMap(_MAP_WIDTH, floor + _MARGIN, tokens, spots), scale, floor, gaps)


def _assign_levels(positions: Sequence[float], clearance: float) -> list[int]:
    """Return a level for each token on a line, so that those within `clearance` do not overlap."""
    levels: list[int] = []
    for position in positions:
        earlier = zip(positions, levels, strict=False)
        occupied = {level for other, level in earlier if abs(other - position) < clearance}
        levels.append(next(level for level in count() if level not in occupied))
    return levels
