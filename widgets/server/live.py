"""The routes of a live page: Voila's script, the kernel socket and the session socket."""

import re
from typing import Any

from jupyter_server.services.kernels.handlers import KernelHandler
from tornado.ioloop import IOLoop
from tornado.web import HTTPError
from tornado.websocket import WebSocketHandler
from voila import __version__
from voila.app import Voila
from voila.static_file_handler import MultiStaticFileHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler
from voila.utils import get_page_config

from widgets.server.base_handler import IMMUTABLE_CACHE_CONTROL, BaseHandler
from widgets.server.live_sessions import EndReason, LiveSessions

_KERNEL_ID_PATTERN = r"(?P<kernel_id>[0-9a-f-]{36})"
_VOILA_FILES_PATH = f"voila/{__version__}"
_PING_SECONDS = 25
_MIME_TYPES = {
    "css": "text/css",
    "eot": "application/vnd.ms-fontobject",
    "js": "text/javascript",
    "png": "image/png",
    "svg": "image/svg+xml",
    "ttf": "font/ttf",
    "wasm": "application/wasm",
    "woff": "font/woff",
    "woff2": "font/woff2",
}


class SessionSocketHandler(BaseHandler, WebSocketHandler):
    """Stays open while the tab has its kernel. Closing either end notifies the other."""

    def initialize(self, sessions: LiveSessions) -> None:
        self._sessions = sessions
        self._kernel_id = ""

    @property
    def ping_interval(self) -> float:
        """Pings detect tabs that disconnect silently, and prevent a proxy's idle timeout."""
        return _PING_SECONDS

    def open(self, *args: str, **kwargs: str) -> None:
        if self._sessions.attach(kwargs["kernel_id"], self._close_with_reason):
            self._kernel_id = kwargs["kernel_id"]
        else:
            self.close()

    def on_message(self, message: str | bytes) -> None:
        """Ignore `message`. The tab sends none."""

    def on_close(self) -> None:
        IOLoop.current().add_callback(self._sessions.end, self._kernel_id)

    def _close_with_reason(self, reason: EndReason) -> None:
        self.close(1000, reason)


class SessionEndHandler(BaseHandler):
    """Voila's script calls this when a page unloads, so a reload can reuse the kernel's slot."""

    def initialize(self, sessions: LiveSessions) -> None:
        self._sessions = sessions

    async def post(self, kernel_id: str) -> None:
        await self._sessions.end(kernel_id)
        self.set_status(204)


class KernelSocketHandler(VoilaKernelWebsocketHandler):  # type: ignore[misc]
    """Pings only to prevent a proxy's idle timeout. `SessionSocketHandler` detects lost tabs."""

    ping_interval = ping_timeout = _PING_SECONDS * 1000

    def send_ping(self) -> None:
        if self.ws_connection and not self.ws_connection.is_closing():
            self.ping(b"")
        else:
            self.ping_callback.stop()


class KernelModelHandler(KernelHandler):
    SUPPORTED_METHODS = ("GET",)


class VoilaFileHandler(BaseHandler, MultiStaticFileHandler):  # type: ignore[misc]
    """Serves files as immutable, because each URL has Voila's version or the file's hash."""

    def parse_url_path(self, url_path: str) -> str:
        if "\0" in url_path or {"", ".."}.intersection(url_path.split("/")):
            raise HTTPError(404)
        return str(super().parse_url_path(url_path))

    def get_content_type(self) -> str:
        """Avoid `mimetypes`, which on Windows may report a script as plain text."""
        return _MIME_TYPES[self.absolute_path.rpartition(".")[2]]

    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", IMMUTABLE_CACHE_CONTROL)


def build_page_config(voila: Voila) -> dict[str, Any]:
    """Return the configuration that Voila's script reads from a page, without the kernel id."""
    # Without an address for MathJax, Voila uses its own copy rather than another host's.
    settings = {"mathjax_url": None, "mathjax_config": None}
    files = voila.base_url + _VOILA_FILES_PATH
    return {
        **get_page_config(voila.base_url, settings, voila.log, voila.voila_configuration),
        "fullStaticUrl": f"{files}/static",
        "fullLabextensionsUrl": f"{files}/labextensions",
        "fullThemesUrl": f"{files}/themes/@jupyterlab",
    }


def build_routes(voila: Voila, sessions: LiveSessions) -> list[tuple[Any, ...]]:
    base = re.escape(voila.base_url)
    files = base + re.escape(_VOILA_FILES_PATH)
    asset = rf"(.+\.(?:{'|'.join(_MIME_TYPES)}))"
    return [
        (f"{base}api/seats/{_KERNEL_ID_PATTERN}", SessionSocketHandler, {"sessions": sessions}),
        (f"{base}api/kernels/{_KERNEL_ID_PATTERN}", KernelModelHandler),
        (f"{base}api/kernels/{_KERNEL_ID_PATTERN}/channels", KernelSocketHandler),
        (
            f"{base}voila/api/shutdown/{_KERNEL_ID_PATTERN}",
            SessionEndHandler,
            {"sessions": sessions},
        ),
        (f"{files}/static/{asset}", VoilaFileHandler, {"paths": voila.static_paths}),
        (f"{files}/labextensions/{asset}", VoilaFileHandler, {"paths": voila.labextensions_path}),
        (f"{files}/themes/{asset}", VoilaFileHandler, {"paths": [voila.themes_dir]}),
    ]
