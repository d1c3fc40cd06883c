"""Shows a measure over a range of one input, as a chart, a table and a CSV file."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from typing import Literal

from rulebook.book.book import Book
from rulebook.book.links import Link, SetupState
from rulebook.engine.controls import Control, Number, Pick
from rulebook.errors import InputError
from rulebook.game.loaded_game import Setup
from rulebook.teaching import sweeping
from rulebook.teaching.budget import BudgetError
from rulebook.teaching.measures import Measure, collect_measures, get_default_measure
from rulebook.teaching.sweeping import Point, Span
from rulebook.text import format_count, format_list
from widgets.views import plots
from widgets.views.csv_export import ROLL_COUNT_LABEL, Row, build_csv_url, list_interval_labels
from widgets.views.forms import Field, Form
from widgets.views.messages import Reply, Request
from widgets.views.rendering import render
from widgets.views.setup_form import SetupForm
from widgets.views.teaching.measure_options import (
    build_measure_field,
    format_amount,
    format_interval,
    get_measure_labels,
)

EVERY_OUTCOME = "outcome"


class SweepLink(SetupState, Link):
    """An empty `vary`, `span` or `measure` selects the default."""

    kind: Literal["sweep"] = "sweep"
    vary: str = ""
    span: Span | None = None
    measure: str = ""


@dataclass(frozen=True)
class Line:
    """`intervals` holds the 95% interval of each of `amounts` that is an estimate."""

    measure: Measure
    amounts: list[Fraction | None]
    intervals: list[tuple[float, float] | None]

    @classmethod
    def from_points(cls, measure: Measure, points: list[Point]) -> Line:
        amounts = [measure.evaluate(point.odds) if point.odds else None for point in points]
        return cls(measure, amounts, [measure.compute_interval(point.odds) for point in points])

    @property
    def interval_texts(self) -> list[str]:
        return [format_interval(interval, self.measure) for interval in self.intervals]

    @property
    def texts(self) -> list[str]:
        return [format_amount(amount, self.measure) for amount in self.amounts]


@dataclass(frozen=True)
class Curve:
    """A computed sweep. `picker` is the field that selected its `lines`."""

    control: Control
    points: list[Point]
    picker: Field
    lines: list[Line]

    @property
    def is_chance(self) -> bool:
        return self.lines[0].measure.is_chance

    @property
    def scale(self) -> plots.Scale:
        amounts = [a for line in self.lines for a in line.amounts if a]
        ends = [Fraction(end) for line in self.lines for i in line.intervals if i for end in i]
        return plots.Scale.from_amounts(amounts + ends)

    @property
    def assumption(self) -> str:
        return next((p.odds.assumption for p in self.points if p.odds and p.odds.assumption), "")

    @property
    def estimate_note(self) -> str:
        """The sentence that says which points are estimates, or ""."""
        sample_counts = [point.sample_count for point in self.points if point.sample_count]
        if not sample_counts:
            return ""
        return (
            f"Exact odds would take too long at {len(sample_counts)} of "
            f"{format_count(len(self.points), 'point')}. Each of those is estimated from at least "
            f"{format_count(min(sample_counts), 'roll')}, and has its 95% interval."
        )

    @property
    def title(self) -> str:
        return f"{self.picker.control.format_value(self.picker.value)}, by {self.control.label}"

    @property
    def refusals(self) -> dict[str, str]:
        """The input values at which the action is illegal, by reason."""
        values: dict[str, list[str]] = {}
        for point in self.points:
            if point.refusal:
                values.setdefault(point.refusal, []).append(self.control.format_value(point.value))
        return {reason: format_list(texts) for reason, texts in values.items()}

    def iter_csv_rows(self) -> Iterator[Row]:
        """Yield numbers as decimals, because a spreadsheet would parse `1/6` as a date."""
        labels, has_estimate = [line.measure.label for line in self.lines], bool(self.estimate_note)
        interval_labels = [
            *chain.from_iterable(map(list_interval_labels, labels)),
            ROLL_COUNT_LABEL,
        ]
        yield [self.control.label, *labels, *interval_labels * has_estimate, "Not allowed"]
        for n, point in enumerate(self.points):
            is_number = isinstance(self.control, Number) and isinstance(point.value, int | float)
            value = point.value if is_number else self.control.format_value(point.value)
            assert not isinstance(value, tuple)
            amounts = (line.amounts[n] for line in self.lines)
            ends = (end for line in self.lines for end in line.intervals[n] or (None, None))
            yield [
                value,
                *(None if a is None else float(a) for a in amounts),
                *[*ends, point.sample_count or None] * has_estimate,
                point.refusal,
            ]


def respond(book: Book, link: SweepLink, request: Request) -> Reply:
    form = SetupForm.from_request(book, link, request)
    vary = _build_vary_field(form.setup, request.get_text("vary") or link.vary)
    control = form.setup.controls.get(str(vary.value))
    span_form = span = None
    if isinstance(control, Number):
        span_form = _build_span_form(form.setup, control, link, request)
        span = sweeping.read_span(control, span_form.values.values())
    errors, curve = form.errors + (span_form.errors if span_form else []), None
    if control is None:
        errors.append(f"{form.setup.action.name} has no input that can be swept.")
    elif not errors:
        try:
            points = sweeping.sweep_input(
                form.setup, control.name, sweeping.list_values(control, span)
            )
            curve = _build_curve(control, points, link, request)
        except (BudgetError, InputError) as error:
            errors.append(str(error))
    measure = str(curve.picker.value) if curve else link.measure
    new_link = SweepLink(
        book=book.get_digest(form.setup.action.id),
        **dict(form.setup_state),
        vary=str(vary.value),
        span=span,
        measure=measure,
    )
    html = render(
        "teaching/sweep.html",
        form=form,
        vary=vary,
        ends=span_form or (),
        problems=errors,
        curve=curve,
        csv=build_csv_url(curve.iter_csv_rows()) if curve else "",
        comma_csv=build_csv_url(curve.iter_csv_rows(), decimal_comma=True) if curve else "",
        plots=plots,
        state=new_link.pack(),
        press=request.verb,
    )
    if curve is None:
        return Reply(html, " ".join(errors), new_link)
    values = [point.value for point in curve.points]
    value = {ln.measure.id: dict(zip(values, ln.amounts, strict=True)) for ln in curve.lines}
    announcement = f"{curve.title}: {format_count(len(values), 'point')}. {curve.estimate_note}"
    return Reply(html, announcement.rstrip(), new_link, value)


def _build_vary_field(setup: Setup, requested: str) -> Field:
    options = {
        name: control.label for name, control in sweeping.get_sweepable_controls(setup).items()
    }
    chosen = requested if requested in options else sweeping.get_default_input(setup)
    return Field("vary", Pick("Vary", "", options), chosen)


def _build_span_form(setup: Setup, control: Number, link: SweepLink, request: Request) -> Form:
    """Field names include the input's name, so that each input starts with its own span."""
    span = link.span if link.vary == control.name else None
    prefix, controls = f"span.{control.name}", sweeping.build_span_controls(control)
    linked = zip(controls, span or sweeping.get_default_span(setup, control), strict=True)
    return Form(
        prefix, controls, {end.name: value for end, value in linked} | request.get_fields(prefix)
    )


def _build_curve(control: Control, points: list[Point], link: SweepLink, request: Request) -> Curve:
    odds_by_setup = sweeping.get_odds_by_setup(points)
    measures = collect_measures(odds_by_setup, odds_by_setup.__getitem__)
    outcomes = [m for m in measures.values() if (m.fact, m.kind) == ("outcome", "chance")]
    default = get_default_measure(next(iter(odds_by_setup)), measures, odds_by_setup.__getitem__)
    picker = build_measure_field(
        "Chart",
        {EVERY_OUTCOME: "Chance of every outcome", **get_measure_labels(measures)},
        link.measure,
        EVERY_OUTCOME if default.kind == "against" else default.id,
        request,
    )
    plotted = outcomes if picker.value == EVERY_OUTCOME else [measures[str(picker.value)]]
    return Curve(control, points, picker, [Line.from_points(m, points) for m in plotted])
