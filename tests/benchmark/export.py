"""An export on a static host: a first visit, a return, and the next chapter."""

import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Lock

from playwright.sync_api import expect, sync_playwright

from tests.benchmark.first_roll import PHONE_NETWORK, is_cpu_idle
from tests.benchmark.report import print_table, report_target
from tests.exports import run_export, serve_static
from tests.servers import BROWSER_FLAGS, find_browser, wait_until

REPEAT_COUNT = 3
CHAPTER = "fatewalker/unarmed-strikes/"

# Presses Roll on each frame until the page takes it, and gives the time of its result.
ROLL_SCRIPT = """(next) => new Promise((done) => {
  const began = next ? performance.now() : 0;
  const last = next && document.querySelector("article");
  if (next) document.querySelector("[rel=next]").click();
  let pressed = false;
  const look = () => {
    const arrived = document.querySelector("article") !== last;
    const roll = arrived && document.querySelector('[data-press="roll"]');
    const panel = roll && roll.closest("[data-action]");
    if (pressed && panel.querySelector("[data-fresh]")) return done(performance.now() - began);
    if (roll && !pressed) {
      roll.click();
      pressed = panel.parentElement.hasAttribute("aria-busy");
    }
    requestAnimationFrame(look);
  };
  look();
})"""


def create_phone_throttle():
    """Throttle on the host, as one shared link, because DevTools cannot throttle a worker."""
    lock = Lock()

    def throttle(size):
        time.sleep(PHONE_NETWORK["latency"] / 1000)
        with lock:
            time.sleep(size / PHONE_NETWORK["downloadThroughput"])

    return throttle


def measure_visits(browser, directory, device):
    options = {"throttle": create_phone_throttle()} if device == "phone" else {}
    with serve_static(directory, **options) as host:
        context = browser.new_context(
            viewport={"width": 360 if device == "phone" else 1280, "height": 800}
        )

        def measure_roll(page, next_chapter=False):
            wait_until(is_cpu_idle)
            # Throttling keeps a core busy, so it lasts only as long as the visit.
            devtools = context.new_cdp_session(page)
            devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4 if options else 1})
            if not next_chapter:
                page.goto(f"{host.url}/book/{CHAPTER}", wait_until="commit")
            seconds = page.evaluate(ROLL_SCRIPT, next_chapter) / 1000
            expect(page.locator(".rb-result .rb-die").first).to_be_visible()
            devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
            return seconds

        first_seconds = measure_roll(page := context.new_page())
        expect(page.locator(".offline-status")).to_contain_text("works offline", timeout=60_000)
        megabytes = host.bytes_sent / 1e6
        page.close()
        return_seconds = measure_roll(page := context.new_page())
        next_chapter_seconds = measure_roll(page, next_chapter=True)
        context.close()
    return megabytes, first_seconds, return_seconds, next_chapter_seconds


def benchmark_export():
    with TemporaryDirectory() as directory, sync_playwright() as driver:
        run_export(Path(directory, "book"))
        browser = driver.chromium.launch(executable_path=find_browser(), args=BROWSER_FLAGS)
        results = {}
        for device, repeat_count in (("desktop", REPEAT_COUNT), ("phone", 1)):
            timings = [measure_visits(browser, directory, device) for _ in range(repeat_count)]
            results[device] = [median(column) for column in zip(*timings, strict=True)]
    print_table(
        "An export",
        ["Device", "Transferred", "First Roll, first visit", "On a return", "In the next chapter"],
        [
            [d, f"{mb:.2f} MB", *(f"{s:.2f} s" for s in times)]
            for d, (mb, *times) in results.items()
        ],
    )
    limits = {
        "at most 10.5 MB transferred": 10.5,
        "the first Roll within 6 s of a first visit": 6,
        "within 3 s of a return": 3,
        "within 0.2 s in the next chapter": 0.2,
    }
    for (description, limit), value in zip(limits.items(), results["desktop"], strict=True):
        yield report_target(description, value <= limit)
