"""The directories that hold the stock games' data and chapters, and the shared chapters."""

from pathlib import Path

_PACKAGE_DIRECTORY = Path(__file__).resolve().parent
# Both directories are inside the package in a wheel, and beside it in a checkout.
_CONTENT_ROOT = (
    _PACKAGE_DIRECTORY if (_PACKAGE_DIRECTORY / "data").is_dir() else _PACKAGE_DIRECTORY.parent
)

DATA_DIRECTORY = _CONTENT_ROOT / "data"
CHAPTER_DIRECTORY = _CONTENT_ROOT / "chapters"
