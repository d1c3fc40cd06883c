"""Loads each game's data files into a book, and reports errors with their line numbers."""

__lazy_modules__ = ["rulebook.book.chapters", "rulebook.fight.fight"]  # Python 3.14 ignores this.

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from math import inf
from pathlib import Path
from threading import Lock
from typing import Any

from rulebook.book.book import Book
from rulebook.book.chapters import get_sort_key
from rulebook.book.digests import GameDigest, compute_digest
from rulebook.book.registry import Registry
from rulebook.catalogue.schema import Action
from rulebook.catalogue.validation import ValidationErrors, format_mismatch
from rulebook.catalogue.yaml_reader import KeyPath, YamlFile, read_text
from rulebook.engine.controls import read_values
from rulebook.errors import DataError, look_up
from rulebook.fight.fight import Fight
from rulebook.game.definition import Game
from rulebook.game.loaded_game import LoadedGame

PARSED_FILES: dict[Path, YamlFile] = {}
"""Each file is parsed once, so that a house overlays exactly the stock book's data."""


class StockBook(Book):
    """The book without a house. Each game is imported and read on first use."""

    def __init__(self, registry: Registry) -> None:
        self.registry = registry
        self.games = _LazyGames(registry)
        self._game_digests: dict[str, GameDigest] = {}

    @property
    def digest(self) -> str:
        return compute_digest(self.get_digest(*self.games), length=8)

    def get_game_digest(self, game_id: str) -> GameDigest:
        if game_id not in self._game_digests:
            game = self.registry[game_id]
            content = read_content(game) | ({"code": game.code_digest} if game.code_digest else {})
            self._game_digests[game_id] = GameDigest(compute_digest(content))
        return self._game_digests[game_id]

    def remove_house(self, game_ids: Iterable[str]) -> Book:
        return self


class _LazyGames(Mapping[str, LoadedGame]):
    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._loaded: dict[str, LoadedGame] = {}
        self._lock = Lock()

    def __getitem__(self, game_id: str) -> LoadedGame:
        with self._lock:
            if game_id not in self._loaded:
                self._loaded[game_id] = load_game(self._registry[game_id])
        return self._loaded[game_id]

    def __contains__(self, game_id: object) -> bool:
        return game_id in self._registry

    def __iter__(self) -> Iterator[str]:
        return iter(self._sorted_ids)

    def __len__(self) -> int:
        return len(self._registry)

    @cached_property
    def _sorted_ids(self) -> list[str]:
        """Game directories follow the other games, in the order of their registration."""
        ranks = {
            game.id: inf
            if game.is_own
            else _read_file(game.data_directory / "about.yaml").content["place"]
            for game in self._registry.values()
        }
        return sorted(ranks, key=ranks.__getitem__)


def load_game(definition: Game) -> LoadedGame:
    files, errors = _read_files(definition), ValidationErrors()
    game = build_game(definition, read_content(definition), errors)
    messages = [
        f"{file.path}, line {line}: {message}"
        for file in files.values()
        for line, message in file.duplicates
    ]
    # A value that could not be converted also fails validation. Report it once.
    locations = {tuple(message.split(": ")[:2]) for message in messages}
    for key_path, cause in errors.messages.items():
        message = _format_error(files, key_path, cause)
        if tuple(message.split(": ")[:2]) not in locations:
            messages.append(message)
    if game is None or messages:
        raise DataError("\n".join(sorted(messages, key=get_sort_key)))
    return game


def read_content(definition: Game) -> dict[str, Any]:
    """Return the parsed content of each of the game's data files, by the file's stem."""
    return {name: file.content for name, file in _read_files(definition).items()}


def _read_files(definition: Game) -> Mapping[str, YamlFile]:
    if definition.read_files:
        return definition.read_files()
    paths = sorted(definition.data_directory.glob("*.yaml"))
    return {path.stem: _read_file(path) for path in paths}


def _read_file(path: Path) -> YamlFile:
    if path not in PARSED_FILES:
        PARSED_FILES[path] = YamlFile.parse(path, read_text(path))
    return PARSED_FILES[path]


