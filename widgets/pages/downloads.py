"""The notebook that a chapter offers for download."""

import json
from contextlib import suppress
from typing import Any

from rulebook.book.chapters import Chapter
from widgets.pages.contents import is_custom

DOWNLOAD_PREFIX = "assets/notebooks/"
"""A download's address is this prefix and its chapter's `path`."""


def read_download(chapter: Chapter) -> bytes | None:
    """Return the notebook without saved outputs, or `None` if it is private or invalid.

    A custom chapter's code may hold answers or passwords, so its metadata must allow the download.
    """
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        notebook = json.loads(chapter.file.read_bytes())
        if not is_custom(chapter) or notebook["metadata"]["rulebook"]["download"] is True:
            _remove_outputs(notebook)
            return json.dumps(notebook, indent=1, ensure_ascii=False).encode(errors="replace")
    return None


def _remove_outputs(notebook: dict[str, Any]) -> None:
    notebook["metadata"].pop("widgets", None)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
