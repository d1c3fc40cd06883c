"""A kernel pool for stock chapters. Starting a kernel takes longer than most chapters."""

import asyncio
import os
import time

from rulebook.book.book import Book
from rulebook.book.chapters import Chapter
from widgets.execution.kernels import ExecutionResult, KernelRunner

MAX_SHARED_KERNEL_COUNT = min(2, os.cpu_count() or 1)
IDLE_TIMEOUT_SECONDS = 20


class SharedKernels:
    def __init__(self, kernels: KernelRunner) -> None:
        self._kernels = kernels
        self._semaphore = asyncio.Semaphore(MAX_SHARED_KERNEL_COUNT)
        self._idle_since: dict[str, float] = {}
        self._books: dict[str, Book] = {}
        """The book that each idle kernel has. A reload changes the environment of new kernels."""

    async def run(self, chapter: Chapter) -> ExecutionResult:
        async with self._semaphore:
            kernel_id = self._idle_since.popitem()[0] if self._idle_since else ""
            book = self._kernels.book
            if self._books.pop(kernel_id, None) is not book or not await self._kernels.is_alive(
                kernel_id
            ):
                await self._kernels.stop(kernel_id)
                kernel_id = ""
            run = await self._kernels.run(chapter, kernel_id)
            self._idle_since[run.kernel_id] = time.monotonic()
            self._books[run.kernel_id] = book
            return run

    async def stop_idle(self, min_idle_seconds: float = IDLE_TIMEOUT_SECONDS) -> None:
        now = time.monotonic()
        idle = [
            kernel for kernel, since in self._idle_since.items() if now - since >= min_idle_seconds
        ]
        for kernel_id in idle:
            del self._idle_since[kernel_id], self._books[kernel_id]
        await asyncio.gather(*map(self._kernels.stop, idle))
