"""The output of executing a chapter."""

from dataclasses import dataclass


@dataclass(frozen=True)
class RenderedChapter:
    """A chapter's cells as HTML. If it `needs_kernel`, `html` is a placeholder for a live page.

    `has_foreign_content` is true if there is more than prose and the book's views: maths, pictures,
    code or another library's output. `scripts` holds the source of each script in such output.
    """

    html: str
    needs_kernel: bool = False
    has_foreign_content: bool = False
    scripts: tuple[str, ...] = ()
