"""Renders Jupyter's dialect of Markdown."""

from typing import Any

from markupsafe import Markup, escape
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from rulebook.book.headings import AnchorGenerator
from widgets.execution.rendering.maths import mark_formula
from widgets.execution.rendering.tables import mask_formula_bars, unmask_formula_bars


class _Renderer(IPythonRenderer):
    """Marks formulas and leaves images unchanged, for later passes that also cover raw HTML."""

    def __init__(self, anchors: AnchorGenerator | None) -> None:
        super().__init__(escape=False, exclude_anchor_links=True)
        self._anchors = anchors

    def heading(self, text: str, level: int, **attrs: Any) -> str:
        if self._anchors is None:
            return super().heading(text, level)
        anchor = self._anchors.create_anchor(Markup(text).striptags())
        return f'<h{level} id="{escape(anchor)}">{text}</h{level}>\n'

    def block_math(self, body: str) -> str:
        return mark_formula(body, "$$")

    def inline_math(self, body: str) -> str:
        return mark_formula(body, "$")

    def latex_environment(self, name: str, body: str) -> str:
        return mark_formula(rf"\begin{{{name}}}{body}\end{{{name}}}", "$$")

    def _embed_image_or_attachment(self, src: str) -> str:
        return src


class _Parser(MarkdownWithMath):
    def render(self, source: str) -> str:
        return unmask_formula_bars(super().render(mask_formula_bars(source)))


class MarkdownRenderer:
    """Renders one notebook. Only headings in Markdown cells get anchors, as in the outline."""

    def __init__(self) -> None:
        self.render_cell = _Parser(_Renderer(AnchorGenerator())).render
        self.render_output = _Parser(_Renderer(None)).render
