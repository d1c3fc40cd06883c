"""Builds one game with a house's changes, and collects as many errors as possible."""

from bisect import bisect_left
from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from rulebook.book.loading import build_game
from rulebook.catalogue.schema import GameData
from rulebook.catalogue.validation import ValidationErrors
from rulebook.catalogue.yaml_reader import KeyPath, find_line, get_key_path_depth
from rulebook.checkpoints import checkpoint
from rulebook.game.loaded_game import LoadedGame
from rulebook.house.diff import mark_house_changes
from rulebook.house.dry_run import check_game
from rulebook.house.overlay import ENTRY_LIMIT_MESSAGE, MAX_ENTRY_COUNT, Overlay
from rulebook.house.step_marks import HouseGame, translate_house_errors

MAX_NEW_PANEL_COUNT = 30

_MAX_BUILD_COUNT = 8

Reverts = Mapping[KeyPath, Any]
"""Maps each reverted key path to the content that supplies its replacement value."""


class HouseGameBuilder:
    """One error can mask others, so each invalid value is reverted and the game is rebuilt."""

    def __init__(self, name: str, stock: LoadedGame, overlay: Overlay, is_validated: bool) -> None:
        self._name, self._stock, self._overlay = name, stock, overlay
        self._is_validated = is_validated
        self._entries = [key_path for key_path in overlay.lines if len(key_path) == 2]

    @property
    def error_report(self) -> list[tuple[int, str]]:
        """(line, message) pairs. An empty message, whose error is at a deeper path, is omitted."""
        overlay, report = self._overlay, list(self._overlay.duplicates)
        for key_path, message in overlay.errors.messages.items():
            if message:
                location = _format_key_path((self._stock.id, *key_path))
                report.append((find_line(overlay.lines, key_path), f"{location}: {message}"))
        return report

    def build(self) -> LoadedGame:
        """Return the house's version of the game. It is valid only if `error_report` is empty."""
        overlay, errors = self._overlay, self._overlay.errors
        if limit_error := self._find_limit_error():
            errors.add((), limit_error)
            return self._stock
        # Other entries may refer to a new entry that failed to build, so use its placeholder.
        reverts = {
            key_path: overlay.placeholders
            for key_path in errors.messages
            if get_key_path_depth(overlay.content, key_path)
            < get_key_path_depth(overlay.placeholders, key_path)
        }
        for _ in range(_MAX_BUILD_COUNT):
            with_dry_run = not (errors.messages or self._is_validated)
            game, messages = self._try_build(reverts, with_dry_run)
            house_errors = {
                path: text for path, text in messages.items() if self._is_house_path(path)
            }
            replacement = overlay.placeholders if house_errors else overlay.stock
            if messages and not house_errors:
                house_errors = self._bisect_entries(
                    *next(iter(messages.items())), reverts, with_dry_run=game is not None
                )
            for key_path, message in house_errors.items():
                errors.add(key_path, message)
            if game or house_errors.keys() <= reverts.keys():
                break
            reverts |= dict.fromkeys(house_errors, replacement)
        return game or self._stock

    def _is_house_path(self, key_path: KeyPath) -> bool:
        return bool(key_path) and key_path[:2] in self._overlay.lines

    def _find_limit_error(self) -> str:
        content, stock = self._overlay.content, self._stock.data
        panel_count = len(content["actions"]) + len(content.get("scenes") or ())
        if panel_count - len(stock.actions) - len(stock.scenes) > MAX_NEW_PANEL_COUNT:
            return f"A house adds at most {MAX_NEW_PANEL_COUNT} actions and scenes to a game."
        rows = [t for t in self._overlay.lines if len(t) == 3 and t[0] == "tables"]
        tables_with_rows = {row[:2] for row in rows}
        entry_count = len(self._entries) - len(tables_with_rows) + len(rows)
        return ENTRY_LIMIT_MESSAGE if entry_count > MAX_ENTRY_COUNT else ""

    def _try_build(
        self, reverts: Reverts, with_dry_run: bool
    ) -> tuple[LoadedGame | None, dict[KeyPath, str]]:
        definition, errors = self._stock.definition, ValidationErrors()
        content = deepcopy(self._overlay.content)
        for key_path, replacement in reverts.items():
            _revert_value(content, replacement, key_path)
        checkpoint()
        game = None
        with errors.capture(), translate_house_errors():
            if unmarked_game := build_game(definition, content, errors):
                data = mark_house_changes(
                    self._name, unmarked_game.data, self._stock.data, self._build_replay_data()
                )
                game = HouseGame(definition, data) if data.house else self._stock
        if game and with_dry_run:
            check_game(game, errors)
        return game, errors.messages

    def _build_replay_data(self) -> GameData:
        overlay, game = self._overlay, None
        if overlay.placeholders != overlay.stock:
            game = build_game(overlay.definition, overlay.placeholders, ValidationErrors())
        return (game or self._stock).data

    def _bisect_entries(
        self, key_path: KeyPath, message: str, reverts: Reverts, with_dry_run: bool
    ) -> dict[KeyPath, str]:
        """Find the house entry that causes the error at `key_path` in the stock data."""

        def has_error_up_to(last: int) -> bool:
            later: Reverts = dict.fromkeys(self._entries[last + 1 :], self._overlay.stock)
            return key_path in self._try_build({**reverts, **later}, with_dry_run)[1]

        first = bisect_left(range(len(self._entries) - 1), True, key=has_error_up_to)
        if key_path and not with_dry_run:
            message = f"It upsets {_format_key_path(key_path)}. {message}"
        return {self._entries[first] if self._entries else (): message}


def _format_key_path(key_path: KeyPath) -> str:
    return ".".join(map(str, key_path))


def _revert_value(content: Any, stock: Any, key_path: KeyPath) -> None:
    """Restore the value from `stock` at `key_path`, or at its deepest prefix in `stock`."""
    depth = min(get_key_path_depth(stock, key_path), get_key_path_depth(content, key_path) + 1)
    *outer, key = key_path[: max(depth, 2)] or [""]
    for step in outer:
        content, stock = content.get(step) or {}, stock.get(step) or {}
    if key in stock:
        content[key] = deepcopy(stock[key])
    else:
        content.pop(key, None)
