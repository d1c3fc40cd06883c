"""The time from a chapter request to the first roll's result, compared with stock Voila."""

import os
from collections import defaultdict
from math import nan
from statistics import median

import psutil
from playwright.sync_api import sync_playwright

import rulebook
from rulebook.paths import CHAPTER_DIRECTORY
from tests.benchmark.report import print_table, report_target
from tests.benchmark.sites import start_warm_site
from tests.servers import BROWSER_FLAGS, find_browser, serve_voila, wait_until

REPEAT_COUNT = int(os.environ.get("LAPS", 3))
SITE_VISITS_PER_REPEAT = 3
"""A visit to the site is short, so it needs more samples to average out noise."""
MIN_SPEEDUPS = {
    ("desktop", "first"): 8,
    ("phone", "first"): 12,
    ("desktop", "last"): 8,
    ("phone", "last"): 8,
}
TIMEOUT_MS = 40_000
SITE, STOCK, PREHEATED = "rulebook serve", "stock Voila", "Voila, preheated"
PHONE_NETWORK = {
    "offline": False,
    "latency": 100,
    "downloadThroughput": 9e6 / 8,
    "uploadThroughput": 9e6 / 8,
}

# The reader presses one panel's Roll on each frame until the page takes it, alike on all servers.
READER_SCRIPT = """
window.shift = 0;
new PerformanceObserver((list) => {
  for (const entry of list.getEntries()) if (!window.pressed) window.shift += entry.value;
}).observe({ type: "layout-shift", buffered: true });
window.rolled = new Promise((done) => {
  const look = () => {
    const roll = document.querySelector('[data-action="ACTION"] [data-press="roll"]');
    const panel = roll?.closest("[data-action]");
    if (panel?.querySelector("[data-fresh]")) return done(performance.now());
    if (roll && !window.pressed) {
      roll.click();
      window.pressed = panel.parentElement.hasAttribute("aria-busy");
    }
    requestAnimationFrame(look);
  };
  look();
});
"""


def is_cpu_idle():
    """Return whether the CPU is idle.

    Opening a window keeps Chromium busy for most of a second, which must not count against a
    server. Waiting also lets Voila preheat its next kernel.
    """
    return psutil.cpu_percent(0.3) < 10


def measure_visit(browser, url, device, action):
    """Measure one first visit with an empty cache. Return `None` if no roll completes."""
    context = browser.new_context(
        viewport={"width": 360 if device == "phone" else 1280, "height": 800}
    )
    page, sizes, requested_urls = context.new_page(), [], []
    wait_until(is_cpu_idle)
    devtools = context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    if device == "phone":
        devtools.send("Network.emulateNetworkConditions", PHONE_NETWORK)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.on("request", lambda request: requested_urls.append(request.url))
    page.add_init_script(READER_SCRIPT.replace("ACTION", action))
    page.goto(url, wait_until="commit", timeout=120_000)
    roll_ms = page.evaluate(
        "(ms) => Promise.race([window.rolled, new Promise((go) => setTimeout(go, ms))])",
        TIMEOUT_MS,
    )
    if roll_ms is None:
        context.close()
        return None
    page.wait_for_timeout(500)
    foreign = [
        u for u in requested_urls if u.startswith("http") and not u.startswith("http://127.0.0.1")
    ]
    metrics = {
        "seconds": roll_ms / 1000,
        "kB": sum(sizes) / 1000,
        "requests": len(requested_urls),
        "shift": page.evaluate("window.shift"),
        "foreign": len(foreign),
    }
    context.close()
    return metrics


def measure_visits(browser, routes, device):
    """Measure `routes` interleaved, so that noise affects them equally."""
    runs = defaultdict(list)
    for _ in range(REPEAT_COUNT):
        for (panel, server), (url, action) in routes.items():
            for _ in range(SITE_VISITS_PER_REPEAT if server == SITE else 1):
                runs[device, panel, server].append(measure_visit(browser, url, device, action))
    return {key: summarize_visits(results) for key, results in runs.items()}


def start_preheated_voila(chapter):
    """Start Voila with a kernel that has already executed `chapter` for the next reader."""
    return serve_voila(CHAPTER_DIRECTORY / chapter.path, "--preheat_kernel=True", "--pool_size=1")


def list_rolling_actions(chapter):
    book = rulebook.load()
    actions = (subject for subject in chapter.subjects if subject not in book.scenes())
    return [action for action in actions if book.roll(action, seed=1).dice]


def summarize_visits(visits):
    """Aggregate `visits`. If none rolled, the metrics are NaN and their targets are missed."""
    runs = list(filter(None, visits))
    if not runs:
        return defaultdict(lambda: nan, lost=len(visits))
    worst = {name: max(run[name] for run in runs) for name in runs[0]}
    return {
        **worst,
        "lost": len(visits) - len(runs),
        "seconds": median(run["seconds"] for run in runs),
    }


def benchmark_first_roll():
    with (
        start_warm_site() as (site, chapter),
        serve_voila(CHAPTER_DIRECTORY) as voila,
        start_preheated_voila(chapter) as preheated,
        sync_playwright() as driver,
    ):
        browser = driver.chromium.launch(executable_path=find_browser(), args=BROWSER_FLAGS)
        first, *_, last = list_rolling_actions(chapter)
        rendered = f"{voila.url}/voila/render/{chapter.path}"
        routes = {
            ("first", SITE): (f"{site.url}/{chapter.address}", first),
            ("first", STOCK): (rendered, first),
            ("first", PREHEATED): (preheated.url, first),
            ("last", SITE): (f"{site.url}/rule/{last}", last),
            ("last", STOCK): (rendered, last),
        }
        results = measure_visits(browser, routes, "desktop") | measure_visits(
            browser, routes, "phone"
        )
    print_table(
        f"First Roll on {chapter.path} ({len(chapter.subjects)} panels)",
        [
            "Device",
            "Panel",
            "Server",
            "First Roll",
            "Transferred",
            "Layout shift",
            "Requests to other hosts",
            "Visits with no Roll",
        ],
        [
            [
                *key,
                f"{s['seconds']:.2f} s",
                f"{s['kB']:,.0f} kB in {s['requests']} requests",
                f"{s['shift']:.3f}",
                s["foreign"],
                s["lost"],
            ]
            for key, s in results.items()
        ],
    )
    for (device, panel), min_speedup in MIN_SPEEDUPS.items():
        speedup = results[device, panel, STOCK]["seconds"] / results[device, panel, SITE]["seconds"]
        description = (
            f"{min_speedup} times sooner on a {device}, at the {panel} panel ({speedup:.1f})"
        )
        yield report_target(description, speedup >= min_speedup)
    site_results = [results[*route, SITE] for route in MIN_SPEEDUPS]
    yield report_target("every visit to the site rolls", not any(s["lost"] for s in site_results))
    yield report_target("at most 150 kB", all(s["kB"] <= 150 for s in site_results))
    yield report_target("no layout shift", not any(s["shift"] for s in site_results))
    yield report_target("no request to another host", not any(s["foreign"] for s in site_results))
