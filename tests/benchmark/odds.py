"""Uncached exact odds: each action against its budget, and some against other libraries."""

import warnings
from contextlib import suppress
from fractions import Fraction
from statistics import geometric_mean, median
from time import process_time

import rulebook
from rulebook.engine.controls import Flag, MultiPick, Number, Pick
from rulebook.engine.notation.notation import solve_notation
from rulebook.engine.notation.parser import parse_notation
from rulebook.game.notation_rules import get_dice_action
from tests.benchmark.notation_cases import NOTATION_CASES
from tests.benchmark.odds_cases import ODDS_CASES
from tests.benchmark.report import measure_ms, print_table, report_target
from tests.support import to_chances

MAX_MS_AT_DEFAULTS, MAX_MS_AT_LIMITS = 20, 250


def measure_odds_ms(action, inputs, repeat_count):
    """Return the median milliseconds to compute every outcome, fact and offer."""
    times = (
        measure_ms(lambda: rulebook.odds(action, **inputs).evaluate()) for _ in range(repeat_count)
    )
    return median(times)


def list_extreme_values(control):
    if isinstance(control, Number):
        return [control.high, control.low]
    if isinstance(control, MultiPick):
        return [list(control.options)]
    if isinstance(control, Pick):
        return list(control.options)
    return [not control.default] if isinstance(control, Flag) else []


def measure_odds_ms_at_limits(action):
    """Set each input in turn to its slowest extreme, in two passes, and time the result."""
    book, slowest_inputs, worst_ms = rulebook.load(), {}, measure_odds_ms(action, {}, 3)
    for control in 2 * list(book.inputs(action).values()):
        if control.name in book.set_up(action, slowest_inputs).unused_inputs:
            continue
        for value in list_extreme_values(control):
            candidate = {**slowest_inputs, control.name: value}
            with suppress(rulebook.RefusedError):
                if (
                    measure_odds_ms(action, candidate, 1)
                    > 1.05 * worst_ms
                    < (second_ms := measure_odds_ms(action, candidate, 1))
                ):
                    slowest_inputs, worst_ms = candidate, second_ms
    return measure_odds_ms(action, slowest_inputs, 3)


def benchmark_odds():
    rows, default_times, limit_times = [], [], []
    for game_id, game in rulebook.load().games.items():
        ids = [action.id for action in rulebook.actions(game_id)]
        at_defaults = sorted((measure_odds_ms(action, {}, 15), action) for action in ids)
        at_limits = max((measure_odds_ms_at_limits(action), action) for action in ids)
        default_times.append(at_defaults[-1][0])
        limit_times.append(at_limits[0])
        slowest = [
            f"{ms:.1f} ms ({rulebook.action(a).name})" for ms, a in (at_defaults[-1], at_limits)
        ]
        rows.append(
            [game.data.about.name, f"{median(ms for ms, _ in at_defaults):.2f} ms", *slowest]
        )
    print_table(
        "Uncached odds", ["Game", "Median action", "Slowest at defaults", "Slowest at limits"], rows
    )
    yield report_target(
        f"at most {MAX_MS_AT_DEFAULTS} ms at defaults", max(default_times) <= MAX_MS_AT_DEFAULTS
    )
    yield report_target(
        f"at most {MAX_MS_AT_LIMITS} ms at limits", max(limit_times) <= MAX_MS_AT_LIMITS
    )


def are_chances_equal(odds, fact, expected):
    """Compare exactly, or within 1e-9 if both sides must truncate an unbounded chain."""
    actual, tolerance = odds.chances(fact), Fraction(1, 10**9) if odds.cutoff else 0
    return all(
        abs(actual.get(v, 0) - expected.get(v, 0)) <= tolerance for v in {*actual, *expected}
    )


def measure_interleaved(*functions):
    """Return each function's median CPU milliseconds, interleaving them to equalize noise."""
    timings = [[measure_ms(each, process_time) for each in functions] for _ in range(51)]
    return [median(times) for times in zip(*timings, strict=True)]


def measure_first_fact(action, inputs, oracle):
    fact, _ = next(oracle())
    times = measure_interleaved(
        lambda: rulebook.odds(action, **inputs).chances(fact), lambda: to_chances(next(oracle())[1])
    )
    return [f"`{action}`", fact, *times]


def benchmark_icepool():
    """Time the first fact of each case, and compare all of its facts."""
    rows = [measure_first_fact(*case) for case in ODDS_CASES]
    print_table("Beside icepool", ["Action", "Fact", "The book", "icepool"], map(format_row, rows))
    equal = all(
        are_chances_equal(rulebook.odds(action, **inputs), fact, to_chances(die))
        for action, inputs, oracle in ODDS_CASES
        for fact, die in oracle()
    )
    ratios = [book_ms / library_ms for *_, book_ms, library_ms in rows]
    mean, worst = geometric_mean(ratios), max(ratios)
    yield report_target("equal answers", equal)
    yield report_target(f"at most 0.5 of icepool's time in the mean ({mean:.2f})", mean <= 0.5)
    yield report_target(f"never over 3 times icepool's time ({worst:.2f})", worst <= 3)


def compute_total_chances(notation):
    """Clear the caches first, so that parsing `notation` is timed too."""
    parse_notation.cache_clear()
    solve_notation.cache_clear()
    get_dice_action.cache_clear()
    return rulebook.odds(notation).chances("total")


def measure_notation(notation, in_icepool, in_dyce):
    oracles = (lambda: to_chances(in_icepool()), lambda: dict(in_dyce().probability_items()))
    equal = all(are_chances_equal(rulebook.odds(notation), "total", oracle()) for oracle in oracles)
    return equal, [
        f"`{notation}`",
        *measure_interleaved(lambda: compute_total_chances(notation), *oracles),
    ]


def benchmark_notation():
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*experimental")
        equal, rows = zip(*(measure_notation(*each) for each in NOTATION_CASES), strict=True)
    columns = ["Notation", "The book", "icepool", "dyce"]
    print_table("Notation, beside icepool and dyce", columns, map(format_row, rows))
    ratios = [book_ms / min(library_ms) for _, book_ms, *library_ms in rows]
    mean, worst = geometric_mean(ratios), max(ratios)
    yield report_target("equal answers for notation", all(equal))
    yield report_target(f"at most 0.5 of the faster one's time ({mean:.2f})", mean <= 0.5)
    yield report_target(f"never over 3 times its time ({worst:.2f})", worst <= 3)


def format_row(row):
    return [f"{cell:.2f} ms" if isinstance(cell, float) else cell for cell in row]
