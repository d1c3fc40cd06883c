"""Records which house files have passed validation, so that only one command waits for it."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from rulebook import __version__
from rulebook.api import load
from rulebook.book.book import Book
from widgets.cache_directory import get_cache_directory


def load_validated_house(house: str | None) -> Book:
    book = load(house, try_out=False)
    with suppress(OSError):
        if book.house is None or _get_marker_path(book).exists():
            return book
    book = load(house)
    with suppress(OSError):
        _get_marker_path(book).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        _get_marker_path(book).touch()
    return book


def _get_marker_path(book: Book) -> Path:
    cache_key = f"{__version__} {book.digest} {book.house and book.house.text}"
    return get_cache_directory() / "tried-houses" / sha256(cache_key.encode()).hexdigest()
