"""The schema of `scenes.yaml`: a map in meters, and the fight's end conditions."""

from collections.abc import Mapping
from functools import cached_property
from string import ascii_uppercase
from typing import Annotated

from pydantic import Field, NonNegativeFloat, PositiveInt

from rulebook.authoring import Data, Scene, Side
from rulebook.games.gempunks.entries import Grade
from rulebook.games.gempunks.geometry import Box, Point

MAX_MAP_METERS = 60
SPACING = 3
"""The meters between adjacent grid points, which are the destinations of a move."""
OCCUPANCY_RADIUS = 0.9
"""A fighter nearer to a grid point than this many meters occupies it."""

Extent = Annotated[int, Field(ge=2 * SPACING, le=MAX_MAP_METERS)]


def get_square_name(point: Point) -> str:
    """Return the name of the square that contains `point`, such as `C7`."""
    return f"{ascii_uppercase[int(point.x // SPACING)]}{int(point.y // SPACING) + 1}"


def get_square_box(spot: Point) -> Box:
    half = SPACING / 2
    return Box(spot.x - half, spot.y - half, spot.x + half, spot.y + half)


class Feature(Data):
    name: str
    box: Box


class Doorway(Feature):
    """A door in a wall that runs east to west. It opens northward."""

    weight: NonNegativeFloat
    hp: PositiveInt


class Cache(Data):
    name: str
    at: Point
    hidden: Grade
    item: str


class Goal(Feature):
    """`side` wins once all of it that can still act is inside."""

    side: Side
    wanted_alive: bool = False


class MapScene(Scene):
    """A captive is defeated after `turns_held` turns tied up.

    `timeout` is the text shown after the last round, when the side with a `goal` loses. Without a
    `goal`, the sides fight until one is defeated.
    """

    width: Extent
    height: Extent
    walls: tuple[Feature, ...] = ()
    pits: tuple[Feature, ...] = ()
    doors: Mapping[str, Doorway] = {}
    caches: Mapping[str, Cache] = {}
    goal: Goal | None = None
    turns_held: PositiveInt = 2
    rounds: Annotated[int, Field(ge=1, le=20)]
    timeout: str

    @property
    def bounds(self) -> Box:
        return Box(0, 0, self.width, self.height)

    @cached_property
    def spots(self) -> Mapping[str, Point]:
        """The free points of the grid, by names such as `C7`."""
        grid = {
            f"{letter}{row + 1}": Point((column + 0.5) * SPACING, (row + 0.5) * SPACING)
            for column, letter in enumerate(ascii_uppercase[: self.width // SPACING])
            for row in range(self.height // SPACING)
        }
        return {name: point for name, point in grid.items() if self.find_feature(point) is None}

    @cached_property
    def goal_spots(self) -> tuple[str, ...]:
        return tuple(name for name, point in self.spots.items() if self.is_in_goal(point))

    def is_in_goal(self, point: Point) -> bool:
        goal = self.goal
        return goal is not None and goal.box.contains(point)

    def find_occupied_spot(self, point: Point) -> str | None:
        name = get_square_name(point)
        spot = self.spots.get(name)
        return name if spot and spot.measure_distance(point) < OCCUPANCY_RADIUS else None

    def find_feature(self, point: Point) -> Feature | None:
        features = (*self.walls, *self.pits, *self.doors.values())
        return next((feature for feature in features if feature.box.contains(point)), None)
