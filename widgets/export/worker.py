"""Handles a page's requests in the browser's worker, as the server's handlers do.

JavaScript calls `start`, `prepare`, `panel` and `hits` by name, and `compile_packs.py` calls
`fill_caches`.
"""

import json
import os
import pickle
import sys
import time
from functools import cache
from pathlib import Path

from jinja2 import FileSystemBytecodeCache
from pydantic import ConfigDict, TypeAdapter

from rulebook.api import (
    CHAPTERS_ENV_VAR,
    SELECTION_ENV_VAR,
    load_stock,
    set_active_game_directories,
)
from rulebook.book import loading
from rulebook.book.book import Book
from rulebook.book.chapters import Chapter
from rulebook.catalogue.yaml_reader import YamlFile
from rulebook.errors import RulebookError
from rulebook.game.function_rule_game import FUNCTION_RULE_GAME_ID
from widgets.views import router
from widgets.views.messages import Request
from widgets.views.rendering import environment, list_template_names

HOUSE_FILE, CHAPTERS_FILE = "house.yaml", "chapters.json"
GAME_IDS_FILE, GAMES_DIRECTORY = "games.txt", "own-games"
CHAPTERS_JSON = TypeAdapter(tuple[Chapter, ...], config=ConfigDict(defer_build=True))

_WORKER_ROOT = Path(__file__).parents[2]
_CACHE_DIRECTORY = _WORKER_ROOT / "caches"
_TIME_LIMIT_FACTOR = 10
"""Scales the server's time limits for a request, because a phone is slower."""


def start() -> None:
    if sys.platform == "emscripten":
        time.thread_time = lambda: time.perf_counter() / _TIME_LIMIT_FACTOR
    _activate_games()
    environment.bytecode_cache = FileSystemBytecodeCache(str(_CACHE_DIRECTORY))
    loading.PARSED_FILES.update(pickle.loads((_CACHE_DIRECTORY / "data.pickle").read_bytes()))


def fill_caches() -> None:
    """Parse the data and compile the templates, which takes seconds without C extensions."""
    _CACHE_DIRECTORY.mkdir()
    _activate_games()
    for game in load_stock().registry.values():
        loading.read_content(game)
    (_CACHE_DIRECTORY / "data.pickle").write_bytes(pickle.dumps(loading.PARSED_FILES))
    start()
    for name in list_template_names():
        environment.get_template(name)


def prepare(game_id: str) -> None:
    """Load the game `game_id`, if it exists, before the first request needs it."""
    _get_book().games.get(game_id)


def panel(request: str) -> str:
    try:
        return json.dumps(
            router.respond(_get_book(), Request.model_validate_json(request)).to_json()
        )
    except RulebookError as error:
        return json.dumps({"error": str(error)})


def hits(request: str) -> str:
    from widgets.pages import search  # Imported lazily to keep the first roll fast.

    arguments = json.loads(request)
    results = search.render_results(
        _get_book(),
        _get_chapters(),
        arguments["q"],
        arguments.get("game", ""),
        arguments["home"],
        arguments,
    )
    return json.dumps({"html": results.html})


def _activate_games() -> None:
    selection = os.environ[SELECTION_ENV_VAR] = (_WORKER_ROOT / GAME_IDS_FILE).read_text("utf-8")
    paths = {key: _WORKER_ROOT / GAMES_DIRECTORY / key for key in selection.split(",")}
    directories = {game_id: path for game_id, path in paths.items() if path.is_dir()}
    os.environ[CHAPTERS_ENV_VAR] = str(directories.pop(FUNCTION_RULE_GAME_ID, ""))
    set_active_game_directories(directories.values())


@cache
def _get_book() -> Book:
    path = _WORKER_ROOT / HOUSE_FILE
    if not path.exists():
        return load_stock()
    from rulebook.house.loading import load_house  # Most exports have no house.

    file = YamlFile.parse(path, path.read_text("utf-8"), as_text=True)
    return load_house(load_stock(), file, is_validated=True)


@cache
def _get_chapters() -> tuple[Chapter, ...]:
    return CHAPTERS_JSON.validate_json((_WORKER_ROOT / CHAPTERS_FILE).read_bytes())
