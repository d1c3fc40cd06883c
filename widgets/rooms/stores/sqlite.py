"""Stores rooms in a SQLite file, which is created by the first write."""

import json
import logging
import sqlite3
import time
from datetime import timedelta
from pathlib import Path
from typing import Any

from widgets.rooms.errors import RoomStoreError
from widgets.rooms.room import Room
from widgets.rooms.stores.base import UNAVAILABLE_MESSAGE, RoomStore

_BUSY_TIMEOUT_SECONDS = 1
# In WAL mode with `synchronous = NORMAL`, a commit survives a killed process without an fsync.
_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS rooms (
    code TEXT PRIMARY KEY,
    version INTEGER NOT NULL,
    expires_at REAL NOT NULL,
    content TEXT NOT NULL
) STRICT;
"""
_INSERT = """
INSERT INTO rooms VALUES (:code, :version, :expires_at, :content)
ON CONFLICT DO NOTHING RETURNING code
"""
_UPDATE = """
UPDATE rooms SET version = :version, expires_at = :expires_at, content = :content
WHERE code = :code AND version = :version - 1 AND expires_at > :now RETURNING code
"""
_SELECT_VERSIONS = """
SELECT code, version FROM rooms
WHERE code IN (SELECT value FROM json_each(:codes)) AND expires_at > :now
"""

_logger = logging.getLogger(__name__)


class SqliteStore(RoomStore):
    """Statements run on the event loop, since each is shorter than a switch to another thread."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._connection: sqlite3.Connection | None = None

    async def read_room(self, code: str) -> Room | None:
        query = "SELECT content FROM rooms WHERE code = :code AND expires_at > :now"
        rows = self._execute(query, code=code)
        return Room.from_json(rows[0][0], code) if rows else None

    async def write_room(self, room: Room, lifetime: timedelta) -> bool:
        is_new = room.version == 1
        rows = self._execute(
            _INSERT if is_new else _UPDATE,
            creates_file=is_new,
            code=room.code,
            version=room.version,
            expires_at=time.time() + lifetime.total_seconds(),
            content=room.to_json(),
        )
        return bool(rows)

    async def delete_room(self, code: str) -> None:
        self._erase_rows("DELETE FROM rooms WHERE code = :code RETURNING code", code=code)

    async def read_versions(self, codes: list[str]) -> dict[str, int]:
        return dict(self._execute(_SELECT_VERSIONS, codes=json.dumps(codes)))

    async def count_rooms(self) -> int:
        rows = self._execute("SELECT count(*) FROM rooms WHERE expires_at > :now")
        return rows[0][0] if rows else 0

    async def delete_expired_rooms(self) -> None:
        self._erase_rows("DELETE FROM rooms WHERE expires_at <= :now RETURNING code")

    async def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _erase_rows(self, statement: str, **parameters: Any) -> None:
        """Also truncate the write-ahead log, which holds earlier versions of the deleted rows."""
        if self._execute(statement, **parameters):
            self._execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def _execute(
        self, statement: str, *, creates_file: bool = False, **parameters: object
    ) -> list[Any]:
        """Return the result rows. Without `creates_file`, a missing file has no rows."""
        try:
            if self._connection is None:
                if not (creates_file or self._path.exists()):
                    return []
                self._connection = open_database(self._path)
            return self._connection.execute(statement, parameters | {"now": time.time()}).fetchall()
        except (sqlite3.Error, OSError) as error:
            _logger.error("rulebook: the room store %s failed: %s", self._path, error)
            raise RoomStoreError(UNAVAILABLE_MESSAGE) from None


def open_database(path: Path) -> sqlite3.Connection:
    """Open `path`. A new file is readable only by the current user."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)
    connection = sqlite3.connect(path, timeout=_BUSY_TIMEOUT_SECONDS, autocommit=True)
    try:
        connection.executescript(_SCHEMA)
    except sqlite3.Error:
        connection.close()
        raise
    return connection
