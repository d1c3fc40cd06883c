"""Renders a cell's outputs as HTML, each from its richest MIME type."""

import json
import re
from base64 import b64encode
from collections.abc import Iterator
from itertools import groupby

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup, escape
from nbconvert.filters.ansi import ansi2html
from nbformat import NotebookNode

from widgets.execution.rendering.markdown import MarkdownRenderer
from widgets.execution.rendering.maths import mark_formulas
from widgets.execution.rendering.media import build_data_url

_WIDGET = "application/vnd.jupyter.widget-view+json"
_SVG, _SCRIPT, _PDF = "image/svg+xml", "application/javascript", "application/pdf"
_IMAGE_TYPES = (_SVG, "image/png", "image/jpeg", "image/gif", "image/webp", "image/bmp")
_RICH_TYPES = (
    "text/html",
    "text/markdown",
    "text/latex",
    *_IMAGE_TYPES,
    _SCRIPT,
    _PDF,
    "application/json",
)
_BOOK_VIEW = re.compile(r'\s*<\w+[^>]* class="rb[ "-]')
_FINAL_HTML_PREFIXES = ('<div class="output">', '<div class="output live">', '<div class="rb">')
_NOTICE = '<div class="rb"><p class="rb-notice">{}</p></div>'


def render_outputs(
    outputs: list[NotebookNode], markdown: MarkdownRenderer, live: bool
) -> Iterator[str]:
    """Yield the HTML of `outputs`. Omit `stderr`, as Voila does."""
    visible_outputs = (output for output in outputs if output.get("name") != "stderr")
    for output_type, group in groupby(visible_outputs, key=lambda output: output.output_type):
        if output_type == "stream":
            yield _render_terminal_text("".join(output.text for output in group))
        elif output_type == "error":
            yield from (_NOTICE.format(escape(output.evalue)) for output in group)
        else:
            yield from (_render_display_data(output, markdown, live) for output in group)


def is_final_html(html: str) -> bool:
    """Return whether `html` needs no post-processing: it is a book view, or Voila renders it."""
    return html.startswith(_FINAL_HTML_PREFIXES)


def needs_extension(output: NotebookNode) -> bool:
    """Return whether only a JupyterLab extension can render `output`, as with Plotly."""
    data = output.get("data", {})
    has_vendor_type = any(
        mime_type.startswith("application/vnd.") and mime_type != _WIDGET for mime_type in data
    )
    return has_vendor_type and not any(mime_type in data for mime_type in _RICH_TYPES)


def _render_display_data(output: NotebookNode, markdown: MarkdownRenderer, live: bool) -> str:
    data = output.data
    if live and (_WIDGET in data or needs_extension(output)):
        return _render_voila_output(output)
    match next((mime_type for mime_type in _RICH_TYPES if mime_type in data), None):
        case None if _WIDGET in data or needs_extension(output):
            return _NOTICE.format("This part needs its notebook to be running.")
        case None:
            return _render_terminal_text(data.get("text/plain", ""))
        case "text/html" if _BOOK_VIEW.match(data["text/html"]):
            return f'<div class="output">{data["text/html"]}</div>'
        case "text/html":
            return f'<div class="foreign html">{data["text/html"]}</div>'
        case "text/markdown":
            return markdown.render_output(data["text/markdown"])
        case "text/latex":
            return f'<div class="foreign">{mark_formulas(data["text/latex"])}</div>'
        case "application/json":
            return _render_terminal_text(
                json.dumps(data["application/json"], indent=2, ensure_ascii=False)
            )
        case "application/javascript":
            return _render_script(data[_SCRIPT])
        case "application/pdf":
            return (
                f'<p><a download href="{escape(build_data_url(_PDF, data[_PDF]))}">A PDF '
                "file</a></p>"
            )
        case mime_type:
            return _render_image(output, mime_type)


def _render_voila_output(output: NotebookNode) -> str:
    data = {_WIDGET: output.data[_WIDGET]} if _WIDGET in output.data else output.data
    view = htmlsafe_json_dumps({"data": data, "metadata": output.metadata, "trusted": True})
    script = f'<script type="application/vnd.voila.cell-output+json">{view}</script>'
    return f'<div class="output live">{script}</div>'


def _render_terminal_text(text: str) -> str:
    """Render `text` with its ANSI colours, applying carriage returns and backspaces."""
    lines = (line.rstrip("\r").rpartition("\r")[2] for line in text.rstrip("\n").split("\n"))
    text, erased_count = "\n".join(lines), 1
    while erased_count:
        text, erased_count = re.subn("[^\n\b]\b", "", text)
    html = ansi2html(text)  # type: ignore[no-untyped-call]
    return text and f'<pre class="foreign">\n{html}</pre>'


def _render_script(code: str) -> str:
    """Wrap `code` so that `element` is the output's container, as in Jupyter."""
    code = re.sub("(?i)</(?=script)", r"<\\/", code)
    call = f"((element) => {{\n{code}\n}})(document.currentScript.parentElement)"
    return f'<div class="foreign"><script>{call}</script></div>'


def _render_image(output: NotebookNode, mime_type: str) -> str:
    content, plain = output.data[mime_type], output.data.get("text/plain", "")
    metadata = {**output.metadata, **output.metadata.get(mime_type, {})}
    return Markup('<div class="foreign"><img alt="{}" src="{}"{}{}></div>').format(
        metadata.get("alt", "" if plain.startswith("<") else plain),
        build_data_url(
            mime_type, b64encode(content.encode()).decode() if mime_type == _SVG else content
        ),
        Markup().join(
            Markup(' {}="{}"').format(dimension, metadata[dimension])
            for dimension in ("width", "height")
            if dimension in metadata
        ),
        Markup(' class="on-white"') if metadata.get("needs_background") == "light" else "",
    )
