"""Reads the metadata and text of chapter notebooks without executing them."""

import json
import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

from rulebook.book.headings import Heading, read_headings

COVER_SLUG = "index"
GENERATED_DIRECTORY_PREFIX = "rulebook-chapters-"
"""The start of the name of each temporary directory that holds generated chapters."""

_MISSING_FILE_ERRORS = (FileNotFoundError, NotADirectoryError, PermissionError)
"""Any other error, such as exhausted file handles, must not be treated as a missing chapter."""
_HEADING_BOUNDARY = re.compile(r"^(?=#{1,3} )", re.MULTILINE)
_LINK_TARGET = re.compile(r"(?<=\])\(\S*\)")
_SPAN_TAG = re.compile(r"</?span\b[^<>]*>")
_SUBJECT = re.compile(r"""^(?:panel|encounter)\(\s*["']([\w/-]+)["']""", re.MULTILINE)


@dataclass(frozen=True)
class Chapter:
    """A notebook. The `path` `game/02-moving.ipynb` has the `address` `game/moving`.

    The cover's address is empty. `subjects` are the actions and scenes of its panels. `version`,
    the file's modification time and size, is part of equality. `shows_each_game` is true if a cell
    calls `show_each_game`. `reference_game_id` is set for a game's reference page, such as its aid.
    """

    path: str
    address: str
    version: tuple[int, int]
    file: Path = field(compare=False)
    title: str = field(compare=False)
    headings: tuple[Heading, ...] = field(compare=False)
    subjects: tuple[str, ...] = field(compare=False)
    shows_each_game: bool = field(default=False, compare=False)
    reference_game_id: str = ""

    @property
    def directory(self) -> str:
        """The parent directory: a game's id, `reference`, `teaching`, or "" for the cover."""
        return self.path.rpartition("/")[0]

    @property
    def section(self) -> str:
        """The part of the contents that lists it."""
        return self.reference_game_id or self.directory


def read_chapters(directory: Path | str, prefix: str = "", depth: int = 1) -> list[Chapter]:
    """Return the notebooks in `directory`, then those in each subdirectory, sorted by name.

    `prefix` is prepended to each path as a parent directory. `depth=0` omits the subdirectories.
    """
    chapters: dict[str, Chapter] = {}
    for chapter in _scan_chapters(str(directory), f"{prefix}/" if prefix else "", depth):
        if chapter.address in chapters:
            numbered = (f"{chapter.address}-{n}" for n in count(2))
            chapter = replace(chapter, address=next(a for a in numbered if a not in chapters))
        chapters[chapter.address] = chapter
    return list(chapters.values())


class Passage(NamedTuple):
    """The text and code under one heading. `heading` is `None` at the start of a chapter."""

    heading: Heading | None
    prose: str
    code: str


def read_passages(chapter: Chapter) -> list[Passage]:
    remaining, passages = list(chapter.headings), [Passage(None, "", "")]
    for cell_type, source in _read_cells(chapter.file):
        if cell_type == "code":
            passages[-1] = passages[-1]._replace(code=f"{passages[-1].code}\n{source}")
        for fragment in (
            _HEADING_BOUNDARY.split(_replace_surrogates(source)) if cell_type == "markdown" else ()
        ):
            for heading in read_headings([fragment]):
                if remaining and heading.text == remaining[0].text:
                    passages.append(Passage(remaining.pop(0), "", ""))
            prose = _SPAN_TAG.sub("", _LINK_TARGET.sub("", fragment))
            passages[-1] = passages[-1]._replace(prose=f"{passages[-1].prose}\n{prose}")
    return [*passages, *(Passage(heading, "", "") for heading in remaining)]


def _scan_chapters(directory: str, prefix: str, depth: int) -> Iterator[Chapter]:
    """Use `scandir`, which is much faster than `Path.glob`: every page request calls this."""
    entries: list[os.DirEntry[str]] = []
    with suppress(*_MISSING_FILE_ERRORS):
        entries = sorted(os.scandir(directory), key=lambda e: (e.is_dir(), get_sort_key(e.name)))
    for entry in entries:
        if entry.name.startswith("."):
            continue
        try:
            if entry.name.endswith(".ipynb") and entry.is_file():
                stat = entry.stat()
                yield _read_chapter(
                    entry.path, prefix + entry.name, (stat.st_mtime_ns, stat.st_size)
                )
            elif depth and entry.is_dir():
                yield from _scan_chapters(entry.path, f"{prefix}{entry.name}/", depth - 1)
        except _MISSING_FILE_ERRORS:
            continue  # A file may be deleted during the scan, as when an editor saves it.


@lru_cache(maxsize=1024)
def get_sort_key(name: str) -> str:
    """Return a natural sort key, which puts `Week 2` before `week 10`."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(9), name.casefold()) + name


@lru_cache(maxsize=1024)
def _read_chapter(filename: str, path: str, version: tuple[int, int]) -> Chapter:
    file = Path(filename)
    prose, code = _read_sources(file, "markdown"), "\n".join(_read_sources(file, "code"))
    headings = list(read_headings(map(_replace_surrogates, prose)))
    address = "/".join(map(_slugify, path.removesuffix(".ipynb").split("/")))
    return Chapter(
        path=_replace_surrogates(path),
        address="" if address == COVER_SLUG else address,
        version=version,
        file=file,
        title=next(
            (h.text for h in headings if h.level == 1 and h.text), _replace_surrogates(file.stem)
        ),
        headings=tuple(heading for heading in headings if heading.level in (2, 3) and heading.text),
        subjects=tuple(_SUBJECT.findall(code)),
        shows_each_game="show_each_game(" in code,
    )


def _slugify(name: str) -> str:
    """Return `week-1-dice` for `03-Week 1: Dice?`."""
    name = unicodedata.normalize("NFC", re.sub(r"^[0-9]+-", "", name)).lower()
    # Marks count as letters, since many scripts write their vowels with them.
    characters = (
        c if c.isalnum() or c == "_" or unicodedata.category(c)[0] == "M" else " " for c in name
    )
    return "-".join("".join(characters).split()) or "chapter"


def _replace_surrogates(text: str) -> str:
    """Make `text` encodable. Every page lists the titles, so an invalid one would break all."""
    return text.encode(errors="replace").decode()


def _read_sources(file: Path, cell_type: str) -> list[str]:
    return [source for actual_type, source in _read_cells(file) if actual_type == cell_type]


def _read_cells(file: Path) -> list[tuple[str, str]]:
    try:
        cells = json.loads(file.read_bytes())["cells"]
        return [(cell["cell_type"], "".join(cell["source"])) for cell in cells]
    except (*_MISSING_FILE_ERRORS, ValueError, LookupError, TypeError, RecursionError):
        # An invalid notebook stays in the contents; executing it reports the error.
        return []
