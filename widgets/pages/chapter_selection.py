"""Replaces or omits the shared chapters that depend on games which the book does not have."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from rulebook.book.book import Book
from rulebook.book.chapters import Chapter, read_chapters, read_passages
from rulebook.book.contents import OWN_TABLE, OWN_TABLE_CHAPTER
from rulebook.book.registry import get_stock_registry
from rulebook.game.function_rule_game import FUNCTION_RULE_GAME_ID

GENERIC_CHAPTER_DIRECTORY = Path(__file__).parent / "generic_chapters"
"""Notebooks that name no game. Each replaces the shared chapter that has the same address."""

_BALANCE = "teaching/balance"
_COVER = ""
_CREDITS = "reference/credits"
_LESSON = "teaching/lesson"
"""Its prose needs all the stock games, though its code names only one."""
_CHAPTERS_WITH_FIGHTS = (OWN_TABLE_CHAPTER, "reference/my-turn")


def select_chapters(book: Book, chapters: Iterable[Chapter]) -> Iterator[Chapter]:
    """Yield each of `chapters` that applies to `book`, or else its generic version, if any."""
    excluded_addresses = _find_excluded_addresses(book)
    absent_ids = get_stock_registry().keys() - book.registry.keys()
    generic_chapters = read_chapters(GENERIC_CHAPTER_DIRECTORY) if excluded_addresses else []
    for chapter in chapters:
        if chapter.address == _BALANCE and not any(g.data.scenes for g in book.games.values()):
            continue
        is_affected = absent_ids and chapter.section == "teaching"
        if chapter.address in excluded_addresses or (
            is_affected and any(game_id in _read_code(chapter) for game_id in absent_ids)
        ):
            yield from (each for each in generic_chapters if each.address == chapter.address)
        else:
            yield chapter


def has_stock_game(book: Book) -> bool:
    return any(game_id in book.registry for game_id in get_stock_registry())


@lru_cache(maxsize=64)
def _read_code(chapter: Chapter) -> str:
    return "".join(passage.code for passage in read_passages(chapter))


def _find_excluded_addresses(book: Book) -> set[str]:
    game_ids, stock_ids = set(book.registry) - {FUNCTION_RULE_GAME_ID}, set(get_stock_registry())
    addresses: set[str] = set()
    if game_ids != stock_ids:
        addresses.add(_COVER)
    if not game_ids >= stock_ids:
        addresses.add(_LESSON)
    if not has_stock_game(book):
        addresses.add(_CREDITS)
    if not any(OWN_TABLE in game.data.scenes for game in book.games.values()):
        addresses.update(_CHAPTERS_WITH_FIGHTS)
    return addresses
