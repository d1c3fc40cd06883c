"""The immutable state of a fight."""

from dataclasses import field
from typing import Any, NamedTuple, Protocol

from rulebook.authoring import BaseFightState, Record, Side
from rulebook.games.gempunks.fight.character import Fighter
from rulebook.games.gempunks.geometry import Point
from rulebook.games.gempunks.mechanics.costs import Actions


class GuardState(NamedTuple):
    """An active guard. `due` holds each mover's meters until its next trigger.

    `triggered_by` names the fighters who have already triggered it.
    """

    action: str
    heading: float
    attacks: int
    weapons: int
    meters: float
    due: tuple[tuple[str, float], ...] = ()
    triggered_by: frozenset[str] = frozenset()


class Foil(NamedTuple):
    """A Foil Search that lasts until the next turn of the fighter named by `until`."""

    result: int
    later: int
    until: str


class Bonds(NamedTuple):
    item: str
    escape: int
    turns: int = 0


class FighterState(Record):
    """A fighter in play. `heat` counts rounds on fire without a wound, or is `None`.

    `safe` means that the fighter has reached the goal, `fallen` that they are in a pit, and
    `felled` that they are prone only because they are unconscious.
    """

    name: str
    side: Side
    sheet: Fighter = field(hash=False)
    at: Point
    hp: int
    held: tuple[str, ...]
    worn: tuple[str, ...]
    implants: tuple[str, ...]
    treated: int
    heat: int | None
    owed: int = 0
    prone: bool = False
    fallen: bool = False
    grappling: tuple[str, ...] = ()
    bonds: Bonds | None = None
    aimed: bool = False
    cowering: bool = False
    stealth_bonus: int = 0
    perception_bonus: int = 0
    watch: GuardState | None = None
    readied: str | None = None
    delayed: Actions | None = None
    foil: Foil | None = None
    concentrating: bool = False
    concentrated: int = 0
    ears_plugged: bool = False
    lungs_full: bool = False
    safe: bool = False
    felled: bool = False

    @property
    def stealth(self) -> int:
        return self.sheet.stealth + self.stealth_bonus

    @property
    def perception(self) -> int:
        return self.sheet.perception + self.perception_bonus


class DoorState(NamedTuple):
    key: str
    hp: int
    open: bool = False
    treated: int = 0


class LooseItem(NamedTuple):
    item: str
    at: Point


class RemainingAttacks(NamedTuple):
    """The remaining attacks of an Assault. `weapons` is the weapon count at its start.

    `paused` is set once its Hero makes another move before the next attack.
    """

    action: str
    left: int
    weapons: int
    begun_in_grapple: bool = False
    paused: bool = False


class TurnState(Record):
    """`stride` is the unused meters of the last move. A `delayed` turn is an extra one."""

    who: str
    actions: Actions
    delayed: bool = False
    attacks: RemainingAttacks | None = None
    stride: float = 0
    struggled: bool = False


class Task(Protocol):
    """A pending event on the agenda, which a prompt before it may interrupt."""

    def run(self, context: Any) -> None: ...


class FightState(BaseFightState[FighterState]):
    """The first task of `agenda` is always a prompt, and the rest wait for its answer.

    `stepping` names the delayers who have just asked to step in, and `queued` those already put in
    order. `added_walls` names the squares on which the GM has added a wall.
    """

    doors: tuple[DoorState, ...]
    order: tuple[str, ...] = ()
    round: int = 0
    turn: TurnState | None = None
    agenda: tuple[Task, ...] = ()
    stepping: tuple[str, ...] = ()
    queued: tuple[str, ...] = ()
    loose: tuple[LooseItem, ...] = ()
    found: tuple[str, ...] = ()
    added_walls: tuple[str, ...] = ()
