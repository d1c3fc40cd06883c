"""Renders a notebook's Markdown and outputs, in cell order."""

from collections.abc import Iterator
from pathlib import Path

from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer
from selectolax.lexbor import LexborHTMLParser

from widgets.execution.rendering import outputs
from widgets.execution.rendering.markdown import MarkdownRenderer
from widgets.execution.rendering.maths import render_formulas
from widgets.execution.rendering.media import embed_media
from widgets.pages.rendered_chapter import RenderedChapter

SHOW_CODE_TAG = "show-code"
"""The tag of a code cell whose source is shown."""

_FOREIGN_SELECTOR = ".foreign, .maths, pre, img, audio, video, style, script, .missing"
_SCRIPT_TYPES = (None, "", "module", "text/javascript", "application/javascript")


def render_notebook(
    notebook: NotebookNode, directory: Path, needs_kernel: bool, live: bool
) -> RenderedChapter:
    """Resolve media paths against `directory`. If `live`, Voila's script renders the widgets."""
    markdown, parts, has_foreign_content = MarkdownRenderer(), [], False
    scripts: list[str] = []
    macros: list[str] = []
    for cell in notebook.cells:
        for html in _render_cell(cell, markdown, live):
            if outputs.is_final_html(html):
                parts.append(html)
                continue
            # Each is parsed alone, so that an unclosed tag cannot enclose the rest of the page.
            fragment = LexborHTMLParser(f"<body>{html.encode(errors='replace').decode()}")
            render_formulas(fragment, macros)
            embed_media(fragment, directory, cell.get("attachments", {}))
            has_foreign_content = (
                has_foreign_content or fragment.css_first(_FOREIGN_SELECTOR) is not None
            )
            scripts += _iter_scripts(fragment)
            parts.append((fragment.body and fragment.body.inner_html) or "")
    all_outputs = (output for cell in notebook.cells for output in cell.get("outputs", ()))
    needs_kernel = needs_kernel or any(map(outputs.needs_extension, all_outputs))
    return RenderedChapter(
        "".join(parts), needs_kernel, has_foreign_content, tuple(dict.fromkeys(scripts))
    )


def _render_cell(cell: NotebookNode, markdown: MarkdownRenderer, live: bool) -> Iterator[str]:
    if cell.cell_type == "markdown":
        yield markdown.render_cell(cell.source)
    elif cell.cell_type == "code":
        if SHOW_CODE_TAG in cell.metadata.get("tags", ()):
            yield highlight(cell.source, PythonLexer(), HtmlFormatter())
        yield from outputs.render_outputs(cell.outputs, markdown, live)
    elif cell.metadata.get("raw_mimetype", "") in ("", "text/html"):
        yield f'<div class="foreign">{cell.source}</div>'


def _iter_scripts(fragment: LexborHTMLParser) -> Iterator[str]:
    for element in fragment.css("*"):
        if element.tag == "script" and element.attributes.get("type") in _SCRIPT_TYPES:
            yield element.text()
        yield from (code for name, code in element.attributes.items() if code and name[:2] == "on")
