"""The CPU time of an uncached matchup grid, with its HTML."""

from functools import partial

import rulebook
from rulebook.teaching.matchups import solve_matchups
from tests.benchmark.coaching import measure_cpu_seconds
from tests.benchmark.report import print_table, report_target
from widgets.views import router
from widgets.views.matchups.view import MatchupsLink


def measure_grid_seconds(book, game_id):
    """Return the CPU seconds of each sample character's grid, against the next character."""
    keys = list(book.get_game(game_id).data.characters)
    link = MatchupsLink(book=book.get_digest(game_id), game=game_id)
    solve_matchups.cache_clear()
    return [
        measure_cpu_seconds(
            partial(router.open_link, book, link.model_copy(update={"attacker": key, "foe": foe}))
        )
        for key, foe in zip(keys, [*keys[1:], keys[0]], strict=True)
    ]


def benchmark_matchups():
    book = rulebook.load()
    results = {game_id: measure_grid_seconds(book, game_id) for game_id in book.games}
    print_table(
        "Matchups",
        ["Game", "Mean", "Slowest"],
        [[key, f"{sum(s) / len(s):.2f} s", f"{max(s):.2f} s"] for key, s in results.items()],
    )
    yield report_target("a matchup grid takes under 1 s", max(map(max, results.values())) < 1)
