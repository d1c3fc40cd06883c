"""Compares the odds and costs of two to four setups."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

import pydantic

from rulebook.book.book import Book
from rulebook.book.links import Link, SetupState
from rulebook.checkpoints import mark_long_running
from rulebook.engine.controls import Pick, Value
from rulebook.errors import InputError
from rulebook.game.estimated_odds import get_panel_odds
from rulebook.game.loaded_game import Setup
from rulebook.teaching.measures import Measure, collect_measures, get_default_measure
from widgets.views.charts import Chart, get_chart
from widgets.views.distribution.curves import Curves
from widgets.views.forms import Field
from widgets.views.messages import Reply, Request
from widgets.views.odds_table import OddsTable, build_file_name, read_mode
from widgets.views.rendering import render
from widgets.views.setup_form import SetupForm
from widgets.views.teaching.measure_options import (
    build_measure_field,
    format_amount,
)

LETTERS = "ABCD"
MIN_SIDE_COUNT = 2


class CompareLink(Link):
    kind: Literal["compare"] = "compare"
    sides: Annotated[
        tuple[SetupState, ...], pydantic.Field(min_length=MIN_SIDE_COUNT, max_length=len(LETTERS))
    ]
    measure: str = ""

    def get_subjects(self) -> tuple[str, ...]:
        return tuple(side.action for side in self.sides)


class Cell(NamedTuple):
    """`share` is the length of its bar, from 0 to 1."""

    text: str
    share: float = 0


@dataclass(frozen=True)
class Comparison:
    book: Book
    sides: list[SetupForm]

    @cached_property
    def measures(self) -> dict[str, Measure]:
        return collect_measures(side.setup for side in self.sides if not side.blocking_error)

    def evaluate_sides(self, measure: Measure) -> list[Fraction | None]:
        return [
            None if s.blocking_error else measure.evaluate(get_panel_odds(s.setup))
            for s in self.sides
        ]

    def is_informative(self, measure: Measure) -> bool:
        """Return `False` if `measure` is 0 on every side, or is a chance that every side has."""
        setups = [side.setup for side in self.sides if not side.blocking_error]
        all_odds = [get_panel_odds(setup) for setup in setups]
        amounts = [(measure.evaluate(odds), odds.cutoff) for odds in all_odds]
        is_certain = measure.is_chance and all(p == 1 - cutoff for p, cutoff in amounts)
        return not is_certain and any(amount for amount, _ in amounts)

    def list_rows(self, selected: Measure | None) -> list[Measure]:
        return [m for m in self.measures.values() if m == selected or self.is_informative(m)]

    def build_charts(self, measure: Measure) -> dict[str, Chart]:
        """Return by letter the charts of one numeric fact that varies, if two sides have it.

        That is the fact of `measure` if possible, or else the first that a side's panel plots.
        """
        setups = {
            letter: side.setup
            for letter, side in zip(LETTERS, self.sides, strict=False)
            if not side.blocking_error
        }
        charted = (fact for s in setups.values() for fact in get_panel_odds(s).labels.charted)
        for fact in dict.fromkeys((measure.fact, *charted)):
            charts = {
                letter: replace(chart, title=f"{letter}: {chart.title}")
                for letter, setup in setups.items()
                if fact in get_panel_odds(setup).facts
                and (chart := get_chart(setup, fact)).histogram
            }
            labels = {bar.label for chart in charts.values() for bar in chart.bars}
            if len(charts) >= MIN_SIDE_COUNT and len(labels) > 1:
                return charts
        return {}

    def build_cells(self, measure: Measure) -> list[Cell]:
        amounts = self.evaluate_sides(measure)
        sizes = [abs(float(amount or 0)) for amount in amounts]
        max_size = 1 if measure.is_chance else max(sizes) or 1
        pairs = zip(amounts, sizes, strict=True)
        return [Cell(format_amount(amount, measure), size / max_size) for amount, size in pairs]

    @cached_property
    def differences(self) -> dict[str, list[str]]:
        """Each side's value of every input or ruling that differs between sides, by label."""
        fields = [
            {
                f.control.label: f.control.format_value(f.value)
                for f in (*side.main, *side.collapsed_fields)
            }
            for side in self.sides
        ]
        return {
            label: [texts.get(label, "–") for texts in fields]
            for label in dict.fromkeys(label for texts in fields for label in texts)
            if len({texts[label] for texts in fields if label in texts}) > 1
        }

    @property
    def mismatches(self) -> list[str]:
        """A warning for each input whose value on the first side is invalid on another."""
        setups = [side.setup for side in self.sides]
        warnings = []
        for name, shared in _find_shared_options(setups).items():
            control = setups[0].controls[name]
            remedy = (
                f"“Use A’s inputs for all” gives every side {control.format_value(shared[0])}."
                if shared
                else "No option suits them all."
            )
            warnings.append(
                f"Not like for like: not every side can take “{control.label}: "
                f"{control.format_value(setups[0].inputs[name])}”. {remedy}"
            )
        return warnings

    @property
    def sides_are_equal(self) -> bool:
        """Whether all sides have the same valid setup."""
        first = self.sides[0].setup
        return all(side.setup == first and not side.blocking_error for side in self.sides)

    def build_action_field(self, index: int) -> Field:
        """Return the action picker of side `index`, limited to that side's game.

        Only a notebook can compare actions of different games.
        """
        action = self.sides[index].setup.action
        names = {entry.id: entry.name for entry in self.book.actions(action.game) or [action]}
        options = dict(sorted(names.items(), key=lambda item: item[1]))
        return Field(f"action.{index}", Pick(f"Action {LETTERS[index]}", "", options), action.id)


