"""The range and cost of taking cover and picking up objects."""

from collections.abc import Mapping
from typing import Literal

from pydantic import Field

from rulebook.authoring import (
    PAGE,
    Modifier,
    RefusedError,
    format_count,
    format_list,
    format_number,
)
from rulebook.games.fatewalker.data import Meters, Table
from rulebook.games.fatewalker.entries import NON_EMPTY, Amount, Maneuver, Positive

Height = Literal["chest", "overhead", "low"]


HEIGHTS = {
    "chest": "At hand or chest level",
    "overhead": "Above the head",
    "low": "Below the knees",
}


class TakeCover(Maneuver):
    """`levels` maps the percentage of the body hidden to its cost in ticks."""

    levels: Mapping[Positive, Positive] = NON_EMPTY
    within: Meters

    @property
    def cost(self) -> str:
        return f"{format_list(self.levels.values(), 'or')} ticks"

    @property
    def price(self) -> float:
        return min(self.levels.values())


class PickUp(Maneuver):
    heights: Mapping[Height, Positive] = Field(min_length=3)
    two_hands: Amount

    @property
    def cost(self) -> str:
        return f"{format_list(self.heights.values(), 'or')} ticks, +{self.two_hands} with two hands"

    @property
    def price(self) -> float:
        return min(self.heights.values())


class PutDown(Maneuver):
    lands: Literal["feet", "away", "reach"]


LANDINGS = {
    "feet": "at their feet",
    "away": "some way off",
    "reach": "within arm's reach",
}


def check_cover_in_reach(action: TakeCover, meters: float) -> None:
    if meters > action.within:
        raise RefusedError(
            f"Cover must be within {format_number(action.within)} m. "
            f"Move {format_number(meters - action.within)} m closer first, or Go Prone."
        )


def note_cover_cost(table: Table, action: TakeCover, percent: int) -> int:
    ticks = action.levels[percent]
    table.note(PAGE, f"Hiding {percent}% of the body costs {format_count(ticks, 'tick')}.")
    return ticks


def note_pick_up_cost(
    table: Table, action: PickUp, height: Height, two_handed: bool, *extras: Modifier
) -> int:
    table.note(PAGE, f"{HEIGHTS[height]}: {format_count(action.heights[height], 'tick')}.")
    hands = Modifier("It needs two hands", action.two_hands * two_handed)
    return action.heights[height] + table.sum_modifiers((hands, *extras), "tick", "ticks")
