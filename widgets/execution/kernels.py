"""Starts and stops the kernels that chapters run in."""

import asyncio
import os
import sys
import tempfile
from collections.abc import Coroutine
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from logging import Logger
from pathlib import Path
from typing import Any

from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from nbformat import NotebookNode

from rulebook.api import HOUSE_ENV_VAR, activate_book
from rulebook.book.book import Book
from rulebook.book.chapters import Chapter
from widgets.execution.executor import ChapterError, Executor, create_client, read_notebook

_BACKGROUND_NICENESS = 5
_REMOVED_ENVIRONMENT_VARIABLES = ("MPLBACKEND", "PYTHONSAFEPATH")
"""These would hide a chapter's plots, and the modules in its directory."""
_MAX_SOCKET_DIRECTORY_BYTES = 50
"""A Unix socket's path is limited to about 100 bytes. Past this, kernels use loopback TCP."""


class KernelStartError(ChapterError):
    """No kernel could be started. The cause is the machine, not the chapter."""


class ShutdownError(Exception):
    """The server is shutting down and accepts no more work."""


@dataclass(frozen=True)
class ExecutionResult:
    """A notebook with its outputs, and the kernel that it ran in."""

    notebook: NotebookNode
    kernel_id: str
    needs_kernel: bool


class ChapterKernelSpecs(KernelSpecManager):
    """Chapters run in this Python, whatever other kernels the host has installed."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        script = str(Path(__file__).with_name("chapter_kernel.py"))
        argv = [sys.executable, "-Xfrozen_modules=off", script, "-f", "{connection_file}"]
        return KernelSpec(argv=argv, language="python")


class KernelRunner:
    def __init__(self, manager: Any, log: Logger, book: Book, run_seconds: int) -> None:
        self.manager = manager
        self._log = log
        self.book = book
        self._run_seconds = run_seconds
        self._temporary_files = ExitStack()
        self._directory: Path | None = None
        self._clients: dict[str, AsyncKernelClient] = {}
        self._executors: set[Executor] = set()
        self._tasks: set[asyncio.Task[Any]] = set()
        self._closing = False

    async def run(
        self, chapter: Chapter, kernel_id: str = "", background: bool = False, live: bool = False
    ) -> ExecutionResult:
        """Execute `chapter` in the kernel `kernel_id`, or in a new one if that is "".

        An error stops the kernel; otherwise the caller must stop it. No request data reaches the
        kernel, so the result is the same for every reader.
        """
        if self._closing:
            raise ShutdownError
        return await self._create_tracked_task(self._run(chapter, kernel_id, background, live))

    async def is_alive(self, kernel_id: str) -> bool:
        return kernel_id in self.manager and await self.manager.get_kernel(kernel_id).is_alive()

    def disconnect(self, kernel_id: str) -> None:
        """Close the channels to a kernel that will execute no more cells."""
        if client := self._clients.pop(kernel_id, None):
            client.stop_channels()

    async def stop(self, kernel_id: str) -> None:
        if kernel_id in self.manager and not self._closing:
            await self._create_tracked_task(self._shut_down(kernel_id))

    async def close(self) -> None:
        """Abort every execution and shut down every kernel, even a busy one."""
        self._closing = True
        for executor in self._executors:
            executor.abort(ShutdownError())
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await asyncio.gather(*map(self._shut_down, self.manager.list_kernel_ids()))
        self._temporary_files.close()

    def log_failure(self, chapter: Chapter, error: Exception, location: str = "") -> ChapterError:
        """Log why `chapter` failed, and return `error` as a `ChapterError`."""
        if not isinstance(error, ChapterError):
            error = ChapterError(f"{type(error).__name__}: {error}")
        self._log.error(
            "The chapter %s failed%s: %s", chapter.file, location and f" {location}", error
        )
        return error

    async def _run(
        self, chapter: Chapter, kernel_id: str, background: bool, live: bool
    ) -> ExecutionResult:
        try:
            notebook = read_notebook(chapter)
            kernel_id = kernel_id or await self._start_kernel(background)
        except Exception as error:
            await self.stop(kernel_id)
            raise self.log_failure(chapter, error) from None
        kernel, client = self.manager.get_kernel(kernel_id), self._clients[kernel_id]
        executor = Executor(notebook, kernel, client, self._run_seconds)
        self._executors.add(executor)
        try:
            if self._closing:
                raise ShutdownError
            needs_kernel = await executor.run(chapter, self.book.digest, live)
        except Exception as error:
            self._executors.remove(executor)
            await self._shut_down(kernel_id)
            raise (
                error if self._closing else self.log_failure(chapter, error, executor.location)
            ) from None
        self._executors.remove(executor)
        return ExecutionResult(notebook, kernel_id, needs_kernel or _is_marked_live(notebook))

    async def _start_kernel(self, background: bool) -> str:
        try:
            directory = self._ensure_temporary_directory()
            environment = {**os.environ, "IPYTHONDIR": str(directory), "RULEBOOK_SERVED": "1"}
            for variable in _REMOVED_ENVIRONMENT_VARIABLES:
                environment.pop(variable, None)
            kernel_id: str = await self.manager.start_kernel(cwd=str(directory), env=environment)
        except OSError as error:
            raise KernelStartError(
                f"no kernel could be started: {error.strerror or error}"
            ) from None
        kernel = self.manager.get_kernel(kernel_id)
        self._clients[kernel_id] = create_client(kernel)
        if background and hasattr(os, "setpriority"):
            with suppress(OSError):
                niceness = os.nice(0) + _BACKGROUND_NICENESS
                os.setpriority(os.PRIO_PROCESS, kernel.provisioner.pid, niceness)
        return kernel_id

    def _ensure_temporary_directory(self) -> Path:
        """Return the directory. Recreate it and the house file's copy if they were deleted."""
        tempfile.tempdir = None  # Their parent directory may have been deleted too.
        if self.book.house and not Path(os.environ.get(HOUSE_ENV_VAR, "")).is_file():
            self._temporary_files.enter_context(activate_book(self.book))
        if self._directory is None or not self._directory.is_dir():
            name = self._temporary_files.enter_context(tempfile.TemporaryDirectory("", "rulebook-"))
            self._directory, self.manager.connection_dir = Path(name), name
            can_use_ipc = (
                os.name == "posix" and len(os.fsencode(name)) <= _MAX_SOCKET_DIRECTORY_BYTES
            )
            self.manager.config.KernelManager.transport = "ipc" if can_use_ipc else "tcp"
        return self._directory

    async def _shut_down(self, kernel_id: str) -> None:
        self.disconnect(kernel_id)
        await self.manager.shutdown_kernel(kernel_id, now=True)

    def _create_tracked_task[T](self, coroutine: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(coroutine)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task


def _is_marked_live(notebook: NotebookNode) -> bool:
    metadata = notebook.metadata.get("rulebook")
    return isinstance(metadata, dict) and metadata.get("live") is True
