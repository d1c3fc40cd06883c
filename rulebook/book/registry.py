"""The registry: the `Game` values of a book, by id."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from functools import cache, cached_property, reduce
from importlib import import_module
from pkgutil import iter_modules, resolve_name

from rulebook.errors import DataError
from rulebook.game.definition import Game

_STOCK_PACKAGE = "rulebook.games"


class Registry(Mapping[str, Game]):
    """`sources` maps each id to a `Game`, or to its `module:attribute` name for a lazy import.

    `find_games` returns further games. It is called only if `sources` cannot answer a query.
    """

    is_subset = False
    """True for a result of `select_games`."""

    def __init__(
        self, sources: Mapping[str, Game | str], find_games: Callable[[], Iterable[Game]] = tuple
    ) -> None:
        self._sources = dict(sources)
        self._find_games = find_games

    def __getitem__(self, game_id: str) -> Game:
        source = self._sources.get(game_id) or self._all_sources[game_id]
        game: Game = resolve_name(source) if isinstance(source, str) else source
        return game

    def __contains__(self, game_id: object) -> bool:
        return game_id in self._sources or game_id in self._all_sources

    def __iter__(self) -> Iterator[str]:
        return iter(self._all_sources)

    def __len__(self) -> int:
        return len(self._all_sources)

    def add_game(self, game: Game) -> Registry:
        """Return a registry that also holds `game`. Raise `DataError` if its id is taken."""
        return Registry(_add_source(self._all_sources, game))

    def select_games(self, game_ids: Container[str]) -> Registry:
        """Return a registry with only those of its games that are in `game_ids`."""
        subset = Registry({key: game for key, game in self._all_sources.items() if key in game_ids})
        subset.is_subset = True
        return subset

    def add_finder(self, find_games: Callable[[], Iterable[Game]]) -> Registry:
        """Return a registry that also holds the games that `find_games` returns."""
        return Registry(self._all_sources, find_games)

    @cached_property
    def _all_sources(self) -> dict[str, Game | str]:
        return reduce(_add_source, self._find_games(), self._sources)


def _add_source(sources: dict[str, Game | str], game: Game) -> dict[str, Game | str]:
    """A game directory may replace the game that was read from the same directory."""
    other = sources.get(game.id)
    is_same_directory = isinstance(other, Game) and other.data_directory == game.data_directory
    if other and not (game.is_own and is_same_directory):
        raise DataError(
            f"The game id {game.id!r} is already taken, so {game.data_directory} cannot be added. "
            "Give the directory another name."
        )
    return {**sources, game.id: game}


@cache
def get_stock_registry() -> Registry:
    """Return the registry of the packages in `rulebook.games`. Prefer `Book.registry`."""
    names = [package.name for package in iter_modules(import_module(_STOCK_PACKAGE).__path__)]
    return Registry({name.replace("_", "-"): f"{_STOCK_PACKAGE}.{name}:GAME" for name in names})
