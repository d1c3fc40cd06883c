"""Shows the counts of real rolls against the exact odds.

A large sample is rolled in batches. Each reply triggers the next request, so the class sees the
counts converge and every request is short.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from random import randrange
from typing import Literal

import pydantic

from rulebook.book.book import Book
from rulebook.book.links import Link, SetupState
from rulebook.engine.controls import Number
from rulebook.errors import RulebookError
from rulebook.game.loaded_game import Setup
from rulebook.teaching.budget import Budget
from rulebook.teaching.sampling import MAX_REQUESTED_ROLL_COUNT, MAX_ROLL_COUNT, Sample
from rulebook.text import format_count
from widgets.views.charts import Bar, Chart, get_charts
from widgets.views.messages import Reply, Request
from widgets.views.rendering import render
from widgets.views.setup_form import SetupForm

TIMES_CONTROL = Number("Rolls", "", 1, MAX_REQUESTED_ROLL_COUNT, name="times")
BATCH_SECONDS = 0.04
_MAX_BATCH_SIZE = 1000
_UNKNOWN_ODDS = "unknown"
_MILESTONES = (10, 100, 1000, 10_000, MAX_ROLL_COUNT)


class SampleLink(SetupState, Link):
    """`gaps` holds the largest deviation from the odds at each milestone.

    If `seed` is `None`, a random one is used. `odds_digest` identifies the odds under which
    `sample` was counted; release 0.1.0 stored none.
    """

    kind: Literal["sample"] = "sample"
    seed: int | None = None
    sample: Sample | None = None
    gaps: dict[int, float] = pydantic.Field(default={}, max_length=len(_MILESTONES))
    odds_digest: str = ""

    def has_work(self, fields: Mapping[str, object]) -> bool:
        return self.sample is not None

    def is_replaced_by(self, successor: SampleLink, verb: str) -> bool:
        return not (self.sample and successor.sample and self.sample.seed == successor.sample.seed)

    def is_reproduced_by(self, book: Book) -> bool | None:
        if not (self.sample and self.odds_digest):
            return None
        try:
            return self.sample.compute_odds_digest(_read_setup(book, self)) == self.odds_digest
        except RulebookError:
            return False


@dataclass(frozen=True)
class CountedChart:
    """A chart of odds, with the sampled counts to overlay."""

    chart: Chart
    sample: Sample | None

    def count_rolls(self, bar: Bar) -> int:
        return self.sample.count_rolls(self.chart.fact, bar.values) if self.sample else 0

    def compute_frequency(self, bar: Bar) -> Fraction:
        return Fraction(self.count_rolls(bar), max(1, self.sample.rolls if self.sample else 0))

    def format_width(self, chance: Fraction) -> str:
        """Return `chance` as a CSS percentage of the axis.

        The axis extends past the longest exact bar, so it is stable once the counts converge.
        """
        axis_max = max(
            max(bar.chance * Fraction(3, 2), self.compute_frequency(bar)) for bar in self.chart.bars
        )
        return f"{float(chance / min(axis_max, Fraction(1))):.1%}"


def respond(book: Book, link: SampleLink, request: Request) -> Reply:
    form = SetupForm.from_request(book, link, request)
    # A redraw (for the projector, or after a reload) resumes the remaining rolls.
    verb, _, times = (request.press or request.get_text("rest")).partition(":")
    # Retain the counts while an input is invalid.
    is_same_setup = bool(form.errors) or form.setup == _read_setup(book, link)
    if link.sample and not link.odds_digest:
        link = _add_odds_digest(book, link)
    is_outdated = link.is_reproduced_by(book) is False
    erased = ""
    if not form.errors and (
        not is_same_setup or verb == "clear" or (is_outdated and verb == "roll")
    ):
        erased = (
            f"The count of {format_count(_get_roll_count(link), 'roll')} was cleared."
            if link.sample
            else ""
        )
        seed = None if verb == "clear" else link.seed
        link, is_outdated = SampleLink(book=link.book, **dict(form.setup_state), seed=seed), False
    link = link.replace_digest(book)
    notices, remaining = [], 0
    if verb in ("roll", "more") and not (form.blocking_error or is_outdated):
        requested = int(TIMES_CONTROL.read(times or 1)) if is_same_setup or verb == "roll" else 0
        if requested > MAX_ROLL_COUNT - _get_roll_count(link):
            requested = MAX_ROLL_COUNT - _get_roll_count(link)
            notices.append(f"A sample holds at most {MAX_ROLL_COUNT:,} rolls.")
        link, remaining = roll_batch(link, form.setup, requested)
    sample = None if is_outdated else link.sample
    counted_charts = [] if form.blocking_error else build_counted_charts(form.setup, sample)
    gap = _compute_max_gap(counted_charts)
    html = render(
        "teaching/sample.html",
        form=form,
        counted_charts=counted_charts,
        rolls=sample.rolls if sample else 0,
        outdated=link.sample if is_outdated else None,
        last=sample.roll(form.setup, sample.rolls) if sample and counted_charts else None,
        gap=gap,
        gaps={} if is_outdated else link.gaps,
        left=remaining,
        told=notices,
        state=link.pack(),
        press=request.verb,
    )
    summary = f"{_get_roll_count(link):,} rolled. The widest gap from the odds is {gap:.1f} points."
    announce = form.blocking_error or " ".join(
        [*notices, summary] if sample and not remaining else notices
    )
    return Reply(html, announce, link, link.sample, erased=erased)


def _read_setup(book: Book, link: SampleLink) -> Setup:
    """Return the link's set-up. Inputs and switches added since it was made take their defaults."""
    return SetupForm.from_request(book, link, Request(state="")).setup


