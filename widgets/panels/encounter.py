"""A fight as an ipywidget."""

from collections.abc import Iterable, Mapping

import traitlets

from rulebook.api import load
from rulebook.book.links import FightLink
from rulebook.fight.coaching.levels import NORMAL, read_level
from rulebook.fight.fight import Fight
from widgets.panels.view import ViewWidget
from widgets.views.fight.my_turn import MyTurnLink
from widgets.views.fight.view import parse_reader_side
from widgets.views.messages import Reply


class Encounter(ViewWidget):
    """`fight` is the current `Fight`."""

    fight = traitlets.Instance(Fight, allow_none=True, read_only=True)

    def _sync_traits(self, reply: Reply) -> None:
        self.set_trait("fight", reply.value)


def encounter(
    scene: str,
    /,
    *,
    reader: str = "heroes",
    cast: Iterable[Mapping[str, object]] | None = None,
    rulings: Mapping[str, str] | None = None,
    level: str = NORMAL,
) -> Encounter:
    """A scene to play. The `reader` plays `heroes`, `foes` or `all`.

    The sparring partner plays the rest, at `level`: `easy`, `normal` or `hard`.
    """
    book = load()
    fight = book.play(scene, cast=cast, rulings=rulings)
    link = FightLink.from_fight(book, fight, parse_reader_side(reader), read_level(level))
    return Encounter(book, link)


def my_turn(game: str, /) -> Encounter:
    """A player at a real table sets their situation, and sees each move's cost and odds."""
    book = load()
    return Encounter(book, MyTurnLink.from_game(book, game))
