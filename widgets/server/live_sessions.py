"""The live kernels: one for each open tab of a chapter that needs one, up to a cap."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal

from rulebook.book.chapters import Chapter
from widgets.execution.kernels import ExecutionResult, KernelRunner

ATTACH_TIMEOUT_SECONDS = 30

EndReason = Literal["left", "idle", "died", "closed"]


class SessionLimitError(Exception):
    """All live kernels are in use."""


@dataclass
class _Session:
    """`notify` sends the end reason to the reader's tab. It is `None` until the tab attaches."""

    notify: Callable[[EndReason], None] | None = None
    start_time: float = field(default_factory=time.monotonic)


class LiveSessions:
    def __init__(self, kernels: KernelRunner, max_count: int, idle_seconds: int) -> None:
        self.max_count = max_count
        self._kernels = kernels
        self._idle_seconds = idle_seconds
        self._sessions: dict[str, _Session] = {}
        self._starting_count = 0

    @property
    def active_count(self) -> int:
        return len(self._sessions) + self._starting_count

    async def start(self, chapter: Chapter) -> ExecutionResult:
        if self.active_count >= self.max_count:
            raise SessionLimitError
        self._starting_count += 1
        try:
            run = await self._kernels.run(chapter, live=True)
        finally:
            self._starting_count -= 1
        self._kernels.disconnect(run.kernel_id)
        self._sessions[run.kernel_id] = _Session()
        return run

    def attach(self, kernel_id: str, notify: Callable[[EndReason], None]) -> bool:
        session = self._sessions.get(kernel_id)
        if session is None or session.notify:
            return False
        session.notify = notify
        return True

    async def end(self, kernel_id: str, reason: EndReason = "left") -> None:
        if session := self._sessions.pop(kernel_id, None):
            if session.notify:
                session.notify(reason)
            await self._kernels.stop(kernel_id)

    async def end_unused(self) -> None:
        for kernel_id, session in list(self._sessions.items()):
            if kernel_id in self._sessions and (
                reason := await self._find_end_reason(kernel_id, session)
            ):
                await self.end(kernel_id, reason)

    async def close(self) -> None:
        await asyncio.gather(*(self.end(kernel_id, "closed") for kernel_id in self._sessions))

    async def _find_end_reason(self, kernel_id: str, session: _Session) -> EndReason | None:
        kernel = self._kernels.manager.get_kernel(kernel_id)
        if not await kernel.is_alive():
            return "died"
        if (
            session.notify is None
            and time.monotonic() - session.start_time > ATTACH_TIMEOUT_SECONDS
        ):
            return "left"
        idle = datetime.now(UTC) - kernel.last_activity
        return "idle" if idle.total_seconds() > self._idle_seconds else None
