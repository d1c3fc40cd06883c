"""The HTTP server, with a bound on open connections where the event loop needs one."""

import asyncio
import sys
from collections.abc import Iterable
from contextlib import suppress
from socket import socket

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream
from tornado.routing import Router

from widgets.server.json_handler import MAX_REQUEST_BYTES

_BODY_TIMEOUT_SECONDS = 30
_IDLE_TIMEOUT_SECONDS = 120
_WINDOWS_MAX_CONNECTIONS = 256
"""`select` takes 512 sockets on Windows, and raises past that. The rest are for kernels."""
_WINDOWS_IDLE_TIMEOUT_SECONDS = 2
"""A browser keeps up to six idle connections, which would otherwise use up the bound."""
_POLL_SECONDS = 0.02


class BoundedHTTPServer(HTTPServer):
    """Leaves new connections in the listen backlog while `_WINDOWS_MAX_CONNECTIONS` are open."""

    def add_sockets(self, sockets: Iterable[socket]) -> None:
        self._streams: list[IOStream] = []
        self._accept_tasks = [asyncio.create_task(self._accept_connections(s)) for s in sockets]

    def stop(self) -> None:
        for task in self._accept_tasks:
            task.cancel()
        super().stop()

    async def _accept_connections(self, listener: socket) -> None:
        with listener:
            while True:
                await self._wait_for_capacity()
                with suppress(ConnectionError):  # The client left while in the backlog.
                    connection, address = await asyncio.get_running_loop().sock_accept(listener)
                    stream = IOStream(connection)
                    self._streams.append(stream)
                    self.handle_stream(stream, address)

    async def _wait_for_capacity(self) -> None:
        """Polls, because a stream has one close callback, and its HTTP or WebSocket owns that."""
        while True:
            self._streams = [stream for stream in self._streams if not stream.closed()]
            if len(self._streams) < _WINDOWS_MAX_CONNECTIONS:
                return
            await asyncio.sleep(_POLL_SECONDS)


def start_http_server(
    application: Router, listeners: list[socket], platform: str = sys.platform
) -> HTTPServer:
    is_windows = platform == "win32"
    idle_timeout = _WINDOWS_IDLE_TIMEOUT_SECONDS if is_windows else _IDLE_TIMEOUT_SECONDS
    server = (BoundedHTTPServer if is_windows else HTTPServer)(
        application,
        max_body_size=MAX_REQUEST_BYTES,
        body_timeout=_BODY_TIMEOUT_SECONDS,
        idle_connection_timeout=idle_timeout,
    )
    server.add_sockets(listeners)
    return server
