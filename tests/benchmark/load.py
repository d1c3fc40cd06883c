"""A load test on loopback: readers arrive over ten seconds, open a chapter and roll."""

import asyncio
import json
import time
from contextlib import suppress
from random import Random
from statistics import median, quantiles

from tornado.httpclient import AsyncHTTPClient

import rulebook
from rulebook.book.links import RollLink
from rulebook.engine.controls import Number
from rulebook.paths import CHAPTER_DIRECTORY
from tests.benchmark.report import print_table, report_target
from tests.benchmark.sites import measure_memory_mb, start_warm_site
from tests.servers import serve_voila

ARRIVAL_SECONDS = 10
ROLL_COUNT = 10
SECONDS_BETWEEN_ROLLS = 1
SETUP_COUNT = 50


def build_roll_links(rng):
    """Return links to actions that roll dice, from every game, each with one main input changed."""
    book, links = rulebook.load(), []
    for action in rng.sample(book.actions(), len(book.actions())):
        controls = [book.inputs(action.id)[name] for name in action.main]
        number = next((c for c in controls if isinstance(c, Number) and c.default < c.high), None)
        inputs = {number.name: number.default + number.step} if number else {}
        with suppress(rulebook.RefusedError):
            if book.roll(action.id, seed=1, **inputs).dice:
                links.append(RollLink.create(book, book.set_up(action.id, inputs)).pack())
    return links[:SETUP_COUNT]


async def run_load_test(server, page, reader_count, links):
    client = AsyncHTTPClient(force_instance=True, max_clients=reader_count)
    rng, latencies, failures, memory = Random(1), [], [], [0]

    async def fetch(path, **request):
        start = time.perf_counter()
        try:
            await client.fetch(
                server.url + path, request_timeout=300, connect_timeout=60, **request
            )
        except Exception as failure:
            failures.append(failure)
        latencies.append(time.perf_counter() - start)

    async def run_reader(number):
        await asyncio.sleep(number * ARRIVAL_SECONDS / reader_count)
        await fetch(page)
        for _ in range(ROLL_COUNT if links else 0):
            await asyncio.sleep(rng.uniform(0, 2 * SECONDS_BETWEEN_ROLLS))
            body = json.dumps({"state": rng.choice(links), "press": "roll"})
            await fetch("/api/panel", method="POST", body=body)

    all_readers = asyncio.gather(*map(run_reader, range(reader_count)))
    while not all_readers.done():
        await asyncio.wait([all_readers], timeout=1)
        memory.append(measure_memory_mb(server))
    return {
        "requests": len(latencies),
        "failures": len(failures),
        "median": 1000 * median(latencies),
        "p95": 1000 * quantiles(latencies, n=20, method="inclusive")[-1],
        "MB": max(memory),
    }


def benchmark_load():
    results = {}
    with start_warm_site() as (site, chapter):
        page = f"/{chapter.address}"
        full_load = asyncio.run(run_load_test(site, page, 300, build_roll_links(Random(1))))
        results[f"300 readers, {ROLL_COUNT} rolls each", "rulebook serve"] = full_load
        results["30 readers, the page alone", "rulebook serve"] = asyncio.run(
            run_load_test(site, page, 30, [])
        )
    with serve_voila(CHAPTER_DIRECTORY) as voila:
        page = f"/voila/render/{chapter.path}"
        results["30 readers, the page alone", "stock Voila"] = asyncio.run(
            run_load_test(voila, page, 30, [])
        )
    print_table(
        f"Readers arriving in {ARRIVAL_SECONDS} s",
        ["Load", "Server", "Requests", "Failures", "Median", "p95", "Peak memory"],
        [
            [
                *key,
                s["requests"],
                s["failures"],
                f"{s['median']:,.0f} ms",
                f"{s['p95']:,.0f} ms",
                f"{s['MB']:,.0f} MB",
            ]
            for key, s in results.items()
        ],
    )
    yield report_target("no failure", not full_load["failures"])
    yield report_target("p95 under 250 ms", full_load["p95"] < 250)
    yield report_target("under 200 MB", full_load["MB"] < 200)
