"""The layer that every board draws over its terrain: tokens, tappable spots and movement."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from rulebook.fight.corrections import CORRECTION_PREFIX
from widgets.views.boards import Board
from widgets.views.fight.cards import FighterCard
from widgets.views.story import get_hidden_names

type Coordinates = tuple[float, float]

_MAX_MOVEMENT_AGE = 8
"""A movement is drawn until this many later moves have been played."""


class Token(NamedTuple):
    """A fighter centred on (`x`, `y`). `states` may hold `prone`, `hiding` and `tied`.

    `origin` is the start of its last movement.
    """

    card: FighterCard
    x: float
    y: float
    size: float
    origin: Coordinates | None = None
    states: Sequence[str] = ()


class Spot(NamedTuple):
    """A button centred on (`x`, `y`) that presses `spot:<value>`.

    `marker` is `dot`, `hollow`, `risk` or `ring`.
    """

    value: object
    label: str
    x: float
    y: float
    width: float
    height: float
    marker: str = "dot"


class BoardMap(NamedTuple):
    """All coordinates and sizes are in the unit of `width` and `height`."""

    width: float
    height: float
    tokens: Sequence[Token]
    spots: Sequence[Spot] = ()

    def format_x(self, x: float) -> str:
        return f"{100 * x / self.width:.4g}%"

    def format_y(self, y: float) -> str:
        return f"{100 * y / self.height:.4g}%"

    def choose_label_side(self, token: Token) -> str:
        """Return the side of `token` where its label avoids the map's edges and other tokens."""
        clearance = 0.9 * token.size
        offsets = [o.y - token.y for o in self.tokens if abs(o.x - token.x) < 1.2 * token.size]
        for side, sign, space in (("above", -1, token.y), ("below", 1, self.height - token.y)):
            if space >= clearance and not any(0 < sign * dy < 1.5 * token.size for dy in offsets):
                return side
        return "right" if token.x < self.width / 2 else "left"


def find_last_origins[P](
    board: Board, get_positions: Callable[[Any], Mapping[str, P]]
) -> dict[str, P]:
    """Return the previous position of each fighter in the latest visible movement, by name.

    `get_positions` maps a fight's state to its fighters' positions.
    """
    fight, viewer = board.fight, None if board.revealed else board.reader
    for index in reversed(range(len(fight.log))[-_MAX_MOVEMENT_AGE:]):
        entry, earlier_fight = fight.log[index], fight.rewound(index)
        if entry.move.id.startswith(CORRECTION_PREFIX):
            break
        hidden_names = board.hidden_names | get_hidden_names(earlier_fight, viewer)
        positions = get_positions(entry.state)
        if origins := {
            name: origin
            for name, origin in get_positions(earlier_fight.state).items()
            if positions.get(name, origin) != origin and name not in hidden_names
        }:
            return origins
    return {}
