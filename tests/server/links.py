"""The committed sample links, and helpers that encode arbitrary ones."""

import json
import zlib
from base64 import urlsafe_b64encode
from pathlib import Path

SAMPLE_LINKS = {
    name: link
    for path in sorted((Path(__file__).parents[1] / "fixtures").glob("links-1*.json"))
    for name, link in json.loads(path.read_text()).items()
}


def encode_link(deflated):
    return f"rb1.{urlsafe_b64encode(deflated).decode().rstrip('=')}"


def pack_link(content):
    return encode_link(zlib.compress(json.dumps(content).encode()))