def build_game(
    definition: Game, content: Mapping[str, Any], errors: ValidationErrors
) -> LoadedGame | None:
    """Build the game from `content`. Return `None` if `errors` has any messages afterwards."""
    actions = {}
    for key, entry in content.get("actions", {}).items():
        with errors.capture("actions", key):
            if action := _read_action(definition, key, entry, errors):
                actions[key] = action
    # A stock data model may require particular actions, so it would report spurious errors.
    data = (
        None
        if errors.messages and not definition.is_own
        else errors.validate(definition.code.data_model, {**content, "actions": actions})
    )
    if data is None or errors.messages:
        return None
    game = LoadedGame(definition, data)
    for key, action in data.actions.items():
        with errors.capture("actions", key, "defaults"), game.guard_rule():
            _check_action(game, key, action, errors)
    if definition.is_own and not errors.messages:
        _check_sheet(game, errors)
    for key, values in data.characters.items():
        _check_character(game, values, ("characters", key), errors)
    for key, scene in data.scenes.items() if not errors.messages else ():
        for n, values in enumerate(scene.cast):
            _check_character(game, values, ("scenes", key, "cast", n), errors)
    for key in data.scenes if not errors.messages else ():
        with errors.capture("scenes", key, "cast"), game.guard_rule():
            fight = Fight.begin(game, f"{game.id}/{key}")
            with errors.capture("scenes", key, "taught_moves"):
                _check_taught_moves(fight)
        with errors.capture("scenes", key, "replaces"):
            if replaced_key := data.scenes[key].replaces:
                look_up("scene", replaced_key, data.scenes)
    return None if errors.messages else game


def _check_taught_moves(fight: Fight) -> None:
    if move_ids := fight.scene.taught_moves:
        _check_references("move", move_ids, dict.fromkeys(fight.rules.list_move_ids(fight.opening)))


def _check_references(kind: str, names: Sequence[str], known_names: Mapping[str, object]) -> None:
    for name in names:
        look_up(kind, name, known_names)
    if len(set(names)) < len(names):
        raise DataError(f"It names the same {kind} twice.")


def _read_action(
    definition: Game, key: str, entry: object, errors: ValidationErrors
) -> Action | None:
    if not isinstance(entry, Mapping):
        raise DataError(format_mismatch("keys with values", entry))
    rule = look_up("rule", entry.get("rule", key), definition.code.rules)
    content = {**entry, "id": f"{definition.id}/{key}", "rule": rule.name}
    return errors.validate(rule.entry, content, "actions", key)


def _check_action(game: LoadedGame, key: str, action: Action, errors: ValidationErrors) -> None:
    data = game.data
    references: list[tuple[str, str, Sequence[str], Mapping[str, object]]] = [
        ("kind", "kind", [action.kind], data.about.kinds),
        ("main", "input", action.main, game.get_controls(action)),
        ("switches", "switchable ruling", action.switches, game.switches),
    ]
    with errors.capture("actions", key, "chart"):
        for fact in action.chart:
            data.results.validate_fact(fact)
        if len(set(action.chart)) < len(action.chart):
            raise DataError("It names the same fact twice.")
    for field, kind, names, known_names in references:
        with errors.capture("actions", key, field):
            _check_references(kind, names, known_names)


def _check_sheet(game: LoadedGame, errors: ValidationErrors) -> None:
    forms = [*map(game.get_controls, game.data.actions.values()), game.character_controls]
    controls = {name: control for form in forms for name, control in form.items()}
    with errors.capture("about", "sheet"):
        for name in game.data.about.sheet:
            look_up("input", name, controls)


def _check_character(
    game: LoadedGame, values: Mapping[str, Any], key_path: KeyPath, errors: ValidationErrors
) -> None:
    error_count = len(errors.messages)
    for name in values.keys() - {"character"}:
        with errors.capture(*key_path, name):
            controls = game.character_controls.values()
            read_values(controls, {name: values[name]}, "value of a character")
    if len(errors.messages) == error_count:
        with errors.capture(*key_path):
            game.read_character(values)


def _format_error(files: Mapping[str, YamlFile], key_path: KeyPath, message: str) -> str:
    dotted_path = ".".join(map(str, key_path))
    file = files.get(str(key_path[0])) if key_path else None
    if file is None:
        return f"{dotted_path}: {message}".removeprefix(": ")
    return f"{file.path}, line {file.get_line(key_path[1:])}: {dotted_path}: {message}"
