"""The public functions: those of the active book, and `load` for any book."""

__lazy_modules__ = ["rulebook.fight.coaching.comparison", "tempfile"]  # Python 3.14 ignores this.

import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from functools import lru_cache, reduce, wraps
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from rulebook.book.book import Book
from rulebook.book.loading import StockBook
from rulebook.book.registry import Registry, get_stock_registry
from rulebook.catalogue.yaml_reader import YamlFile, read_text
from rulebook.errors import InputError
from rulebook.fight.coaching.comparison import Comparison
from rulebook.fight.coaching.levels import NORMAL
from rulebook.game.definition import Game
from rulebook.text import quote_value

if TYPE_CHECKING:
    from rulebook.teaching.challenges.challenge import Challenge
    from rulebook.teaching.challenges.position import PositionChallenge


HOUSE_ENV_VAR = "RULEBOOK_HOUSE"
"""The environment variable that names the active house file."""
_VALIDATED_HOUSE_ENV_VAR = "RULEBOOK_HOUSE_TRIED"
GAMES_ENV_VAR = "RULEBOOK_GAMES"
"""The environment variable that lists the active game directories, separated as in `PATH`."""
CHAPTERS_ENV_VAR = "RULEBOOK_SITE_CHAPTERS"
"""The environment variable in which a site gives its `--chapters` directory."""
SELECTION_ENV_VAR = "RULEBOOK_SITE_GAMES"
"""The environment variable in which a site lists the ids of its games, separated by commas."""

StrPath = str | os.PathLike[str]


def _find_installed_games() -> list[Game]:
    from rulebook.own_games.installed import find_installed_games  # Lazy, for a fast start.

    return find_installed_games()


_stock_book = StockBook(get_stock_registry().add_finder(_find_installed_games))


def load(
    house: StrPath | None = None, *, games: Iterable[StrPath] | None = None, try_out: bool = True
) -> Book:
    """Return the book with the house file at the path `house` applied.

    By default, return the active book: that of the file in `RULEBOOK_HOUSE`, or the stock book.
    With `try_out=False` the file is still validated, but its actions and scenes are not played.
    `games` are the game directories to add, by default those in `RULEBOOK_GAMES`.
    """
    stock = load_stock(games)
    if house is None:
        house = os.environ.get(HOUSE_ENV_VAR) or None
    if house is None:
        return stock
    if not isinstance(house, str | os.PathLike) or house == "":
        raise InputError("house", f"house must be the path of a file; got {quote_value(house)}.")
    path = Path(os.path.expanduser(house))  # noqa: PTH111 - Path's own raises on an unknown user.
    return _load_cached_house(stock, path, read_text(path), try_out)


def challenges(
    game: str, /, *, rulings: Mapping[str, str] | None = None, book: Book | None = None
) -> "dict[str, Challenge]":  # noqa: UP037 - for `inspect.signature`.
    """Return the challenges of `game` by id, in teaching order, from `book` or the active book."""
    from rulebook.teaching.challenges.challenge import get_challenges  # Lazy, for a fast start.

    return get_challenges(book or load(), game, rulings)


def generate_challenges(
    game: str,
    /,
    *,
    count: int = 20,
    seed: int | None = None,
    rulings: Mapping[str, str] | None = None,
    book: Book | None = None,
) -> "dict[str, PositionChallenge]":  # noqa: UP037 - for `inspect.signature`.
    """Return `count` new challenges by id. In each, the best offer leads by 10 points or more."""
    from rulebook.teaching.challenges import generator  # Lazy, for a fast start.

    return generator.generate_challenges((book or load()).get_game(game), count, seed, rulings)


def load_stock(games: Iterable[StrPath] | None = None) -> Book:
    """Return the book without any house, whichever house is active. `games` is as for `load`.

    The result is the same object until a source file of a game directory changes. A game in
    `games` is validated at once, and one in `RULEBOOK_GAMES` on first use.
    """
    book = _add_game_directories(games)
    selection = os.environ.get(SELECTION_ENV_VAR)
    if chapter_directory := os.environ.get(CHAPTERS_ENV_VAR):
        from rulebook.own_games.chapter_rules import find_chapter_game  # Lazy, for a fast start.

        if game := find_chapter_game(Path(chapter_directory)):
            book = _add_games(book, (game,))
    return _select_games(book, selection) if selection and games is None else book


def _add_game_directories(games: Iterable[StrPath] | None) -> Book:
    directories = get_active_game_directories() if games is None else resolve_directories(games)
    if not directories:
        return _stock_book
    from rulebook.own_games.directory import open_game_directory  # Lazy, for a fast start.

    own_games = tuple(map(open_game_directory, directories))
    book = _add_games(_stock_book, own_games)
    for game in own_games if games is not None else ():
        book.get_game(game.id)
    return book


def get_active_game_directories() -> list[Path]:
    paths = os.environ.get(GAMES_ENV_VAR)
    return resolve_directories(filter(None, paths.split(os.pathsep))) if paths else []


def resolve_directories(games: Iterable[StrPath]) -> list[Path]:
    """Return the distinct absolute paths of `games`."""
    paths = list(games) if isinstance(games, Iterable) and not isinstance(games, str) else [games]
    for path in paths:
        if not isinstance(path, str | os.PathLike) or path == "":
            raise InputError("games", f"games must list directories; got {quote_value(path)}.")
    # `Path.expanduser` raises on an unknown user.
    return list(dict.fromkeys(Path(os.path.expanduser(p)).resolve() for p in paths))  # noqa: PTH111


