"""Formats numbers, lists and names for readers."""

__lazy_modules__ = ["difflib"]  # Python 3.14 ignores this.

from collections.abc import Iterable
from difflib import get_close_matches
from fractions import Fraction
from functools import lru_cache
from math import floor, log10
from reprlib import Repr

Quantity = int | float | Fraction

_MAX_DECIMAL_COUNT = 6
_SHORT_REPR = Repr()
_SHORT_REPR.maxstring = _SHORT_REPR.maxother = 60


@lru_cache(1024, typed=True)
def format_number(amount: Quantity) -> str:
    """Return `7`, `1.4` or `−3`: at most two decimals, unless that would give 0 (`0.004`)."""
    if amount == int(amount):
        text = str(int(amount))
    else:
        size = abs(float(amount))
        decimals = 2 if size >= 0.005 else -floor(log10(size))
        text = f"{float(amount):.{min(decimals, _MAX_DECIMAL_COUNT)}f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text.replace("-", "−")


@lru_cache(1024, typed=True)
def format_signed(amount: Quantity) -> str:
    return format_number(amount) if amount < 0 else f"+{format_number(amount)}"


def format_percent(chance: Fraction) -> str:
    """Round to one decimal, but return 0% or 100% only if `chance` is exactly that."""
    if 0 < chance < Fraction(1, 2000):
        return "<0.1%"
    if Fraction(1999, 2000) <= chance < 1:
        return ">99.9%"
    return f"{float(chance):.1%}".replace(".0%", "%")


@lru_cache(1024, typed=True)
def format_count(amount: Quantity, singular: str, plural: str = "") -> str:
    """Return `amount` with its unit: `1 tick`, `3 ticks`, `2 dice`."""
    plural_unit = plural or singular + ("es" if singular.endswith("s") else "s")
    return f"{format_number(amount)} {singular if amount == 1 else plural_unit}"


def format_list(items: Iterable[object], conjunction: str = "and") -> str:
    """Return `a, b and c`."""
    *others, final = [str(item) for item in items] or ["nothing"]
    return f"{', '.join(others)} {conjunction} {final}" if others else final


def to_sentence_case(name: str) -> str:
    """Return `Extra small` for the id `extra-small`."""
    words = name.replace("-", " ").replace("_", " ")
    return words[:1].upper() + words[1:]


@lru_cache(1024, typed=True)
def to_mid_sentence_case(name: str, articles: tuple[str, ...] = ("The",)) -> str:
    """Lowercase a leading article: `the foe` for `The foe`."""
    article, space, rest = name.partition(" ")
    return f"{article.lower()} {rest}" if space and article in articles else name


def format_fact(value: bool | Quantity | str) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return to_sentence_case(value) if isinstance(value, str) else format_number(value)


def quote_value(value: object) -> str:
    """Return `repr(value)`, truncated for use in an error message."""
    try:
        return _SHORT_REPR.repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a huge number"


def format_suggestion(
    raw_value: object, known_names: Iterable[str], min_similarity: float = 0.6
) -> str:
    """Return a sentence that suggests the nearest of `known_names`, or "" if none is near."""
    if not isinstance(raw_value, str):
        return ""
    names = list(known_names)
    normalized_name = raw_value[:80].strip().lower()
    suffix_matches = [name for name in names if name.rpartition("/")[2] == normalized_name]
    nearest = suffix_matches or get_close_matches(
        normalized_name, names, n=1, cutoff=min_similarity
    )
    return f" Did you mean {format_list(map(repr, nearest), 'or')}?" if nearest else ""
