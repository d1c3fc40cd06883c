"""The CPU time to load a game directory, and its effect on a first roll in another game."""

import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import rulebook
from rulebook.book.contents import read_game_chapters
from tests.benchmark.command import ARGUMENTS
from tests.benchmark.report import print_table, report_target

ACTION_COUNTS = (50, 125, 250, 500)
REPEAT_COUNT = 7
TOLERANCE = 1.1
ENTRY = """\
action-{n}:
  name: Action {n}
  kind: kind-{kind}
  summary: Act in spite of threat number {n}.
  cost: 1 action
  inputs:
    stat: {{default: 1, min: -1, max: 3}}
  dice: 2d6+{{stat}}+{n}
  outcomes:
    miss: {{text: It goes wrong.}}
    partial-{n}: {{at_least: {partial}, text: "You do it, at a price."}}
    success: {{at_least: {success}, text: You do it.}}
"""


def write_game(parent, action_count):
    (directory := Path(parent, "large")).mkdir()
    (directory / "about.yaml").write_text("name: Large\nauthor: The benchmark\n")
    entries = (
        ENTRY.format(n=n, kind=n % 5, partial=n + 7, success=n + 10) for n in range(action_count)
    )
    (directory / "actions.yaml").write_text("".join(entries))
    return directory


def measure_load_ms(action_count):
    """Read and validate a new directory, and generate and list its chapters."""
    with TemporaryDirectory() as parent:
        directory = write_game(parent, action_count)
        start = time.process_time()
        read_game_chapters(rulebook.load(games=[directory]).registry["large"])
        return 1000 * (time.process_time() - start)


def measure_roll_ms(*options):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, "-m", "widgets", *ARGUMENTS, *options]
    env = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    subprocess.run(command, env=env, check=True, capture_output=True)
    return 1000 * (sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)


def benchmark_own_game():
    measure_load_ms(1)
    rounds = [list(map(measure_load_ms, ACTION_COUNTS)) for _ in range(REPEAT_COUNT)]
    times = dict(zip(ACTION_COUNTS, map(median, zip(*rounds, strict=True)), strict=True))
    print_table(
        "A game of one's own",
        ["Actions", "Load", "Per action"],
        [[count, f"{ms:.0f} ms", f"{ms / count:.2f} ms"] for count, ms in times.items()],
    )
    yield report_target(
        "an action of 500 takes at most 10% longer than one of 50",
        times[500] / 500 <= TOLERANCE * times[50] / 50,
    )
    with TemporaryDirectory() as parent:
        option = f"--game={write_game(parent, 500)}"
        pairs = [(measure_roll_ms(), measure_roll_ms(option)) for _ in range(REPEAT_COUNT)]
    alone_ms, beside_ms = map(median, zip(*pairs, strict=True))
    yield report_target(
        f"a roll in another game takes at most 10% longer: {beside_ms:.0f} ms, "
        f"against {alone_ms:.0f} ms",
        beside_ms <= TOLERANCE * alone_ms,
    )
