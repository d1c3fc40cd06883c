"""The base class of the handlers that take and return JSON."""

from typing import Any, NoReturn

from tornado.http1connection import HTTP1Connection
from tornado.web import Finish, stream_request_body

from widgets.server.base_handler import BaseHandler

MAX_REQUEST_BYTES = 200_000

_MAX_DISCARDED_BYTES = 10_000_000
"""Excess up to this size is read, since a client disconnected mid-upload sees no 413."""
_TOO_LARGE_MESSAGE = f"A request may hold at most {MAX_REQUEST_BYTES} bytes."


@stream_request_body
class JsonHandler(BaseHandler):
    def prepare(self) -> None:
        self._body = bytearray()
        self.set_header("Cache-Control", "no-store")
        assert isinstance(self.request.connection, HTTP1Connection)
        self.request.connection.set_max_body_size(_MAX_DISCARDED_BYTES)
        length = self.request.headers.get("Content-Length", "")
        if length.isdecimal() and float(length) > _MAX_DISCARDED_BYTES:
            self.reject_request(413, _TOO_LARGE_MESSAGE)

    def data_received(self, chunk: bytes) -> None:
        self._body += chunk[: MAX_REQUEST_BYTES + 1 - len(self._body)]

    def get_body(self) -> bytearray:
        if len(self._body) > MAX_REQUEST_BYTES:
            self.reject_request(413, _TOO_LARGE_MESSAGE)
        return self._body

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        self.write({"error": "The book could not work that out."})

    def reject_request(self, status: int, message: str) -> NoReturn:
        self.set_status(status)
        raise Finish({"error": message})

    def reject_as_busy(self) -> NoReturn:
        self.set_header("Retry-After", 1)
        self.reject_request(503, "The book is busy with other readers’ long calculations.")
