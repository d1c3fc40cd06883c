"""A reverse proxy: the browser keeps one origin while the house or the network changes."""

import json
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from urllib.parse import urlsplit

HOLD_TIMEOUT_SECONDS = 60


class Proxy(ThreadingHTTPServer):
    """Forwards to `upstream_urls[house]`. Unless `is_online`, it drops every panel request.

    Pages still load then, as they do from a browser's cache.
    """

    request_queue_size = 64

    def __init__(self, upstream_urls):
        super().__init__(("127.0.0.1", 0), _ForwardingHandler)
        self.upstream_urls, self.url = upstream_urls, f"http://127.0.0.1:{self.server_port}"
        self.house, self.is_online = "stock", True
        self._hold = None

    @contextmanager
    def hold_next_press(self):
        """Delays the next button's request until the block ends. Yields its arrival event."""
        arrived, released = self._hold = Event(), Event()
        try:
            yield arrived
        finally:
            self._hold = None
            released.set()

    def wait_for_release(self, press):
        if self._hold and press and not press.startswith("extra:"):
            (arrived, released), self._hold = self._hold, None
            arrived.set()
            released.wait(HOLD_TIMEOUT_SECONDS)


class _ForwardingHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._forward_request(None)

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if body and self.server.is_online:
            self.server.wait_for_release(json.loads(body).get("press"))
            self._forward_request(body)

    def _forward_request(self, body):
        address = urlsplit(self.server.upstream_urls[self.server.house]).netloc
        with closing(HTTPConnection(address)) as upstream:
            upstream.request(self.command, self.path, body, dict(self.headers))
            response = upstream.getresponse()
            content = response.read()
        with suppress(ConnectionError):  # The browser aborts requests that it no longer needs.
            self.send_response_only(response.status)
            for name, value in response.getheaders():
                if name.lower() not in ("connection", "transfer-encoding"):
                    self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *args):
        pass


@contextmanager
def run_proxy(upstream_urls):
    with Proxy(upstream_urls) as proxy:
        Thread(target=proxy.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
