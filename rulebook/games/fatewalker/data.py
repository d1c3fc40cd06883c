"""The schema of `data/fatewalker/`."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rulebook.authoring import Data, GameData, LineBoard, Scene, format_list
from rulebook.authoring import Table as BaseTable
from rulebook.games.fatewalker.entries import (
    NON_EMPTY,
    Amount,
    Burst,
    CalledBlow,
    Change,
    Check,
    Damage,
    Dice,
    FriendlyFire,
    Maneuver,
    Positive,
    Reaction,
    Shot,
    UnarmedAttack,
)

WeaponSize = Literal["extra-small", "small", "medium", "large", "extra-large"]
Encumbrance = Literal["none", "light", "medium", "heavy"]
GaitName = Literal["walk", "run", "crawl", "swim", "climb"]
LeapName = Literal["up", "standing", "running"]
Feed = Literal["magazine", "speed-loader", "loose"]
Meters = Annotated[float, Field(ge=0, le=200)]


class Drawing(Data):
    ticks: Mapping[WeaponSize, Positive] = Field(min_length=5)
    at_hand: Change


class Gait(Data):
    """Speed × `times` ÷ `over` meters per movement period. `stops` is the posture after it."""

    name: str
    times: Positive = 1
    over: Positive = 1
    round_up: bool = False
    stops: str


class Leap(Data):
    """Speed ÷ `over` + `plus` meters."""

    name: str
    over: Positive
    plus: Amount = 0


class RunUpRule(Data):
    meters: Annotated[int, Field(ge=1, le=20)]
    dice_per_meter_short: Dice


class Threat(Data):
    """An armed attack. The rules page defines reactions to these, but not the attacks."""

    name: str
    roll: Check
    tags: tuple[str, ...] = ()
    harmless: bool = False


class HitRule(Data):
    """A hit needs `rolled` successes, and `net` more successes than the defender."""

    rolled: Positive
    net: Positive


class Samples(Data):
    """Our sample values for what a fight needs and no source specifies."""

    reach: Annotated[float, Field(ge=0.5, le=5)]
    cover: Mapping[int, Dice]
    prone_target: Dice
    running_target: Dice
    running_attacker: Dice
    offhand: Annotated[int, Field(ge=0, le=6)]
    covered_meters: Meters
    near_meters: Meters
    toss_meters: Meters


class Tables(Data):
    """`failures` maps a minimum degree to a grade, and `grades` a minimum success count."""

    highest_tn: Annotated[int, Field(ge=0, le=9)]
    movement_ticks: Positive
    failures: Mapping[int, str] = NON_EMPTY
    grades: Mapping[int, str] = NON_EMPTY
    success: Positive
    dramatic: Positive
    hits: Mapping[str, HitRule]
    gaits: Mapping[GaitName, Gait] = Field(min_length=5)
    leaps: Mapping[LeapName, Leap] = Field(min_length=3)
    run_up: RunUpRule
    drawing: Drawing
    handling: Mapping[Literal["heavy", "awkward", "precise"], Check] = Field(min_length=3)
    threats: Mapping[str, Threat]
    samples: Samples


class Weapon(Data):
    """A sample weapon. `threat` is the key of its attack type.

    Only a weapon with `recoil` fires bursts. One without `rounds` is a melee weapon.
    """

    name: str
    threat: str
    size: WeaponSize
    ticks: Positive
    damage: Damage
    rounds: Amount = 0
    reload_ticks: Positive = 1
    feed: Feed = "loose"
    recoil: Amount = 0
    pistols: Annotated[int, Field(ge=0, le=2)] = 0

    def __hash__(self) -> int:
        return hash(self.name)


class Cover(Data):
    name: str
    at: Meters
    percent: Positive


class LineScene(Scene):
    """A one-dimensional scene of length `meters`."""

    meters: Annotated[int, Field(ge=2, le=200)]
    cover: tuple[Cover, ...] = ()

    @property
    def board(self) -> LineBoard:
        return LineBoard(self.meters)


class Fatewalker(GameData):
    tables: Tables
    weapons: Mapping[str, Weapon]
    scenes: Mapping[str, LineScene] = {}

    @cached_property
    def bursts(self) -> dict[str, Burst]:
        return self.get_entries(Burst)

    @cached_property
    def by_rule(self) -> Mapping[str, Sequence[Maneuver]]:
        actions: dict[str, list[Maneuver]] = {}
        for action in self.get_entries(Maneuver).values():
            actions.setdefault(action.rule, []).append(action)
        return actions

    @cached_property
    def reactions(self) -> Mapping[str, Reaction | FriendlyFire]:
        return {k: a for k, a in self.actions.items() if isinstance(a, Reaction | FriendlyFire)}

    @model_validator(mode="after")
    def _validate_references(self) -> Self:
        for owner, names, known in self._iter_references():
            for name in names:
                if name not in known:
                    allowed = format_list(known, "or")
                    raise ValueError(f"{owner} names {name!r}; it must be {allowed}")
        return self

    def _iter_references(self) -> Iterator[tuple[str, tuple[str, ...], Mapping[str, object]]]:
        tables = self.tables
        yield "the ruling hit", tuple(self.rulings["hit"].options), tables.hits
        yield "grades", tuple(tables.grades.values()), self.results.outcomes
        for key, weapon in self.weapons.items():
            yield key, (weapon.threat,), tables.threats
        blows, threats = self.get_entries(UnarmedAttack), tables.threats
        kinds = {kind: key for key, blow in blows.items() for kind in blow.kinds}
        kinds |= {kind: key for key, threat in threats.items() for kind in (key, *threat.tags)}
        for key, reaction in self.get_entries(Reaction).items():
            yield key, tuple(reaction.answers), kinds
        for key, action in self.get_entries(Maneuver).items():
            yield key, action.caveats, self.rulings
            if isinstance(action, Shot):
                yield key, action.combines_with, self.actions
            if isinstance(action, FriendlyFire):
                yield key, action.modifies, self.get_entries(Reaction)
            if isinstance(action, CalledBlow):
                shots = self.get_entries(Shot)
                aimed = {name: shot for name, shot in shots.items() if shot.locations}
                yield key, (action.borrows,), aimed
                yield key, (action.tag,), kinds


Table = BaseTable[Fatewalker]
