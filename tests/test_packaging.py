"""The installed package works outside the checkout."""

import json
import re
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from itertools import chain
from urllib.request import urlopen

import pytest

from tests.installation import (
    CHECKOUT,
    EXAMPLE_GAMES,
    build_wheel,
    copy_example_games,
    install_book,
    install_example_games,
)
from tests.server.helpers import fetch, post_panel_request
from tests.servers import find_free_port, run_server


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return build_wheel(tmp_path_factory.mktemp("wheel"))


@pytest.fixture
def git_url():
    if not (shutil.which("git") and (CHECKOUT / ".git").exists()):
        pytest.skip("This is not a git checkout.")
    return f"git+{CHECKOUT.as_uri()}"


@pytest.mark.slow
@pytest.mark.xdist_group("packaging")
@pytest.mark.parametrize("source", ["wheel", "git_url"])
def test_an_installed_book_serves_its_chapters(source, tmp_path, request):
    target = tmp_path / "installed"
    process_options = install_book(request.getfixturevalue(source), tmp_path)
    script = "from rulebook.paths import *; print(DATA_DIRECTORY, CHAPTER_DIRECTORY)"
    printed_paths = subprocess.check_output(
        [sys.executable, "-c", script], text=True, **process_options
    )
    assert printed_paths.count(str(target)) == 2
    for arguments in (["new", "ember"], ["check", "ember"]):
        subprocess.run([target / "bin" / "rulebook", *arguments], check=True, **process_options)
    port = find_free_port()
    command = [target / "bin" / "rulebook", "serve", "--no-browser", "--no-warm", f"--port={port}"]
    with run_server(command, port, **process_options) as server, urlopen(f"{server.url}/") as cover:
        assert 'data-action="fatewalker/quick-draw"' in cover.read().decode()


@pytest.mark.slow
@pytest.mark.xdist_group("packaging")
def test_the_example_games_run_by_flag_and_as_entry_points(wheel, tmp_path):
    process_options = install_book(wheel, tmp_path)
    executable = tmp_path / "installed" / "bin" / "rulebook"
    game_ids = [game.name for game in EXAMPLE_GAMES]
    command = [executable, "list", "--json", *copy_example_games(tmp_path)]
    actions = json.loads(subprocess.check_output(command, **process_options))
    first_actions = {a["id"].partition("/")[0]: a["id"] for a in reversed(actions)}
    assert game_ids == ["kite-duel", "lantern-watch"]
    subprocess.run([executable, "new", "brawl", "--fight"], check=True, **process_options)
    assert (tmp_path / "brawl" / "rules.py").is_file()

    install_example_games(tmp_path / "installed")
    port = find_free_port()
    command = [executable, "serve", "--no-browser", "--no-warm", "--no-rooms", "--live-kernels=0"]
    command += [f"--port={port}", *(f"--only={game_id}" for game_id in game_ids)]
    with run_server(command, port, **process_options) as server:
        for action_id in (first_actions[game_id] for game_id in game_ids):
            # A kernel runs the chapter, and the server then rolls with no kernel.
            address = fetch(server, f"/rule/{action_id}").headers["Location"].partition("#")[0]
            state = fetch(server, address).page.select_one(
                f'[data-action="{action_id}"] [name="rb.state"]'
            )
            assert "rb-outcome" in post_panel_request(server, state["value"], "roll").json["html"]
        state = fetch(server, "/kite-duel/play-a-fight").page.select_one('[name="rb.state"]')
        reply = post_panel_request(server, state["value"], "pick:saw")
        assert "Swift uses Saw on Magpie" in reply.json["html"]


def test_every_package_that_is_imported_is_declared():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    requirements = chain(project["dependencies"], *project["optional-dependencies"].values())
    declared = {
        _normalize_name(re.match(r"[\w-]+", requirement)[0]) for requirement in requirements
    }
    imported, local_packages = set(), {"rulebook", "widgets", "tests"}
    for file in chain(*((CHECKOUT / directory).rglob("*.py") for directory in local_packages)):
        imported.update(
            re.findall(r"(?m)^(?:lazy )?(?:from (?=\S+ import )|import )(\w+)", file.read_text())
        )
    distributions = packages_distributions()
    for name in imported - sys.stdlib_module_names - local_packages:
        assert declared & set(map(_normalize_name, distributions[name])), name


def _normalize_name(name):
    return name.lower().replace("_", "-")
