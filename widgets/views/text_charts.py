"""Formats charts as plain text, for the terminal and for a notebook's saved output."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from widgets.views.charts import Chart
from widgets.views.distribution.axis import Interval
from widgets.views.distribution.histogram import Histogram
from widgets.views.distribution.modes import EXACTLY, MODES, compute_chances
from widgets.views.wording import (
    format_columns,
    format_fraction,
    format_precise_percent,
    format_share_interval,
    format_short_fraction,
)

_BAR_WIDTH = 30


def format_chart(chart: Chart, *, is_complete: bool = False) -> str:
    """If `is_complete`, no value is merged or left out, and no fraction is too long to print."""
    format_note: Callable[[Fraction], str]
    format_note = format_fraction if is_complete else format_short_fraction
    if chart.sample_count:
        format_note = partial(format_share_interval, sample_count=chart.sample_count)
    if chart.fact and len(chart.bars) == 1:
        return f"{chart.title}: always {chart.bars[0].label}"
    if chart.histogram:
        return _format_histogram(chart.title, chart.histogram, is_complete, format_note)
    rows = [
        (f"  {b.label}", _format_cell(b.chance), _format_bar(b.chance), format_note(b.chance))
        for b in chart.bars
    ]
    return f"{chart.title}\n{format_columns(rows)}"


def _format_histogram(
    title: str, histogram: Histogram, is_complete: bool, format_note: Callable[[Fraction], str]
) -> str:
    distribution = histogram.distribution
    if is_complete:
        intervals = [Interval(value, value) for value in distribution.values]
    else:
        intervals = [column.interval for column in histogram.columns if column.chances[EXACTLY]]
    chances = [compute_chances(distribution, interval) for interval in intervals]
    highest = max(row[0] for row in chances)
    rows = [
        (
            f"  {interval.label}",
            *map(_format_cell, row),
            _format_bar(row[0] / highest),
            format_note(row[0]),
        )
        for interval, row in zip(intervals, chances, strict=True)
    ]
    header = ("", *(label.rjust(8) for label in MODES.values()), "", "")
    remark = "" if is_complete else histogram.axis.remark
    return f"{title} ({histogram.statistics})\n{format_columns([header, *rows])}\n{remark}".rstrip()


def _format_cell(chance: Fraction) -> str:
    return format_precise_percent(chance).rjust(8)


def _format_bar(share: Fraction) -> str:
    return "#" * round(share * _BAR_WIDTH)
