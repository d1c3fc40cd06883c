"""Creates the store that `--room-store` names, after checking that it is usable."""

import os
import sqlite3
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_data_path
lazy from redis import Redis, RedisError

from rulebook.errors import InputError
lazy from widgets.rooms.stores.base import RoomStore
lazy from widgets.rooms.stores.redis import TIMEOUT_SECONDS, RedisStore
lazy from widgets.rooms.stores.sqlite import SqliteStore, open_database

ROOM_STORE_ENV_VAR = "RULEBOOK_ROOM_STORE"
"""The default of `--room-store`. Unlike an argument, it hides a password from the process list."""


def create_store(location: str | None) -> RoomStore:
    """`location` is a Redis URL or a SQLite path. No error message includes a URL's password."""
    if location is None:
        location = os.environ.get(ROOM_STORE_ENV_VAR) or None
    if location is None:
        return SqliteStore(user_data_path("running-rulebook", appauthor=False) / "rooms.sqlite3")
    location = location.strip()
    if location.startswith(("redis://", "rediss://")):
        return _create_redis_store(location)
    if not location or "://" in location:
        raise _create_error("must be a file’s path, or a URL such as redis://localhost:6379/0.")
    return _create_sqlite_store(Path(location).expanduser().absolute())


def _create_sqlite_store(path: Path) -> RoomStore:
    try:
        if path.exists():
            open_database(path).close()
        else:
            directory = next(parent for parent in path.parents if parent.exists())
            if not (directory.is_dir() and os.access(directory, os.W_OK)):
                raise _create_error(f"{path} cannot be created in {directory}.")
    except (sqlite3.Error, OSError) as error:
        raise _create_error(f"{path} cannot be opened as a SQLite file: {error}.") from None
    return SqliteStore(path)


def _create_redis_store(url: str) -> RoomStore:
    if find_spec("redis") is None:
        raise _create_error('needs the extra for a Redis URL: pip install ".[redis]"')
    try:
        with Redis.from_url(
            url, socket_timeout=TIMEOUT_SECONDS, socket_connect_timeout=TIMEOUT_SECONDS
        ) as client:
            client.ping()
    except ValueError, TypeError:
        raise _create_error("is not a valid URL, such as redis://localhost:6379/0.") from None
    except RedisError as error:
        raise _create_error(f"cannot use Redis: {error}") from None
    return RedisStore(url)


def _create_error(predicate: str) -> InputError:
    return InputError("--room-store", f"--room-store {predicate}")
