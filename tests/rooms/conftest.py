import os
import shutil

import pytest
from redis import Redis

from tests.servers import serve_redis


@pytest.fixture(scope="session")
def redis_url():
    if not shutil.which("redis-server"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No redis-server on the PATH.")
    with serve_redis() as url:
        yield url


@pytest.fixture(params=["sqlite", pytest.param("redis", marks=pytest.mark.slow)])
def store_location(request, tmp_path):
    """The `--room-store` of an empty store, of each type."""
    if request.param == "sqlite":
        return str(tmp_path / "data" / "rooms.sqlite3")
    url = request.getfixturevalue("redis_url")
    with Redis.from_url(url) as client:
        client.flushdb()
    return url
