"""Sends oversized requests under memory and CPU limits, and prints the refusals as JSON."""

import json
import resource
import zlib
from itertools import repeat

import rulebook
from rulebook.book.links import unpack_link
from tests.server.links import SAMPLE_LINKS, encode_link, pack_link
from widgets.views import router
from widgets.views.messages import OPEN, Request

MAX_MEMORY_BYTES = 600_000_000
MAX_CPU_SECONDS = 15


def open_link(link, press=OPEN):
    return router.respond(rulebook.load(), Request(state=link, press=press))


def modify_sample_link(sample, **changes):
    return pack_link(unpack_link(SAMPLE_LINKS[sample]) | changes)


def build_two_gigabyte_link():
    deflater = zlib.compressobj()
    first_block, repeated_block = (
        deflater.compress(b" " * 10**6) + deflater.flush(zlib.Z_FULL_FLUSH) for _ in range(2)
    )
    return encode_link(first_block + repeated_block * 2000)


FIGHT = unpack_link(SAMPLE_LINKS["fatewalker-brawl"])
ATTEMPTS = {
    "inflated link": lambda: open_link(build_two_gigabyte_link()),
    "nested link": lambda: open_link(encode_link(zlib.compress(b"[" * 200_000))),
    "pool": lambda: rulebook.odds("fatewalker/sprint", prowess=10**9),
    "faces": lambda: rulebook.roll("fatewalker/sprint", dice=repeat(1)),
    "choices": lambda: rulebook.roll("fatewalker/sprint", choices=repeat("a")),
    "cast": lambda: rulebook.play("fatewalker/brawl", cast=repeat({})),
    "cast in a link": lambda: open_link(modify_sample_link("fatewalker-brawl", cast=[{}] * 50_000)),
    "moves": lambda: open_link(
        modify_sample_link("fatewalker-brawl", moves=FIGHT["moves"][:1] * 1001)
    ),
    "sample": lambda: open_link(modify_sample_link("sample"), f"roll:{10**9}"),
    "sweep": lambda: open_link(modify_sample_link("sweep", span=[1, 10**9, 1e-9])),
    "exercises": lambda: open_link(modify_sample_link("exercises", length=10**9)),
}

if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (MAX_CPU_SECONDS, MAX_CPU_SECONDS))
    refusals = {}
    for name, attempt in ATTEMPTS.items():
        try:
            refusals[name] = attempt().announce
        except rulebook.RulebookError as error:
            refusals[name] = str(error)
    print(json.dumps(refusals))
