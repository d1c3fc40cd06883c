"""Executes a notebook's cells in a kernel, with a timeout and an output limit."""

import asyncio
from contextlib import suppress
from queue import Empty
from typing import Any

import nbformat
from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.channels import AsyncZMQSocketChannel
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode
from voila.execute import VoilaExecutor

from rulebook.book.chapters import Chapter
from rulebook.text import format_count

MAX_OUTPUT_BYTES = 20_000_000

_MESSAGE_OVERHEAD_BYTES = 2000
"""Added to each message's size, so that many small messages also reach the limit."""
_POLL_SECONDS = 0.05
_HOOKS_EXPRESSION = "__import__('IPython').get_ipython().chapter_hooks"


class ChapterError(Exception):
    """A chapter could not be run. The message is for the host, and never for readers."""


class _PolledChannel(AsyncZMQSocketChannel):
    """Waits in short polls.

    While a cell runs, nbclient sends on this socket for each `Output` widget. A send can use up
    ZeroMQ's only signal that the cell's reply has come, and a single long poll would then hang.
    """

    async def get_msg(self, timeout: float | None = None) -> dict[str, Any]:  # type: ignore[override]
        while timeout is None:
            with suppress(Empty):
                return await super().get_msg(_POLL_SECONDS)
        return await super().get_msg(timeout)


def create_client(kernel: Any) -> AsyncKernelClient:
    client: AsyncKernelClient = kernel.client(shell_channel_class=_PolledChannel)
    client.allow_stdin = False
    return client


class Executor(VoilaExecutor):  # type: ignore[misc]
    """Executes cell by cell, because `async_execute` would replace the signal handlers."""

    def __init__(
        self, notebook: NotebookNode, kernel: Any, client: AsyncKernelClient, timeout_seconds: int
    ) -> None:
        super().__init__(notebook, km=kernel, timeout=None, record_timing=False)
        self.kc = client
        self.location = "before its first cell"
        self._deadline = asyncio.timeout(timeout_seconds)
        self._abort_error: Exception = ChapterError(
            f"it ran for over {format_count(timeout_seconds, 'second')}"
        )
        self._output_bytes = 0

    async def run(self, chapter: Chapter, digest: str, live: bool) -> bool:
        """Fill in the notebook's outputs, and return whether its widgets need the kernel."""
        try:
            async with self._deadline:
                if not self.kc.channels_running:
                    self.kc.start_channels(stdin=False, hb=False, control=False)
                    await self.kc.wait_for_ready()
                directory = str(chapter.file.parent)
                await self._call_hook("begin", chapter.path, chapter.address, directory, live)
                for index, cell in enumerate(self.nb.cells):
                    self.location = f"in cell {index + 1}"
                    await self.async_execute_cell(cell, index)
                self.location = "after its last cell"
                payloads = await self._call_hook("end", digest)
                return any(payload.get("needs_kernel") for payload in payloads)
        except TimeoutError, DeadKernelError:
            # nbclient reports any cancellation as a dead kernel.
            dead_kernel_error = ChapterError("its kernel died")
            raise (self._abort_error if self._deadline.expired() else dead_kernel_error) from None
        except CellExecutionError as error:
            raise ChapterError(f"{error.ename}: {error.evalue}") from None

    def abort(self, error: Exception) -> None:
        if not self._deadline.expired():
            self._abort_error = error
            self._deadline.reschedule(0)

    def process_message(self, msg: dict[str, Any], cell: NotebookNode, cell_index: int) -> Any:
        self._output_bytes += _MESSAGE_OVERHEAD_BYTES + len(str(msg["content"]))
        if self._output_bytes > MAX_OUTPUT_BYTES:
            self.abort(ChapterError(f"it put out over {MAX_OUTPUT_BYTES // 10**6} MB"))
            raise asyncio.CancelledError  # Ends the task that reads the kernel's messages.
        return super().process_message(msg, cell, cell_index)

    async def _call_hook(self, name: str, *arguments: str | bool) -> list[dict[str, Any]]:
        reply = await self.kc.execute(
            f"{_HOOKS_EXPRESSION}.{name}(*{arguments!r})", silent=True, reply=True
        )
        content = reply["content"]
        if content["status"] != "ok":
            raise ChapterError(f"{content['ename']}: {content['evalue']}")
        return list(content["payload"])


def read_notebook(chapter: Chapter) -> NotebookNode:
    """Read the notebook and clear its saved outputs, which a skipped or empty cell would keep."""
    try:
        text = chapter.file.read_text("utf-8-sig")
        notebook: NotebookNode = nbformat.reads(text, as_version=4)  # type: ignore[no-untyped-call]
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise ChapterError(f"it is not a Jupyter notebook. {str(error)[:200]}") from None
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = []
    return notebook
