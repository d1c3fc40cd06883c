"""Keeps a `|` inside a formula from splitting a Markdown table's cell, as JupyterLab does."""

import re

from widgets.execution.rendering.maths import PRICE

_PLACEHOLDER = "\ufdd0"
"""A Unicode noncharacter, which no document contains."""
_TABLE = re.compile(
    r"^.*\|.*\n(?P<delimiter_row>(?=.*\|)(?=.*-)[ \t:|-]+)$(?:\n.*\|.*)*", re.MULTILINE
)
_DOLLAR_SPAN = re.compile(r"(?<!\\)\$(?=([^$]+)\$)")
_SEPARATOR = re.compile(r"(?<!\\)\|")


def mask_formula_bars(source: str) -> str:
    """Replace the bars in formulas by a placeholder, in table rows that have too many cells.

    A row of the right width is left alone, because its dollar signs may be in different cells.
    """

    def mask_table(table: re.Match[str]) -> str:
        column_count = _count_cells(table["delimiter_row"])
        rows = table[0].split("\n")
        return "\n".join(_mask_row(r) if _count_cells(r) > column_count else r for r in rows)

    return _TABLE.sub(mask_table, source)


def unmask_formula_bars(html: str) -> str:
    return html.replace(_PLACEHOLDER, "|")


def _count_cells(row: str) -> int:
    return len(_SEPARATOR.split(row.strip().removeprefix("|").removesuffix("|")))


def _mask_row(row: str) -> str:
    position = 0
    while span := _DOLLAR_SPAN.search(row, position):
        start, end = span.span(1)
        if PRICE.fullmatch(span[1]):
            position = end
        else:
            row = row[:start] + span[1].replace("|", _PLACEHOLDER) + row[end:]
            position = end + 1
    return row
