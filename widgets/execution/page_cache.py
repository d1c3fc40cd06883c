"""Executes each chapter once, and caches its rendered output."""

import asyncio
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from rulebook.book.chapters import Chapter
from widgets.execution.kernels import ExecutionResult, KernelRunner, KernelStartError
from widgets.execution.rendering.notebook import render_notebook
from widgets.execution.shared_kernels import MAX_SHARED_KERNEL_COUNT, SharedKernels
from widgets.pages.contents import is_custom
from widgets.pages.disk_cache import DiskCache
from widgets.pages.rendered_chapter import RenderedChapter

RETRY_SECONDS = 300
RETRY_START_SECONDS = 5

_MAX_CONCURRENT_RUNS = 2
_MAX_SLOT_SECONDS = 8


@dataclass(frozen=True)
class _Job:
    chapter: Chapter
    task: asyncio.Task[RenderedChapter]
    start_time: float = field(default_factory=time.monotonic)

    @property
    def error(self) -> BaseException | None:
        return self.task.exception() if self.task.done() else None

    def is_valid_for(self, chapter: Chapter) -> bool:
        """Cache a failure for a time too, so that each visit does not repeat the run."""
        retry_seconds = (
            RETRY_START_SECONDS if isinstance(self.error, KernelStartError) else RETRY_SECONDS
        )
        should_retry = self.error and time.monotonic() - self.start_time > retry_seconds
        return chapter == self.chapter and not should_retry


class PageCache:
    """Stock chapters share kernels and are cached on disk.

    A host's own chapter may read any file and change any kernel state, so it gets its own kernel
    and is executed at every start.
    """

    def __init__(
        self, kernels: KernelRunner, shared_kernels: SharedKernels, disk: DiskCache
    ) -> None:
        self._kernels, self._shared_kernels, self._disk = kernels, shared_kernels, disk
        self._jobs: dict[str, _Job] = {}
        self._semaphore = asyncio.Semaphore(_MAX_CONCURRENT_RUNS)

    async def get_page(self, chapter: Chapter) -> RenderedChapter:
        """Return the rendered `chapter`. Concurrent callers share one execution."""
        task = self._ensure_job(chapter).task
        return task.result() if task.done() else await asyncio.shield(task)

    async def warm(self, chapters: Sequence[Chapter]) -> None:
        """Execute the stock chapters in order, and the host's own chapters concurrently."""
        stock = (chapter for chapter in chapters if not is_custom(chapter))
        async with asyncio.TaskGroup() as group:
            group.create_task(self._warm_in_order(filter(is_custom, chapters)))
            await asyncio.gather(
                *(self._warm_in_order(stock) for _ in range(MAX_SHARED_KERNEL_COUNT))
            )
            await self._shared_kernels.stop_idle(0)

    def get_progress(self, chapters: Iterable[Chapter]) -> dict[str, int]:
        progress = {"ready": 0, "failed": 0, "waiting": 0}
        for chapter in chapters:
            job = self._jobs.get(chapter.path)
            done = job and job.chapter == chapter and job.task.done()
            progress["waiting" if not (job and done) else "failed" if job.error else "ready"] += 1
        return progress

    def render_result(
        self, chapter: Chapter, run: ExecutionResult, live: bool = False
    ) -> RenderedChapter:
        try:
            return render_notebook(run.notebook, chapter.file.parent, run.needs_kernel, live)
        except Exception as error:
            raise self._kernels.log_failure(chapter, error, "in its text") from None

    async def _warm_in_order(self, chapters: Iterable[Chapter]) -> None:
        """Execute one chapter at a time, so a reader's request waits for at most one."""
        for chapter in chapters:
            if chapter.path not in self._jobs:
                self._ensure_job(chapter, background=True)
            await asyncio.wait([self._jobs[chapter.path].task])

    def _ensure_job(self, chapter: Chapter, background: bool = False) -> _Job:
        job = self._jobs.get(chapter.path)
        if job is None or not job.is_valid_for(chapter):
            task = asyncio.create_task(self._render_chapter(chapter, background))
            task.add_done_callback(_retrieve_exception)
            job = self._jobs[chapter.path] = _Job(chapter, task)
        return job

    async def _render_chapter(self, chapter: Chapter, background: bool) -> RenderedChapter:
        if not is_custom(chapter):
            return await self._render_stock_chapter(chapter)
        if background:
            return await self._render_own_chapter(chapter, background)
        # A run uses about 90 MB, so concurrency is limited; a slow run releases its slot early.
        async with self._semaphore:
            task = asyncio.create_task(self._render_own_chapter(chapter, background))
            await asyncio.wait([task], timeout=_MAX_SLOT_SECONDS)
        return await task

    async def _render_stock_chapter(self, chapter: Chapter) -> RenderedChapter:
        rendered = self._disk.load(chapter)
        if rendered is None:
            rendered = self.render_result(chapter, await self._shared_kernels.run(chapter))
            self._disk.save(chapter, rendered)
        return rendered

    async def _render_own_chapter(self, chapter: Chapter, background: bool) -> RenderedChapter:
        run = await self._kernels.run(chapter, background=background)
        await self._kernels.stop(run.kernel_id)
        return self.render_result(chapter, run)


def _retrieve_exception(task: asyncio.Task[RenderedChapter]) -> None:
    """Suppress asyncio's "never retrieved" warning. The error is already logged."""
    if not task.cancelled():
        task.exception()
