"""How fast forecasts are, and how often hints and each level win."""

import os
import time
from functools import partial
from itertools import batched, chain, product
from math import hypot, sqrt
from multiprocessing import Pool
from operator import sub
from statistics import mean, median, quantiles, stdev

import rulebook
from rulebook.catalogue.schema import SIDES
from rulebook.fight.coaching import coach
from rulebook.fight.coaching.levels import EASY, HARD, NORMAL, read_side_levels
from rulebook.fight.coaching.play_out import Z_SCORE, play_once
from rulebook.game.fight_rules import MAX_MOVE_COUNT
from tests.benchmark.report import print_table, report_target
from tests.fight.coaching.positions import get_open_options, iter_positions

FORECAST_FIGHT_COUNT = 2
HINTED_FIGHT_COUNT = int(os.environ.get("HINTED_FIGHTS", 300))
LEVEL_FIGHT_COUNT = int(os.environ.get("LEVEL_FIGHTS", 40))
HELD_OUT_SEED = 902_117
"""Never tune a policy on this seed."""


def select_scenes():
    """Return the scene ids that contain the environment variable SCENES, to tune one game."""
    substring = os.environ.get("SCENES", "")
    return [scene for scene in rulebook.scenes() if substring in scene]


def measure_cpu_seconds(function):
    start = time.process_time()
    function()
    return time.process_time() - start


def measure_forecast_times(scene):
    """Return the milliseconds of each open move, by position, clearing the cache for each."""
    times = []
    for seed in range(FORECAST_FIGHT_COUNT):
        for fight in iter_positions(scene, seed, max_move_count=MAX_MOVE_COUNT):
            coach._get_cached_result.cache_clear()
            times.append(
                [
                    1000 * measure_cpu_seconds(partial(fight.forecast, o))
                    for o in get_open_options(fight)
                ]
            )
    return times


def benchmark_forecasts():
    rows = []
    with Pool() as pool:
        for scene, times in zip(
            select_scenes(), pool.map(measure_forecast_times, select_scenes(), 1), strict=True
        ):
            all_times = [ms for position in times for ms in position]
            p95 = quantiles(all_times, n=20)[-1]
            rows.append(
                (
                    scene,
                    len(all_times),
                    median(all_times),
                    p95,
                    max(all_times),
                    median(map(sum, times)),
                )
            )
    print_table(
        "Forecasts",
        ["Scene", "Forecasts", "Median", "p95", "Slowest", "A whole position, median"],
        [[scene, n, *(f"{ms:.1f} ms" for ms in times)] for scene, n, *times in rows],
    )
    for column, limit, description in (
        (2, 15, "one forecast takes 15 ms at the median"),
        (3, 250, "and 250 ms at p95"),
        (4, 1000, "and never over 1 s"),
        (5, 150, "all of a position's take 150 ms at the median"),
    ):
        yield report_target(description, max(row[column] for row in rows) <= limit)


def simulate_fights(scene, levels, seed, fight_count):
    """Return each fight's winner. `levels` holds (side, level) pairs; the default is normal."""
    position, side_levels = rulebook.play(scene).get_position(), read_side_levels(dict(levels))
    return [play_once(position, seed, n, side_levels).winner for n in range(fight_count)]


def measure_level_gains(level_pairs, seed, fight_count):
    """Yield, for each (lower, higher) pair, a row for each scene and side, with a normal opponent.

    A row has the scene, the side, both win rates, the gain in points, and its 95% half-width.
    """

    def get_job(scene, side, level):
        return scene, () if level == NORMAL else ((side, level),), seed, fight_count

    cases = list(product(select_scenes(), SIDES))
    jobs = list({get_job(*case, level) for case in cases for level in chain(*level_pairs)})
    with Pool() as pool:
        winners = dict(zip(jobs, pool.starmap(simulate_fights, jobs, 1), strict=True))
    for pair in level_pairs:
        rows = []
        for scene, side in cases:
            lower, higher = (
                [100 * (winner == side) for winner in winners[get_job(scene, side, level)]]
                for level in pair
            )
            differences = list(map(sub, higher, lower, strict=True))
            error = Z_SCORE * stdev(differences) / sqrt(fight_count)
            rows.append((scene, side, mean(lower), mean(higher), mean(differences), error))
        yield rows


def compute_mean_gain(rows):
    """Return the mean gain of `rows`, and its 95% half-width.

    The two sides of a scene share fights, so their errors are added, which is conservative.
    """
    scene_errors = (
        sum(row[-1] for row in sides) for sides in batched(rows, len(SIDES), strict=True)
    )
    return mean(row[-2] for row in rows), hypot(*scene_errors) / len(rows)


def benchmark_hints():
    [rows] = measure_level_gains([(NORMAL, HARD)], 0, HINTED_FIGHT_COUNT)
    mean_gain, mean_error = compute_mean_gain(rows)
    print_table(
        "Hints",
        ["Scene", "Side", "The partner wins", "Hints win", "Gain, in points"],
        [
            *(
                [scene, side, f"{lower:.0f}%", f"{higher:.0f}%", f"{gain:+.1f} ± {error:.1f}"]
                for scene, side, lower, higher, gain, error in rows
            ),
            ["average", "", "", "", f"{mean_gain:+.1f} ± {mean_error:.1f}"],
        ],
    )
    yield report_target("hints win no less often in any scene", min(r[-2] for r in rows) >= 0)
    yield report_target("and 5 points more often on average", mean_gain >= 5)


def benchmark_levels():
    level_pairs = [(EASY, NORMAL), (NORMAL, HARD)]
    results = list(measure_level_gains(level_pairs, HELD_OUT_SEED, LEVEL_FIGHT_COUNT))
    game_ids = dict.fromkeys(scene.partition("/")[0] for scene in select_scenes())
    table = [
        [
            game_id or "all",
            *(
                "{:+.1f} ± {:.1f}".format(
                    *compute_mean_gain([row for row in rows if row[0].startswith(game_id)])
                )
                for rows in results
            ),
        ]
        for game_id in (*game_ids, "")
    ]
    print_table("Levels", ["Game", "Normal over easy", "Hard over normal"], table)
    for (lower, higher), rows in zip(level_pairs, results, strict=True):
        gain, error = compute_mean_gain(rows)
        yield report_target(f"{higher} wins more often than {lower}, on average", gain > error)
