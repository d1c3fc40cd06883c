"""Reloads the book when a file of an own game changes."""

import os
from collections.abc import Collection
from pathlib import Path

from rulebook.api import (
    SELECTION_ENV_VAR,
    get_active_game_directories,
    load,
    set_active_game_directories,
)
from rulebook.book.book import Book
from rulebook.errors import RulebookError
from rulebook.game.function_rule_game import FUNCTION_RULE_GAME_ID
from rulebook.own_games.chapter_rules import find_chapter_game
from rulebook.own_games.directory import open_game_directory
from widgets.site_games import format_selection


class GameWatcher:
    """`errors` has the message of each game that the last reload left out, by its id."""

    def __init__(self, book: Book, chapter_directory: Path | None) -> None:
        self.errors: dict[str, str] = {}
        self._chapter_directory = chapter_directory
        self._directories = {open_game_directory(d).id: d for d in get_active_game_directories()}
        self._game_ids = {*book.registry, FUNCTION_RULE_GAME_ID}
        self._versions = self._read_versions()

    def reload_if_changed(self) -> Book | None:
        """Activate and return a book with every valid game. Return `None` if no file changed."""
        versions = self._read_versions()
        if versions == self._versions:
            return None
        self._versions = versions
        watched_ids = sorted(self._game_ids & {*self._directories, FUNCTION_RULE_GAME_ID})
        self.errors = {
            game_id: error for game_id in watched_ids if (error := self._validate(game_id))
        }
        return self._activate_games(self._game_ids - self.errors.keys())

    def _read_versions(self) -> list[object]:
        versions: list[object] = [
            self._chapter_directory and find_chapter_game(self._chapter_directory)
        ]
        for directory in self._directories.values():
            try:
                versions.append(open_game_directory(directory))
            except RulebookError as error:
                versions.append(str(error))
        return versions

    def _validate(self, game_id: str) -> str:
        """Load the game alone, under any house. Return its error without the host's path, or ""."""
        try:
            self._activate_games([game_id])
        except RulebookError as error:
            directory = self._directories.get(game_id, self._chapter_directory)
            assert directory
            return str(error).replace(str(directory), directory.name)
        return ""

    def _activate_games(self, game_ids: Collection[str]) -> Book:
        set_active_game_directories(d for key, d in self._directories.items() if key in game_ids)
        os.environ[SELECTION_ENV_VAR] = format_selection(sorted(game_ids))
        book = load()
        # Loading a game takes a lock, which a request must not hold when it is paused.
        list(book.games.values())
        return book
