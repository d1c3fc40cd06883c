"""Finds a game's views in the package that `Game.views` names. Each part of it is optional."""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

from rulebook.book.registry import Registry
from rulebook.game.loaded_game import LoadedGame


def import_view_module(game: LoadedGame, name: str) -> ModuleType | None:
    """Return the module `name` of the game's views, or `None` if there is none."""
    package = game.definition.views
    module_name = f"{package}.{name}"
    return import_module(module_name) if package and find_spec(module_name) else None


def get_package_directory(package: str) -> Path:
    return Path(import_module(package).__path__[0])


def get_view_directories(registry: Registry) -> dict[str, Path]:
    """Return the directory of each game's views, by package name."""
    games = registry.values()
    return {game.views: get_package_directory(game.views) for game in games if game.views}
