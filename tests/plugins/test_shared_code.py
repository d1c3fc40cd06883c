"""Shared code and reference notebooks reach games only through the registry."""

import re
from pathlib import Path

import rulebook
from widgets.views.rendering import get_package_directory

CHECKOUT = Path(__file__).parents[2]
SOURCE_SUFFIXES = {".py", ".html", ".css", ".js", ".ipynb"}


def test_no_shared_file_names_a_game():
    registry = rulebook.load_stock().registry
    game_directories = {CHECKOUT / "rulebook" / "games"}
    game_directories |= {get_package_directory(game.views) for game in registry.values()}
    pattern = re.compile("|".join(game_id.replace("-", ".") for game_id in registry), re.IGNORECASE)
    shared_files = [
        file
        for directory in ("rulebook", "widgets", "chapters/reference")
        for file in (CHECKOUT / directory).rglob("*")
        if file.suffix in SOURCE_SUFFIXES and game_directories.isdisjoint(file.parents)
    ]
    assert CHECKOUT / "widgets" / "pages" / "contents.py" in shared_files
    assert [file for file in shared_files if pattern.search(file.read_text("utf-8"))] == []
