"""Classes answer at once on loopback, while other readers roll. Then friends share fights."""

import asyncio
import csv
import re
import secrets
import time
from collections import defaultdict
from contextlib import ExitStack
from itertools import chain, count
from random import Random
from statistics import quantiles
from urllib.parse import unquote
from urllib.request import urlopen

import aiohttp

import rulebook
import widgets
from rulebook.book.links import FightLink
from tests.benchmark.load import build_roll_links, run_load_test
from tests.benchmark.report import print_table, report_target
from tests.servers import serve_book, serve_redis, wait_until

ROOM_COUNT = 10
GUEST_COUNT = 30
READER_COUNT = 100
ROUND_COUNT = 4
SECONDS_BETWEEN_STEPS = 1.5
STEP_TIMEOUT_SECONDS = 30
FAILURE_ROUND = 1
"""The index of the round in which a replica is killed, once its first answer is accepted."""
READER_PAGE = "/fatewalker/course"
TABLE_MOVE_COUNT = 10
MOVE_INTERVAL_SECONDS = 1.0


class Browser:
    """Sends presses and long polls, and moves to the next replica if its own does not answer."""

    def __init__(self, session, servers):
        self._session, self._servers = session, list(servers)
        self._key, self._tab_id = secrets.token_hex(16), secrets.token_hex(4)
        self._changed = asyncio.Event()
        self.reply = {}

    async def send_request(self, operation, **values):
        shown = {n: self.reply[n] for n in ("code", "link_revision", "view_tag") if self.reply}
        ids = {"tab_id": self._tab_id, "request_id": self._tab_id + secrets.token_hex(4)}
        request = {"key": self._key, **ids, **shown, **values}
        while True:
            server = self._servers[0]
            try:
                url = f"{server.url}/api/rooms/{operation}"
                async with self._session.post(url, json=request) as response:
                    reply = await response.json()
                    break
            except aiohttp.ClientConnectionError, aiohttp.ClientPayloadError:
                self._servers = [each for each in self._servers if each is not server]
        assert "error" not in reply, reply
        if reply:
            self.reply = reply
            self._changed.set()

    async def watch_room(self):
        while True:
            await self.send_request("watch", home=self._servers[0].url)

    async def wait_for_revision(self, link_revision):
        """Return the time at which the view on show has at least `link_revision`."""
        return await self.wait_for_view(lambda _: self.reply["link_revision"] >= link_revision)

    async def wait_for_view(self, is_expected):
        """Return the time at which `is_expected` holds for the HTML on show."""
        while not is_expected(self.reply["html"]):
            self._changed.clear()
            await self._changed.wait()
        return time.perf_counter()


class Classroom:
    """Appends each latency, in seconds, to the list for its kind in `latencies`."""

    def __init__(self, teacher, guests, latencies):
        self._teacher, self._guests, self._latencies = teacher, guests, latencies
        self._watch_tasks = {}

    async def open_room(self, state):
        await self._teacher.send_request("create", kind="class", state=state)
        code = self._teacher.reply["code"]
        await asyncio.gather(*(guest.send_request("join", code=code) for guest in self._guests))
        for browser in (self._teacher, *self._guests):
            self._watch_tasks[browser] = asyncio.create_task(browser.watch_room())

    def close_room(self):
        for task in self._watch_tasks.values():
            task.cancel()

    async def broadcast_press(self, expected_text, **request):
        start = time.perf_counter()
        _, *times = await asyncio.gather(
            self._send_press(self._teacher, **request),
            *(guest.wait_for_view(lambda html: expected_text in html) for guest in self._guests),
        )
        self._latencies["phone"] += [seen - start for seen in times]

    async def collect_answers(self, on_accepted):
        """All guests press at the start, so the wall's nth count is timed from there."""

        async def send_answer(guest, value):
            await self._send_press(guest, press=f"answer:0={value}")
            assert guest.reply["announce"] == f"Sent: {value}%.", guest.reply["announce"]
            on_accepted()

        def wait_for_count(minimum):
            return self._teacher.wait_for_view(
                lambda html: int(re.search(r"(\d+) of \d+ answered", html)[1]) >= minimum
            )

        start = time.perf_counter()
        answers = asyncio.gather(*map(send_answer, self._guests, count(1)))
        for answer_count in range(1, len(self._guests) + 1):
            self._latencies["wall"].append(await wait_for_count(answer_count) - start)
        await answers

    async def count_stored_answers(self):
        await self._send_press(self._teacher, press="download")
        text = unquote(self._teacher.reply["download_url"].partition(",")[2])
        return sum(bool(row["Answer"]) for row in csv.DictReader(text.splitlines()))

    async def _send_press(self, browser, **request):
        """As in a page, the long poll is dropped during a press unless the view `keeps_watch`."""
        if browser.reply["keeps_watch"]:
            await browser.send_request("press", **request)
            return
        self._watch_tasks[browser].cancel()
        await browser.send_request("press", **request)
        self._watch_tasks[browser] = asyncio.create_task(browser.watch_room())