def set_active_game_directories(directories: Iterable[Path]) -> None:
    paths = list(map(str, directories))
    for path in paths:
        if os.pathsep in path:
            raise InputError("games", f"A game’s path cannot contain {os.pathsep!r}; got {path}.")
    os.environ[GAMES_ENV_VAR] = os.pathsep.join(paths)


@contextmanager
def activate_games(games: Iterable[StrPath]) -> Iterator[None]:
    """Add the game directories `games` to `RULEBOOK_GAMES` for the duration of the block."""
    previous_value = os.environ.get(GAMES_ENV_VAR, "")
    set_active_game_directories(resolve_directories([*get_active_game_directories(), *games]))
    try:
        yield
    finally:
        os.environ[GAMES_ENV_VAR] = previous_value


@lru_cache(maxsize=8)
def _add_games(stock: Book, games: tuple[Game, ...]) -> Book:
    return StockBook(reduce(Registry.add_game, games, stock.registry))


@lru_cache(maxsize=8)
def _select_games(stock: Book, selection: str) -> Book:
    return StockBook(stock.registry.select_games(selection.split(",")))


def compute_matchups(
    game: str,
    /,
    *,
    attacker: str | Mapping[str, object] | None = None,
    foe: str | Mapping[str, object] | None = None,
    rulings: Mapping[str, str] | None = None,
    book: Book | None = None,
) -> dict[tuple[str, str], Fraction]:
    """Return the chance that each attack of `game` succeeds, by attack id and defence id.

    `attacker` and `foe` are each a sample character's key, or a character's values. A side that
    is `None` has each action's default inputs. Pairs that the rules forbid are omitted.
    """
    from rulebook.teaching.matchups import read_fighter, solve_matchups  # Lazy, for a fast start.

    loaded_game = (book or load()).get_game(game)
    return solve_matchups(
        loaded_game,
        read_fighter(loaded_game, "attacker", attacker),
        read_fighter(loaded_game, "foe", foe),
        loaded_game.read_rulings(rulings),
    ).to_chances()


def compare_rules(
    scene: str,
    /,
    house: StrPath,
    *,
    fight_count: int = 1000,
    seed: int | None = None,
    level: str | Mapping[str, str] = NORMAL,
    baseline: StrPath | None = None,
) -> Comparison:
    """Play `scene` out before and after the house file `house`, on the same seeds.

    The rules before are the stock rules, or those of the house file `baseline`.
    """
    from rulebook.teaching.balance import compare_fights  # Lazy, for a fast start.

    if house is None:
        raise InputError("house", "house must be the path of a file; got None.")
    before = (load_stock() if baseline is None else load(baseline)).play(scene)
    return compare_fights(before, load(house).play(scene), fight_count, seed, level)


@contextmanager
def activate_book(book: Book) -> Iterator[None]:
    """Make `load()` return `book`, in this process and in child processes started in the block.

    They read a copy of the house file, so that an edit to the original cannot make them diverge.
    """
    if book.house is None:
        yield
        return
    with TemporaryDirectory(prefix="rulebook-") as directory:
        copy_path = Path(directory, "house.yaml")
        copy_path.write_bytes(book.house.text.encode())
        previous_value = os.environ.get(HOUSE_ENV_VAR, "")
        os.environ.update({HOUSE_ENV_VAR: str(copy_path), _VALIDATED_HOUSE_ENV_VAR: str(copy_path)})
        try:
            yield
        finally:
            os.environ.update({HOUSE_ENV_VAR: previous_value, _VALIDATED_HOUSE_ENV_VAR: ""})


@lru_cache(maxsize=8)
def _load_cached_house(stock: Book, path: Path, text: str, try_out: bool) -> Book:
    from rulebook.house.loading import load_house  # Lazy: only a house needs it.

    file = YamlFile.parse(path, text, as_text=True)
    is_validated = os.environ.get(_VALIDATED_HOUSE_ENV_VAR) == str(path)
    book = load_house(stock, file, is_validated=is_validated or not try_out)
    for warning in book.house.warnings if book.house and not is_validated else ():
        warnings.warn(warning, skip_file_prefixes=(str(Path(__file__).parent),))
    return book


def _delegate_to_active_book[**P, R](method: Callable[P, R]) -> Callable[P, R]:
    """Return a function with the signature of `method` that calls that method on `load()`."""

    @wraps(method, assigned=("__name__", "__doc__"))
    def call_method(*args: P.args, **kwargs: P.kwargs) -> R:
        active_method: Callable[P, R] = getattr(load(), method.__name__)
        return active_method(*args, **kwargs)

    call_method.__qualname__ = method.__name__
    return call_method


action = _delegate_to_active_book(_stock_book.action)
actions = _delegate_to_active_book(_stock_book.actions)
estimate_odds = _delegate_to_active_book(_stock_book.estimate_odds)
inputs = _delegate_to_active_book(_stock_book.inputs)
odds = _delegate_to_active_book(_stock_book.odds)
play = _delegate_to_active_book(_stock_book.play)
roll = _delegate_to_active_book(_stock_book.roll)
scenes = _delegate_to_active_book(_stock_book.scenes)
search = _delegate_to_active_book(_stock_book.search)
