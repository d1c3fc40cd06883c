"""The load of a class: fights with their forecasts, the teaching tools, and large samples."""

import asyncio
import time
from contextlib import suppress
from random import Random
from statistics import median, quantiles

import psutil

import rulebook
from rulebook.book.contents import list_chapters
from tests.benchmark.readers import REQUEST_ERRORS, VISIBLE_SELECTOR, RequestStats, SimulatedReader
from tests.benchmark.report import print_table, report_target
from tests.benchmark.sites import measure_memory_mb, start_warm_site

READER_COUNT = 100
DURATION_SECONDS = 300
ARRIVAL_SECONDS = 10
SAMPLER_COUNT = 30
BACKGROUND_FIGHT_COUNT = 20
MAX_P95_SECONDS = 0.25
MAX_MEMORY_MEGABYTES = 200
MAX_MEMORY_GROWTH = 0.02
"""The allowed relative growth of peak memory between the last two fifths of the run."""
SCENES = [
    s
    for c in list_chapters(rulebook.load_stock().games.values())
    for s in c.subjects
    if s in rulebook.scenes()
]
TOOLS_PATH = "/teaching/tools"
EXIT_PRESS_PREFIXES = ("teach", "project", "csv")


async def play_fights(reader):
    """Play random visible moves, and restart the fight when it ends."""
    scene = reader.rng.choice(SCENES)
    await reader.open(f"/open/{scene}", f'[data-scene="{scene}"]')
    while True:
        await reader.wait_think_time()
        presses = reader.list_presses()
        moves = [press for press in presses if press.startswith(("expand:", "pick:"))]
        if "play" in presses:
            moves = ["cancel" if reader.panel.css_first(".rb-notice") else "play"]
        await reader.press("fight", reader.rng.choice(moves or ["restart"]))


async def use_tools(reader):
    """Open a new tool every ten steps. A step changes a number or presses a random button."""
    rng = reader.rng
    while True:
        await reader.open(TOOLS_PATH, "[data-tool]")
        for _ in range(10):
            await reader.wait_think_time()
            presses = [p for p in reader.list_presses() if not p.startswith(EXIT_PRESS_PREFIXES)]
            numbers = reader.panel.css(f'input[name*="input."][inputmode]{VISIBLE_SELECTOR}')
            if numbers and rng.random() < 0.5:
                name = rng.choice(numbers).attributes["name"]
                await reader.press("tool", "", **{name: str(rng.randint(2, 9))})
            else:
                await reader.press("tool", rng.choice(presses or [""]))


async def run_reader(reader, activity, delay):
    """Run `activity` after `delay`, and restart it after each recorded failure."""
    await asyncio.sleep(delay)
    async with reader.client:
        while True:
            with suppress(*REQUEST_ERRORS):
                await activity(reader)
            await asyncio.sleep(1)


async def run_under_load(server, stats, activities, main):
    async with asyncio.TaskGroup() as group:
        tasks = [
            group.create_task(
                run_reader(
                    SimulatedReader(server.url, stats, Random(number)),
                    activity,
                    ARRIVAL_SECONDS * number / len(activities),
                )
            )
            for number, activity in enumerate(activities)
        ]
        result = await main
        for task in tasks:
            task.cancel()
    return result


async def monitor_memory(server, seconds):
    memory, end = [], time.monotonic() + seconds
    while time.monotonic() < end:
        await asyncio.sleep(1)
        memory.append(measure_memory_mb(server))
    return memory


async def run_concurrent_samples(server, stats):
    """Return the seconds taken by each reader who reached 10,000 rolls."""

    async def run_sample(number):
        reader = SimulatedReader(server.url, stats, Random(number))
        async with reader.client:
            with suppress(*REQUEST_ERRORS):
                await reader.open(TOOLS_PATH, '[data-tool]:has([data-press="roll:10000"])')
                start = time.perf_counter()
                await reader.press("sample", "roll:10000")
                if "10,000 rolls" in reader.panel.text():
                    return time.perf_counter() - start
        return None

    await asyncio.sleep(ARRIVAL_SECONDS)
    stats.latencies.clear()
    return list(filter(None, await asyncio.gather(*map(run_sample, range(SAMPLER_COUNT)))))


def compute_p95(latencies):
    return quantiles(latencies, n=20, method="inclusive")[-1]


def print_latencies(title, stats):
    print_table(
        title,
        ["Request", "Answered", "Median", "p95"],
        [
            [
                kind,
                len(latencies),
                f"{1000 * median(latencies):,.0f} ms",
                f"{1000 * compute_p95(latencies):,.0f} ms",
            ]
            for kind, latencies in sorted(stats.latencies.items())
        ],
    )
    print(f"The next press called off the extras {stats.cancelled_extra_count} times.")
    print(f"Failures: {len(stats.failures)}", *stats.failures[:3], sep="\n")


def benchmark_samples():
    stats, fighters = RequestStats(), [play_fights] * BACKGROUND_FIGHT_COUNT
    with start_warm_site() as (site, _):
        finished = asyncio.run(
            run_under_load(site, stats, fighters, run_concurrent_samples(site, stats))
        )
    print_latencies(
        f"{SAMPLER_COUNT} readers press “10,000 times”, while {len(fighters)} fight", stats
    )
    last = max(finished, default=0)
    yield report_target(
        f"all finish ({len(finished)}, the last in {last:.0f} s)", len(finished) == SAMPLER_COUNT
    )
    is_responsive = not stats.failures and compute_p95(stats.latencies["fight"]) < MAX_P95_SECONDS
    yield report_target("the others' moves go on: no failure, and p95 under 250 ms", is_responsive)


def benchmark_lesson(reader_count=READER_COUNT, seconds=DURATION_SECONDS):
    stats = RequestStats()
    activities = [play_fights if number % 5 else use_tools for number in range(reader_count)]
    with start_warm_site() as (site, _):
        process = psutil.Process(site.process.pid)
        process.cpu_percent()
        memory = asyncio.run(run_under_load(site, stats, activities, monitor_memory(site, seconds)))
        cpu_percent = process.cpu_percent()
    print_latencies(f"{reader_count} readers for {seconds} s, four in five fighting", stats)
    peaks = [max(memory[len(memory) * n // 5 : len(memory) * (n + 1) // 5]) for n in range(5)]
    print(f"The server used {cpu_percent:.0f}% of a core.")
    print("Peak MB in each fifth of the time:", ", ".join(f"{peak:.0f}" for peak in peaks), "\n")
    p95_seconds = compute_p95(
        [wait for kind in ("page", "fight", "tool") for wait in stats.latencies[kind]]
    )
    yield report_target("no failure", not stats.failures)
    yield report_target(
        f"p95 of pages and presses under 250 ms ({1000 * p95_seconds:.0f})",
        p95_seconds < MAX_P95_SECONDS,
    )
    yield report_target("under 200 MB", max(peaks) < MAX_MEMORY_MEGABYTES)
    yield report_target("memory is level", peaks[-1] <= peaks[-2] * (1 + MAX_MEMORY_GROWTH))
