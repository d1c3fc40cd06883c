"""Changes single values of one game, on top of any house that the book has."""

from collections.abc import Mapping
from copy import deepcopy
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

import yaml

from rulebook.book.book import Book
from rulebook.book.loading import read_content
from rulebook.catalogue.yaml_reader import KeyPath, YamlFile
from rulebook.checkpoints import checkpoint
from rulebook.engine.controls import Value
from rulebook.game.loaded_game import LoadedGame
from rulebook.house.build import HouseGameBuilder
from rulebook.house.loading import HOUSE_FORMAT_VERSION, read_top_keys
from rulebook.house.overlay import Overlay

_DEFAULT_NAME = "Balance lab"
_DEFAULT_TEXT = f"version: {HOUSE_FORMAT_VERSION}\nname: {_DEFAULT_NAME}\n"

Amendments = Mapping[KeyPath, Value]
"""New values, by their key paths in a game's data."""


class _TextDumper(yaml.SafeDumper):
    """Writes the string `4` without quotes, because a house file's scalars are all read as text."""

    yaml_implicit_resolvers = {}  # noqa: RUF012 - overrides PyYAML's class attribute.


class HouseAmender:
    """Writes amendments into the house file of `book`, or into a new one, and loads the result."""

    def __init__(self, book: Book, game_id: str) -> None:
        self._stock = book.remove_house([game_id]).games[game_id]
        self._name = book.house.name if book.house else _DEFAULT_NAME
        file = _parse_house(book.house.text if book.house else _DEFAULT_TEXT)
        self._top_key = read_top_keys(book, file, []).get(game_id, game_id)
        file.content.setdefault(self._top_key, {})
        self._file_content = file.content
        self._overlay = self._create_overlay(file)

    @property
    def content(self) -> Mapping[str, Any]:
        """The game's parsed data files, with the house applied and no amendment."""
        content: Mapping[str, Any] = self._overlay.content
        return content

    def format_house(self, amendments: Amendments) -> str:
        """Return the text of a house file with `amendments`, and with the book's own house."""
        content = deepcopy(self._file_content)
        for key_path, value in self._expand_lists(amendments).items():
            *parent_keys, last_key = map(str, self._get_raw_path(key_path))
            parent = content
            for key in parent_keys:
                if not isinstance(parent.get(key), dict):
                    parent[key] = {}
                parent = parent[key]
            parent[last_key] = _convert_to_text(value)
        return yaml.dump(content, Dumper=_TextDumper, sort_keys=False, allow_unicode=True)

    def build_game(
        self, amendments: Amendments, *, with_dry_run: bool
    ) -> tuple[LoadedGame, dict[KeyPath, str]]:
        """Return the amended game, and the errors by key path. It is valid if there are none."""
        overlay = self._create_overlay(_parse_house(self.format_house(amendments)))
        checkpoint()
        game = HouseGameBuilder(self._name, self._stock, overlay, not with_dry_run).build()
        return game, {path: message for path, message in overlay.errors.messages.items() if message}

    def _expand_lists(self, amendments: Amendments) -> dict[KeyPath, Any]:
        """Replace an amendment inside a list with the whole list, which a house cannot merge."""
        expanded: dict[KeyPath, Any] = {}
        for key_path, value in amendments.items():
            node: Any = self.content
            for depth, key in enumerate(key_path):
                if isinstance(node, list):
                    items = expanded.setdefault(key_path[:depth], deepcopy(node))
                    reduce(getitem, key_path[depth:-1], items)[key_path[-1]] = value
                    break
                node = node.get(key) if isinstance(node, Mapping) else None
            else:
                expanded[key_path] = value
        return expanded

    def _create_overlay(self, file: YamlFile) -> Overlay:
        definition = self._stock.definition
        return Overlay(definition, read_content(definition), file, self._top_key)

    def _get_raw_path(self, key_path: KeyPath) -> KeyPath:
        """Return `key_path` as the house file spells it, so that no key is repeated."""
        raw_paths = self._overlay.raw_paths
        depth = max(n for n in range(len(key_path) + 1) if key_path[:n] in raw_paths)
        return (*raw_paths[key_path[:depth]], *key_path[depth:])


def _convert_to_text(value: object) -> object:
    """Return `value` with each scalar as the string that a house file would hold."""
    if isinstance(value, Mapping):
        return {str(key): _convert_to_text(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_convert_to_text(item) for item in value]
    return str(value).lower() if isinstance(value, bool) else str(value)


def _parse_house(text: str) -> YamlFile:
    return YamlFile.parse(Path("house.yaml"), text, as_text=True)
