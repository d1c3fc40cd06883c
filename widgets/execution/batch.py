"""Executes chapters without a server."""

import asyncio
import logging
from collections.abc import Sequence

from jupyter_client.multikernelmanager import AsyncMultiKernelManager
from traitlets.config import Config

from rulebook.book.book import Book
from rulebook.book.chapters import Chapter
from widgets.execution.kernels import ChapterKernelSpecs, KernelRunner
from widgets.execution.page_cache import PageCache
from widgets.execution.shared_kernels import SharedKernels
from widgets.pages.disk_cache import DiskCache
from widgets.pages.rendered_chapter import RenderedChapter


def render_chapters(
    book: Book, chapters: Sequence[Chapter], run_seconds: int = 60
) -> dict[Chapter, RenderedChapter]:
    """Use the server's disk cache. Log every `ChapterError`, then raise the first."""
    return asyncio.run(_render_chapters(book, chapters, run_seconds))


async def _render_chapters(
    book: Book, chapters: Sequence[Chapter], run_seconds: int
) -> dict[Chapter, RenderedChapter]:
    manager = AsyncMultiKernelManager(
        config=Config(KernelManager={"autorestart": False}),
        kernel_spec_manager=ChapterKernelSpecs(),
    )
    kernels = KernelRunner(manager, logging.getLogger("rulebook"), book, run_seconds)
    cache = PageCache(kernels, SharedKernels(kernels), DiskCache(book))
    try:
        await cache.warm(chapters)
        return {chapter: await cache.get_page(chapter) for chapter in chapters}
    finally:
        await kernels.close()
