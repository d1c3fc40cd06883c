"""Starts local servers and locates a browser, for tests and benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from widgets.rooms.stores.selection import ROOM_STORE_ENV_VAR

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
# Stock Voila asks a CDN for its icons; no test may leave this machine.
BROWSER_FLAGS = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"]


@dataclass(frozen=True)
class Server:
    url: str
    process: subprocess.Popen
    log: Path

    def list_kernels(self, directory=None):
        """Return the kernel processes. With `directory`, only those running a notebook in it."""
        processes = []
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.NoSuchProcess):
                is_alive = child.status() != psutil.STATUS_ZOMBIE
                if is_alive and (directory is None or Path(child.cwd()).is_relative_to(directory)):
                    processes.append(child)
        return processes


def find_browser():
    """`CHROMIUM` names a browser that is not on the PATH."""
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)


def find_free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, timeout_seconds=60):
    deadline = time.monotonic() + timeout_seconds
    while not condition():
        assert time.monotonic() < deadline, f"condition is false after {timeout_seconds} seconds"
        time.sleep(0.1)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def run_server(command, port, env=os.environ, **popen):
    """Each server has its own temporary room store, unless `command` names one."""
    with tempfile.TemporaryDirectory() as directory:
        log = Path(directory) / "log"
        popen["env"] = {**env, ROOM_STORE_ENV_VAR: str(Path(directory, "rooms.sqlite3"))}
        with log.open("w") as output:
            process = subprocess.Popen(command, stdout=output, stderr=subprocess.STDOUT, **popen)
        try:
            wait_until(lambda: is_listening(port) or process.poll() is not None)
            assert process.poll() is None, log.read_text()
            yield Server(f"http://127.0.0.1:{port}", process, log)
        finally:
            process.terminate()
            try:
                process.wait(20)
            except subprocess.TimeoutExpired:
                process.kill()


def serve_book(*flags, **popen):
    port = find_free_port()
    command = [sys.executable, "-m", "widgets", "serve", "--no-browser", f"--port={port}"]
    return run_server([*command, *map(str, flags)], port, **popen)


@contextmanager
def serve_redis():
    """Yield the URL of a new Redis server, which writes no file."""
    port = find_free_port()
    with run_server(
        ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""], port
    ):
        yield f"redis://127.0.0.1:{port}/0"


def serve_voila(directory, *extra_flags):
    port = find_free_port()
    flags = ["--no-browser", f"--port={port}", "--Voila.ip=127.0.0.1"]
    return run_server([sys.executable, "-m", "voila", str(directory), *flags, *extra_flags], port)
