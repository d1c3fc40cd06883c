"""The server on a simulated Windows, whose `select` raises past 512 sockets."""

import asyncio
import selectors
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from tornado.netutil import bind_sockets
from tornado.web import Application, RequestHandler

from widgets.server import http_server

CONNECTION_COUNT = 600


class WindowsSelector(selectors.DefaultSelector):
    def select(self, timeout=None):
        if len(self.get_map()) > 512:
            raise ValueError("too many file descriptors in select()")
        return super().select(timeout)


class OkHandler(RequestHandler):
    def get(self):
        self.write("ok")


@pytest.fixture(autouse=True)
def _raise_open_file_limit():
    resource = pytest.importorskip("resource")
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2048), hard))
    yield
    resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


def request_statuses(address):
    """Sends one request on each connection, and keeps them all open, as browsers do."""
    with ExitStack() as stack:
        clients = []
        for _ in range(CONNECTION_COUNT):
            clients.append(stack.enter_context(socket.create_connection(address, timeout=60)))
            clients[-1].sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
        return [client.recv(1024).split()[1] for client in clients]


@pytest.mark.slow
def test_more_connections_than_select_takes_are_all_answered():
    async def serve_clients(executor):
        [listener] = bind_sockets(0, "127.0.0.1", backlog=1024)
        application = Application([("/", OkHandler)])
        server = http_server.start_http_server(application, [listener], platform="win32")
        try:
            clients = executor.submit(request_statuses, listener.getsockname())
            return await asyncio.wrap_future(clients)
        finally:
            server.stop()
            await server.close_all_connections()

    with ThreadPoolExecutor(1) as executor:
        statuses = asyncio.run(
            serve_clients(executor),
            loop_factory=lambda: asyncio.SelectorEventLoop(WindowsSelector()),
        )
    assert statuses == [b"200"] * CONNECTION_COUNT
