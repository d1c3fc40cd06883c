"""The end points of one straight leg of a move: a grid point, or beside a target."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import chain

from rulebook.authoring import format_list
from rulebook.games.gempunks.fight.situation import Situation
from rulebook.games.gempunks.fight.state import FighterState
from rulebook.games.gempunks.geometry import Point, is_clear
from rulebook.games.gempunks.scenes import SPACING


class Destinations(Mapping[str, Point]):
    """The destinations within `meters`. Each is validated lazily, on lookup."""

    def __init__(self, situation: Situation, actor: FighterState, meters: float) -> None:
        self._situation, self._actor, self._meters = situation, actor, meters

    def __getitem__(self, key: str) -> Point:
        point = self.candidates[key]
        if not self.is_open(point):
            raise KeyError(key)
        return point

    def __iter__(self) -> Iterator[str]:
        return (key for key, point in self.candidates.items() if self.is_open(point))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def is_open(self, point: Point) -> bool:
        start = self._actor.at
        return 0 < start.measure_distance(point) <= self._meters and is_clear(
            start, point, self._situation.obstacles
        )

    @cached_property
    def candidates(self) -> dict[str, Point]:
        """Every unoccupied destination, regardless of distance and obstacles."""
        situation, actor, ground = self._situation, self._actor, self._situation.ground
        others = [
            o
            for o in situation.list_present()
            if o.name != actor.name and o.name not in actor.grappling
        ]
        destinations = {other.name: situation.find_contact_point(actor, other) for other in others}
        destinations |= {key: situation.find_doorstep(actor, key) for key in ground.doors}
        for key, cache in ground.caches.items():
            if actor.at.measure_distance(cache.at) > actor.sheet.reach:
                destinations[key] = cache.at.move_toward(actor.at, actor.sheet.reach)
        destinations |= ground.spots
        for other in others:
            destinations.pop(ground.find_occupied_spot(other.at) or "", None)
        return destinations

    def find_default(self) -> str | None:
        """Return the key of the default destination, or `None` if there is none.

        Prefer the actor's goal, then the first destination at least `SPACING / 2` away.
        """
        situation, actor = self._situation, self._actor
        goal = situation.ground.goal_spots if situation.has_goal(actor) else ()
        goal_keys = (key for key in goal if key in self)
        distant_keys = (
            key for key in self if actor.at.measure_distance(self.candidates[key]) >= SPACING / 2
        )
        return next(chain(goal_keys, distant_keys, self), None)

    def format_label(self, key: str) -> str:
        situation, point = self._situation, self[key]
        feature = situation.ground.doors.get(key) or situation.ground.caches.get(key)
        name = f"Up to the {feature.name.lower()}" if feature else f"Up to {key}"
        meters = self._actor.at.measure_distance(point)
        running = meters > situation.get_speed(self._actor)
        label = (
            f"{key if key in situation.ground.spots else name}, {meters:.1f} m{' (run)' * running}"
        )
        if situation.ground.goal and situation.ground.is_in_goal(point):
            label += f", in the {situation.ground.goal.name.lower()}"
        guards = [
            o.name
            for o in situation.list_opponents(self._actor)
            if _is_guarding(situation, o, self._actor.at, point)
        ]
        return f"{label}, guarded by {format_list(guards)}" if guards else label


class DestinationLabels(Mapping[str, str]):
    """A parameter's options: the `fixed` ones, and each destination that passes `predicate`."""

    def __init__(
        self,
        destinations: Destinations,
        fixed: Mapping[str, str],
        predicate: Callable[[Point], bool] = lambda point: True,
    ) -> None:
        self._destinations, self._fixed, self._predicate = destinations, fixed, predicate

    def __contains__(self, key: object) -> bool:
        if key in self._fixed:
            return True
        return (
            isinstance(key, str)
            and key in self._destinations
            and self._predicate(self._destinations[key])
        )

    def __getitem__(self, key: str) -> str:
        if key not in self:
            raise KeyError(key)
        return self._fixed.get(key) or self._destinations.format_label(key)

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)

    @cached_property
    def _keys(self) -> list[str]:
        return [
            *self._fixed,
            *(key for key, at in self._destinations.items() if self._predicate(at)),
        ]


def _is_guarding(situation: Situation, other: FighterState, start: Point, end: Point) -> bool:
    """Return whether `other` guards an area that the leg from `start` to `end` crosses."""
    return other.watch is not None and bool(
        situation.get_guarded_area(other).clip_segment(start, end)
    )
