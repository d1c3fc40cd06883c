"""Caches rendered chapters across restarts. A corrupt or read-only cache only costs time.

Each version of the book has a directory, named by a hash of every input of a run: the source, the
data, the house file, Python and the installed packages.
"""

import gzip
import os
import shutil
import sys
import zlib
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from uuid import uuid4

from pydantic import TypeAdapter

import rulebook
from rulebook.book.book import Book
from rulebook.book.chapters import Chapter
from rulebook.paths import CHAPTER_DIRECTORY
from widgets.cache_directory import get_cache_directory
from widgets.pages.rendered_chapter import RenderedChapter
from widgets.views.game_packages import get_view_directories

MAX_VERSION_COUNT = 8
SOURCE_DIRECTORIES = (Path(rulebook.__path__[0]), Path(__file__).parents[1], CHAPTER_DIRECTORY)

_OWN_GAME_PATTERNS = ("*.yaml", "*.py", "chapters/*.md")
_JSON = TypeAdapter(RenderedChapter)


class DiskCache:
    def __init__(self, book: Book) -> None:
        self._sources = _list_source_files(book)
        self._source_stamps = list(map(_read_stamp, self._sources))
        self._directory = (
            get_cache_directory()
            / "printed-chapters"
            / f"edition-{_hash_inputs(book, self._sources)}"
        )
        with suppress(OSError):
            self._directory.mkdir(mode=0o700, parents=True, exist_ok=True)
            os.utime(self._directory)
            version_directories = self._directory.parent.glob("edition-*")
            for unused in sorted(version_directories, key=os.path.getmtime)[:-MAX_VERSION_COUNT]:
                shutil.rmtree(unused)

    def load(self, chapter: Chapter) -> RenderedChapter | None:
        try:
            return _JSON.validate_json(gzip.decompress(self._get_path(chapter).read_bytes()))
        except OSError, EOFError, ValueError, zlib.error:
            return None

    def save(self, chapter: Chapter, rendered: RenderedChapter) -> None:
        """Store `rendered`, unless a source file has changed since it was read."""
        temporary_file = self._directory / f"draft-{uuid4().hex}"
        with suppress(OSError):
            stamps = [chapter.version, *self._source_stamps]
            if list(map(_read_stamp, [chapter.file, *self._sources])) == stamps:
                try:
                    temporary_file.write_bytes(gzip.compress(_JSON.dump_json(rendered), 1))
                    temporary_file.replace(self._get_path(chapter))
                finally:
                    temporary_file.unlink(missing_ok=True)

    def _get_path(self, chapter: Chapter) -> Path:
        name = sha256(chapter.path.encode() + chapter.file.read_bytes()).hexdigest()[:32]
        return self._directory / f"{name}.json.gz"


def _list_source_files(book: Book) -> list[Path]:
    """Omit notebooks, so that editing one does not invalidate the others."""
    game_directories = (
        directory
        for game in book.registry.values()
        if not game.is_own
        for directory in (game.data_directory, game.chapter_directory)
        if directory
    )
    view_directories = get_view_directories(book.registry).values()
    files = {
        file
        for directory in (*SOURCE_DIRECTORIES, *game_directories, *view_directories)
        for file in directory.rglob("[!.]*.*")
        if file.is_file()
    }
    for game in book.registry.values():
        if game.is_own:  # Its directory may hold any other files, of any size.
            for pattern in _OWN_GAME_PATTERNS:
                files.update(filter(Path.is_file, game.data_directory.glob(pattern)))
    return sorted(file for file in files if file.suffix not in (".ipynb", ".pyc"))


def _hash_inputs(book: Book, sources: list[Path]) -> str:
    # The name of a package's `dist-info` holds its version. Reading each would take far longer.
    packages = {info.name for directory in sys.path for info in Path(directory).glob("*.dist-info")}
    environment = (sys.version, sorted(packages), os.environ.get("RULEBOOK_URL"), list(book.games))
    digest = sha256(
        ascii((environment, book.house and (book.house.name, book.house.text))).encode()
    )
    for file in sources:
        digest.update(os.fsencode(file.name) + sha256(file.read_bytes()).digest())
    return digest.hexdigest()[:16]


def _read_stamp(file: Path) -> tuple[int, int]:
    stat = file.stat()
    return stat.st_mtime_ns, stat.st_size
