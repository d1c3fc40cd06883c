"""Packs what the worker runs: the runtime, and the book's own code and data."""

import shutil
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import rulebook
from rulebook.book.book import Book
from rulebook.book.chapters import Chapter
from rulebook.book.registry import Registry, get_stock_registry
from widgets.export.own_games import copy_own_games
from widgets.export.packs import compress_pack, pack_directory
from widgets.export.tools import Deno
from widgets.export.worker import CHAPTERS_FILE, CHAPTERS_JSON, GAME_IDS_FILE, HOUSE_FILE
from widgets.views.game_packages import get_view_directories

_WIDGETS_PATTERNS = (
    "__init__.py",
    "export/__init__.py",
    "export/worker.py",
    "game_views/__init__.py",
    "pages/__init__.py",
    "pages/chapter_selection.py",
    "pages/contents.py",
    "pages/search.py",
    "views/**/*.py",
    "views/**/*.html",
)
_ALLOW_LIST = {
    "rulebook": (Path(rulebook.__path__[0]), ("**/*.py",)),
    "widgets": (Path(__file__).parents[1], _WIDGETS_PATTERNS),
}
"""By directory in the worker: the source directory, and the glob patterns that are exported."""


def build_packs(book: Book, chapters: tuple[Chapter, ...], runtime: Path) -> dict[str, bytes]:
    """Return each pack by the name that the worker uses. `runtime` is from `open_runtime`."""
    with TemporaryDirectory(prefix="rulebook-") as name:
        job, packages = Path(name), Path(name, "packages")
        copy_worker_sources(book.registry, packages)
        (packages / CHAPTERS_FILE).write_bytes(
            CHAPTERS_JSON.dump_json(_strip_local_paths(chapters))
        )
        (packages / GAME_IDS_FILE).write_text(",".join(book.games), "utf-8")
        if book.house:
            (packages / HOUSE_FILE).write_bytes(book.house.text.encode())
        shutil.copytree(runtime / "packages", job / "libraries")
        copy_own_games(book.registry, job / "libraries")  # Loaded by the job, but not compiled.
        Deno(runtime).compile_packages(job)
        copy_own_games(book.registry, packages)
        book_pack = compress_pack(pack_directory(packages))
    runtime_packs = {path.name: path.read_bytes() for path in sorted((runtime / "packs").iterdir())}
    return {**runtime_packs, "book": book_pack}


def copy_worker_sources(registry: Registry, target_directory: Path) -> None:
    """Copy the allow-list and each stock game's code, data and views, except hidden files."""
    data = {
        f"rulebook/data/{g.id}": (g.data_directory, ("*.yaml",))
        for g in registry.values()
        if not g.is_own
    }
    views = {
        package.replace(".", "/"): (directory, ("**/*.py", "*.html"))
        for package, directory in get_view_directories(registry).items()
    }
    for prefix, (source_directory, patterns) in {**_ALLOW_LIST, **data, **views}.items():
        for source in (path for pattern in patterns for path in source_directory.glob(pattern)):
            relative_path = source.relative_to(source_directory)
            if not any(part.startswith(".") for part in relative_path.parts):
                target = target_directory / prefix / relative_path
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source, target)
    for game_id in get_stock_registry().keys() - registry.keys():
        shutil.rmtree(target_directory / "rulebook" / "games" / game_id.replace("-", "_"))


def _strip_local_paths(chapters: tuple[Chapter, ...]) -> tuple[Chapter, ...]:
    """Remove the build machine's paths and file versions from `chapters`."""
    return tuple(replace(c, file=Path(c.path), version=(0, 0)) for c in chapters)
