"""The immutable state of a creature."""

from collections.abc import Iterable
from dataclasses import field
from functools import cache
from typing import NamedTuple, get_args

from rulebook.authoring import PAGE, Record, Side, to_mid_sentence_case
from rulebook.games.sojourner.data import Item
from rulebook.games.sojourner.entries import ResponseId, Skill

HAND_COUNT = 2

Square = tuple[int, int]


class SkillDice(dict[Skill, int]):
    """Each skill's number of sides. Never mutated, so that it can be part of a hashed state."""

    def __hash__(self) -> int:  # type: ignore[override]
        return sum(self.values())


class Deadline(NamedTuple):
    """The time at which the creature `name` reaches `beat`."""

    name: str
    beat: int


class Grant(NamedTuple):
    """Pending edge for a roll with the trait `on`, or for any roll if `on` is empty.

    With `to_opponent`, it applies to whoever rolls against its holder. One roll consumes it unless
    it is `lasting`, and its holder picks that roll if it is `optional`.
    """

    label: str
    edge: int
    on: str = ""
    until: Deadline | None = None
    against: str | None = None
    to_opponent: bool = False
    lasting: bool = False
    optional: bool = False
    rests_on: str = PAGE


class Bond(NamedTuple):
    """An obligation from an Influence response. `other` is a creature or a declared action."""

    kind: ResponseId
    other: str

    @property
    def slot(self) -> str:
        return "maneuver" if self.kind in ("flee", "rile") else "action"


class Readied(NamedTuple):
    """A readied ability. `words` is the reader's free-text trigger, if any."""

    ability: str
    trigger: str
    words: str = ""


class Creature(Record):
    """A creature's state. `beat` counts its turn starts and ends, so it is odd during its turn.

    `spent` holds what it has used this round: `action`, `maneuver`, `flourish` and instants' keys.
    `aloft` is its height above its square, and `cover` the squares of the cover that it has taken.
    `secrets` counts its unrevealed weaknesses and special abilities.
    """

    name: str
    dice: SkillDice = field(hash=False)
    side: Side = "heroes"
    player: bool = True
    speed: int = 0
    stamina: int = 1
    vitality: int | None = None
    armor_block: int = 0
    armor_edge: int = 0
    winged: bool = False
    steed: bool = False

    stress: int = 0
    fatigue: int = 0
    damage: int = 0
    prone: bool = False
    breathless: bool = False
    suffocating: bool = False
    grappled_by: str | None = None
    hidden_from: frozenset[str] = frozenset()
    located_by: frozenset[str] = frozenset()
    hiding: bool = False
    secrets: int = 0
    discerned: bool = False

    held: tuple[Item, ...] = ()
    carried: tuple[Item, ...] = ()
    gripping: bool = False
    unloaded: frozenset[str] = frozenset()

    square: Square = (0, 0)
    aloft: int = 0
    hangs_until: Deadline | None = None
    riding: str | None = None
    beat: int = 0
    spent: frozenset[str] = frozenset()
    grants: tuple[Grant, ...] = ()
    bonds: tuple[Bond, ...] = ()
    banter: Deadline | None = None
    readied: Readied | None = None
    holding_ground: bool = False
    in_cover: bool = False
    sheltered: bool = False
    cover: frozenset[Square] = frozenset()
    also_grappled_by: tuple[str, ...] = ()

    @property
    def mid_sentence_name(self) -> str:
        return to_mid_sentence_case(self.name, ("The", "An"))

    @property
    def exhausted(self) -> bool:
        return self.stress + self.fatigue >= self.stamina

    @property
    def defeated(self) -> bool:
        return self.vitality is not None and self.damage >= self.vitality

    @property
    def acting(self) -> bool:
        return self.beat % 2 == 1

    @property
    def free_hands(self) -> int:
        return HAND_COUNT - len(self.held) - self.gripping

    @property
    def wielded(self) -> tuple[Item, ...]:
        return tuple([item for item in self.held if item.hands == 1 or self.gripping])

    @property
    def missiles(self) -> tuple[Item, ...]:
        return tuple([i for i in self.wielded if i.missile and i.name not in self.unloaded])

    @property
    def reach(self) -> int:
        return max([item.reach for item in self.wielded if item.melee] or [1])

    @property
    def holders(self) -> tuple[str, ...]:
        """The names of all creatures that grapple this one."""
        return (self.grappled_by, *self.also_grappled_by) if self.grappled_by else ()

    @property
    def stamina_left(self) -> int:
        return self.stamina - self.fatigue - self.stress

    def get_best_die(self, skills: Iterable[Skill]) -> int:
        return max([self.dice[skill] for skill in skills])

    def get_bond(self, slot: str) -> Bond | None:
        for bond in self.bonds:
            if bond.slot == slot:
                return bond
        return None

    def is_known_to(self, name: str) -> bool:
        """Return whether the creature `name` knows this one's position."""
        return name not in self.hidden_from or name in self.located_by

    def get_next_turn_start(self) -> Deadline:
        return Deadline(self.name, self.beat + 1 + self.acting)

    def get_turn_end(self, turns: int = 1) -> Deadline:
        """Return the end of the turn that is `turns` ahead; 0 is the turn in progress."""
        return Deadline(self.name, self.beat + self.acting + 2 * turns)


@cache
def create_uniform_dice(sides: int) -> SkillDice:
    """Return dice with `sides` for every skill, for a creature or hazard with one known die."""
    return SkillDice(dict.fromkeys(get_args(Skill), sides))
