"""Builds labelled bar charts from exact or estimated odds."""

__lazy_modules__ = ["widgets.views.csv_export"]  # Python 3.14 ignores this.

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached

from rulebook.engine.results import Fact, Odds
from rulebook.game.estimated_odds import EstimatedOdds, compute_share_interval, get_panel_odds
from rulebook.game.loaded_game import Setup
from rulebook.text import format_fact, format_number
from widgets.views.csv_export import ROLL_COUNT_LABEL, list_interval_labels
from widgets.views.distribution.histogram import Histogram
from widgets.views.distribution.modes import MODES
from widgets.views.wording import format_percent, format_short_fraction

MAX_BAR_COUNT = 13
_MAX_SUMMARY_BAR_COUNT = 4
_TAIL_CHANCE = Fraction(1, 200)
_MIN_PEAK_CHANCE = Fraction(4, 5)
"""If single-value bars cover this much probability, the other values join the tails."""


@dataclass(frozen=True)
class Bar:
    """`values` are the values that the bar covers, in descending order of probability."""

    label: str
    chance: Fraction
    values: tuple[Fact, ...]

    @property
    def fraction(self) -> str:
        return format_short_fraction(self.chance)


@dataclass(frozen=True)
class Chart:
    """`fact` is `outcome`, the name of a fact, or empty for a chart of offered options.

    A numeric fact also has a `histogram` of every value. Its `bars` are then a few bins, which are
    coarse enough to count a sample in. `sample_count` is the number of rolls in an estimate, and 0
    for exact odds.
    """

    fact: str
    title: str
    bars: tuple[Bar, ...]
    histogram: Histogram | None = None
    sample_count: int = 0

    @property
    def mean(self) -> Fraction | None:
        return self.histogram.distribution.mean if self.histogram else None

    @property
    def has_modes(self) -> bool:
        """Whether it is drawn as a histogram, which can show cumulative chances."""
        return self.histogram is not None and len(self.bars) > 2

    @property
    def is_normalized(self) -> bool:
        """Whether the bars are scaled to the longest one, which shows a fact's distribution."""
        return self.fact not in ("", "outcome")

    @property
    def summary(self) -> str:
        """The text that a screen reader announces when the odds change."""
        if self.mean is not None:
            return f"{self.title}: average {format_number(self.mean)}."
        likeliest = sorted(self.bars, key=lambda bar: -bar.chance)[:_MAX_SUMMARY_BAR_COUNT]
        return (
            f"{self.title}: "
            f"{', '.join(f'{b.label} {format_percent(b.chance)}' for b in likeliest)}."
        )

    def format_bar_length(self, bar: Bar) -> str:
        """Return the length of `bar` as a CSS percentage."""
        full_scale = max(b.chance for b in self.bars) if self.is_normalized else 1
        return f"{float(bar.chance / full_scale):.1%}"


def _estimate_cache_size(charts: tuple[Chart, ...]) -> int:
    return 100 + sum(len(bar.values) for chart in charts for bar in chart.bars)


@cached(LRUCache(100_000, getsizeof=_estimate_cache_size), lock=Lock())
def get_charts(setup: Setup) -> tuple[Chart, ...]:
    odds = get_panel_odds(setup)
    return (*(build_chart(odds, fact) for fact in odds.labels.charted), *build_offer_charts(odds))


def get_chart(setup: Setup, fact: str) -> Chart:
    """Return the chart of `fact`, from the cache if the panel of `setup` plots it."""
    matches = (chart for chart in get_charts(setup) if chart.fact == fact)
    return next(matches, None) or build_chart(get_panel_odds(setup), fact)


def build_chart(odds: Odds, fact: str) -> Chart:
    chances, histogram = odds.chances(fact), None
    title = "Result" if fact == "outcome" else odds.labels.facts[fact]
    if fact == "outcome":
        bars = tuple(Bar(odds.labels.outcomes[o], p, (o,)) for o, p in chances.items())
    elif any(isinstance(value, str | bool) for value in chances):
        bars = tuple(Bar(format_fact(v), p, (v,)) for v, p in chances.items())
    else:
        bars, histogram = build_numeric_bars(chances), Histogram(odds.get_distribution(fact))
    return Chart(fact, title, bars, histogram, _get_sample_count(odds))


def _get_sample_count(odds: Odds) -> int:
    return odds.sample_count if isinstance(odds, EstimatedOdds) else 0


def build_numeric_bars(chances: Mapping[Any, Fraction]) -> tuple[Bar, ...]:
    bins = _bin_values(chances)
    return tuple(_build_bar(bin_values, chances, bins) for bin_values in bins)


