"""Applies a house file to the stock book, or reports every error with its line number."""

from pathlib import Path

from rulebook.book.book import Book, House
from rulebook.book.loading import read_content
from rulebook.catalogue.validation import format_mismatch
from rulebook.catalogue.yaml_reader import YamlFile, format_duplicate_key
from rulebook.errors import DataError, UnknownNameError
from rulebook.house.build import HouseGameBuilder
from rulebook.house.house_book import HouseBook
from rulebook.house.key_matching import MAX_NAME_LENGTH, match_key, read_line, slugify
from rulebook.house.overlay import Overlay
from rulebook.text import format_count

HOUSE_FORMAT_VERSION = 1

_DEFAULT_NAME = "This table"
_MAX_REPORTED_ERROR_COUNT = 100

ErrorReport = list[tuple[int, str]]
"""(line, message) pairs."""


def load_house(stock: Book, file: YamlFile, *, is_validated: bool = False) -> Book:
    """Apply `file` to `stock`. `is_validated` skips the dry run."""
    report = list(file.duplicates)
    top_keys = read_top_keys(stock, file, report)
    name = _read_name(file, top_keys.pop("name", None), report)
    changed_games, house_digests = {}, {}
    for game_id, top_key in top_keys.items():
        definition = stock.registry[game_id]
        overlay = Overlay(definition, read_content(definition), file, top_key)
        builder = HouseGameBuilder(name, stock.games[game_id], overlay, is_validated)
        game = builder.build()
        if game.data.house:
            changed_games[game_id], house_digests[game_id] = game, overlay.compute_digest()
        report += builder.error_report
    if report:
        raise DataError(_format_report(file.path, report))
    warnings = tuple(
        f"{file.path.name}, line {line}: {message}" for line, message in sorted(set(file.warnings))
    )
    return HouseBook(stock, House(name, file.text, warnings), changed_games, house_digests)


def read_top_keys(stock: Book, file: YamlFile, report: ErrorReport) -> dict[str, str]:
    """Map each game id, and `name`, to the top-level key as the file spells it."""
    if not isinstance(file.content, dict):
        message = (
            "A house file is made of `key: value` lines, and starts with `version: "
            f"{HOUSE_FORMAT_VERSION}`."
        )
        raise DataError(_format_report(file.path, [(1, message)]))
    known_keys = {word: word for word in ("version", "name", *stock.games)}
    known_keys |= {slugify(game.data.about.name): game_id for game_id, game in stock.games.items()}
    top_keys: dict[str, str] = {}
    for raw_key in file.content:
        line, key = file.get_line((raw_key,)), known_keys.get(slugify(raw_key))
        if key is None and stock.registry.is_subset:
            continue  # The file was validated with all games, and this one is not selected.
        if key is None:
            unknown = UnknownNameError("key", raw_key, dict.fromkeys(known_keys.values()))
            hint = "All else is indented under its game, and a game directory needs --game."
            report.append((line, f"{unknown} {hint}"))
        elif top_keys.setdefault(key, raw_key) != raw_key:
            report.append((line, format_duplicate_key(raw_key, file.get_line((top_keys[key],)))))
    version = top_keys.pop("version", None)
    if version is None:
        report.append(
            (1, f"The line `version: {HOUSE_FORMAT_VERSION}` is missing. Put it at the top.")
        )
    elif match_key(file.content[version], [HOUSE_FORMAT_VERSION]) is None:
        message = format_mismatch(
            f"{HOUSE_FORMAT_VERSION}, the format that this book reads", file.content[version]
        )
        raise DataError(
            _format_report(file.path, [(file.get_line((version,)), f"version: {message}")])
        )
    return top_keys


def _read_name(file: YamlFile, raw_key: str | None, report: ErrorReport) -> str:
    try:
        return (
            _DEFAULT_NAME if raw_key is None else read_line(file.content[raw_key], MAX_NAME_LENGTH)
        )
    except DataError as error:
        report.append((file.get_line((str(raw_key),)), f"name: {error}"))
        return _DEFAULT_NAME


def _format_report(path: Path, report: ErrorReport) -> str:
    lines = [f"{path}, line {line}: {message}" for line, message in sorted(set(report))]
    if len(lines) == 1:
        return lines[0]
    omitted_count = len(lines) - _MAX_REPORTED_ERROR_COUNT
    rest = [f"…and {omitted_count} more."] if omitted_count > 0 else []
    heading = f"{path} has {format_count(len(lines), 'fault')}."
    return "\n".join([heading, *lines[:_MAX_REPORTED_ERROR_COUNT], *rest])
