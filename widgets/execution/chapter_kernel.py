"""The kernel that executes chapters: IPython's, without the host's configuration.

It runs as a script and imports none of the book's packages. So a chapter loads only what it uses,
and a `widgets.py` beside a notebook is imported as in JupyterLab.
"""

import gc
import os
import sys
import traceback
from typing import Any

import comm
from ipykernel.kernelapp import IPKernelApp
from traitlets.config import Config

_GENERIC_ERROR_MESSAGE = (
    "Something went wrong here. The reason is in the log of whoever hosts this book."
)


class ChapterHooks:
    """Hooks that `Executor` calls by name, before the first cell and after the last."""

    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self._chapter = ""
        self._environment = dict(os.environ)
        self._show_traceback = shell._showtraceback
        shell._showtraceback = self._log_traceback

    def begin(self, chapter: str, address: str, directory: str, live: bool) -> None:
        """Reset the state of any earlier chapter. Widgets send their state only if `live`."""
        if self._chapter:
            if ipywidgets := sys.modules.get("ipywidgets"):
                ipywidgets.Widget.close_all()
            gc.freeze()  # Otherwise each reset's collection would scan the whole book.
            self._shell.reset(new_session=False)
            os.environ.clear()
            os.environ.update(self._environment)
        if not live:
            comm.create_comm = comm.DummyComm
        self._chapter = chapter
        os.environ["RULEBOOK_CHAPTER"] = address
        os.chdir(directory)

    def end(self, digest: str) -> None:
        """Reply in a payload, because a notebook can change how any value is displayed."""
        payload = {"source": "rulebook", "needs_kernel": needs_kernel(digest)}
        self._shell.payload_manager.write_payload(payload)

    def _log_traceback(self, _kind: type, error: BaseException, _lines: list[str]) -> None:
        """Write the traceback to the host's log, since an `Output` widget would display it."""
        frames = error.__traceback__
        if frames and frames.tb_frame.f_globals.get("__name__", "").startswith("IPython."):
            frames = frames.tb_next
        lines = traceback.format_exception(type(error), error, frames)
        print(f"In the chapter {self._chapter}:\n{''.join(lines)}", end="", file=sys.__stderr__)
        is_reader_message = type(error).__module__.startswith("rulebook.")
        message = str(error) if is_reader_message else _GENERIC_ERROR_MESSAGE
        self._show_traceback(Exception, message, [message])


def needs_kernel(digest: str) -> bool:
    """Return `False` if a server whose book has `digest` can serve every open widget."""
    ipywidgets = sys.modules.get("ipywidgets")
    return ipywidgets is not None and not all(
        isinstance(widget, ipywidgets.Layout)
        or (hasattr(widget, "_is_cacheable") and widget._is_cacheable(digest))
        for widget in ipywidgets.widgets.widget._instances.values()
    )


class ChapterKernelApp(IPKernelApp):
    def load_config_file(self, *args: object, **kwargs: object) -> None:
        """Skip the user's and the system's configuration."""

    def init_code(self) -> None:
        """Install the hooks, and skip all start-up files."""
        self.shell.chapter_hooks = ChapterHooks(self.shell)  # type: ignore[union-attr]


if __name__ == "__main__":
    del sys.path[0]  # This script's directory. IPython adds the notebook's.
    ChapterKernelApp.launch_instance(
        config=Config(
            IPKernelApp={"capture_fd_output": False, "log_level": "ERROR"},
            HistoryManager={"enabled": False},
        )
    )
