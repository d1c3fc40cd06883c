"""Non-terminating chapters, idle kernels, and shutdown while they run."""

import asyncio
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import AsyncMock

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from tests.server.helpers import RUN_COUNTER_CELL, fetch, open_socket, write_notebook
from tests.servers import serve_book, wait_until
from widgets.execution import page_cache
from widgets.execution.executor import ChapterError
from widgets.execution.kernels import ExecutionResult
from widgets.server import live_sessions

INFINITE_LOOP_CELL = "import time\nwhile True: time.sleep(1)"

pytestmark = pytest.mark.skipif(os.name != "posix", reason="sends signals")


def stop_server(server, signal_number):
    kernels = server.list_kernels()
    assert kernels
    server.process.send_signal(signal_number)
    assert server.process.wait(20) == 0
    assert not [kernel for kernel in kernels if kernel.is_running()]
    assert server.log.read_text().splitlines()[1:] == []


@pytest.mark.slow
@pytest.mark.parametrize("signal_name", ["SIGINT", "SIGHUP"])
def test_stopping_in_mid_warming_leaves_no_process_and_no_file(tmp_path, signal_name):
    temporary, lessons = tmp_path / "as-long-as-the-temporary-folder-of-a-mac", tmp_path / "own"
    temporary.mkdir()
    spawn = "import subprocess; subprocess.Popen(['sleep', '100'])"
    write_notebook(
        lessons / "endless.ipynb",
        "# Endless",
        spawn,
        RUN_COUNTER_CELL.format("it"),
        INFINITE_LOOP_CELL,
    )
    with serve_book(f"--chapters={lessons}", env=os.environ | {"TMPDIR": str(temporary)}) as server:
        wait_until((lessons / "runs-it").exists)
        (kernel,) = server.list_kernels(lessons)
        assert kernel.nice() > psutil.Process().nice()
        (child,) = kernel.children()
        stop_server(server, signal.Signals[signal_name])
    wait_until(lambda: not child.is_running() or child.status() == psutil.STATUS_ZOMBIE, 20)
    assert not list(temporary.iterdir())


@pytest.mark.slow
def test_an_infinite_loop_blocks_neither_another_chapter_nor_sigterm(tmp_path):
    write_notebook(
        tmp_path / "endless.ipynb",
        "# Endless",
        RUN_COUNTER_CELL.format("endless"),
        INFINITE_LOOP_CELL,
    )
    write_notebook(tmp_path / "slides.ipynb", "# Slides", rulebook={"live": True})
    with (
        serve_book("--no-warm", f"--chapters={tmp_path}") as server,
        ThreadPoolExecutor() as executor,
    ):
        pending_response = executor.submit(fetch, server, "/own/endless")
        wait_until((tmp_path / "runs-endless").exists)
        kernel_id = fetch(server, "/own/slides").kernel_id
        with open_socket(server, f"/api/seats/{kernel_id}") as session_socket:
            assert not pending_response.done()
            assert len(server.list_kernels()) == 2
            stop_server(server, signal.SIGTERM)
            with pytest.raises(ConnectionClosed, match="closed"):
                session_socket.recv(20)
        assert pending_response.result().status == 503


@pytest.mark.slow
def test_a_run_is_ended_at_its_time_limit(tmp_path):
    write_notebook(tmp_path / "endless.ipynb", "# Endless", INFINITE_LOOP_CELL)
    with serve_book("--no-warm", f"--chapters={tmp_path}", "--run-seconds=3") as server:
        assert fetch(server, "/own/endless").status == 500
        assert "it ran for over 3 seconds" in server.log.read_text()
        assert fetch(server, "/health").json["chapters"]["failed"] == 1
        assert not server.list_kernels()


@pytest.mark.slow
def test_a_failed_chapter_is_retried_after_a_delay(monkeypatch):
    kernels = SimpleNamespace(run=AsyncMock(side_effect=ChapterError))
    chapter = SimpleNamespace(path="own/faulty.ipynb", file=Path("faulty.ipynb"))

    async def request_chapter(cache):
        with pytest.raises(ChapterError):
            await cache.get_page(chapter)
        return kernels.run.await_count

    async def assert_retries():
        cache = page_cache.PageCache(kernels, shared_kernels=None, disk=None)
        assert [await request_chapter(cache), await request_chapter(cache)] == [1, 1]
        monkeypatch.setattr(page_cache, "RETRY_SECONDS", -1)
        assert await request_chapter(cache) == 2

    asyncio.run(assert_retries())


def test_only_idle_and_unattached_kernels_are_ended(monkeypatch):
    idle_seconds_by_kernel = {"used": 10, "idle": 70, "unattached": 0}
    now = datetime.now(UTC)
    running = {
        name: SimpleNamespace(last_activity=now - timedelta(seconds=idle), is_alive=AsyncMock())
        for name, idle in idle_seconds_by_kernel.items()
    }
    kernels = SimpleNamespace(
        run=AsyncMock(side_effect=[ExecutionResult(None, name, True) for name in running]),
        stop=AsyncMock(side_effect=running.pop),
        disconnect=lambda _: None,
        manager=SimpleNamespace(get_kernel=running.get),
    )

    async def assert_session_lifecycle():
        sessions, reasons = live_sessions.LiveSessions(kernels, max_count=3, idle_seconds=60), []
        results = await asyncio.gather(*map(sessions.start, "abcd"), return_exceptions=True)
        assert isinstance(results[3], live_sessions.SessionLimitError)
        assert sessions.attach("used", reasons.append)
        assert sessions.attach("idle", reasons.append)
        assert not sessions.attach("used", reasons.append)
        await sessions.end_unused()
        assert (reasons, list(running)) == (["idle"], ["used", "unattached"])
        monkeypatch.setattr(live_sessions, "ATTACH_TIMEOUT_SECONDS", -1)
        await sessions.end_unused()
        assert (sessions.active_count, list(running)) == (1, ["used"])

    asyncio.run(assert_session_lifecycle())
