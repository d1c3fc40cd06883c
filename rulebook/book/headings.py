"""The headings of a notebook's Markdown, and their anchors."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

_DISPLAY_MATHS = re.compile(
    r"^\$\$.*?\$\$|^\\begin\{(\S+?)\}.*?\\end\{\1\}", re.DOTALL | re.MULTILINE
)


@dataclass(frozen=True)
class Heading:
    """A Markdown heading. `text` has no markup."""

    level: int
    text: str
    anchor: str


class AnchorGenerator:
    """Generates the same anchors as JupyterLab, so that a link works there and on the site."""

    def __init__(self) -> None:
        self._use_counts: Counter[str] = Counter()

    def create_anchor(self, text: str) -> str:
        """Return the anchor for `text`, numbering repeats: `Exercise`, `Exercise-2`."""
        anchor = text.replace(" ", "-")
        self._use_counts[anchor] += 1
        return anchor if self._use_counts[anchor] == 1 else f"{anchor}-{self._use_counts[anchor]}"


def read_headings(cells: Iterable[str]) -> Iterator[Heading]:
    """Yield the headings. Only their inline markup is parsed, which is several times faster."""
    import mistune  # Imported lazily to keep `rulebook roll` fast.

    markdown = mistune.create_markdown(renderer=None, plugins=["math", "strikethrough"])
    anchors = AnchorGenerator()
    for source in cells:
        state = markdown.block.state_cls()
        state.process(_DISPLAY_MATHS.sub("", source.replace("\r\n", "\n")) + "\n")
        markdown.block.parse(state)
        for token in _iter_heading_tokens(state.tokens):
            text = " ".join(_to_plain_text(markdown.inline(token["text"], state.env)).split())
            yield Heading(token["attrs"]["level"], text, anchors.create_anchor(text))


def _iter_heading_tokens(tokens: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for token in tokens:
        if token["type"] == "heading":
            yield token
        yield from _iter_heading_tokens(token.get("children", []))


def _to_plain_text(tokens: list[dict[str, Any]]) -> str:
    return "".join(map(_format_token, tokens))


def _format_token(token: dict[str, Any]) -> str:
    match token["type"]:
        case "inline_html" | "image":
            return ""
        case "inline_math":
            return f"${token['raw']}$"
        case "text":
            return html.unescape(token["raw"])
        case _ if "children" in token:
            return _to_plain_text(token["children"])
        case _:
            return str(token.get("raw", " "))
