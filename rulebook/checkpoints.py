"""Cooperative yield points, at which a `TaskMonitor` can pause, time or cancel long work.

Without a monitor they do nothing. Solving and rolling call `checkpoint`, which covers all code
built on them. A view calls `mark_long_running` before long work, and `checkpoint` in any long loop
of its own. At either call the monitor may cancel the task, or run another in the same thread. So
hold no lock across them, and measure work with `get_cpu_seconds`.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol


class TaskMonitor(Protocol):
    def checkpoint(self) -> None: ...

    def mark_long_running(self) -> None: ...

    def get_cpu_seconds(self) -> float: ...


_current_monitor: ContextVar[TaskMonitor | None] = ContextVar("task_monitor", default=None)


def checkpoint() -> None:
    """Let the current monitor pause or cancel the task."""
    if monitor := _current_monitor.get():
        monitor.checkpoint()


def mark_long_running() -> None:
    """Declare that the task will take more than a few milliseconds, as a sweep does."""
    if monitor := _current_monitor.get():
        monitor.mark_long_running()


def get_cpu_seconds() -> float:
    """Return a CPU clock that excludes the time for which this task was paused."""
    monitor = _current_monitor.get()
    return monitor.get_cpu_seconds() if monitor else time.thread_time()


def get_monitor() -> TaskMonitor | None:
    return _current_monitor.get()


@contextmanager
def use_monitor(monitor: TaskMonitor) -> Iterator[None]:
    token = _current_monitor.set(monitor)
    try:
        yield
    finally:
        _current_monitor.reset(token)
