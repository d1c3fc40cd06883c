"""Read-only queries on a state: positions, who can act, and whether the fight is over."""

from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from typing import Any, ClassVar

from rulebook.authoring import (
    SIDES,
    BaseFightConfig,
    Erratum,
    Side,
    cache_last_state,
)
from rulebook.games.gempunks.data import UNARMED, Gempunks
from rulebook.games.gempunks.entries import Guard, RangedGuard
from rulebook.games.gempunks.fight.state import (
    DoorState,
    FighterState,
    FightState,
    GuardState,
    TurnState,
)
from rulebook.games.gempunks.geometry import Area, Box, Point, is_clear
from rulebook.games.gempunks.mechanics.guards import (
    compute_guard_radius,
    get_perception_modifier,
    is_guard_weapon,
)
from rulebook.games.gempunks.mechanics.movement import compute_speed
from rulebook.games.gempunks.scenes import MapScene, get_square_box


class FightConfig(BaseFightConfig[Gempunks, MapScene]):
    """`planners` maps each rule to its `Planner`."""

    planners: ClassVar[Mapping[str, Callable[..., Any]]]

    @cached_property
    def goal_side(self) -> Side | None:
        return self.scene.goal.side if self.scene.goal else None

    @cached_property
    def ropes(self) -> frozenset[str]:
        """The keys of the gear that can tie somebody up."""
        return frozenset(key for key, gear in self.data.gear.items() if gear.binds)


@lru_cache
def _find_walls(
    config: FightConfig, doors: tuple[DoorState, ...], added_walls: tuple[str, ...]
) -> tuple[tuple[Box, ...], tuple[Box, ...]]:
    """Return the `walls` and the `obstacles` of a `Situation`."""
    ground = config.scene
    closed_doors = [ground.doors[door.key].box for door in doors if not door.open]
    added = [get_square_box(ground.spots[name]) for name in added_walls]
    walls = (*[wall.box for wall in ground.walls], *closed_doors, *added)
    return walls, (*walls, *[pit.box for pit in ground.pits])


@lru_cache
def _find_wielded(config: FightConfig, held: tuple[str, ...], hands: int) -> tuple[str, ...]:
    weapons, usable = config.data.weapons, []
    for item in held:
        if item in weapons and weapons[item].hands <= hands:
            hands -= weapons[item].hands
            usable.append(item)
    return tuple(usable)


@lru_cache
def _find_guard_weapons(
    config: FightConfig, wielded: tuple[str, ...], guard: Guard
) -> tuple[str, ...]:
    keys = dict.fromkeys((*wielded, UNARMED))
    return tuple(key for key in keys if is_guard_weapon(guard, config.data.weapons[key]))


