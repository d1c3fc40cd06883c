"""How soon the balance lab shows its first figures."""

from functools import partial

import rulebook
from rulebook.teaching.balance import get_lab
from tests.benchmark.coaching import measure_cpu_seconds
from tests.benchmark.report import print_table, report_target
from tests.views.driver import ViewDriver
from widgets.views.balance.link import BalanceLink


def measure_batch_seconds(scene):
    """Return the CPU seconds of an edit, of the first batch, and of the slowest of the next 40."""
    book = rulebook.load()
    driver = ViewDriver(BalanceLink(book=book.get_digest(scene), scene=scene, level="hard"))
    name, setting = next(
        (name, setting)
        for name, setting in get_lab(book, scene).settings.items()
        if type(setting.control.default) is int
    )
    edit = partial(driver.press, **{f"change.{name}": str(setting.control.default + 1)})
    seconds = [measure_cpu_seconds(step) for step in (edit, partial(driver.press, "run"))]
    seconds.append(max(measure_cpu_seconds(partial(driver.press, "more")) for _ in range(40)))
    assert driver.value, driver.reply.announce
    return seconds


def benchmark_balance():
    scenes = [next(iter(rulebook.scenes(game_id))) for game_id in rulebook.load().games]
    results = {scene: measure_batch_seconds(scene) for scene in scenes}
    print_table(
        "The balance lab",
        ["Scene", "An edit", "First figures", "Slowest of the next 40 batches"],
        [[scene, *(f"{value:.2f} s" for value in seconds)] for scene, seconds in results.items()],
    )
    slowest = max(edit + first_batch for edit, first_batch, _ in results.values())
    yield report_target("the first figures come within 2 s of an edit", slowest <= 2)
