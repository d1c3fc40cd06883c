import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from tests.browser.storage.firefox import FirefoxContext, launch_firefox
from tests.browser.storage.proxy import run_proxy
from tests.browser.storage.tab import COURSE_PATH, Tab
from tests.servers import find_free_port, run_server

HOUSE_TEXT = """
version: 1
name: Friday table
fatewalker:
  rulings: {hit: net-one}
  actions:
    martial-strike: {ticks: 5}
"""
# Every move of a fight draws from the same seed, so its dice do not depend on request order.
# With this seed the fight outlasts a test.
SEEDED_COMMAND = """
import random, runpy
from unittest.mock import patch
with patch("widgets.views.fight.view.Random", lambda: random.Random(2)):
    runpy.run_module("widgets.cli.main", run_name="__main__")
"""


def run_seeded_site(house_file):
    port = find_free_port()
    flags = ["--no-browser", "--no-warm", f"--port={port}"]
    if house_file:
        flags.append(f"--house={house_file}")
    return run_server([sys.executable, "-c", SEEDED_COMMAND, "serve", *flags], port)


@pytest.fixture(scope="package")
def upstream_urls(tmp_path_factory):
    """The URL of one site for each house: `stock`, and `friday`, which changes dice and ticks."""
    house_file = tmp_path_factory.mktemp("house") / "friday.yaml"
    house_file.write_text(HOUSE_TEXT)
    house_files = {"stock": None, "friday": house_file}
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        sites = pool.map(stack.enter_context, map(run_seeded_site, house_files.values()))
        yield {house: site.url for house, site in zip(house_files, sites, strict=True)}


@pytest.fixture
def proxy(upstream_urls):
    with run_proxy(upstream_urls) as server:
        yield server


@pytest.fixture(scope="package")
def firefox(tmp_path_factory):
    executable = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    if executable is None:
        fail_or_skip = pytest.fail if os.environ.get("CI") else pytest.skip
        fail_or_skip("No firefox-esr or firefox on the PATH; set FIREFOX to the executable's path.")
    with launch_firefox(executable, tmp_path_factory.mktemp("firefox-profile")) as session:
        yield session


@pytest.fixture(params=["chromium", "firefox"])
def browser_name(request):
    return request.param


@pytest.fixture
def open_tab(request, browser_name, proxy):
    """Opens tabs that share one local storage. An uncaught script error fails the test."""
    if browser_name == "firefox":
        session = request.getfixturevalue("firefox")
        context, script_errors = FirefoxContext(session), session.script_errors
        script_errors.clear()
    else:
        context, script_errors = request.getfixturevalue("browser").new_context(), []
        context.on("weberror", lambda error: script_errors.append(error.error))

    def open_path(path=COURSE_PATH):
        tab = Tab(context.new_page(), proxy.url)
        tab.open_path(path)
        return tab

    with closing(context):
        yield open_path
    assert not script_errors
