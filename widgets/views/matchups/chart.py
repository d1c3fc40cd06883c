"""Lays out the scatter chart of each attack's effect against its cost."""

from fractions import Fraction
from itertools import groupby
from math import ceil, floor, log10
from typing import NamedTuple

from rulebook.teaching.matchups import Cell, Grid, Row

LEFT, RIGHT, TOP, BOTTOM = 42, 300, 26, 180
"""The plot area, in the units of the SVG's `viewBox`."""
OTHER_EFFECT_Y = 204
"""The row below the plot area, for attacks whose effect the measure does not describe."""
_LABEL_HEIGHT = 11
_MAX_INTERVAL_COUNT = 5


class Point(NamedTuple):
    """`number` identifies it in the legend. `dominator` beats it on both axes."""

    number: int
    row: Row
    cell: Cell
    dominator: Row | None
    x: float
    y: float

    @property
    def is_compared(self) -> bool:
        return self.cell.effect is not None and not self.row.condition


class Chart(NamedTuple):
    """Ticks map a value to its coordinate. Each of `labels` is a run of overlapping points."""

    points: list[Point]
    labels: list[list[Point]]
    x_ticks: dict[float, float]
    y_ticks: dict[float, float]
    other_effect_y: int | None


def build_chart(grid: Grid) -> Chart | None:
    """Return `None` if the rules refuse every attack."""
    entries = [(row, cell) for row in grid.rows if (cell := row.baseline)]
    if not entries:
        return None
    entries.sort(
        key=lambda entry: (entry[1].cost, entry[1].effect is None, -(entry[1].effect or 0))
    )
    min_cost, max_cost = floor(entries[0][1].cost), ceil(entries[-1][1].cost)
    y_values = _compute_tick_values(max(float(cell.effect or 0) for _, cell in entries) or 1)

    def scale_cost(cost: float) -> float:
        share = (cost - min_cost + 0.5) / (max_cost - min_cost + 1)
        return round(LEFT + share * (RIGHT - LEFT), 1)

    def scale_effect(effect: Fraction | float | None) -> float:
        if effect is None:
            return OTHER_EFFECT_Y
        return round(BOTTOM - effect / y_values[-1] * (BOTTOM - TOP), 1)

    points = [
        Point(
            n, row, cell, grid.find_dominator(row), scale_cost(cell.cost), scale_effect(cell.effect)
        )
        for n, (row, cell) in enumerate(entries, 1)
    ]
    cost_step = ceil((max_cost - min_cost + 1) / (2 * _MAX_INTERVAL_COUNT))
    return Chart(
        points,
        _group_overlapping_points(points),
        {cost: scale_cost(cost) for cost in range(min_cost, max_cost + 1, cost_step)},
        {value: scale_effect(value) for value in y_values},
        OTHER_EFFECT_Y if any(cell.effect is None for _, cell in entries) else None,
    )


def _compute_tick_values(maximum: float) -> list[float]:
    """Return round values from 0 to at least `maximum`."""
    magnitude = 10.0 ** floor(log10(maximum / _MAX_INTERVAL_COUNT))
    steps = (factor * magnitude for factor in (1, 2, 5, 10, 20))
    step = next(step for step in steps if step * _MAX_INTERVAL_COUNT >= maximum)
    return [index * step for index in range(ceil(maximum / step) + 1)]


def _group_overlapping_points(points: list[Point]) -> list[list[Point]]:
    """`points` must be sorted by `x`, then by `y`."""
    runs: list[list[Point]] = []
    for _, column in groupby(points, lambda point: point.x):
        runs.append([next(column)])
        for point in column:  # noqa: B031 - it continues after the first point.
            if point.y - runs[-1][0].y < _LABEL_HEIGHT:
                runs[-1].append(point)
            else:
                runs.append([point])
    return runs
