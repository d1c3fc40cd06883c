"""Labels of bases and formatting of probabilities, for both HTML and the terminal."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from math import ceil, floor

from rulebook.game.estimated_odds import compute_share_interval
from rulebook.text import format_number
from rulebook.text import format_percent as format_percent

BASES = {
    "page": "Rules page",
    "companion": "Companion page",
    "ruling": "Our ruling",
    "house": "House rule",
    "notation": "Notation",
    "own-rule": "Own rule",
}


def format_precise_percent(chance: Fraction) -> str:
    """Like `format_percent`, but with three decimals within 1% of either end."""
    distance = min(chance, 1 - chance)
    if not 0 < distance < Fraction(1, 100):
        return format_percent(chance)
    if distance <= Fraction(1, 200_000):
        return "<0.001%" if chance == distance else ">99.999%"
    return f"{float(chance):.3%}"


def format_whole_percent(chance: Fraction) -> str:
    """Return a percentage with no decimals or sign, which is 0 or 100 only if it is exact."""
    percent = round(100 * chance)
    if chance.denominator > 1 and percent in (0, 100):
        return ">99" if percent else "<1"
    return str(percent)


def format_fraction(chance: Fraction) -> str:
    """Return the exact fraction. `Decimal` has no limit on the digits that it prints."""
    return f"{Decimal(chance.numerator)}/{Decimal(chance.denominator)}"


def format_short_fraction(chance: Fraction) -> str:
    """Return a short fraction, or "". It is `≈ 4/7` if it differs only by a cutoff."""
    if chance.denominator <= 10**5:
        return str(chance) if chance.denominator > 1 else ""
    simple = chance.limit_denominator(10**3)
    is_close = simple.denominator > 1 and abs(simple - chance) < Fraction(1, 10**9)
    return f"≈ {simple}" if is_close else ""


def format_columns(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths, strict=False)).rstrip() for row in rows)


def format_percent_range(low: float, high: float) -> str:
    """Return an interval of chances as `48.2–51.8%`, rounded outwards."""
    return f"{floor(low * 1000) / 10:.1f}–{ceil(high * 1000) / 10:.1f}%"


def format_share_interval(share: Fraction, sample_count: int) -> str:
    return format_percent_range(*compute_share_interval(share, sample_count))


def format_number_range(low: float, high: float) -> str:
    return f"{format_number(low)} to {format_number(high)}"
