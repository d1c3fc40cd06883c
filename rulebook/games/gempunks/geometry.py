"""Points, boxes and areas, in meters. North is up: x grows eastward, and y southward."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import atan2, cos, degrees, dist, radians, sin, sqrt
from typing import NamedTuple

EDGE_TOLERANCE = 0.01
"""The meters by which a line may overlap a box, so that rounding never blocks a move."""


class Point(NamedTuple):
    x: float
    y: float

    @lru_cache(maxsize=4096)  # noqa: B019
    def measure_distance(self, other: Point) -> float:
        """Return the distance to `other`, rounded to the centimeter."""
        return round(dist(self, other), 2)

    def compute_heading(self, other: Point) -> float:
        """Return the direction of `other`, in degrees clockwise from north."""
        return round(degrees(atan2(other.x - self.x, self.y - other.y)) % 360, 3)

    def compute_bearing(self, heading: float, other: Point) -> float:
        """Return the unsigned angle in degrees between `heading` and `other`."""
        if other == self:
            return 0
        return round(abs((self.compute_heading(other) - heading + 180) % 360 - 180), 3)

    def move_along(self, heading: float, meters: float) -> Point:
        angle = radians(heading)
        return Point(round(self.x + meters * sin(angle), 3), round(self.y - meters * cos(angle), 3))

    @lru_cache(maxsize=1024)  # noqa: B019
    def move_toward(self, other: Point, meters: float) -> Point:
        fraction = meters / (dist(self, other) or 1)
        x, y = self.x + (other.x - self.x) * fraction, self.y + (other.y - self.y) * fraction
        return Point(round(x, 3), round(y, 3))


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def centre(self) -> Point:
        return Point((self.left + self.right) / 2, (self.top + self.bottom) / 2)

    @property
    def corners(self) -> tuple[Point, ...]:
        return tuple(Point(x, y) for x in (self.left, self.right) for y in (self.top, self.bottom))

    def contains(self, point: Point) -> bool:
        return self.left <= point.x <= self.right and self.top <= point.y <= self.bottom

    def clamp_point(self, point: Point) -> Point:
        x, y = point
        return Point(min(max(x, self.left), self.right), min(max(y, self.top), self.bottom))

    def find_entry(self, start: Point, end: Point) -> float | None:
        """Return the fraction of the segment at which it enters the box, or `None`."""
        left, top, right, bottom = self
        (x1, y1), (x2, y2) = start, end
        entry_fraction, exit_fraction = 0.0, 1.0
        for begin, delta, low, high in ((x1, x2 - x1, left, right), (y1, y2 - y1, top, bottom)):
            if delta:
                at_low = (low + EDGE_TOLERANCE - begin) / delta
                at_high = (high - EDGE_TOLERANCE - begin) / delta
                first, last = sorted((at_low, at_high))
                entry_fraction, exit_fraction = max(entry_fraction, first), min(exit_fraction, last)
            elif not low + EDGE_TOLERANCE < begin < high - EDGE_TOLERANCE:
                return None
        return entry_fraction if entry_fraction < exit_fraction else None


@lru_cache(maxsize=4096)
def is_clear(start: Point, end: Point, boxes: tuple[Box, ...]) -> bool:
    (x1, y1), (x2, y2) = start, end
    west, east = (x1, x2) if x1 < x2 else (x2, x1)
    north, south = (y1, y2) if y1 < y2 else (y2, y1)
    for box in boxes:
        left, top, right, bottom = box
        near = left <= east and west <= right and top <= south and north <= bottom
        if near and box.find_entry(start, end) is not None:
            return False
    return True


class Area(NamedTuple):
    """A circle, or a cone of `width` degrees, excluding what `walls` occlude from `centre`."""

    centre: Point
    radius: float
    heading: float = 0
    width: float = 360
    walls: tuple[Box, ...] = ()

    def contains(self, point: Point) -> bool:
        return self.centre.measure_distance(point) <= self.radius and self._is_visible(point)

    @lru_cache(maxsize=4096)  # noqa: B019
    def clip_segment(self, start: Point, end: Point) -> tuple[tuple[float, float], ...]:
        """Return the intervals of the segment inside the area, in meters from `start`."""
        length, intervals = dist(start, end), []
        cuts = {0, length, *(cut for cut in self._iter_crossings(start, end) if 0 < cut < length)}
        for near, far in pairwise(sorted(cuts)):
            middle = start.move_toward(end, (near + far) / 2)
            if dist(self.centre, middle) <= self.radius and self._is_visible(middle):
                intervals.append((near, far))
        return tuple(intervals)

    def _is_visible(self, point: Point) -> bool:
        in_cone = (
            self.width == 360 or self.centre.compute_bearing(self.heading, point) <= self.width / 2
        )
        return in_cone and is_clear(self.centre, point, self.walls)

    def _iter_crossings(self, start: Point, end: Point) -> Iterator[float]:
        """Yield each distance at which the line meets the circle, a cone edge or a shadow edge."""
        length = dist(start, end) or 1
        east, south = (end.x - start.x) / length, (end.y - start.y) / length
        x, y = self.centre.x - start.x, self.centre.y - start.y
        along, offset = x * east + y * south, x * south - y * east
        if abs(offset) < self.radius:
            half_chord = sqrt(self.radius**2 - offset**2)
            yield from (along - half_chord, along + half_chord)
        edges = [
            self.centre.move_along(self.heading + side * self.width / 2, 1000) for side in (-1, 1)
        ]
        for ray_point in (*edges, *(corner for wall in self.walls for corner in wall.corners)):
            ray_x, ray_y = ray_point.x - self.centre.x, ray_point.y - self.centre.y
            if cross_product := east * ray_y - south * ray_x:
                yield (x * ray_y - y * ray_x) / cross_product
