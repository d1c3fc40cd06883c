"""Function rules beside icepool and dyce, with cold caches."""

import gc
import time
import tracemalloc
import warnings
from statistics import geometric_mean, median

import icepool

import rulebook
from rulebook.engine.notation.notation import solve_notation
from rulebook.engine.notation.parser import parse_notation
from rulebook.engine.pool import faces
from tests.benchmark.mechanics_cases import MECHANICS_CASES
from tests.benchmark.odds import are_chances_equal, format_row
from tests.benchmark.report import print_table, report_target
from tests.support import to_chances

REPEAT_COUNT = 9
MAX_MEAN_RATIO, MAX_RATIO, MAX_MEGABYTES = 0.5, 3, 200


def list_functions(case):
    """Return a function for the book and for each library. Each returns the case's chances."""
    functions = [
        lambda: rulebook.odds(case.rule, **case.inputs).chances(case.fact),
        lambda: to_chances(case.in_icepool(**case.inputs)),
    ]
    if case.in_dyce:
        functions.append(lambda: dict(case.in_dyce(**case.inputs).probability_items()))
    return functions


def clear_caches():
    """Clear what depends on the dice: the book's parsed dice, and icepool's evaluator caches."""
    for function in (
        parse_notation,
        solve_notation,
        faces._parse_pool_roll,
        faces._create_custom_roll,
        faces._create_face_set,
    ):
        function.cache_clear()
    icepool.generator.pool.PoolSource._new_raw.cache_clear()
    icepool.math.comb_row_cache.clear()
    for evaluator in vars(icepool.evaluator).values():
        if isinstance(evaluator, icepool.MultisetEvaluator):
            vars(evaluator).pop("_cache", None)


def measure_cpu_ms(function):
    clear_caches()
    start = time.process_time()
    function()
    return 1000 * (time.process_time() - start)


def measure_peak_megabytes(function):
    gc.collect()
    tracemalloc.start()
    function()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def benchmark_mechanics():
    warnings.filterwarnings("ignore", ".*experimental")
    rows, ratios, icepool_ratios, peaks, are_equal = [], [], [], [], True
    for case in MECHANICS_CASES:
        functions = list_functions(case)
        odds = rulebook.odds(case.rule, **case.inputs)
        are_equal &= all(are_chances_equal(odds, case.fact, f()) for f in functions[1:])
        timings = [list(map(measure_cpu_ms, functions)) for _ in range(REPEAT_COUNT)]
        book_ms, *library_ms = map(median, zip(*timings, strict=True))
        ratios.append(book_ms / min(library_ms))
        icepool_ratios.append(book_ms / library_ms[0])
        peaks.append(measure_peak_megabytes(functions[0]))
        rows.append([case.name, book_ms, *[*library_ms, "–"][:2], f"{ratios[-1]:.2f}"])
    columns = ["Mechanic and size", "The book", "icepool", "dyce", "Ratio to the faster"]
    print_table("Function rules, beside icepool and dyce", columns, map(format_row, rows))
    print(f"Beside icepool alone: {geometric_mean(icepool_ratios):.2f} of its time.")
    mean = geometric_mean(ratios)
    yield report_target("equal answers for function rules", are_equal)
    yield report_target(
        f"at most {MAX_MEAN_RATIO} of the faster one's time ({mean:.2f})", mean <= MAX_MEAN_RATIO
    )
    yield report_target(
        f"never over {MAX_RATIO} times ({max(ratios):.1f})", max(ratios) <= MAX_RATIO
    )
    yield report_target(
        f"under {MAX_MEGABYTES} MB allocated ({max(peaks):.0f} MB)", max(peaks) < MAX_MEGABYTES
    )
