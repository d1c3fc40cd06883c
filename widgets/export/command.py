"""The `rulebook export` command."""

import signal
import sys
from pathlib import Path

from rulebook.book.book import Book
from widgets.execution.batch import render_chapters
from widgets.execution.executor import ChapterError
from widgets.export import destination
from widgets.export.engine import build_packs
from widgets.export.files import build_site_files
from widgets.export.own_games import validate_games
from widgets.export.runtime import open_runtime
from widgets.export.tools import Deno, ExportError, require_deno
from widgets.pages.contents import Contents

_RUN_TIMEOUT_SECONDS = 300


def export_book(
    book: Book, output_directory: Path, chapter_directory: Path | None, title: str
) -> None:
    require_deno()
    try:
        destination.validate_directory(output_directory)
        contents = Contents(book, chapter_directory, title)
        # SystemExit unwinds the stack, which deletes temporary files and rolls back a write.
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        with open_runtime(_report_progress) as runtime:
            validate_games(book.registry, runtime)
            _report_progress(f"Running {len(contents.list_chapters())} chapters")
            rendered = render_chapters(book, contents.list_chapters(), _RUN_TIMEOUT_SECONDS)
            _report_progress("Compiling the rules")
            packs = build_packs(book, tuple(rendered), runtime)
            _report_progress("Writing the pages")
            files = build_site_files(book, contents, rendered, packs, Deno(runtime))
        destination.write_export(output_directory, files)
    except ChapterError:
        raise ExportError("A chapter failed, as told above. Nothing was changed.") from None
    except OSError as error:
        raise ExportError(
            f"{error.filename or output_directory}: {error.strerror or error}. Nothing was changed."
        ) from None
    for chapter in (chapter for chapter, run in rendered.items() if run.needs_kernel):
        _report_progress(
            f"Warning: {chapter.path} needs a live kernel, so its page can only be read."
        )
    print(
        f"The book is in {output_directory}. Put that folder on any static host, "
        "or try it here with:"
    )
    print(f'  python -m http.server --bind 127.0.0.1 --directory "{output_directory}"')


def _report_progress(step: str) -> None:
    print(step, file=sys.stderr, flush=True)
