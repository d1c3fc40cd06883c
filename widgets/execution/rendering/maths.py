"""Converts TeX to MathML, which a browser displays without scripts."""

import re
from html import escape
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from selectolax.lexbor import LexborHTMLParser

from widgets.pages.dom import find_text_nodes, replace_with_html

_FORMULA = re.compile(
    r"\$\$(?P<block>.+?)\$\$|\\\[(?P<bracket>.+?)\\\]|\\\((?P<round>.+?)\\\)"
    r"|(?P<environment>\\begin\{(?P<name>[a-z]+\*?)\}.+?\\end\{(?P=name)\})"
    r"|(?<!\\)\$(?P<inline>[^$]+)\$",
    re.DOTALL,
)
PRICE = re.compile(r"[0-9][^\\^_=]*[\s(–-]")
"""Matches the text between the dollar signs in `$5 and $10`."""
_MACRO = re.compile(r"\\(?:(?:re)?newcommand|def|DeclareMathOperator)\b")
_MULTILINE_ENVIRONMENT = re.compile(
    r"(?<=\\begin\{|..\\end\{)(?:align|aligned|eqnarray|gather|gathered)\*?(?=\})"
)
_NUMBERING = re.compile(r"\\(?:begin|end)\{equation\*?\}|\\nonumber|\\notag|\\label\{[^}]*\}")
_VERBATIM_TAGS = {"code", "pre", "script", "style", "svg", "textarea"}


def mark_formula(tex: str, delimiter: str) -> str:
    """Return `tex` as escaped text, in an element that `render_formulas` will convert."""
    text = escape(f"{delimiter}{tex}{delimiter}", quote=False)
    return (
        text if delimiter == "$" and PRICE.fullmatch(tex) else f'<span class="maths">{text}</span>'
    )


def mark_formulas(text: str) -> str:
    """Return `text` as HTML, with each formula marked."""
    pieces, position = [], 0
    for match in _FORMULA.finditer(text):
        delimiter = "$" if match.lastgroup in ("inline", "round") else "$$"
        pieces += [
            escape(text[position : match.start()]),
            mark_formula(match[match.lastindex or 0], delimiter),
        ]
        position = match.end()
    return "".join([*pieces, escape(text[position:])])


def render_formulas(fragment: LexborHTMLParser, macros: list[str]) -> None:
    """Convert formulas in place. `macros` accumulates a notebook's command definitions."""
    for output in fragment.css(".foreign.html"):
        for node in find_text_nodes(output, excluded_tags=_VERBATIM_TAGS):
            if _FORMULA.search(node.text()):
                replace_with_html(node, mark_formulas(node.text()))
    for element in fragment.css("span.maths"):
        delimiter = "$$" if element.text().startswith("$$") else "$"
        tex = element.text().removeprefix(delimiter).removesuffix(delimiter)
        element.attrs["class"] = "maths block" if delimiter == "$$" else "maths"
        element.inner_html = _convert_to_mathml(
            tex, macros, "block" if delimiter == "$$" else "inline"
        )


def _convert_to_mathml(tex: str, macros: list[str], display: str) -> str:
    normalized_tex = _MULTILINE_ENVIRONMENT.sub("align*", _NUMBERING.sub("", tex))
    try:
        element = convert_to_element(f"{''.join(macros)}{{}}{normalized_tex}", display=display)
    except Exception:  # The converter's errors have no common base.
        return f'<code title="This formula could not be read.">{escape(tex)}</code>'
    macros += _find_macro_definitions(tex)
    element.set("alttext", tex)
    # The converter holds its symbols as character references.
    return tostring(element, encoding="unicode").replace("&amp;#x", "&#x")


def _find_macro_definitions(tex: str) -> list[str]:
    return [line for line in tex.splitlines() if _MACRO.match(line.strip())]
