"""The format of the files that `static/worker.js` and `static/offline.js` load."""

import gzip
import json
from collections.abc import Mapping
from pathlib import Path


def pack_directory(directory: Path) -> bytes:
    """Return a JSON line with each file's path and size, followed by their bytes."""
    paths = sorted(path for path in directory.rglob("*") if path.is_file())
    files = {path.relative_to(directory).as_posix(): path.read_bytes() for path in paths}
    index = json.dumps({name: len(content) for name, content in files.items()})
    return b"".join([index.encode(), b"\n", *files.values()])


def pack_texts(texts: Mapping[str, str]) -> bytes:
    """Return JSON with the distinct `lines`, and in `files` each text's indices into them.

    Pages repeat one another at distances beyond gzip's 32 kB window.
    """
    indices: dict[str, int] = {}
    files = {
        path: [indices.setdefault(line, len(indices)) for line in text.splitlines(keepends=True)]
        for path, text in texts.items()
    }
    content = {"lines": list(indices), "files": files}
    return json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode()


def compress_pack(content: bytes) -> bytes:
    """Gzip `content`, since a static host may not compress. The browser decompresses it."""
    return gzip.compress(content, compresslevel=9, mtime=0)
