"""Asks for a guess, then reveals the odds.

The HTML omits the odds until then, and a link always opens with them hidden.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from statistics import median
from typing import Literal, Self

from rulebook.book.book import Book
from rulebook.book.links import Link, SetupState
from rulebook.engine.input_parsing import normalize_signs, parse_number, split_numbers
from rulebook.errors import InputError
from rulebook.game.estimated_odds import get_panel_odds
from rulebook.game.loaded_game import Setup
from rulebook.teaching.measures import Measure, collect_measures, get_default_measure
from rulebook.text import format_number, quote_value
from widgets.views.charts import Chart, build_chart, build_offer_charts
from widgets.views.messages import Reply, Request
from widgets.views.plots import Scale
from widgets.views.rendering import render
from widgets.views.setup_form import SetupForm
from widgets.views.teaching.measure_options import (
    build_measure_field,
    format_amount,
    get_measure_labels,
)

MAX_GUESS_COUNT = 60
_MAX_GUESS = 10_000
_MAX_STORED_TRUTH = 1e18
_BIN_COUNT = 40


class PredictLink(SetupState, Link):
    kind: Literal["predict"] = "predict"
    measure: str = ""

    def has_work(self, fields: Mapping[str, object]) -> bool:
        return bool(fields.get("revealed"))

    def is_replaced_by(self, successor: Self, verb: str) -> bool:
        is_same_setup = (
            self.inputs.items() <= successor.inputs.items()
            and self.rulings.items() <= successor.rulings.items()
        )
        return verb == "hide" or not is_same_setup or self.measure != successor.measure


@dataclass(frozen=True)
class RevealedOdds:
    """If `is_outdated`, the rules no longer give this `truth`, and there are no `charts`."""

    measure: Measure
    truth: Fraction
    guesses: list[Fraction]
    charts: list[Chart]
    is_outdated: bool = False

    def format_amount(self, amount: Fraction) -> str:
        return format_amount(amount, self.measure)

    @property
    def scale(self) -> Scale:
        return Scale.from_amounts(
            [Fraction(1)] if self.measure.is_chance else [self.truth, *self.guesses]
        )

    def iter_dots(self) -> Iterator[tuple[float, int]]:
        """Yield each guess's position in percent, and the number of earlier guesses in its bin."""
        scale, bin_counts = self.scale, Counter[int]()
        for guess in self.guesses:
            bin_index = round(scale.to_percent(guess) * _BIN_COUNT / 100)
            yield scale.to_percent(guess), bin_counts[bin_index]
            bin_counts[bin_index] += 1

    @property
    def verdict(self) -> str:
        median_guess = median(self.guesses)
        deviation = float(median_guess - self.truth) * (100 if self.measure.is_chance else 1)
        deviation = round(deviation, 1 if self.measure.is_chance else 2)
        size = format_number(abs(deviation)) + " points" * self.measure.is_chance
        assessment = f"{size} too {'high' if deviation > 0 else 'low'}" if deviation else "spot on"
        if len(self.guesses) == 1:
            return f"Your guess of {self.format_amount(median_guess)} was {assessment}."
        closest = min(self.guesses, key=lambda guess: abs(guess - self.truth))
        return (
            f"The middle one of {len(self.guesses)} guesses, "
            f"{self.format_amount(median_guess)}, was {assessment}. "
            f"The closest was {self.format_amount(closest)}."
        )


def respond(book: Book, link: PredictLink, request: Request) -> Reply:
    form, raw_value = SetupForm.from_request(book, link, request), request.get_text("guess")
    picker = measure = revealed_odds = None
    error = ""
    if not form.blocking_error:
        measures = collect_measures([form.setup])
        default = get_default_measure(form.setup, measures).id
        picker = build_measure_field(
            "Predict", get_measure_labels(measures), link.measure, default, request
        )
        measure = measures[str(picker.value)]
    new_link = PredictLink(
        book=book.get_digest(form.setup.action.id),
        **dict(form.setup_state),
        measure=measure.id if measure else link.measure,
    )
    stored_truth = (
        request.get_text("revealed") if _is_same_question(book, link, form, request) else ""
    )
    stays_revealed = (
        bool(stored_truth) and new_link.measure == link.measure and request.verb != "hide"
    )
    if measure and (request.verb == "reveal" or stays_revealed):
        try:
            guesses = parse_guesses(raw_value, measure)
            revealed_odds = _reveal_odds(
                form.setup, measure, guesses, stored_truth if stays_revealed else ""
            )
        except InputError as input_error:
            error = str(input_error)
    elif request.get_text("revealed") and (not stored_truth or request.verb == "hide"):
        raw_value = ""
    html = render(
        "teaching/predict.html",
        form=form,
        picker=picker,
        measure=measure,
        typed=raw_value,
        error=error,
        revealed_odds=revealed_odds,
        state=new_link.pack(),
        press=request.verb,
    )
    if revealed_odds is None:
        return Reply(html, form.blocking_error or error, new_link)
    amount_text = revealed_odds.format_amount(revealed_odds.truth)
    announcement = (
        f"{revealed_odds.measure.phrase} is {'about ' if form.estimate else ''}{amount_text}."
    )
    return Reply(html, f"{announcement} {revealed_odds.verdict}", new_link, revealed_odds.truth)


def parse_guesses(raw_value: str, measure: Measure) -> list[Fraction]:
    tokens = split_numbers("guess", normalize_signs(raw_value).replace("%", " "))
    if not tokens:
        raise InputError("guess", "Make a guess first.")
    if len(tokens) > MAX_GUESS_COUNT:
        raise InputError(
            "guess", f"There is room for {MAX_GUESS_COUNT} guesses; got {len(tokens)}."
        )
    low, high = (0, 100) if measure.is_chance else (-_MAX_GUESS, _MAX_GUESS)
    guesses = []
    for token in tokens:
        number = parse_number(token)
        if number is None or not low <= number <= high:
            allowed = f"a number from {format_number(low)} to {high}, such as 12.5"
            raise InputError("guess", f"A guess must be {allowed}; got {quote_value(token)}.")
        guesses.append(Fraction(str(number)) / (100 if measure.is_chance else 1))
    return guesses


def _is_same_question(book: Book, link: PredictLink, form: SetupForm, request: Request) -> bool:
    """Whether `request` leaves the inputs, the switches and the measure of `link` unchanged."""
    linked_form = SetupForm.from_request(book, link, Request(state=request.state))
    return form.setup_state == linked_form.setup_state and request.get_text("measure") in (
        "",
        link.measure,
    )


def _reveal_odds(
    setup: Setup, measure: Measure, guesses: list[Fraction], stored_truth: str
) -> RevealedOdds:
    """`stored_truth` is the decimal that was revealed earlier. Non-numeric text is ignored."""
    odds = get_panel_odds(setup)
    truth = measure.evaluate(odds)
    assert truth is not None
    with suppress(ValueError):
        if (earlier := float(stored_truth)) != float(truth) and abs(earlier) < _MAX_STORED_TRUTH:
            return RevealedOdds(measure, Fraction(earlier), guesses, [], is_outdated=True)
    if measure.fact == "offer":
        return RevealedOdds(measure, truth, guesses, build_offer_charts(odds))
    return RevealedOdds(measure, truth, guesses, [build_chart(odds, measure.fact)])
