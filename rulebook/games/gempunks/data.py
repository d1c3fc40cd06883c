"""The schema of `data/gempunks/`."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import Field, model_validator

from rulebook.authoring import Data, GameData, format_signed
from rulebook.authoring import Table as BaseTable
from rulebook.games.gempunks.entries import (
    BasicAction,
    Bonus,
    Count,
    Difficulty,
    Divisor,
    Door,
    Meters,
)
from rulebook.games.gempunks.scenes import MapScene

UNARMED = "unarmed"


class Weapon(Data):
    """`damage` is added to one die. `ranges` are the upper bounds of its range bands.

    A melee weapon has no `ranges`. `companion` is the id of the page that gives its numbers.
    """

    name: str
    damage: Bonus
    adds_muscle: bool = True
    heavy: bool = False
    hands: Annotated[int, Field(ge=0, le=2)] = 1
    two_handed: Bonus = 0
    ranges: tuple[Meters, ...] = ()
    older_edition: bool = False
    companion: str = "attack-rules"

    @property
    def basis_id(self) -> str:
        return "older-edition" if self.older_edition else self.companion


class Gear(Data):
    name: str
    binds: bool = False


class Penalties(Data):
    range_band: Bonus
    extra_weapon: Bonus
    cover: Bonus
    total_cover: Bonus
    prone_melee: Bonus
    outside_grapple: Bonus
    shove: Bonus
    running_stealth: Bonus


class ObjectDefenses(Data):
    avoid_defense: Difficulty
    toughness: Annotated[int, Field(ge=1, le=20)]


class Tables(Data):
    """`detection` maps a minimum of Stealth minus Perception to when the hider is noticed."""

    six_counts_as: Annotated[int, Field(ge=6, le=20)]
    round_seconds: Annotated[int, Field(ge=5, le=60)]
    most_owed: Count
    heavy_damage: Bonus
    down_at: Bonus
    dead_at: Bonus
    run_multiplier: Count
    prone_divisor: Divisor
    capacity: Annotated[int, Field(ge=1, le=1000)]
    fire_damage: Bonus
    hearing: Meters
    penalties: Penalties
    objects: ObjectDefenses
    detection: Annotated[Mapping[int, str], Field(min_length=1)]

    def compute_capacity(self, muscle: int) -> float:
        return self.capacity * 2.0**muscle


class Gempunks(GameData):
    actions: Mapping[str, BasicAction]
    tables: Tables
    weapons: Mapping[str, Weapon]
    gear: Mapping[str, Gear]
    scenes: Mapping[str, MapScene] = {}

    @model_validator(mode="after")
    def _validate_items(self) -> Self:
        for ground in self.scenes.values():
            for cache in ground.caches.values():
                if cache.item not in self.get_item_names():
                    raise ValueError(f"{cache.name} hides {cache.item}, which is no known item")
        if shared := self.weapons.keys() & self.gear.keys():
            raise ValueError(f"{min(shared)} cannot be both a weapon and gear")
        for weapon in self.weapons.values():
            if weapon.companion not in self.companions:
                raise ValueError(f"{weapon.name} cites {weapon.companion}, which is no known page")
        return self

    def list_door_actions(self) -> list[Door]:
        """Return the door actions in ascending order of cost."""
        return sorted(self.get_entries(Door).values(), key=lambda door: door.price)

    def get_item_names(self) -> dict[str, str]:
        """Return the name of every item that can be held, by key."""
        items: dict[str, Weapon | Gear] = {**self.weapons, **self.gear}
        return {key: item.name for key, item in items.items() if key != UNARMED}


def format_dice(dice_count: int, bonus: int) -> str:
    """Return dice notation such as `2d6−2`."""
    return f"{dice_count}d6{format_signed(bonus) if bonus else ''}"


Table = BaseTable[Gempunks]
