"""Finds the games that installed packages declare under the entry point `rulebook.games`."""

from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from pathlib import Path

from rulebook.errors import DataError
from rulebook.game.definition import Game
from rulebook.own_games.directory import open_game_directory

ENTRY_POINT_GROUP = "rulebook.games"


def find_installed_games() -> list[Game]:
    points = sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda point: point.name)
    return list(map(_open_entry_point, points))


def _open_entry_point(point: EntryPoint) -> Game:
    """`point` names a package that is a game directory, or a `Game` as `module:attribute`."""
    try:
        target = point.load() if point.attr else find_spec(point.module)
    except (ImportError, AttributeError) as error:
        raise DataError(f"The entry point {point.name} = {point.value} failed: {error}.") from error
    if isinstance(target, Game):
        return target
    if locations := getattr(target, "submodule_search_locations", None):
        return open_game_directory(Path(next(iter(locations))).resolve(), point.name)
    raise DataError(
        f"The entry point {point.name} = {point.value} in the group {ENTRY_POINT_GROUP} must name "
        "a package that holds about.yaml, or a Game."
    )