async def run_step(classrooms, get_coroutine):
    await asyncio.sleep(SECONDS_BETWEEN_STEPS)
    async with asyncio.timeout(STEP_TIMEOUT_SECONDS):
        return await asyncio.gather(*map(get_coroutine, classrooms))


async def run_round(classrooms, state, on_accepted):
    await run_step(classrooms, lambda c: c.broadcast_press(">Send<", press="show", state=state))
    await run_step(classrooms, lambda c: c.collect_answers(on_accepted))
    await run_step(classrooms, lambda c: c.broadcast_press("Your guess", press="reveal:0"))


async def run_classes(servers, room_count, guest_count):
    """Readers use the first replica, and the last is killed if there are two."""
    predictions = [
        widgets.predict("fatewalker/quick-draw", of="dropped", prowess=prowess).link
        for prowess in range(1, ROUND_COUNT + 1)
    ]
    first_state, links = widgets.panel("fatewalker/quick-draw").link, build_roll_links(Random(1))
    latencies = defaultdict(list)
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        browsers = (Browser(session, servers[:: 1 if n % 2 else -1]) for n in count())
        classrooms = [
            Classroom(next(browsers), [next(browsers) for _ in range(guest_count)], latencies)
            for _ in range(room_count)
        ]
        await asyncio.gather(*(classroom.open_room(first_state) for classroom in classrooms))
        readers = asyncio.create_task(run_load_test(servers[0], READER_PAGE, READER_COUNT, links))
        for index, state in enumerate(predictions):
            kills_replica = index == FAILURE_ROUND and len(servers) > 1
            await run_round(
                classrooms, state, servers[-1].process.kill if kills_replica else lambda: None
            )
        stored_counts = await run_step(classrooms, Classroom.count_stored_answers)
        reader_results = await readers
        for classroom in classrooms:
            classroom.close_room()
    return {
        "sent": ROUND_COUNT * room_count * guest_count,
        "stored": sum(stored_counts),
        **{name: 1000 * quantiles(values, n=20)[-1] for name, values in latencies.items()},
        "readers": reader_results,
    }


