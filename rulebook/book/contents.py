"""Lists a book's chapters: the cover, each registered game's, and the shared sections."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from pathlib import Path

from rulebook.book.chapters import Chapter, get_sort_key, read_chapters
from rulebook.book.headings import AnchorGenerator, Heading
from rulebook.game.definition import Game
from rulebook.game.loaded_game import LoadedGame
from rulebook.paths import CHAPTER_DIRECTORY

HOUSE_RULES_CHAPTER = "reference/house-rules"
"""The chapter that holds a panel for each action and scene that a house adds."""
OWN_TABLE_CHAPTER = "reference/your-own-table"
"""The chapter that holds each game's `OWN_TABLE` scene."""
OWN_TABLE = "own-table"
"""The key of a game's empty scene."""


def list_chapters(games: Collection[LoadedGame]) -> list[Chapter]:
    """Return the chapters of a book that has `games`, in reading order.

    The notebooks in the `reference` subdirectory of a game's chapters follow its other chapters.
    Their addresses start with `reference/`.
    """
    chapters = read_chapters(CHAPTER_DIRECTORY, depth=0)
    shared_reference = _read_section("reference", [CHAPTER_DIRECTORY])
    addresses = {chapter.address for chapter in shared_reference}
    for game in games:
        chapters += read_game_chapters(game.definition)
        for chapter in _read_section("reference", _list_chapter_directories(game.definition)):
            if chapter.address not in addresses:
                addresses.add(chapter.address)
                chapters.append(replace(chapter, reference_game_id=game.id))
    return [
        *chapters,
        *_add_game_content(tuple(games), shared_reference),
        *_read_section("teaching", [CHAPTER_DIRECTORY]),
    ]


def read_game_chapters(game: Game) -> list[Chapter]:
    directories = _list_chapter_directories(game)
    return list(_merge_chapters(read_chapters(path, game.id, depth=0) for path in directories))


def _list_chapter_directories(game: Game) -> list[Path]:
    """Return the directory of the chapters that were written, then that of any generated ones."""
    if game.chapter_directory is None:
        return []
    if game.generate_chapters is None:
        return [game.chapter_directory]
    chapters = read_chapters(game.chapter_directory, game.id, depth=0)
    subjects = frozenset(subject for chapter in chapters for subject in chapter.subjects)
    return [game.chapter_directory, game.generate_chapters(subjects)]


def _merge_chapters(groups: Iterable[list[Chapter]]) -> tuple[Chapter, ...]:
    """Sort the chapters of `groups` by path. Of two with one address, the first is retained."""
    chapters: dict[str, Chapter] = {}
    for chapter in chain.from_iterable(groups):
        chapters.setdefault(chapter.address, chapter)
    return tuple(sorted(chapters.values(), key=lambda chapter: get_sort_key(chapter.path)))


def create_game_headings(games: Iterable[LoadedGame]) -> dict[str, Heading]:
    """Return by game id the headings that `show_each_game` displays."""
    anchors = AnchorGenerator()
    names = {game.id: game.data.about.name for game in games}
    return {key: Heading(2, name, anchors.create_anchor(name)) for key, name in names.items()}


def _read_section(section: str, parent_directories: Iterable[Path]) -> tuple[Chapter, ...]:
    return _merge_chapters(
        read_chapters(f"{parent}/{section}", section, depth=0) for parent in parent_directories
    )


@lru_cache(maxsize=8)
def _add_game_content(
    games: tuple[LoadedGame, ...], chapters: tuple[Chapter, ...]
) -> tuple[Chapter, ...]:
    """Add the headings and subjects that the cells of `chapters` derive from `games`."""
    game_headings = tuple(create_game_headings(games).values())
    subjects_by_address = {
        HOUSE_RULES_CHAPTER: [subject for game in games for subject in game.list_additions()],
        OWN_TABLE_CHAPTER: [f"{g.id}/{OWN_TABLE}" for g in games if OWN_TABLE in g.data.scenes],
    }
    return tuple(
        replace(
            chapter,
            headings=chapter.headings + (game_headings if chapter.shows_each_game else ()),
            subjects=tuple(subjects_by_address.get(chapter.address, chapter.subjects)),
        )
        for chapter in chapters
    )