class Situation:
    """A state with its `config`. `walls` block sight and movement; `obstacles`, movement."""

    def __init__(self, config: FightConfig, state: FightState) -> None:
        self.config, self.state = config, state
        self.data, self.ground = config.data, config.scene
        self.fighters = {fighter.name: fighter for fighter in state.fighters}
        self._down_at, self._goal_side = self.data.tables.down_at, config.goal_side
        self._update_walls()

    def _update_walls(self) -> None:
        state = self.state
        self.walls, self.obstacles = _find_walls(self.config, state.doors, state.added_walls)

    def has_erratum(self, erratum: Erratum) -> bool:
        return self.config.has_erratum(erratum)

    @property
    def turn(self) -> TurnState:
        assert self.state.turn is not None
        return self.state.turn

    def get_door(self, key: str) -> DoorState:
        return next(door for door in self.state.doors if door.key == key)

    def is_broken(self, door: DoorState) -> bool:
        return door.hp <= self.data.tables.down_at

    def is_awake(self, fighter: FighterState) -> bool:
        return fighter.hp > self._down_at and not fighter.fallen

    def can_act(self, fighter: FighterState) -> bool:
        """Return whether `fighter` can take more than mental actions."""
        return fighter.bonds is None and not fighter.safe and self.is_awake(fighter)

    def get_fate(self, fighter: FighterState) -> str | None:
        """Return why `fighter` is out of the fight, or `None`."""
        if fighter.fallen:
            return "in the pit"
        if fighter.hp <= self._down_at:
            return "dead" if fighter.hp <= self.data.tables.dead_at else "unconscious"
        if fighter.bonds and fighter.bonds.turns >= self.ground.turns_held:
            return "captured"
        return None

    def can_take_turn(self, fighter: FighterState) -> bool:
        return not fighter.safe and self.get_fate(fighter) is None

    def list_present(self) -> list[FighterState]:
        return [
            fighter for fighter in self.fighters.values() if not (fighter.fallen or fighter.safe)
        ]

    def has_goal(self, fighter: FighterState) -> bool:
        return fighter.side == self._goal_side

    def is_at_goal(self, fighter: FighterState) -> bool:
        return not fighter.grappling and self.ground.is_in_goal(fighter.at)

    def list_opponents(self, actor: FighterState) -> list[FighterState]:
        """Return the other side's fighters: those who can act first, then by distance."""
        side, at = actor.side, actor.at
        others = [f for f in self.fighters.values() if f.side != side and not (f.fallen or f.safe)]
        if len(others) > 1:
            others.sort(key=lambda other: (not self.can_act(other), at.measure_distance(other.at)))
        return others

    def can_reach(self, actor: FighterState, point: Point) -> bool:
        return actor.at.measure_distance(point) <= actor.sheet.reach and is_clear(
            actor.at, point, self.walls
        )

    def can_touch(self, actor: FighterState, other: FighterState) -> bool:
        return other.name in actor.grappling or self.can_reach(actor, other.at)

    def get_item_name(self, item: str) -> str:
        return (self.data.weapons.get(item) or self.data.gear[item]).name

    def count_item_hands(self, item: str) -> int:
        return self.data.weapons[item].hands if item in self.data.weapons else 1

    def count_free_hands(self, actor: FighterState) -> int:
        return (
            actor.sheet.hands - sum(map(self.count_item_hands, actor.held)) - bool(actor.grappling)
        )

    def list_wielded(self, actor: FighterState) -> tuple[str, ...]:
        """Return the held weapons that `actor` can use. A grapple occupies one hand."""
        return _find_wielded(self.config, actor.held, actor.sheet.hands - bool(actor.grappling))

    def find_rope(self, actor: FighterState) -> str | None:
        for item in actor.held:
            if item in self.config.ropes:
                return item
        return None

    def get_speed(self, actor: FighterState, running: bool = False) -> float:
        group_size = len(actor.grappling) + 1
        return compute_speed(self.data.tables, actor.sheet.speed, running, actor.prone, group_size)

    def list_guard_weapons(self, actor: FighterState, guard: Guard) -> tuple[str, ...]:
        return _find_guard_weapons(self.config, self.list_wielded(actor), guard)

    def get_guard(self, name: str) -> tuple[Guard, GuardState]:
        watch = self.fighters[name].watch
        assert watch is not None
        return self.data.get_entry(watch.action, Guard), watch

    def get_guarded_area(self, actor: FighterState) -> Area:
        action, watch = self.get_guard(actor.name)
        if not isinstance(action, RangedGuard):
            return Area(
                actor.at,
                compute_guard_radius(actor.sheet.reach, self.get_speed(actor)),
                walls=self.walls,
            )
        ranges = [
            max(self.data.weapons[key].ranges) for key in self.list_guard_weapons(actor, action)
        ]
        return Area(actor.at, max(ranges, default=0), watch.heading, action.cone, self.walls)

    def compute_perception(self, actor: FighterState, point: Point) -> int:
        """Return `actor`'s Perception at `point`, including a guard's modifier."""
        if actor.watch is None:
            return actor.perception
        action, _ = self.get_guard(actor.name)
        return actor.perception + get_perception_modifier(
            action, self.get_guarded_area(actor).contains(point)
        )

    def find_contact_point(self, actor: FighterState, other: FighterState) -> Point:
        """Return the nearest point from which `actor` can touch `other`."""
        is_out_of_reach = actor.at.measure_distance(other.at) > actor.sheet.reach
        return other.at.move_toward(actor.at, actor.sheet.reach) if is_out_of_reach else actor.at

    def find_doorstep(self, actor: FighterState, key: str) -> Point:
        box, step = self.ground.doors[key].box, min(actor.sheet.reach, 1)
        return Point(
            box.centre.x, box.top - step if actor.at.y < box.centre.y else box.bottom + step
        )

    def find_defeated_side(self) -> Side | None:
        """Return the side whose fighters are all out of the fight, or `None`."""
        for side in SIDES:
            for fighter in self.fighters.values():
                if fighter.side == side and self.get_fate(fighter) is None:
                    break
            else:
                return side
        return None

    def is_goal_reached(self) -> bool:
        if self._goal_side is None:
            return False
        for fighter in self.fighters.values():
            if self.has_goal(fighter) and not (self.is_at_goal(fighter) or self.get_fate(fighter)):
                return False
        return True

    def is_over(self) -> bool:
        timed_out = self.state.round > self.ground.rounds
        return timed_out or self.find_defeated_side() is not None or self.is_goal_reached()


get_situation = cache_last_state(Situation)
"""Return a shared `Situation`, which must not be mutated."""
