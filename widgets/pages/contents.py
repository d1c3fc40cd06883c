"""The book's table of contents, and the chapter that covers each action and scene."""

from dataclasses import dataclass, replace
from pathlib import Path

from rulebook.book.book import Book
from rulebook.book.chapters import GENERATED_DIRECTORY_PREFIX, Chapter, read_chapters
from rulebook.book.contents import list_chapters
from rulebook.catalogue.schema import About
from rulebook.game.notation_rules import DICE_GAME_ID
from rulebook.paths import CHAPTER_DIRECTORY
from rulebook.text import to_sentence_case
from widgets.pages.chapter_selection import GENERIC_CHAPTER_DIRECTORY, select_chapters

DEFAULT_TITLE = "The Running Rulebook"
DICE_CHAPTER = "reference/dice"
"""The chapter that holds the panel for dice notation."""
CUSTOM_SECTION = "own"
"""The section in which a host's custom chapters appear."""


@dataclass(frozen=True)
class Section:
    title: str
    about: About | None
    chapters: tuple[Chapter, ...]


class Contents:
    """Reads the directories on each call, so that an edited or new notebook appears at once."""

    def __init__(
        self, book: Book, custom_directory: Path | None = None, title: str = DEFAULT_TITLE
    ) -> None:
        self.title = title
        self._book = book
        self._custom_directory = custom_directory

    def list_chapters(self) -> tuple[Chapter, ...]:
        """Return the cover, then the games, the other sections and the custom chapters."""
        directory = self._custom_directory
        custom_chapters = read_chapters(directory, CUSTOM_SECTION) if directory else []
        cover, *chapters = select_chapters(self._book, list_chapters(self._book.games.values()))
        if CUSTOM_SECTION in self._book.games:
            custom_chapters = self._add_rules_chapter(custom_chapters)
        return (replace(cover, title=self.title), *chapters, *custom_chapters)

    def _add_rules_chapter(self, chapters: list[Chapter]) -> list[Chapter]:
        """Append a chapter with a panel for each rule of `rules.py`, so that each has a page."""
        (chapter,) = read_chapters(GENERIC_CHAPTER_DIRECTORY / CUSTOM_SECTION, CUSTOM_SECTION)
        if any(other.address == chapter.address for other in chapters):
            chapter = replace(chapter, address=f"{chapter.address}-generated")
        subjects = tuple(action.id for action in self._book.actions(CUSTOM_SECTION))
        return [*chapters, replace(chapter, subjects=subjects)]

    def group_sections(self, chapters: tuple[Chapter, ...]) -> dict[str, Section]:
        sections = {}
        for name in dict.fromkeys(chapter.section for chapter in chapters if chapter.section):
            game = self._book.games.get(name) if name != CUSTOM_SECTION else None
            about = game.data.about if game else None
            section_chapters = tuple(chapter for chapter in chapters if chapter.section == name)
            sections[name] = Section(
                about.name if about else _format_title(name), about, section_chapters
            )
        return sections


def is_custom(chapter: Chapter) -> bool:
    """Return whether `chapter` was written by the host or by the author of an own game."""
    if any(part.startswith(GENERATED_DIRECTORY_PREFIX) for part in chapter.file.parts[-3:-1]):
        return False
    return not any(map(chapter.file.is_relative_to, (CHAPTER_DIRECTORY, GENERIC_CHAPTER_DIRECTORY)))


def _format_title(section: str) -> str:
    return (
        "Our own chapters"
        if section == CUSTOM_SECTION
        else to_sentence_case(section.rpartition("/")[2])
    )


def find_chapter(subject: str, chapters: tuple[Chapter, ...]) -> Chapter | None:
    """Return the chapter of its game that contains `subject`, or else a reference page.

    A game's course and first chapter may repeat a panel, so a later chapter is preferred.
    """
    if subject == DICE_GAME_ID:
        return next((chapter for chapter in chapters if chapter.address == DICE_CHAPTER), None)
    game_id = subject.partition("/")[0]
    game_chapters = [chapter for chapter in chapters if chapter.section == game_id]
    reference = [chapter for chapter in chapters if chapter.section == "reference"]
    game_chapters.sort(key=lambda chapter: chapter.file.name < "02")
    return next((c for c in game_chapters + reference if subject in c.subjects), None)


def get_anchor(subject: str) -> str:
    return subject.replace("/", "-")
