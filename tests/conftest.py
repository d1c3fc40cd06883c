import os
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, settings

from tests.servers import serve_book
from widgets.cache_directory import CACHE_ENV_VAR
from widgets.rooms.stores.selection import ROOM_STORE_ENV_VAR

SERVER_FIXTURES = {"site", "school", "upstream_urls"}
SLOW_FIXTURES = {*SERVER_FIXTURES, "browser"}

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_configure(config):
    """Give the run's servers one temporary cache, so that each chapter is executed once.

    The default room store is temporary too, so that no test writes to the user's data directory.
    """
    if not hasattr(config, "workerinput"):
        directory = TemporaryDirectory(prefix="rulebook-tests-")
        config.add_cleanup(directory.cleanup)
        os.environ[CACHE_ENV_VAR] = directory.name
        os.environ[ROOM_STORE_ENV_VAR] = str(Path(directory.name, "rooms.sqlite3"))


@pytest.fixture(scope="session")
def site():
    """`rulebook serve`, on a free port."""
    with serve_book("--no-warm") as server:
        yield server


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark each test `quick` or `slow`. Under `-n`, tests that share a server share a worker."""
    for item in items:
        fixture_names = set(getattr(item, "fixturenames", ()))
        for server in SERVER_FIXTURES & fixture_names:
            item.add_marker(pytest.mark.xdist_group(server))
        if SLOW_FIXTURES & fixture_names or item.get_closest_marker("slow"):
            item.add_marker(pytest.mark.slow)
        else:
            item.add_marker(pytest.mark.quick)
