"""A response body that is compressed and hashed once, then sent to many readers."""

import gzip
from dataclasses import dataclass
from hashlib import sha256
from typing import Self


@dataclass(frozen=True)
class CompressedBody:
    plain: bytes
    gzipped: bytes
    etag: str

    @classmethod
    def from_content(cls, content: str | bytes) -> Self:
        plain = content.encode(errors="replace") if isinstance(content, str) else content
        return cls(plain, gzip.compress(plain, 6, mtime=0), f'W/"{sha256(plain).hexdigest()[:20]}"')
