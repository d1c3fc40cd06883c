"""A cooperative CPU scheduler, so that one reader's long request delays no other's press.

Each request runs in a greenlet on the event loop, and pauses at a `checkpoint` when its time slice
ends. Ordinary presses have priority. Long presses and extras, such as forecasts, share the
remaining time.
"""

import asyncio
import time
from collections.abc import Callable
from itertools import cycle
from typing import Any

from greenlet import getcurrent, greenlet

from rulebook.checkpoints import use_monitor
from rulebook.errors import RefusedError

LONG_THRESHOLD_SECONDS = 0.1
"""A press is long once it has used this much CPU time, or has called `mark_long_running`."""
MAX_CPU_SECONDS = 10.0
MAX_QUEUE_LENGTH = 128
"""The limit on unfinished requests of one kind: ordinary presses, long presses or extras."""

_PRESS_SLICE_SECONDS = 0.006
_BACKGROUND_SLICE_SECONDS = 0.002
_PRIORITY_STEP_SECONDS = 0.03
"""Within a queue, jobs are ordered by CPU time in steps of this size, and then by age."""

_PRESS, _LONG, _EXTRA = range(3)
_QUEUE_ORDERS = [(_PRESS, _LONG, _EXTRA)] * 3 + [(_PRESS, _EXTRA, _LONG)]


class BusyError(Exception):
    """The scheduler is overloaded. The same request may succeed on a retry."""


class _Job:
    """A request in progress, and the `TaskMonitor` of its own checkpoints."""

    def __init__(self, work: Callable[[], Any], is_needed: Callable[[], bool], kind: int) -> None:
        self.is_needed, self.kind = is_needed, kind
        self.result: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
        self.used_seconds = 0.0
        self._work = work
        self._greenlet = greenlet(self._run)
        self._resume_time = self._slice_deadline = 0.0

    def run_slice(self) -> None:
        # Windows counts processor time in steps of 15.6 ms, which is too coarse for a slice.
        slice_seconds = _PRESS_SLICE_SECONDS if self.kind == _PRESS else _BACKGROUND_SLICE_SECONDS
        self._resume_time, self._slice_deadline = (
            time.thread_time(),
            time.perf_counter() + slice_seconds,
        )
        self._greenlet.switch()
        self.used_seconds = self.get_cpu_seconds()
        if self.kind == _PRESS and self.used_seconds > LONG_THRESHOLD_SECONDS:
            self.kind = _LONG

    def abort(self, error: Exception) -> None:
        self._greenlet.throw()
        if not self.result.done():
            self.result.set_exception(error)

    def checkpoint(self) -> None:
        if time.perf_counter() > self._slice_deadline:
            self._pause()

    def mark_long_running(self) -> None:
        if self.kind == _PRESS:
            self.kind = _LONG
            self._pause()

    def get_cpu_seconds(self) -> float:
        return self.used_seconds + time.thread_time() - self._resume_time

    def _pause(self) -> None:
        scheduler = getcurrent().parent
        assert scheduler is not None
        scheduler.switch()

    def _run(self) -> None:
        try:
            with use_monitor(self):
                self.result.set_result(self._work())
        except Exception as error:
            self.result.set_exception(error)


class Scheduler:
    def __init__(self) -> None:
        self._queues: tuple[list[_Job], ...] = ([], [], [])
        self._queue_orders = cycle(_QUEUE_ORDERS)
        self._next_slice: asyncio.Handle | None = None
        self._closing = False

    async def run[T](
        self,
        work: Callable[[], T],
        is_needed: Callable[[], bool] = lambda: True,
        is_extra: bool = False,
    ) -> T:
        """Return the result of `work`. Raise `BusyError` as soon as `is_needed()` is false."""
        job = _Job(work, is_needed, _EXTRA if is_extra else _PRESS)
        if not is_extra:
            job.run_slice()
        self._enqueue(job)
        result: T = await job.result
        return result

    def close(self) -> None:
        self._closing = True

    def _enqueue(self, job: _Job) -> None:
        if job.result.done():
            return
        queue = self._queues[job.kind]
        if len(queue) >= MAX_QUEUE_LENGTH:
            job.abort(BusyError())
            return
        queue.append(job)
        self._schedule_slice()

    def _schedule_slice(self) -> None:
        """Schedule the next slice with `call_soon`, so the loop handles I/O between slices."""
        if self._next_slice is None and any(self._queues):
            self._next_slice = asyncio.get_running_loop().call_soon(self._run_slice)

    def _run_slice(self) -> None:
        self._next_slice = None
        self._abort_unneeded_jobs()
        if queue := next(
            filter(None, (self._queues[kind] for kind in next(self._queue_orders))), None
        ):
            job = min(queue, key=lambda job: job.used_seconds // _PRIORITY_STEP_SECONDS)
            job.run_slice()
            if job.used_seconds > MAX_CPU_SECONDS:
                job.abort(_create_timeout_error())
            if job.result.done() or self._queues[job.kind] is not queue:
                queue.remove(job)
                self._enqueue(job)
        self._schedule_slice()

    def _abort_unneeded_jobs(self) -> None:
        for queue in self._queues:
            for job in [j for j in queue if self._closing or j.result.done() or not j.is_needed()]:
                queue.remove(job)
                job.abort(BusyError())


def _create_timeout_error() -> RefusedError:
    return RefusedError(
        f"That takes over {MAX_CPU_SECONDS:g} seconds to work out, which is the limit for one "
        "request. Use smaller numbers."
    )
