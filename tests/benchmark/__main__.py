import argparse
import os
import platform
import sys
from functools import partial

from tests.benchmark import (
    balance,
    challenges,
    coaching,
    command,
    export,
    extra_game,
    fights,
    first_roll,
    lesson,
    load,
    matchups,
    mechanics_odds,
    odds,
    own_game,
    play_outs,
    rooms,
    start,
)

BENCHMARKS = {
    "start": start.benchmark_start,
    "first-roll": first_roll.benchmark_first_roll,
    "load": load.benchmark_load,
    "samples": lesson.benchmark_samples,
    "lesson": lesson.benchmark_lesson,
    "rooms": rooms.benchmark_rooms,
    "odds": odds.benchmark_odds,
    "icepool": odds.benchmark_icepool,
    "notation": odds.benchmark_notation,
    "mechanics": mechanics_odds.benchmark_mechanics,
    "command": command.benchmark_command,
    "own-game": own_game.benchmark_own_game,
    "extra-game": extra_game.benchmark_extra_game,
    "fights": fights.benchmark_fights,
    "forecasts": coaching.benchmark_forecasts,
    "play-outs": play_outs.benchmark_play_outs,
    "export": export.benchmark_export,
    "hints": coaching.benchmark_hints,
    "balance": balance.benchmark_balance,
    "challenges": challenges.benchmark_challenges,
    "matchups": matchups.benchmark_matchups,
    "levels": coaching.benchmark_levels,
}
"""Each part prints its table. A part that has targets yields whether each is met."""


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmark")
    parser.add_argument("--only", choices=BENCHMARKS, action="append", help="run just this part")
    parser.add_argument(
        "--against", metavar="CHECKOUT", help="compare play-outs with those of another version"
    )
    args = parser.parse_args()
    parts = BENCHMARKS | {"play-outs": partial(play_outs.benchmark_play_outs, args.against)}
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    results = [is_met for name in args.only or parts for is_met in parts[name]() or ()]
    print(f"\n{sum(results)} of {len(results)} targets met")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
