"""The map's terrain, distances, pathfinding and lines of cover."""

from collections.abc import Container, Iterator, Mapping
from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise, product
from string import ascii_lowercase
from typing import NamedTuple

from rulebook.authoring import DataError, look_up
from rulebook.games.sojourner.data import Battle, Sojourner, Terrain
from rulebook.games.sojourner.mechanics.creature import Square

DIRECTIONS = tuple(step for step in product((0, 1, -1), repeat=2) if any(step))

Path = tuple[Square, ...]
"""The squares of a move, including the start square."""


class Route(NamedTuple):
    cost: int
    path: Path


@lru_cache(256)
def format_square(square: Square) -> str:
    """Return the name of `square`: `c4` for the third column of the fourth row."""
    return f"{ascii_lowercase[square[0]]}{square[1] + 1}"


def parse_square(name: str) -> Square:
    return ascii_lowercase.index(name[0]), int(name[1:]) - 1


class Grid:
    def __init__(self, terrain: Mapping[Square, Terrain], difficult_extra_cost: int) -> None:
        self.terrain, self.difficult_extra_cost = terrain, difficult_extra_cost
        self.width, self.height = (last + 1 for last in max(terrain))
        self.heights = {square: kind.height for square, kind in terrain.items()}
        self.toxic = frozenset(square for square, kind in terrain.items() if kind.toxin)
        self._edges = {
            square: [
                (to, self.get_step_cost(square, to), to[0] != square[0] and to[1] != square[1])
                for to in self.get_neighbors(square)
                if self.is_passable(to)
            ]
            for square in terrain
        }
        self._find_all_routes = lru_cache(256)(self._compute_all_routes)
        self.get_squares_within = lru_cache(256)(self._compute_squares_within)

    @staticmethod
    def from_scene(
        data: Sojourner, scene: Battle, cover_changes: frozenset[Square] = frozenset()
    ) -> Grid:
        """Build the grid. On `cover_changes`, cover becomes ground and all else becomes cover."""
        if len({len(row) for row in scene.map}) > 1:
            raise DataError("Every row of a map must have the same length.")
        kinds = {terrain.symbol: terrain for terrain in data.terrain.values()}
        terrain = {
            (x, y): look_up("map symbol", symbol, kinds)
            for y, row in enumerate(scene.map)
            for x, symbol in enumerate(row)
        }
        for square in cover_changes:
            terrain[square] = data.terrain["ground" if terrain[square].cover else "cover"]
        return Grid(terrain, data.tables.difficult_terrain)

    def is_passable(self, square: Square) -> bool:
        return square in self.terrain and not self.terrain[square].cover

    def get_neighbors(self, square: Square) -> list[Square]:
        near = ((square[0] + dx, square[1] + dy) for dx, dy in DIRECTIONS)
        return [other for other in near if other in self.terrain]

    def get_descent(self, start: Square, end: Square) -> int:
        return self.heights[start] - self.heights[end]

    def get_distance(self, one: Square, other: Square) -> int:
        return max(
            abs(one[0] - other[0]), abs(one[1] - other[1]), abs(self.get_descent(one, other))
        )

    def get_step_cost(self, start: Square, end: Square) -> int:
        climb = abs(self.get_descent(start, end))
        return (
            max(climb, 1) * (1 + self.difficult_extra_cost)
            if climb or self.terrain[end].difficult
            else 1
        )

    def get_adjacent_cover(self, square: Square) -> list[Square]:
        return [other for other in self.get_neighbors(square) if self.terrain[other].cover]

    def compute_path_cost(self, path: Path) -> int:
        return sum(self.get_step_cost(*step) for step in pairwise(path))

    def find_region(self, square: Square) -> frozenset[Square]:
        """Return the connected squares that have the same terrain as `square`."""
        found = [square]
        for reached in found:
            matching_neighbors = (
                s for s in self.get_neighbors(reached) if self.terrain[s] is self.terrain[square]
            )
            found += [s for s in matching_neighbors if s not in found]
        return frozenset(found)

    def is_screened(
        self, square: Square, viewer: Square, cover_squares: Container[Square] | None = None
    ) -> bool:
        """Return whether cover adjacent to `square` lies between it and `viewer`."""
        return any(
            (viewer[0] - x) * (x - square[0]) + (viewer[1] - y) * (y - square[1]) > 0
            for x, y in self.get_adjacent_cover(square)
            if cover_squares is None or (x, y) in cover_squares
        )

    def iter_straight_paths(
        self, start: Square, length: int, blocked: frozenset[Square]
    ) -> Iterator[Path]:
        """Yield each unblocked straight path that does not rise above `start`."""
        for dx, dy in DIRECTIONS:
            path: Path = (start,)
            for n in range(1, length + 1):
                to = (start[0] + n * dx, start[1] + n * dy)
                if not self.is_passable(to) or to in blocked or self.get_descent(start, to) < 0:
                    break
                path += (to,)
                yield path

    def _compute_squares_within(self, square: Square, spaces: int) -> tuple[Square, ...]:
        x, y = square
        box = ((u, v) for u, v in self.terrain if abs(u - x) <= spaces >= abs(v - y))
        return tuple(other for other in box if self.get_distance(square, other) <= spaces)

    def find_routes(
        self,
        start: Square,
        max_cost: int,
        blocked: frozenset[Square],
        through: frozenset[Square] = frozenset(),
    ) -> Mapping[Square, Route]:
        """Return the cheapest route to each square within the cost `max_cost`.

        Squares in `through` count as difficult terrain, and cannot end a route.
        """
        routes = self._find_all_routes(start, blocked, through)
        if next(reversed(routes.values())).cost <= max_cost:
            return routes
        return {square: route for square, route in routes.items() if route.cost <= max_cost}

    def _compute_all_routes(
        self, start: Square, blocked: frozenset[Square], through: frozenset[Square]
    ) -> dict[Square, Route]:
        """Return the routes by ascending cost. In a tie, the one with fewer diagonals wins."""
        found: dict[Square, Route] = {}
        closed = set(blocked - through)
        queue: list[tuple[int, int, Path]] = [(0, 0, (start,))]
        best_scores: dict[Square, tuple[int, int]] = {}
        while queue:
            cost, diagonal_count, path = heappop(queue)
            if (square := path[-1]) in found:
                continue
            found[square] = Route(cost, path)
            closed.add(square)
            for to, step_cost, is_diagonal in self._edges[square]:
                if to in closed:
                    continue
                paid = max(step_cost, 1 + self.difficult_extra_cost) if to in through else step_cost
                score = cost + paid, diagonal_count + is_diagonal
                if score <= best_scores.get(to, score):
                    best_scores[to] = score
                    heappush(queue, (*score, (*path, to)))
        return {
            square: route
            for square, route in found.items()
            if square not in through or square == start
        }