def create_link(book: Book, setup: Setup) -> CompareLink:
    """Compare `setup` with the next action that has the same rule, or else with itself."""
    actions = book.actions(setup.action.game) or (setup.action,)
    index = actions.index(setup.action)
    same_rule = [
        a for a in (*actions[index + 1 :], *actions[: index + 1]) if a.rule == setup.action.rule
    ]
    second_side = _build_compatible_state(
        book, same_rule[0].id, setup.non_default_inputs, setup.rulings
    )
    sides = (SetupState.from_setup(setup), second_side)
    return CompareLink(book=book.get_digest(setup.action.id), sides=sides)


def respond(book: Book, link: CompareLink, request: Request) -> Reply:
    mark_long_running()
    comparison = Comparison(
        book, _apply_press(book, list(_read_sides(book, link, request)), request)
    )
    sides, measures = comparison.sides, comparison.measures
    picker = measure = None
    if measures:
        first = next(side.setup for side in sides if not side.blocking_error)
        default = get_default_measure(first, measures).id
        retained_ids = (default, link.measure, request.get_text("measure"))
        options = {
            key: each.label
            for key, each in measures.items()
            if key in retained_ids or comparison.is_informative(each)
        }
        picker = build_measure_field("Compare by", options, link.measure, default, request)
        measure = measures[str(picker.value)]
    new_link = CompareLink(
        book=book.get_digest(*(side.setup.action.id for side in sides)),
        sides=tuple(side.setup_state for side in sides),
        measure=measure.id if measure else link.measure,
    )
    charts, mode = comparison.build_charts(measure) if measure else {}, read_mode(request)
    table = OddsTable(list(charts.values()), build_file_name("compared", [s.setup for s in sides]))
    if request.extra_keys:
        return Reply("", "", new_link, extras=table.render_extras(request.extra_keys))
    distributions = {
        letter: c.histogram.distribution for letter, c in charts.items() if c.histogram
    }
    html = render(
        "teaching/compare.html",
        comparison=comparison,
        picker=picker,
        measure=measure,
        curves=Curves(distributions, mode) if charts else None,
        mode=mode,
        table=table,
        LETTERS=LETTERS,
        may_remove=len(sides) > MIN_SIDE_COUNT,
        data=sides[0].setup.game.data,
        state=new_link.pack(),
        press=request.verb,
    )
    value = {key: comparison.evaluate_sides(each) for key, each in measures.items()}
    return Reply(html, _format_announcement(comparison, measure), new_link, value)


def _read_sides(book: Book, link: CompareLink, request: Request) -> Iterator[SetupForm]:
    for index, setup_state in enumerate(link.sides):
        side = SetupForm.from_request(book, setup_state, request, f".{index}")
        action_id = request.get_text(f"action.{index}") or setup_state.action
        if action_id != setup_state.action:
            side = _build_form(
                book,
                _build_compatible_state(
                    book, action_id, side.setup.non_default_inputs, side.setup.rulings
                ),
                index,
            )
        yield side


def _apply_press(book: Book, sides: list[SetupForm], request: Request) -> list[SetupForm]:
    states = [side.setup_state for side in sides]
    if any(side.errors for side in sides):
        return sides
    if request.verb == "add" and len(sides) < len(LETTERS):
        states.append(states[-1])
    elif request.verb == "remove" and len(sides) > MIN_SIDE_COUNT:
        states = [side for index, side in enumerate(states) if str(index) != request.detail]
    elif request.verb == "level":
        first = _apply_shared_options([side.setup for side in sides])
        states[0] = SetupState.from_setup(first)
        in_use = {
            name: value for name, value in first.inputs.items() if name not in first.unused_inputs
        }
        states[1:] = [
            _build_compatible_state(book, s.action, s.inputs | in_use, first.rulings)
            for s in states[1:]
        ]
    return [_build_form(book, side, index) for index, side in enumerate(states)]


def _apply_shared_options(setups: list[Setup]) -> Setup:
    """Return the first setup, with each option that another side lacks replaced by a shared one."""
    shared = _find_shared_options(setups)
    return setups[0].replace_inputs(
        {name: options[0] for name, options in shared.items() if options}
    )


def _find_shared_options(setups: list[Setup]) -> dict[str, list[Value]]:
    """Return the options common to all sides, for each input where the first side's is not."""
    shared = {}
    for name, value in setups[0].inputs.items():
        picks = [pick for setup in setups if type(pick := setup.controls.get(name)) is Pick]
        lacking = picks and any(value not in pick.options for pick in picks)
        if lacking and name not in setups[0].unused_inputs:
            shared[name] = [v for v in picks[0].options if all(v in p.options for p in picks)]
    return shared


def _build_form(book: Book, setup_state: SetupState, index: int) -> SetupForm:
    return SetupForm.from_request(book, setup_state, Request(state=""), f".{index}")


def _build_compatible_state(
    book: Book, action: str, inputs: Mapping[str, Value], rulings: Mapping[str, str]
) -> SetupState:
    """Return the setup state of `action` with those `inputs` and `rulings` that it accepts."""
    valid_inputs = {}
    for name, control in book.inputs(action).items():
        with suppress(InputError, KeyError):
            valid_inputs[name] = control.read(inputs[name])
    same_game = rulings.keys() == book.get_game(book.action(action).game).switches.keys()
    return SetupState.from_setup(book.set_up(action, valid_inputs, rulings if same_game else None))


def _format_announcement(comparison: Comparison, measure: Measure | None) -> str:
    obstacles = [side.blocking_error for side in comparison.sides if side.blocking_error]
    if obstacles or measure is None:
        return " ".join(obstacles)
    rows = zip(LETTERS, comparison.sides, comparison.build_cells(measure), strict=False)
    return f"{measure.label}. " + " ".join(
        f"{letter}, {side.setup.action.name}: {cell.text}." for letter, side, cell in rows
    )
