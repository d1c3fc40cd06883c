"""Long work yields to presses, waits in a bounded queue, and ends within its CPU budget."""

import asyncio
import time
from functools import partial
from types import SimpleNamespace

import pytest
from tornado.httpserver import HTTPServer
from tornado.testing import bind_unused_port
from tornado.web import Application

import rulebook
from rulebook.book.links import FightLink
from rulebook.checkpoints import checkpoint, get_cpu_seconds, mark_long_running
from tests.server.helpers import post_panel_request
from tests.server.links import SAMPLE_LINKS
from widgets.server import scheduler
from widgets.server.panel_api import PanelHandler
from widgets.server.scheduler import BusyError, Scheduler

BOOK = rulebook.load()


def consume_cpu(seconds):
    end = get_cpu_seconds() + seconds
    while get_cpu_seconds() < end:
        checkpoint()


def run_sample(seconds=0.02):
    mark_long_running()
    consume_cpu(seconds)


def loop_forever():
    while True:
        checkpoint()


def get_completion_order(**tasks):
    """Submit `tasks` together, in order. A name that starts with `extra` marks an extra."""
    order = []

    async def submit_task(task_scheduler, name):
        await task_scheduler.run(tasks[name], is_extra=name.startswith("extra"))
        order.append(name)

    async def run_tasks():
        task_scheduler = Scheduler()
        await asyncio.gather(*(submit_task(task_scheduler, name) for name in tasks))

    asyncio.run(run_tasks())
    return order


def test_a_press_passes_shorter_extras_and_samples_that_came_before_it():
    order = get_completion_order(
        extra=partial(consume_cpu, 0.01), sample=run_sample, move=partial(consume_cpu, 0.04)
    )
    assert order[0] == "move"


def test_a_press_that_turns_out_long_lets_an_extra_and_a_short_sample_pass():
    order = get_completion_order(
        odds=partial(consume_cpu, 0.4), extra=partial(consume_cpu, 0.004), sample=run_sample
    )
    assert order[-1] == "odds"


def test_a_class_of_samples_all_finish_and_do_not_starve_an_extra():
    samples = {f"sample {n}": partial(run_sample, 0.01) for n in range(30)}
    order = get_completion_order(**samples, extra=partial(consume_cpu, 0.004))
    assert len(order) == 31
    assert order[-1] != "extra"


def test_odds_and_replays_can_be_paused(monkeypatch):
    monkeypatch.setattr(scheduler, "_PRESS_SLICE_SECONDS", -1)
    fight = BOOK.play("fatewalker/brawl", seed=1)
    link = FightLink.from_fight(BOOK, fight.apply(fight.spar()), None)
    for work in (partial(BOOK.odds, "fatewalker/sprint"), partial(link.replay, BOOK)):
        assert get_completion_order(paused=work, roll=int) == ["roll", "paused"]


def test_a_budget_counts_only_its_own_work():
    before = time.thread_time()
    get_completion_order(**{name: partial(consume_cpu, 0.05) for name in "abc"})
    assert time.thread_time() - before >= 0.15


def test_work_past_its_budget_is_refused(monkeypatch):
    monkeypatch.setattr(scheduler, "MAX_CPU_SECONDS", 0.05)
    with pytest.raises(rulebook.RefusedError, match="Use smaller numbers"):
        asyncio.run(Scheduler().run(loop_forever))


def test_work_is_unwound_when_its_reader_leaves_or_the_site_stops():
    unwound = []

    def work():
        try:
            loop_forever()
        finally:
            unwound.append(True)

    with pytest.raises(BusyError):
        asyncio.run(Scheduler().run(work, is_needed=lambda: False))
    closed = Scheduler()
    closed.close()
    with pytest.raises(BusyError):
        asyncio.run(closed.run(work))
    assert unwound == [True, True]


def test_an_extra_that_is_cancelled_in_the_queue_blocks_nothing():
    async def run_tasks():
        task_scheduler = Scheduler()
        extra = task_scheduler.run(loop_forever, is_needed=lambda: False, is_extra=True)
        both = asyncio.gather(extra, task_scheduler.run(run_sample), return_exceptions=True)
        return await asyncio.wait_for(both, 20)

    assert list(map(type, asyncio.run(run_tasks()))) == [BusyError, type(None)]


def test_a_full_queue_gives_a_sample_503_and_a_roll_200(monkeypatch):
    monkeypatch.setattr(scheduler, "MAX_QUEUE_LENGTH", 0)
    monkeypatch.setattr(scheduler, "_PRESS_SLICE_SECONDS", 60)

    async def send_requests(*requests):
        listener, port = bind_unused_port()
        route = ("/api/panel", PanelHandler, {"book": BOOK, "scheduler": Scheduler()})
        server = HTTPServer(Application([route]))
        server.add_socket(listener)
        site = SimpleNamespace(url=f"http://127.0.0.1:{port}")
        responses = [
            await asyncio.to_thread(post_panel_request, site, *request) for request in requests
        ]
        server.stop()
        return responses

    sample, roll = asyncio.run(
        send_requests((SAMPLE_LINKS["sample"], "roll:10000"), (SAMPLE_LINKS["sprint"], "roll"))
    )
    assert (sample.status, sample.headers["Retry-After"], roll.status) == (503, "1", 200)
