"""The report of `rulebook check DIR`."""

import re
from pathlib import Path

from rulebook.api import load_stock, resolve_directories
from rulebook.errors import DataError
from rulebook.own_games.checker import GameChecker
from rulebook.own_games.directory import parse_game_id
from rulebook.text import format_count

_MAX_REPORTED_ERROR_COUNT = 100


def build_game_report(raw_path: str) -> tuple[dict[str, object], str]:
    """Return the report as JSON data and as text. Raise `DataError` if the game has faults."""
    (directory,) = resolve_directories([raw_path])
    game_id = parse_game_id(directory.name)
    try:
        book = load_stock([directory])
    except DataError as error:
        # An indented line continues the message above it.
        raise _create_error(directory, re.split(r"\n(?! )", str(error))) from None
    checker = GameChecker(book, game_id)
    checker.check_game()
    if checker.faults:
        raise _create_error(directory, checker.faults)
    data = book.get_game(game_id).data
    content: dict[str, object] = {
        "id": game_id,
        "name": data.about.name,
        "actions": list(data.actions),
        "scenes": list(data.scenes),
        "warnings": checker.warnings,
    }
    scenes = f" and {format_count(len(data.scenes), 'scene')}" if data.scenes else ""
    summary = (
        f"{data.about.name}: no faults in {format_count(len(data.actions), 'action')}{scenes}."
    )
    return content, "\n".join([summary, *(f"warning: {text}" for text in checker.warnings)])


def _create_error(directory: Path, faults: list[str]) -> DataError:
    heading = f"{directory} has {format_count(len(faults), 'fault')}."
    omitted_count = len(faults) - _MAX_REPORTED_ERROR_COUNT
    rest = [f"…and {omitted_count} more."] if omitted_count > 0 else []
    return DataError("\n".join([heading, *faults[:_MAX_REPORTED_ERROR_COUNT], *rest]))
