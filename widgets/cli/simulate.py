"""`rulebook simulate`: plays out a scene in parallel on every core."""

import os
import signal
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from multiprocessing import parent_process
from pathlib import Path
from random import randrange
from threading import Thread
from typing import NamedTuple

from tqdm import tqdm

from rulebook.api import load_stock
from rulebook.book.book import Book, House
from rulebook.catalogue.yaml_reader import YamlFile
from rulebook.engine.dice_source import read_seed
from rulebook.errors import RulebookError
from rulebook.fight.coaching.comparison import Comparison
from rulebook.fight.coaching.levels import NORMAL, read_level, read_side_levels
from rulebook.fight.coaching.play_out import TIMES_CONTROL, PlayOut, RunResult
from rulebook.fight.fight import Fight
from rulebook.house.loading import load_house
from rulebook.teaching.balance import play_run
from rulebook.text import format_count
from widgets.cli.comparison_report import (
    format_comparison,
    serialize_comparison,
    serialize_play_out,
)
from widgets.views.rendering import format_interval
from widgets.views.wording import format_columns

_FIGHTS_PER_TASK = 10
_MAX_PENDING_TASKS = 1000


class Simulation(NamedTuple):
    """The parsed options that both kinds of report share. It is sent to each worker."""

    scene: str
    rulings: tuple[tuple[str, str], ...]
    times: int
    seed: int
    level: str = NORMAL

    @classmethod
    def parse(
        cls, scene: str, rulings: Mapping[str, str], times: str, seed: str | None, level: str
    ) -> Simulation:
        given_seed = read_seed(seed)
        return cls(
            scene,
            tuple(rulings.items()),
            int(TIMES_CONTROL.read(times)),
            randrange(10**6) if given_seed is None else given_seed,
            read_level(level),
        )

    def serialize(self, book: Book) -> dict[str, object]:
        return {
            "scene": self.scene,
            "times": self.times,
            "seed": self.seed,
            "level": self.level,
            "house": book.house and book.house.name,
        }

    def format_heading(self, book: Book) -> str:
        name = book.scenes()[self.scene].name
        return f"{name}: {format_count(self.times, 'fight')}, seed {self.seed}"


def build_report(simulation: Simulation, book: Book) -> tuple[dict[str, object], str]:
    """Run the simulation, and return its result as JSON data and as text."""
    play_out = simulate_scene(simulation, book)
    rows = [
        (f"  {side}", str(win_count), format_interval(play_out.interval(side)))
        for side, win_count in play_out.wins.items()
    ]
    level_text = "" if simulation.level == NORMAL else f" at the {simulation.level} level"
    lines = [
        simulation.format_heading(book),
        format_columns([("  Winner", "Fights", "95% interval"), *rows]),
        f"A fight takes {format_count(round(play_out.moves, 1), 'move')} on average.",
        f"The sparring partner plays both sides{level_text}, under our rulings"
        + (f" and the house rules of {book.house.name}." if book.house else "."),
    ]
    return simulation.serialize(book) | serialize_play_out(play_out), "\n".join(lines)


def build_comparison_report(
    simulation: Simulation, before: Book, after: Book
) -> tuple[dict[str, object], str]:
    """Run the simulation under both books, and return the comparison as JSON data and as text."""
    with _play_in_workers(simulation, (before, after)) as results:
        comparison = Comparison.from_runs((first, second) for first, second in results)
    before_name, after_name = (
        f"the house rules of {book.house.name}" if book.house else "the book’s own rules"
        for book in (before, after)
    )
    is_unchanged = before.get_digest(simulation.scene) == after.get_digest(simulation.scene)
    lines = [
        simulation.format_heading(after),
        f"Before: {before_name}. After: {after_name}.",
        *(["Both have the same rules for this scene’s game."] if is_unchanged else []),
        *format_comparison(comparison),
        f"The sparring partner plays both sides at the {simulation.level} level, so this measures "
        "the book’s players.",
    ]
    content = simulation.serialize(after) | {"baseline": before.house and before.house.name}
    return content | serialize_comparison(comparison), "\n".join(lines)


def simulate_scene(simulation: Simulation, book: Book, worker_count: int | None = None) -> PlayOut:
    """The counts equal those of `play_out` for any `worker_count`."""
    with _play_in_workers(simulation, (book,), worker_count) as results:
        return PlayOut.from_runs(run for [run] in results)


@contextmanager
def _play_in_workers(
    simulation: Simulation, books: Sequence[Book], worker_count: int | None = None
) -> Iterator[Iterable[list[RunResult]]]:
    """Yield an iterable that has, for each fight index, the result under each of `books`."""
    scene, times = simulation.scene, simulation.times
    for book in books:  # Raise errors once, not in every worker.
        book.play(scene, rulings=dict(simulation.rulings))
    play = partial(_play_fights, simulation, [book.house for book in books])
    with ProcessPoolExecutor(worker_count, initializer=_initialize_worker) as executor:
        try:
            with _defer_interrupts():
                runs = executor.map(
                    play, range(times), chunksize=_FIGHTS_PER_TASK, buffersize=_MAX_PENDING_TASKS
                )
            yield tqdm(runs, total=times, unit=" fights", leave=False, disable=None)
        except BrokenProcessPool:
            raise RulebookError(
                f"A worker process was killed, so the simulation of {scene} has no result. "
                "Check that the machine has free memory, and run it again."
            ) from None
        except KeyboardInterrupt:
            executor.terminate_workers()
            raise


@contextmanager
def _defer_interrupts() -> Iterator[None]:
    """Block SIGINT until exit. Workers inherit the mask, so Ctrl-C cannot abort their imports."""
    if sys.platform == "win32":
        yield
        return
    previous_mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, previous_mask)


def _initialize_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """An executor's worker would otherwise block on its queue after the parent is killed."""
    parent = parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


@cache
def _get_initial_fight(simulation: Simulation, house: House | None) -> Fight:
    """Load `house` from its text, so that an edit to its file cannot make the workers diverge."""
    book = load_stock()
    if house:
        file = YamlFile.parse(Path(house.name), house.text, as_text=True)
        book = load_house(book, file, is_validated=True)
    return book.play(simulation.scene, rulings=dict(simulation.rulings))


def _play_fights(
    simulation: Simulation, houses: Iterable[House | None], fight_index: int
) -> list[RunResult]:
    levels = read_side_levels(simulation.level)
    return [
        play_run(_get_initial_fight(simulation, house), simulation.seed, fight_index, levels)
        for house in houses
    ]
