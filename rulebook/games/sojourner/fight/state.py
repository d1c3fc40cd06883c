"""The immutable fight state, and the pending tasks of an unfinished move."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from rulebook.authoring import BaseFightState, Choice, Modifier, Move, Record, Side, Verdict
from rulebook.games.sojourner.data import Item
from rulebook.games.sojourner.entries import Ability
from rulebook.games.sojourner.fight.grid import Path
from rulebook.games.sojourner.mechanics.attack_declaration import DeclaredAttack
from rulebook.games.sojourner.mechanics.creature import Creature, Square
from rulebook.games.sojourner.mechanics.influence import DeclaredInfluence

END_TURN = "end-turn"
PASS = "pass"
FREE = "free"
AS_ACTION = "as_action"
CUSTOM_TRIGGER = "own-words"
TRIGGERS = {
    "moves": "An enemy moves",
    "attacks": "An enemy attacks",
    "influences": "An enemy uses Influence",
    CUSTOM_TRIGGER: "Something else",
}

Gait = Literal["walk", "jump", "push", "drift"]
# Explicit, because mypy infers that the type parameter of a `NamedTuple` is invariant.
Entry = TypeVar("Entry", bound=Ability, covariant=True)


class AbilityOffer(Record):
    """An offer to use one of the abilities `keys`, outside the turn's action and maneuver.

    Using it spends `slot`. An Attack must be on `target`, and cannot use `used_weapon`. A
    `mandatory` offer cannot be passed: it is the move by which a mount satisfies its rider's bond.
    """

    who: str
    why: str
    keys: tuple[str, ...]
    slot: str = FREE
    target: str | None = None
    modifiers: tuple[Modifier, ...] = ()
    used_weapon: Item | None = None
    mandatory: bool = False


class AbilityUse(NamedTuple, Generic[Entry]):  # noqa: UP046
    """One use of `action` by `who`, paid with `slot`. `jumping` selects its jump variant."""

    action: Entry
    who: str
    slot: str
    opening: AbilityOffer | None = None
    jumping: bool = False


class AfterMoving(Record):
    """The part of an ability that follows its movement: `finish(context, use, move)`."""

    finish: Callable[[Any, Any, Move], Verdict | None]
    use: AbilityUse[Ability]
    move: Move

    @property
    def who(self) -> str:
        return self.use.who


class PendingAttack(Record):
    """An Attack that awaits Dodge or Guard. It expires if the distance exceeds `spaces`."""

    declared: DeclaredAttack
    spaces: int

    @property
    def who(self) -> str:
        return self.declared.target


class PendingInfluence(Record):
    declared: DeclaredInfluence

    @property
    def who(self) -> str:
        return self.declared.target


class Interrupt(Record):
    """A possible trigger of the ability that `who` has readied.

    Unless `late` is set, the triggering task is the next on the agenda that is not an interrupt.
    """

    who: str
    rival: str
    late: bool = False


class ChooseSquare(Record):
    """A task in which `who` picks the destination of `mover`.

    `through` holds the squares that a Tumble has made passable.
    """

    who: str
    mover: str
    spaces: int
    why: str
    gait: Gait = "walk"
    provokes: bool = False
    through: frozenset[Square] = frozenset()


class Walk(Record):
    """A task that moves `who` along `path`.

    `passed` names the creatures already offered a Hold Ground Attack at its first square. Hazards
    on the `through` squares have no effect. `dismounted_from` names the mount on whose square it
    begins.
    """

    who: str
    path: Path
    gait: Gait = "walk"
    provokes: bool = True
    passed: frozenset[str] = frozenset()
    through: frozenset[Square] = frozenset()
    dismounted_from: str | None = None


class Fall(Record):
    who: str
    height: int


class Midair(Record):
    """The end of a Glide, at `altitude` above the level of open ground."""

    who: str
    altitude: int


Task = (
    AbilityOffer
    | AfterMoving
    | PendingAttack
    | PendingInfluence
    | Interrupt
    | ChooseSquare
    | Walk
    | Fall
    | Midair
)


class LastAttack(NamedTuple):
    """The Attack that the action has just paid for, which an Off-Hand Attack may follow."""

    weapon: Item | None


class FightState(BaseFightState[Creature]):
    """The state of a fight.

    `first` is the unit that opens each round; `active` is `None` until it is known. `done` names
    those who have had this round's turn, and `agenda` holds the pending tasks in order. The `foul`
    squares have unbreathable air, and `cover_changes` are the squares where the GM has toggled
    cover.
    """

    first: Side | None = None
    foul: frozenset[Square] = frozenset()
    round: int = 1
    active: str | None = None
    done: frozenset[str] = frozenset()
    agenda: tuple[Task, ...] = ()
    litter: tuple[tuple[Square, Item], ...] = ()
    swing: LastAttack | None = None
    cover_changes: frozenset[Square] = frozenset()


@dataclass(frozen=True)
class FightChoice(Choice):
    """A `Choice` with the intermediate `state` at which it is asked, during a move."""

    state: FightState = field(repr=False, compare=False)
