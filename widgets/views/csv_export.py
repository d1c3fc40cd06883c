"""Exports tables as CSV."""

import csv
import io
from collections.abc import Iterable
from urllib.parse import quote

Row = Iterable[str | int | float | None]

_FORMULA_PREFIXES = ("=", "+", "-", "@")

ROLL_COUNT_LABEL = "Estimated from rolls"


def format_csv(rows: Iterable[Row], *, decimal_comma: bool = False) -> str:
    """With `decimal_comma`, the delimiter is a semicolon, as spreadsheets then expect."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if decimal_comma else ",")
    writer.writerows([_format_cell(value, decimal_comma) for value in row] for row in rows)
    return text.getvalue()


def build_csv_url(rows: Iterable[Row], *, decimal_comma: bool = False) -> str:
    """Return `rows` as a `data:` URL, which needs no server. The BOM tells Excel it is UTF-8."""
    text = format_csv(rows, decimal_comma=decimal_comma)
    return f"data:text/csv;charset=utf-8,{quote(text.encode('utf-8-sig'))}"


def _format_cell(value: str | int | float | None, decimal_comma: bool) -> str | int | float | None:
    """Prefix formula-like text with an apostrophe, so that a spreadsheet does not evaluate it."""
    if isinstance(value, str) and value.lstrip().startswith(_FORMULA_PREFIXES):
        return f"'{value}"
    return str(value).replace(".", ",") if decimal_comma and isinstance(value, float) else value


def list_interval_labels(label: str) -> list[str]:
    """Return the headers for the ends of the interval of the estimates in the column `label`."""
    return [f"{label}, 95% low", f"{label}, 95% high"]
