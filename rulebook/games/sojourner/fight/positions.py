"""Spatial queries on a fight state: distances, routes and targets."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from rulebook.authoring import Pick, create_pick
from rulebook.games.sojourner.data import Item, Sojourner
from rulebook.games.sojourner.fight.errata import GRAPPLED_RIDER_PINS_MOUNT
from rulebook.games.sojourner.fight.grid import Grid, Path, Route, format_square
from rulebook.games.sojourner.fight.state import ChooseSquare, FightState
from rulebook.games.sojourner.mechanics.context import CreatureMap
from rulebook.games.sojourner.mechanics.creature import Creature, Square
from rulebook.games.sojourner.mechanics.movement import has_free_attack


class Layout(CreatureMap):
    """A fight state with its grid and rules revision."""

    def __init__(self, data: Sojourner, grid: Grid, state: FightState, revision: int) -> None:
        CreatureMap.__init__(self, data, state.fighters)
        self.grid = grid
        self.state = state
        self.revision = revision
        self.litter = state.litter
        self.swing = state.swing

    def get_distance(self, one: str, other: str) -> int:
        first, second = self.creatures[one], self.creatures[other]
        (x, y), (u, v) = first.square, second.square
        rise = self._get_altitude(first) - self._get_altitude(second)
        return max(abs(x - u), abs(y - v), abs(rise))

    def get_ground_height(self, name: str) -> int:
        return self.grid.heights[self[name].square]

    def get_altitude(self, name: str) -> int:
        return self._get_altitude(self[name])

    def _get_altitude(self, creature: Creature) -> int:
        carrier = self[creature.riding] if creature.riding else creature
        return self.grid.heights[creature.square] + carrier.aloft

    def is_screened(self, name: str, viewer: str) -> bool:
        return self.grid.is_screened(self[name].square, self[viewer].square)

    def is_behind_cover(self, name: str, viewer: str) -> bool:
        """Return whether the cover that `name` has taken lies between it and `viewer`."""
        return self.grid.is_screened(self[name].square, self[viewer].square, self[name].cover)

    def get_blocked_squares(self, name: str) -> frozenset[Square]:
        """Return the squares that other creatures block for `name`."""
        return frozenset([other.square for other in self.undefeated]) - {self[name].square}

    def list_with_rider(self, name: str) -> list[Creature]:
        riders = [c for c in self.creatures.values() if c.riding == name and not c.defeated]
        return [self[name], *riders]

    def find_grappled(self, name: str) -> Creature | None:
        """Return the creature `name` or its rider, if a grapple on that one prevents movement."""
        carries_rider = self[name].steed and GRAPPLED_RIDER_PINS_MOUNT.applies_to(self.revision)
        for mover in self.list_with_rider(name) if carries_rider else [self[name]]:
            if mover.grappled_by:
                return mover
        return None

    def find_immobility_reason(self, name: str) -> str | None:
        """Return why `name` cannot move by itself, or `None`."""
        creature = self[name]
        if creature.riding:
            return f"{name} is in the saddle, and moves only with the mount."
        if creature.aloft:
            return f"{name} is hanging in midair."
        grappled = self.find_grappled(name)
        return f"{grappled.name} is held in place by a grapple." if grappled else None

    def find_routes(
        self, name: str, spaces: int, through: frozenset[Square] = frozenset()
    ) -> Mapping[Square, Route]:
        """Return the route to each reachable square, including the start. Prefer no toxins."""
        start, blocked = self[name].square, self.get_blocked_squares(name)
        spaces = 0 if self.find_immobility_reason(name) else spaces
        clear = self.grid.find_routes(start, spaces, blocked | self.grid.toxic, through)
        if not self.grid.toxic:
            return clear
        return {**self.grid.find_routes(start, spaces, blocked, through), **clear}

    def find_safe_routes(
        self, name: str, spaces: int, guarded: frozenset[Square]
    ) -> Mapping[Square, Route]:
        """Return the routes that enter no toxin and leave no `guarded` square."""
        start, blocked = self[name].square, self.get_blocked_squares(name) | self.grid.toxic
        routes = (
            self.grid.find_routes(start, spaces, blocked | extra_blocked)
            for extra_blocked in (frozenset(), guarded)
        )
        return {
            square: route
            for found in routes
            for square, route in found.items()
            if guarded.isdisjoint(route.path[:-1])
        }

    def get_guarded_squares(self, name: str) -> frozenset[Square]:
        """Return the squares that `name` cannot leave without triggering Hold Ground."""
        sentries = [e for e in self.list_enemies(name) if has_free_attack(e)]
        return frozenset(
            square
            for sentry in sentries
            if self[name].is_known_to(sentry.name)
            for square in self.grid.get_squares_within(sentry.square, sentry.reach)
        )

    def describe_risks(self, name: str, paths: Iterable[Path], provokes: bool) -> dict[Square, str]:
        """Return a warning for each of `paths` that has a risk, keyed by its last square."""
        guarded = self.get_guarded_squares(name) if provokes else frozenset()
        if not guarded and not self.grid.toxic:
            return {}
        return {
            path[-1]: "guarded: draws an Attack" if triggers_attack else "enters a Toxin"
            for path in paths
            if (triggers_attack := not guarded.isdisjoint(path[:-1]))
            or not self.grid.toxic.isdisjoint(path[1:])
        }

    def find_approach_route(
        self, name: str, goal: Square, spaces: int, reach: int = 1
    ) -> Route | None:
        """Return the cheapest route that ends within `reach` of `goal`, or `None`."""
        routes = self.find_routes(name, spaces)
        near = [routes[s] for s in self.grid.get_squares_within(goal, reach) if s in routes]
        return min(near, default=None)

    def find_task_paths(self, task: ChooseSquare) -> dict[Square, Path]:
        """Return the path to each destination of `task`, excluding the start square."""
        start = self[task.mover].square
        if task.gait == "walk":
            routes = self.find_routes(task.mover, task.spaces, task.through)
            return {square: route.path for square, route in routes.items() if square != start}
        lines = self.grid.iter_straight_paths(
            start, task.spaces, self.get_blocked_squares(task.mover)
        )
        return {path[-1]: path for path in lines}

    def can_target(self, name: str, target: str, *, attack: bool) -> bool:
        enemy = self[target]
        sheltered = attack and enemy.sheltered and self.is_behind_cover(target, name)
        return enemy.is_known_to(name) and not sheltered

    def list_targets(self, name: str, spaces: int, *, attack: bool) -> list[str]:
        """Return the enemies that `name` can target within `spaces`: nearest first, mounts last."""
        sort_keys = {
            enemy.name: (enemy.steed, distance)
            for enemy in self.list_enemies(name)
            if (distance := self.get_distance(name, enemy.name)) <= spaces
            and self.can_target(name, enemy.name, attack=attack)
        }
        return sorted(sort_keys, key=sort_keys.__getitem__)

    def list_reachable_items(self, name: str) -> list[tuple[Square, Item]]:
        here, max_distance = self[name].square, 1 - self[name].aloft
        return [
            ground_item
            for ground_item in self.litter
            if self.grid.get_distance(ground_item[0], here) <= max_distance
        ]


def create_square_pick(
    squares: Iterable[Square],
    here: Square | None,
    label: str = "Move to",
    risks: Mapping[Square, str] = {},
) -> Pick:
    """Return the `to` parameter, whose default is the first of `squares`."""
    return _create_cached_square_pick(tuple(squares), here, label, tuple(risks.items()))


@lru_cache(256)
def _create_cached_square_pick(
    listed: tuple[Square, ...],
    here: Square | None,
    label: str,
    risks: tuple[tuple[Square, str], ...],
) -> Pick:
    remarks = dict(risks) | ({here: "here"} if here else {})
    options = {
        (name := format_square(s)): f"{name} ({remarks[s]})" if s in remarks else name
        for s in sorted(listed)
    }
    text = "Its column and row."
    return Pick(label, text, options, name="to", default=format_square(listed[0]), on_board=True)


def create_name_pick(name: str, label: str, names: Iterable[str], *, on_board: bool = True) -> Pick:
    return create_pick(name, label, "", {one: one for one in names}, on_board=on_board)
