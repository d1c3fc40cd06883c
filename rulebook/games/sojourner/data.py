"""The schema of `data/sojourner/`."""

from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from typing import Annotated, Literal, get_args

from pydantic import Field

from rulebook.authoring import Data, GameData, Scene, Side
from rulebook.authoring import Table as BaseTable
from rulebook.games.sojourner.entries import Amount, EdgeAmount, Positive, ResponseId, Skills

BOON_DIE = 20
MAX_MAP_SIZE = 12
BoonId = Literal[
    "discern",
    "quick-rally",
    "banter",
    "assist",
    "critical-success",
    "assail",
    "skirmish",
    "muddle",
    "mass-influence",
    "counterattack",
    "center",
    "immunize",
    "soft-landing",
]
MeleeKind = Literal["light", "heavy", "flex"]


class Boon(Data):
    """`roll` is the kind of roll that can earn it; a `basic` boon suits any player's roll."""

    name: str
    lowest: Annotated[int, Field(ge=2, le=BOON_DIE)]
    roll: Literal["basic", "attack", "influence", "defend", "focus", "resist", "fall"]
    only_on: Literal["success", "failure"] | None = None
    effect: str
    amount: Annotated[int, Field(ge=1, le=10)] = 1
    spaces: Positive = 1
    rounds: Positive = 1

    def __hash__(self) -> int:
        return self.lowest

    @property
    def faces(self) -> str:
        return str(BOON_DIE) if self.lowest == BOON_DIE else f"{self.lowest}–{BOON_DIE}"

    @property
    def text(self) -> str:
        text = self.effect.replace("{amount}", str(self.amount))
        return text.replace("{spaces}", str(self.spaces)).replace("{rounds}", str(self.rounds))


class BoonSet(dict[BoonId, Boon]):
    """The boons of one kind of check. It is never mutated, and hashes by identity for caches."""

    __hash__ = object.__hash__  # type: ignore[assignment]


class Response(Data):
    """What the target of an Influence may choose. `amount` is its Stress or its edge."""

    name: str
    effect: str
    amount: Annotated[int, Field(ge=0, le=10)] = 0

    @property
    def text(self) -> str:
        return self.effect.replace("{amount}", str(self.amount))


class Item(Data):
    """`reloads` marks a ranged weapon that is empty after each shot."""

    name: str
    kind: MeleeKind | Literal["ranged", "thrown", "gear"] = "gear"
    hands: Literal[1, 2] = 1
    reach: Positive = 1
    increment: Positive = 1
    reloads: bool = False

    def __hash__(self) -> int:
        return hash(self.name)

    @cached_property
    def melee(self) -> bool:
        return self.kind in ("light", "heavy", "flex")

    @cached_property
    def missile(self) -> bool:
        return self.kind in ("ranged", "thrown")


class Toxin(Data):
    """A square's toxin. `die` is the number of sides that it rolls against a Tumble."""

    difficulty: Positive
    stress: Amount
    die: Annotated[int, Field(ge=2, le=20)] = 6


class Terrain(Data):
    """A square type. `cover` is impassable, and a `toxin` affects creatures that breathe there."""

    name: str
    help: str
    symbol: Annotated[str, Field(min_length=1, max_length=1)]
    cover: bool = False
    difficult: bool = False
    water: bool = False
    height: Amount = 0
    toxin: Toxin | None = None


class Battle(Scene):
    """A scene. `map` holds each square's terrain symbol, and the `surprise` side acts first.

    If `morale` is set, the foes surrender once every undefeated foe is exhausted.
    """

    map: Annotated[
        tuple[Annotated[str, Field(min_length=2, max_length=MAX_MAP_SIZE)], ...],
        Field(min_length=2, max_length=MAX_MAP_SIZE),
    ]
    surprise: Side | None = None
    morale: bool = False


class Tables(Data):
    """The game's constants. `ranks` maps each skill die's number of sides to its name."""

    ranks: Annotated[Mapping[Annotated[int, Field(ge=2, le=20)], str], Field(min_length=1)]
    weapon_skills: Annotated[Mapping[MeleeKind, Skills], Field(min_length=3)]
    exhausted_edge: EdgeAmount
    difficult_terrain: Amount
    initiative: Skills
    most_rounds: Positive


class Sojourner(GameData):
    tables: Tables
    items: Mapping[str, Item]
    terrain: Mapping[str, Terrain]
    scenes: Mapping[str, Battle] = {}
    boons: Annotated[Mapping[BoonId, Boon], Field(min_length=len(get_args(BoonId)))]
    responses: Annotated[Mapping[ResponseId, Response], Field(min_length=len(get_args(ResponseId)))]

    @cached_property
    def get_action_keys(self) -> Callable[[tuple[str, ...]], tuple[str, ...]]:
        """Return the keys of the actions that have one of the given rules."""
        rule_by_key = {key: action.rule for key, action in self.actions.items()}
        return lru_cache(lambda rules: tuple(k for k, rule in rule_by_key.items() if rule in rules))

    @cached_property
    def get_boons(self) -> Callable[[tuple[str, ...]], BoonSet]:
        """Return the boons that the given kinds of roll can earn."""
        boons = self.boons
        return lru_cache(lambda rolls: BoonSet({k: b for k, b in boons.items() if b.roll in rolls}))


Table = BaseTable[Sojourner]