def build_offer_charts(odds: Odds) -> list[Chart]:
    groups = defaultdict(list)
    for offer, chance in odds.offered.items():
        if offer.group:
            groups[offer.group].append(Bar(offer.label, chance, (offer.id,)))
    return [
        Chart(
            "",
            f"{group}: how often on offer",
            tuple(sorted(bars, key=lambda bar: -bar.chance)),
            sample_count=_get_sample_count(odds),
        )
        for group, bars in sorted(groups.items())
    ]


def _bin_values(chances: Mapping[Fact, Fraction]) -> list[list[Fact]]:
    """Return one bin for each bar. The tails are merged first, then the rest if necessary."""
    values = list(chances)
    if len(values) <= MAX_BAR_COUNT:
        return [[value] for value in values]
    low, high = _find_tail(values, chances), _find_tail(values[::-1], chances)[::-1]
    middle = values[len(low) : len(values) - len(high)]
    max_middle_count = MAX_BAR_COUNT - 2
    if len(middle) > max_middle_count:
        mode_index = values.index(max(values, key=chances.__getitem__))
        start = min(max(mode_index - max_middle_count // 2, 1), len(values) - max_middle_count - 1)
        peak = values[start : start + max_middle_count]
        if sum(chances[value] for value in peak) >= _MIN_PEAK_CHANCE:
            low, middle, high = values[:start], peak, values[start + max_middle_count :]
        else:
            # Next to wider bins, a single-value tail as likely as its neighbour looks like a dip.
            if _is_flat_end(low, middle[0], chances):
                low, middle = [], low + middle
            if _is_flat_end(high, middle[-1], chances):
                middle, high = middle + high, []
    width = _compute_bin_width(len(middle), MAX_BAR_COUNT - bool(low) - bool(high))
    bins = [middle[start : start + width] for start in range(0, len(middle), width)]
    return [bin_values for bin_values in (low, *bins, high) if bin_values]


def _is_flat_end(end: list[Fact], neighbour: Fact, chances: Mapping[Fact, Fraction]) -> bool:
    return len(end) == 1 and _TAIL_CHANCE / 5 <= chances[end[0]] <= chances[neighbour] * Fraction(
        3, 2
    )


def _compute_bin_width(value_count: int, bar_count: int) -> int:
    """Return the least width that fits `bar_count`, or a slightly larger, even divisor."""
    min_width = max(1, ceil(value_count / bar_count))
    return next(
        (n for n in range(min_width, min_width * 4 // 3 + 1) if value_count % n == 0), min_width
    )


def _find_tail(values: Sequence[Fact], chances: Mapping[Fact, Fraction]) -> list[Fact]:
    """Return the first value, extended while the total probability is within `_TAIL_CHANCE`."""
    tail, chance = [values[0]], chances[values[0]]
    for value in values[1:-1]:
        if chance > _TAIL_CHANCE or chances[value] > 4 * _TAIL_CHANCE:
            break
        tail.append(value)
        chance += chances[value]
    return tail


def _build_bar(
    bin_values: list[Fact], chances: Mapping[Fact, Fraction], bins: list[list[Fact]]
) -> Bar:
    first, last = format_fact(bin_values[0]), format_fact(bin_values[-1])
    if len(bin_values) == 1:
        label = first
    elif bin_values is bins[-1]:
        label = f"{first} or more"
    elif bin_values is bins[0]:
        label = f"{last} or less"
    else:
        label = f"{first} to {last}"
    likeliest = tuple(sorted(bin_values, key=lambda value: -chances[value]))
    return Bar(label, sum((chances[value] for value in bin_values), Fraction()), likeliest)


def iter_csv_rows(charts: Sequence[Chart]) -> Iterator[list[str | float | None]]:
    """Yield a header, then every value. Chances are decimals: a spreadsheet reads 1/6 as a date."""
    has_estimate = any(chart.sample_count for chart in charts)
    interval_labels = [label for mode in MODES.values() for label in list_interval_labels(mode)]
    yield ["Fact", "Value", *MODES.values(), *[*interval_labels, ROLL_COUNT_LABEL] * has_estimate]
    for chart in charts:
        rows: list[tuple[str | float, list[float | None]]]
        if chart.histogram:
            distribution_rows = chart.histogram.distribution.to_rows()
            rows = [
                (r["value"], [r["chance"], r["at_least"], r["at_most"]]) for r in distribution_rows
            ]
        else:
            rows = [(bar.label, [float(bar.chance), None, None]) for bar in chart.bars]
        for value, chances in rows:
            interval_cells = (
                _list_interval_cells(chances, chart.sample_count) if has_estimate else []
            )
            yield [chart.title, value, *chances, *interval_cells]


def _list_interval_cells(chances: Iterable[float | None], sample_count: int) -> list[float | None]:
    """Return both ends of each chance's interval, then `sample_count`. Exact odds have neither."""
    cells: list[float | None] = []
    for chance in chances:
        if sample_count and chance is not None:
            cells += compute_share_interval(chance, sample_count)
        else:
            cells += None, None
    return [*cells, sample_count or None]
