"""Selects the games of a site, for this process and for the kernels that it starts."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from rulebook.api import CHAPTERS_ENV_VAR, SELECTION_ENV_VAR, load
from rulebook.book.book import Book
from rulebook.errors import look_up
from rulebook.game.function_rule_game import FUNCTION_RULE_GAME_ID
from rulebook.house.key_matching import slugify


@contextmanager
def activate_site_games(
    book: Book, only: Sequence[str], chapter_directory: Path | None
) -> Iterator[Book]:
    """Yield the active book with the rules in `chapter_directory`, and just the games in `only`.

    An empty `only` selects every game of `book`. Raise `DataError` if a selected game is invalid.
    """
    game_ids = [
        look_up("game", slugify(name), {game_id: game_id for game_id in book.registry})
        for name in only
    ]
    previous = {name: os.environ.get(name, "") for name in (CHAPTERS_ENV_VAR, SELECTION_ENV_VAR)}
    os.environ[CHAPTERS_ENV_VAR] = str(chapter_directory or "")
    if game_ids:
        os.environ[SELECTION_ENV_VAR] = format_selection([*game_ids, FUNCTION_RULE_GAME_ID])
    try:
        site_book = load()
        list(site_book.games.values())
        yield site_book
    finally:
        os.environ.update(previous)


def format_selection(game_ids: Iterable[str]) -> str:
    """Return a value of `SELECTION_ENV_VAR`. It is never empty, which would select every game."""
    return ",".join(game_ids) + ","
