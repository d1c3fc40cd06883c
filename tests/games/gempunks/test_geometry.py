from random import Random

import pytest

from rulebook.games.gempunks.geometry import Area, Box, Point


def test_a_path_crosses_an_area_where_its_points_are_inside():
    rng, walls = Random(1), (Box(8, 8, 12, 10),)
    for _ in range(50):
        centre, start, end = (Point(rng.uniform(0, 20), rng.uniform(0, 7) + y) for y in (0, 11, 11))
        area = Area(centre, rng.uniform(8, 20), rng.uniform(90, 270), 90, walls)
        length = start.measure_distance(end)
        inside = sum(
            area.contains(start.move_toward(end, length * (n + 0.5) / 100)) for n in range(100)
        )
        crossed = sum(far - near for near, far in area.clip_segment(start, end))
        assert crossed == pytest.approx(length * inside / 100, abs=length * 0.03)
