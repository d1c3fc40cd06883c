"""What an extra game adds to the first Roll in a stock game, in a new process."""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import rulebook
from rulebook.book.links import RollLink
from tests.benchmark.report import print_table, report_target

ACTION = "gempunks/assault"
ACTION_COUNT = 500
REPEAT_COUNT = 11
MAX_RATIO = 1.05
FIRST_ROLL_SCRIPT = """
import sys, time
import rulebook
from widgets.views import router
from widgets.views.messages import Request

reply = router.respond(rulebook.load(), Request(state=sys.argv[1], press="roll"))
assert "rb-outcome" in reply.html
print(1000 * time.process_time())
"""
"""The work of an export's worker, from its first import to its first reply."""


def write_large_game(directory):
    directory.mkdir()
    (directory / "about.yaml").write_text("name: Extra\nauthor: The benchmark\n")
    actions = (f"move-{n}: {{summary: A move., dice: 2d6+{n}}}\n" for n in range(ACTION_COUNT))
    (directory / "actions.yaml").write_text("".join(actions))
    (directory / "rules.py").write_text("import rulebook\n")


def measure_first_roll_ms(link, game_directories):
    env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "RULEBOOK_GAMES": game_directories}
    return float(subprocess.check_output([sys.executable, "-c", FIRST_ROLL_SCRIPT, link], env=env))


def benchmark_extra_game():
    book = rulebook.load_stock()
    link = RollLink.create(book, book.set_up(ACTION, {})).pack()
    with TemporaryDirectory() as parent:
        write_large_game(directory := Path(parent, "extra"))
        assert len(rulebook.load(games=[directory]).actions("extra")) == ACTION_COUNT
        pairs = [
            (measure_first_roll_ms(link, ""), measure_first_roll_ms(link, str(directory)))
            for _ in range(REPEAT_COUNT)
        ]
    stock_ms, extra_ms = map(median, zip(*pairs, strict=True))
    print_table(
        f"A first Roll of {ACTION}",
        ["Book", "Median CPU time"],
        [
            ["the stock games", f"{stock_ms:.0f} ms"],
            [f"with a game of {ACTION_COUNT} actions", f"{extra_ms:.0f} ms"],
        ],
    )
    yield report_target(
        f"an extra game slows a first Roll by at most {MAX_RATIO - 1:.0%}",
        extra_ms <= MAX_RATIO * stock_ms,
    )
