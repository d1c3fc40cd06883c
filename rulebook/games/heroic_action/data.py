"""The schema of `data/heroic-action/`."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import Field, PositiveInt, model_validator

from rulebook.authoring import Data, GameData, LineBoard, Scene
from rulebook.authoring import Table as BaseTable
from rulebook.games.heroic_action.entries import Shots
from rulebook.games.heroic_action.schticks import Amount, Kind, Schtick

UNARMED = "unarmed"
MAX_SCENE_METERS = 40
ACTION_KEY_BY_KIND: Mapping[Kind, str] = {
    "basic": "basic-action",
    "reflex": "reflex-action",
    "focus": "focus-action",
    "finishing": "finishing-action",
    "stance": "stance",
    "limit-break": "limit-break",
}
"""The key of the catalogue entry that runs each kind of schtick."""


class Role(Data):
    """If `by_body` is set, Hits equal Body, with `hits` as the minimum."""

    name: str
    hits: PositiveInt
    by_body: bool = False
    named: bool = True


class Range(Data):
    """Each `step` of meters costs 1 skill."""

    step: PositiveInt
    most: PositiveInt


class Gear(Data):
    name: str
    add: Amount


class Weapon(Gear):
    range: Range | None = None


class Tables(Data):
    reach: PositiveInt
    wait_shots: Shots
    setback_over_soak: PositiveInt
    roles: Mapping[str, Role]
    weapons: Mapping[str, Weapon]
    armor: Mapping[str, Gear]


class LineScene(Scene):
    """A one-dimensional scene of `length` meters."""

    length: Annotated[int, Field(ge=2, le=MAX_SCENE_METERS)]

    @property
    def board(self) -> LineBoard:
        return LineBoard(self.length)


class HeroicAction(GameData):
    tables: Tables
    schticks: Mapping[str, Annotated[Schtick, Field(discriminator="effect")]]
    scenes: Mapping[str, LineScene] = {}

    @model_validator(mode="after")
    def _validate_schtick_keys(self) -> Self:
        if both := sorted(self.schticks.keys() & self.actions.keys()):
            raise ValueError(f"{both[0]} is the key of both a schtick and an action")
        return self

    @model_validator(mode="after")
    def _validate_schtick_companions(self) -> Self:
        for key, schtick in self.schticks.items():
            if schtick.companion not in self.companions:
                raise ValueError(
                    f"the schtick {key} cites {schtick.companion!r}: no companion page"
                )
        return self

    def get_schtick[S](self, key: str, model: type[S]) -> S:
        schtick = self.schticks[key]
        assert isinstance(schtick, model)
        return schtick

    def get_shot_cost(self, kind: Kind) -> int:
        """Return the cost in shots of a schtick of `kind`."""
        return int(self.actions[ACTION_KEY_BY_KIND[kind]].price)


Table = BaseTable[HeroicAction]
