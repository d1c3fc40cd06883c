"""Parses text as people type it, for the API, the terminal, panels and house files."""

import re
import unicodedata
from numbers import Real

from rulebook.errors import InputError
from rulebook.text import quote_value

_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_HOMOGLYPHS = {
    **dict.fromkeys(map(ord, "−–—\N{HYPHEN}\N{NON-BREAKING HYPHEN}"), "-"),
    **dict.fromkeys(map(ord, "\N{IDEOGRAPHIC COMMA}\N{ARABIC COMMA}"), ","),
    **dict.fromkeys(map(ord, "\N{IDEOGRAPHIC FULL STOP}\N{ARABIC DECIMAL SEPARATOR}"), "."),
    ord("×"): "x",
}
_NUMERAL = re.compile(r"[+-]?(\d{1,18}([.,]\d{0,18})?|[.,]\d{1,18})")
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?(?!0)\d{1,3},\d{3}")
# Joiners, direction marks and the tags of a flag are invisible, but part of a word or an emoji.
_JOINERS = re.compile("[\u200c-\u200f\U000e0020-\U000e007f]")
_MAX_CODE_POINTS_PER_CHARACTER = 8


def normalize_signs(text: str) -> str:
    """Replace full-width characters, dashes and `×` with their ASCII equivalents."""
    return text.translate(_FULL_WIDTH).translate(_HOMOGLYPHS)


def parse_number(raw_value: object) -> int | float | None:
    """Return `raw_value` as a number, or `None`. Accepts a decimal comma; rejects `bool`."""
    if isinstance(raw_value, str):
        text = normalize_signs(raw_value).strip()
        if not _NUMERAL.fullmatch(text) or _THOUSANDS_OR_DECIMALS.fullmatch(text):
            return None
        return int(text) if text.lstrip("+-").isdecimal() else float(text.replace(",", "."))
    if isinstance(raw_value, bool):
        return None
    if isinstance(raw_value, (int, float)):
        return raw_value
    return float(raw_value) if isinstance(raw_value, Real) else None


def format_comma_hint(raw_value: object) -> str:
    """Return a sentence that explains why `1,500` is ambiguous, or "" for any other text."""
    text = normalize_signs(raw_value).strip() if isinstance(raw_value, str) else ""
    if not _THOUSANDS_OR_DECIMALS.fullmatch(text):
        return ""
    whole, decimal = text.replace(",", ""), text.replace(",", ".")
    return f" Its comma can be read two ways: write {whole} or {decimal}."


def split_numbers(field: str, raw_value: str) -> list[str]:
    """Split a list into numerals: `20,30,40` is three numbers, and `12,5` is one."""
    numbers = []
    for word in normalize_signs(raw_value).replace(";", " ").split():
        parts = [part for part in word.split(",") if part]
        if len(parts) != 2 or not all(part.lstrip("+-").isdecimal() for part in parts):
            numbers += parts
        elif len(parts[1]) == 1 or parts[0] == "0":
            numbers.append(".".join(parts))
        else:
            readings = f"{' '.join(parts)} for two, or {'.'.join(parts)} for one"
            raise InputError(
                field, f"{quote_value(word)} may be one number or two. Write {readings}."
            )
    return numbers


def parse_line(raw_value: object, max_length: int) -> str | None:
    """Collapse whitespace. Return `None` unless 1 to `max_length` printable characters remain."""
    text = " ".join(raw_value.split()) if isinstance(raw_value, str) else ""
    if len(text) > max_length * _MAX_CODE_POINTS_PER_CHARACTER:
        return None
    # Not `isprintable`, which refuses any emoji that is newer than this Python.
    categories = [unicodedata.category(letter) for letter in _JOINERS.sub("", text).strip()]
    visible_count = sum(category != "Mn" for category in categories)
    return (
        text
        if 0 < visible_count <= max_length and {"Cc", "Cf", "Cs"}.isdisjoint(categories)
        else None
    )


def fold_case(text: str) -> str:
    """Return a comparison key that ignores case and Unicode normalization form."""
    return unicodedata.normalize("NFKC", _JOINERS.sub("", text).casefold())
