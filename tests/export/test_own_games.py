"""Which of a host's files an export holds, and which imports it refuses."""

import gzip
from io import BytesIO
from zipfile import ZipFile

import pytest

from rulebook.book.registry import Registry, get_stock_registry
from rulebook.own_games.chapter_rules import find_chapter_game
from tests.plugins.coin_toss import GAME
from widgets.export.engine import copy_worker_sources
from widgets.export.own_games import copy_own_games, validate_games
from widgets.export.tools import ExportError

RULE = "import rulebook\n@rulebook.rule\ndef sneak(table):\n    return 'unseen'\n"


@pytest.fixture
def runtime(tmp_path):
    """A runtime with one library, and one module of the standard library."""
    (tmp_path / "runtime/packages/pydantic").mkdir(parents=True)
    (tmp_path / "runtime/packs").mkdir()
    with ZipFile(archive := BytesIO(), "w") as stdlib:
        stdlib.writestr("typing.pyc", "")
    (tmp_path / "runtime/packs/stdlib").write_bytes(gzip.compress(archive.getvalue()))
    (tmp_path / "runtime/excluded-modules.txt").write_text("pydantic.mypy")
    return tmp_path / "runtime"


def create_registry(directory, **sources):
    for stem, source in sources.items():
        (directory / f"{stem}.py").write_text(source)
    return Registry({"own": find_chapter_game(directory)})


def test_only_the_files_that_the_rules_import_are_exported(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    sources = {"guards": "import guard_names", "guard_names": "", "answers": ""}
    copy_own_games(create_registry(tmp_path, rules=f"import guards\n{RULE}", **sources), tmp_path)
    names = {path.name for path in (tmp_path / "own-games/own").iterdir()}
    assert names == {"rules.py", "guards.py", "guard_names.py"}


@pytest.mark.parametrize("statement", ["import pydantic.mypy", "from pydantic import Field, mypy"])
def test_an_excluded_module_of_an_exported_package_is_named(tmp_path, runtime, statement):
    registry = create_registry(tmp_path, rules=f"{RULE}    {statement}\n")
    with pytest.raises(ExportError, match=r"line 5: .* the library pydantic\.mypy\.\nRules"):
        validate_games(registry, runtime)


def test_each_missing_library_is_named_with_its_line(tmp_path, runtime):
    rules = f"{RULE}    from . import tables\n    import sqlite3\n"
    registry = create_registry(tmp_path, rules=rules, tables="from numpy.linalg import det, inv")
    with pytest.raises(ExportError) as raised:
        validate_games(registry, runtime)
    assert str(raised.value).splitlines()[:-1] == [
        f"{tmp_path}/rules.py, line 6: an export does not have the library sqlite3.",
        f"{tmp_path}/tables.py, line 1: an export does not have the library numpy.",
    ]


@pytest.mark.parametrize(
    "source",
    [
        "import math, typing, pydantic",
        "try:\n    import numpy\nexcept ImportError:\n    pass",
        "if __name__ == '__main__':\n    import numpy",
    ],
)
def test_an_available_or_optional_import_is_accepted(source, tmp_path, runtime):
    assert validate_games(create_registry(tmp_path, rules=f"{RULE}{source}"), runtime) is None


def test_a_game_that_is_not_a_directory_is_refused(runtime):
    with pytest.raises(ExportError, match="coin-toss is not a game directory"):
        validate_games(Registry({GAME.id: GAME}), runtime)


def test_an_unselected_stock_game_is_not_exported(tmp_path):
    copy_worker_sources(get_stock_registry().select_games(["sojourner"]), tmp_path)
    for parent in ("rulebook/games", "rulebook/data", "widgets/game_views"):
        assert [path.name for path in (tmp_path / parent).iterdir() if path.is_dir()] == [
            "sojourner"
        ]
