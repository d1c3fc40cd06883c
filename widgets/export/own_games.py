"""Copies own games into an export. Their Python stays as source, which error messages quote."""

import shutil
from pathlib import Path

from rulebook.book.registry import Registry, get_stock_registry
from rulebook.game.definition import Game
from rulebook.game.function_rule_game import FUNCTION_RULE_GAME_ID
from rulebook.own_games.python_code import RULES_FILE
from widgets.export.game_imports import find_source_files, validate_imports
from widgets.export.tools import ExportError
from widgets.export.worker import GAMES_DIRECTORY


def validate_games(registry: Registry, runtime: Path) -> None:
    """Raise `ExportError` if a game of `registry` cannot run in `runtime`."""
    for game in registry.values():
        if not game.is_own and game.id not in get_stock_registry():
            raise ExportError(
                f"The installed game {game.id} is not a game directory, so it cannot be exported. "
                "Leave it out with --only. Nothing was changed."
            )
    rules_files = (game.data_directory / RULES_FILE for game in registry.values() if game.is_own)
    validate_imports(filter(Path.is_file, rules_files), runtime)


def copy_own_games(registry: Registry, worker_root: Path) -> None:
    for game in registry.values():
        for source in _list_game_files(game) if game.is_own else ():
            target = (
                worker_root / GAMES_DIRECTORY / game.id / source.relative_to(game.data_directory)
            )
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)


def _list_game_files(game: Game) -> set[Path]:
    """Return the data files that `game` reads, and its Python."""
    assert game.read_files
    files = {file.path for file in game.read_files().values() if file.path.is_file()}
    if game.id != FUNCTION_RULE_GAME_ID:
        files.update(game.data_directory.glob("*.py"))  # `Game.code_digest` covers all of these.
    if (rules_file := game.data_directory / RULES_FILE).is_file():
        files.update(find_source_files(rules_file))
    return files
