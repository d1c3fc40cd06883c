"""The fighter card that every board uses. `fight/board.html` renders it."""

from collections.abc import Sequence
from typing import NamedTuple

from rulebook.catalogue.schema import Side


class CardMeter(NamedTuple):
    """A bar of `limit` segments, or only a number if `limit` is `None`.

    A preview hatches the change of the fight's meters `meter_ids`, multiplied by `sign`.
    """

    label: str
    value: int
    limit: int | None
    meter_ids: tuple[str, ...]
    sign: int = 1
    is_harm: bool = True


class FighterCard(NamedTuple):
    """`initial` labels a token that is too small for `name`.

    `note` and `conditions` are always displayed, and `details` on request. `description` follows
    the name and the side for a screen reader, and states what only the map or the track displays.
    """

    name: str
    side: Side
    initial: str
    meters: Sequence[CardMeter]
    note: str = ""
    conditions: Sequence[str] = ()
    details: Sequence[str] = ()
    description: str = ""
    is_out: bool = False


def format_initial(name: str, names: Sequence[str]) -> str:
    """Return the initial of `name`, numbered if another of `names` shares it."""
    letter = name[0].upper()
    same_initial = [other for other in names if other[0].upper() == letter]
    return f"{letter}{same_initial.index(name) + 1}" if same_initial[1:] else letter
