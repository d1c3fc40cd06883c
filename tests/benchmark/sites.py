"""The two servers under test, and the chapter that they are compared on."""

import json
from contextlib import contextmanager, suppress
from urllib.request import urlopen

import psutil

import rulebook
from rulebook.book.contents import list_chapters
from tests.servers import serve_book, wait_until


@contextmanager
def start_warm_site():
    """Yield the server once every chapter has run, and the chapter with the most HTML."""
    with serve_book() as server:
        sizes = {}
        for chapter in list_chapters(rulebook.load_stock().games.values()):
            if chapter.subjects and chapter.section in rulebook.load().games:
                with urlopen(f"{server.url}/{chapter.address}") as page:
                    sizes[chapter] = len(page.read())
        wait_until(lambda: is_warm(server) and not server.list_kernels(), timeout_seconds=300)
        yield server, max(sizes, key=sizes.get)


def is_warm(server):
    with urlopen(f"{server.url}/health") as health:
        return not json.load(health)["chapters"]["waiting"]


def measure_memory_mb(server):
    """Return the resident memory of `server` and all of its kernels."""
    process = psutil.Process(server.process.pid)
    total = 0
    for member in (process, *process.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += member.memory_info().rss
    return total / 1e6
