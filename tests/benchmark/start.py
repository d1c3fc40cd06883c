"""The time from `rulebook serve` until every chapter is served, with a cold and a warm cache."""

import os
import time
from tempfile import TemporaryDirectory
from urllib.request import Request, urlopen

import rulebook
from rulebook.book.contents import list_chapters
from tests.benchmark.report import print_table, report_target
from tests.benchmark.sites import is_warm, measure_memory_mb
from tests.servers import serve_book
from widgets.cache_directory import CACHE_ENV_VAR

MAX_START_SECONDS = {"first": 20, "next": 5}


def measure_start(cache):
    chapters, memory = list_chapters(rulebook.load_stock().games.values()), []
    start_time = time.perf_counter()
    with serve_book(env=os.environ | {CACHE_ENV_VAR: cache}) as server:
        urlopen(server.url).close()
        cover_seconds = time.perf_counter() - start_time
        while not is_warm(server):
            memory.append(measure_memory_mb(server))
            time.sleep(0.1)
        for chapter in chapters:
            # HEAD builds the page, but gives no kernel to a chapter that would take one.
            urlopen(Request(f"{server.url}/{chapter.address}", method="HEAD")).close()
        total_seconds = time.perf_counter() - start_time
        return cover_seconds, total_seconds, max([*memory, measure_memory_mb(server)])


def benchmark_start():
    with TemporaryDirectory() as cache:
        results = {name: measure_start(cache) for name in MAX_START_SECONDS}
    print_table(
        f"A start, with {len(list_chapters(rulebook.load_stock().games.values()))} chapters",
        ["Start", "The cover", "All chapters", "Peak memory"],
        [
            [name, f"{cover_seconds:.1f} s", f"{total_seconds:.1f} s", f"{memory:,.0f} MB"]
            for name, (cover_seconds, total_seconds, memory) in results.items()
        ],
    )
    for name, max_seconds in MAX_START_SECONDS.items():
        yield report_target(
            f"all chapters ready in {max_seconds} s on the {name} start",
            results[name][1] <= max_seconds,
        )