def _add_odds_digest(book: Book, link: SampleLink) -> SampleLink:
    """Migrate a link without `odds_digest`. Use the current odds if its counts fit them."""
    assert link.sample
    setup = _read_setup(book, link)
    is_known = not setup.refusal_error and link.sample.is_consistent_with(setup)
    odds_digest = link.sample.compute_odds_digest(setup) if is_known else _UNKNOWN_ODDS
    return link.model_copy(update={"odds_digest": odds_digest})


def roll_batch(link: SampleLink, setup: Setup, requested: int) -> tuple[SampleLink, int]:
    """Roll one batch of the `requested` rolls. Return the new link and the remaining count."""
    if requested == 0:
        return link, 0
    before = link.sample or Sample(seed=randrange(10**9) if link.seed is None else link.seed)
    milestone = next(rolls for rolls in _MILESTONES if rolls > before.rolls)
    size = min(requested, milestone - before.rolls, _MAX_BATCH_SIZE)
    facts = list(before.counts) or [chart.fact for chart in get_charts(setup) if chart.fact]
    sample = before.add_rolls(setup, facts, size, Budget(BATCH_SECONDS))
    gaps = link.gaps
    if sample.rolls == milestone:
        gaps = gaps | {milestone: round(_compute_max_gap(build_counted_charts(setup, sample)), 1)}
    remaining = requested - (sample.rolls - before.rolls)
    update = {"sample": sample, "gaps": gaps, "odds_digest": sample.compute_odds_digest(setup)}
    return link.model_copy(update=update), remaining


def _get_roll_count(link: SampleLink) -> int:
    return link.sample.rolls if link.sample else 0


def build_counted_charts(setup: Setup, sample: Sample | None) -> list[CountedChart]:
    charts = (chart for chart in get_charts(setup) if chart.fact)
    return [CountedChart(c, sample) for c in charts if sample is None or c.fact in sample.counts]


def _compute_max_gap(counted_charts: list[CountedChart]) -> float:
    """Return the largest deviation of a frequency from its odds, in percentage points."""
    gaps = (
        abs(counted.compute_frequency(bar) - bar.chance)
        for counted in counted_charts
        for bar in counted.chart.bars
    )
    return float(100 * max(gaps, default=0))
