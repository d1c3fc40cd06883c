"""Shortest paths to the goal, around walls and through doors."""

from functools import lru_cache
from math import dist, inf
from typing import NamedTuple

from rulebook.games.gempunks.actions.doors import can_move_door
from rulebook.games.gempunks.entries import Door
from rulebook.games.gempunks.fight.moves.doors import get_door_direction
from rulebook.games.gempunks.fight.situation import Situation
from rulebook.games.gempunks.fight.state import DoorState, FighterState
from rulebook.games.gempunks.geometry import Box, Point, is_clear


class Gate(NamedTuple):
    """A closed door, passable only from `doorstep`. `delay` is its action cost in meters."""

    box: Box
    doorstep: Point
    delay: float


class Routes:
    def __init__(
        self,
        spots: tuple[Point, ...],
        goal: Box,
        obstacles: tuple[Box, ...],
        gates: tuple[Gate, ...],
    ) -> None:
        self._goal, self._obstacles, self._gates = goal, obstacles, gates
        self._distances: dict[Point, float] = {}
        waypoints = (*spots, *(gate.doorstep for gate in gates))
        unvisited = {point: 0 if goal.contains(point) else inf for point in waypoints}
        while unvisited:
            nearest = min(unvisited, key=unvisited.__getitem__)
            meters = self._distances[nearest] = unvisited.pop(nearest)
            for point, best in unvisited.items():
                if meters + dist(point, nearest) < best:
                    unvisited[point] = min(best, meters + self._measure_leg(point, nearest))

    def measure_from(self, start: Point) -> float:
        if start in self._distances:
            return self._distances[start]
        if self._goal.contains(start):
            return 0
        best = inf
        for point, meters in self._distances.items():
            if meters + dist(start, point) < best:
                best = min(best, meters + self._measure_leg(start, point))
        return best

    def _measure_leg(self, start: Point, end: Point) -> float:
        gate = next((gate for gate in self._gates if gate.doorstep == start), None)
        blocks = tuple(box for box in self._obstacles if gate is None or box != gate.box)
        return (
            dist(start, end) + (gate.delay if gate else 0) if is_clear(start, end, blocks) else inf
        )


_get_cached_routes = lru_cache(maxsize=64)(Routes)


def find_routes(situation: Situation, actor: FighterState, goal: Box) -> Routes:
    gates = []
    for state in situation.state.doors:
        if not state.open:
            action = find_door_action(situation, actor, state)
            moves = 4 if action is None else action.price  # Breaking it down takes about two turns.
            box = situation.ground.doors[state.key].box
            gates.append(
                Gate(box, situation.find_doorstep(actor, state.key), moves * actor.sheet.speed)
            )
    return _get_cached_routes(
        tuple(situation.ground.spots.values()), goal, situation.obstacles, tuple(gates)
    )


def find_door_action(situation: Situation, actor: FighterState, state: DoorState) -> Door | None:
    """Return the cheapest action with which `actor` can move the door, or `None`."""
    capacity, direction = (
        situation.data.tables.compute_capacity(actor.sheet.muscle),
        get_door_direction(situation, actor, state),
    )
    weight = situation.ground.doors[state.key].weight
    return next(
        (
            a
            for a in situation.data.list_door_actions()
            if can_move_door(a, capacity, direction, weight)
        ),
        None,
    )
