"""Exports the book and serves it from a minimal static host, for tests and benchmarks."""

import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


def run_export(output_directory, *flags, **process_options):
    command = [sys.executable, "-m", "widgets", "export", *map(str, (output_directory, *flags))]
    process = subprocess.run(command, capture_output=True, text=True, **process_options)
    assert process.returncode == 0, process.stderr
    return process


class _Handler(SimpleHTTPRequestHandler):
    def copyfile(self, source, outputfile):
        content = source.read()
        self.server.bytes_sent += len(content)
        self.server.throttle(len(content))
        outputfile.write(content)

    def log_message(self, *args):
        pass


@contextmanager
def serve_static(directory, port=0, throttle=lambda size: None):
    """Serve `directory` without compression or extra headers. Call `throttle` before each body."""
    with ThreadingHTTPServer(("127.0.0.1", port), partial(_Handler, directory=directory)) as host:
        host.bytes_sent, host.throttle = 0, throttle
        host.url = f"http://127.0.0.1:{host.server_port}"
        Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()