async def run_table(browsers, state, rng):
    """Return the seconds from each move's press until each other participant has its view.

    Two of `browsers` take a side each, and the third watches. A finished fight starts again.
    """
    owner, guest, _ = browsers
    await owner.send_request("create", kind="table", state=state)
    for browser in browsers[1:]:
        await browser.send_request("join", code=owner.reply["code"])
    await owner.send_request("press", press="take-side:heroes")
    await guest.send_request("press", press="take-side:foes")
    watch_tasks = {browser: asyncio.create_task(browser.watch_room()) for browser in browsers}
    latencies = []
    for _ in range(TABLE_MOVE_COUNT):
        await asyncio.sleep(rng.uniform(0.5, 1.5) * MOVE_INTERVAL_SECONDS)
        mover = next((browser for browser in browsers if browser.reply["title"]), owner)
        revision = mover.reply["link_revision"] + 1
        others = (each.wait_for_revision(revision) for each in browsers if each is not mover)
        watch_tasks[mover].cancel()
        start = time.perf_counter()
        async with asyncio.timeout(STEP_TIMEOUT_SECONDS):
            _, *times = await asyncio.gather(
                mover.send_request("press", press=select_table_press(mover.reply)), *others
            )
        latencies += [seen - start for seen in times]
        watch_tasks[mover] = asyncio.create_task(mover.watch_room())
    for task in watch_tasks.values():
        task.cancel()
    return latencies


def select_table_press(reply):
    """Return the press of the hint's move, of the GM's only move, or of a restart."""
    if not reply["title"]:
        return "restart"
    gm_move = re.search(r'rb-primary"[^>]*data-press="(pick:[^"]+)"', reply["html"])
    return gm_move[1] if gm_move else "take-hint"


async def run_tables(servers):
    """Return the p95, in milliseconds, of one table for each game's first scene."""
    book = rulebook.load()
    fights = [book.play(f"{key}/{next(iter(g.data.scenes))}") for key, g in book.games.items()]
    async with aiohttp.ClientSession() as session:
        tables = (
            run_table(
                [Browser(session, servers) for _ in range(3)],
                FightLink.from_fight(book, fight, "heroes").pack(),
                Random(index),
            )
            for index, fight in enumerate(fights)
        )
        latencies = chain(*await asyncio.gather(*tables))
    return 1000 * quantiles(latencies, n=20)[-1]


def measure_replicas(replica_count, flags, room_count, guest_count):
    with ExitStack() as stack:
        servers = [
            stack.enter_context(serve_book("--no-warm", *flags)) for _ in range(replica_count)
        ]
        urlopen(servers[0].url + READER_PAGE).close()
        wait_until(lambda: not servers[0].list_kernels())
        results = asyncio.run(run_classes(servers, room_count, guest_count))
        return results | {"table": asyncio.run(run_tables(servers[:1]))}


def benchmark_rooms(room_count=ROOM_COUNT, guest_count=GUEST_COUNT):
    results = {"one replica on SQLite": measure_replicas(1, [], room_count, guest_count)}
    with serve_redis() as url:
        results["two replicas on Redis, one killed"] = measure_replicas(
            2, [f"--room-store={url}"], room_count, guest_count
        )
    print_table(
        f"{room_count} rooms of {guest_count}, beside {READER_COUNT} other readers",
        ["Servers", "Answers stored", "Wall, p95", "Phones, p95", "Readers, p95", "Peak memory"],
        [
            [
                name,
                f"{r['stored']:,} of {r['sent']:,}",
                *(f"{ms:,.0f} ms" for ms in (r["wall"], r["phone"], r["readers"]["p95"])),
                f"{r['readers']['MB']:,.0f} MB",
            ]
            for name, r in results.items()
        ],
    )
    print_table(
        f"A shared fight in each game, {TABLE_MOVE_COUNT} moves each, after the classes",
        ["Servers", "Other players, p95"],
        [[name, f"{r['table']:,.0f} ms"] for name, r in results.items()],
    )
    for name, r in results.items():
        readers = r["readers"]
        yield report_target(f"{name}: no answer lost", r["stored"] == r["sent"])
        yield report_target(f"{name}: the wall within 500 ms", r["wall"] < 500)
        yield report_target(f"{name}: phones within 500 ms", r["phone"] < 500)
        yield report_target(f"{name}: a fight's other players within 500 ms", r["table"] < 500)
        yield report_target(f"{name}: under 250 MB", readers["MB"] < 250)
        yield report_target(
            f"{name}: other readers within 250 ms", readers["p95"] < 250 and not readers["failures"]
        )
