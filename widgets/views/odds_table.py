"""The odds as tables and as CSV. Views request them as extras, so that a Roll stays small."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple
from zlib import crc32

from rulebook.checkpoints import checkpoint
from rulebook.engine.fact_distribution import FactDistribution
from rulebook.game.loaded_game import Setup
from widgets.views.charts import Chart, iter_csv_rows
from widgets.views.csv_export import build_csv_url
from widgets.views.distribution.axis import Interval
from widgets.views.distribution.modes import EXACTLY, MODES, compute_chances
from widgets.views.messages import Request
from widgets.views.rendering import call_macro

PAGE_ROW_COUNT = 100
_MAX_INLINE_CSV_ROW_COUNT = 500


class Page(NamedTuple):
    """A part of a long table. `key` requests its rows."""

    key: str
    label: str


class OddsTable(NamedTuple):
    """The tables of `charts`. If `is_pressable`, each value has a button that shows an example."""

    charts: Sequence[Chart]
    file_name: str
    is_pressable: bool = False

    @property
    def digest(self) -> int:
        """A checksum that changes with the content."""
        summaries = [
            (chart.title, float(chart.mean or 0), [(b.label, float(b.chance)) for b in chart.bars])
            for chart in self.charts
        ]
        return crc32(repr((self.file_name, summaries)).encode())

    @property
    def has_inline_csv(self) -> bool:
        distributions = (chart.histogram.distribution for chart in self.charts if chart.histogram)
        return sum(len(each.values) for each in distributions) <= _MAX_INLINE_CSV_ROW_COUNT

    def render_extras(self, keys: Sequence[str]) -> dict[str, str]:
        """Return the HTML for each of `keys` that names the table, its CSV links or a page."""
        arguments: dict[str, tuple[object, ...]] = {"table": (), "csv": ()}
        for chart_index, chart in enumerate(self.charts):
            for page_index, page in enumerate(self.list_pages(chart_index)):
                arguments[page.key] = (chart, page_index)
        return {
            key: call_macro("odds-table.html", key.partition(".")[0], self, *arguments[key])
            for key in keys
            if key in arguments
        }

    def list_pages(self, chart_index: int) -> list[Page]:
        histogram = self.charts[chart_index].histogram
        values = histogram.distribution.values if histogram else ()
        return [
            Page(
                f"page.{chart_index}.{start // PAGE_ROW_COUNT}",
                Interval(values[start], values[start : start + PAGE_ROW_COUNT][-1]).label,
            )
            for start in range(0, len(values), PAGE_ROW_COUNT)
        ]

    @staticmethod
    def iter_rows(
        distribution: FactDistribution, page_index: int
    ) -> Iterator[tuple[str, list[Fraction]]]:
        """Yield the label of each value on a page, with its chance in each mode."""
        start = page_index * PAGE_ROW_COUNT
        for value in distribution.values[start : start + PAGE_ROW_COUNT]:
            checkpoint()
            interval = Interval(value, value)
            yield interval.label, compute_chances(distribution, interval)

    def build_csv_url(self, *, decimal_comma: bool = False) -> str:
        return build_csv_url(iter_csv_rows(self.charts), decimal_comma=decimal_comma)


def build_file_name(suffix: str, setups: Sequence[Setup]) -> str:
    """Return a name for a download about `setups`, without an extension."""
    house = ["house-rules"] * any(setup.game.data.house for setup in setups)
    return re.sub(r"[^\w+!=-]+", "-", "-".join([*(s.action.id for s in setups), suffix, *house]))


def read_mode(request: Request) -> str:
    """Return the mode that `request` presses, or else the one in its form."""
    mode = request.detail if request.verb == "mode" else request.get_text("odds.mode")
    return mode if mode in MODES else EXACTLY
