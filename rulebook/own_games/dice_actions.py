"""Actions that are defined by data alone: a `dice` template, inputs and outcomes."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import combinations
from math import inf
from typing import Any, NamedTuple, Self

from pydantic import ConfigDict, Field, ValidationInfo, field_validator, model_validator

from rulebook.catalogue.data import Data, VerbatimText
from rulebook.engine.controls import Control, Controls, Flag, Number, Pick, Values
from rulebook.engine.input_parsing import normalize_signs, parse_number
from rulebook.engine.inputs import Inputs
from rulebook.engine.notation.notation import Notation
from rulebook.engine.notation.parser import parse_notation
from rulebook.engine.results import PAGE, Verdict
from rulebook.engine.table import Table
from rulebook.errors import InputError, NotationError, RefusedError, RulebookError, look_up
from rulebook.game.function_rules.parameters import DEFAULT_BOUND, RESERVED_NAMES
from rulebook.game.rule import rule
from rulebook.house.key_matching import slugify
from rulebook.own_games.schema import Outcome, OwnAction
from rulebook.text import format_list, format_number, quote_value, to_sentence_case

MAX_INPUT_COUNT = 20
MAX_OUTCOME_COUNT = 100
NO_DICE = "none"
"""The `dice` of an action that has no roll."""

_PLACEHOLDER = re.compile(r"\{\s*(?![dD][\dF%])([^\W\d][\w -]*?)\s*\}")
"""Matches `{stat}`, but not the notation's own braces, as in `{d8, d6}kh1` and `d{0,1}`."""
_BOUND = re.compile(r"(?:(?P<sign>-?)\{(?P<name>[^{}]+)\})?(?P<offset>(?:^|[+-])\d{1,9})?")


def to_input_name(raw_name: object) -> str:
    return slugify(raw_name).replace("-", "_")


class InputSpec(Data):
    """An integer, a yes/no flag (1 or 0), or one of `options`, which maps ids to notation."""

    default: VerbatimText | None = None
    min: int | None = None
    max: int | None = None
    options: Mapping[str, VerbatimText] = {}
    label: str = ""
    help: str = ""

    @model_validator(mode="after")
    def _validate_default(self) -> Self:
        if self.options and (self.min, self.max) != (None, None):
            raise ValueError("an input takes either options, or min and max")
        if self.min is not None and self.max is not None and self.min > self.max:
            raise ValueError(f"min ({self.min}) is greater than max ({self.max})")
        try:
            self.model_copy(update={"label": ""}).build_control("default")
        except InputError as error:
            raise ValueError(str(error)) from None
        return self

    def build_control(self, name: str) -> Control:
        control = replace(self._create_control(self.label or to_sentence_case(name)), name=name)
        if self.default is None:
            return control
        return replace(control, default=control.read(self.default))

    def _create_control(self, label: str) -> Control:
        if self.options:
            labels = {key: to_sentence_case(key) for key in self.options}
            return Pick(label, self.help, labels, default=next(iter(labels)))
        is_unbounded = (self.min, self.max) == (None, None)
        if is_unbounded and str(self.default).lower() in ("yes", "no", "true", "false"):
            return Flag(label, self.help)
        magnitudes = (abs(int(n or 0)) for n in (self.min, self.max, parse_number(self.default)))
        bound = max(DEFAULT_BOUND, 2 * max(magnitudes))
        low, high = (
            -bound if self.min is None else self.min,
            bound if self.max is None else self.max,
        )
        return Number(label, self.help, low, high, default=min(max(0, low), high))


class _Interval(NamedTuple):
    """The totals from `low` to `high`, inclusive. Either may be infinite."""

    low: float
    high: float

    def contains_interval(self, other: _Interval) -> bool:
        return self.low <= other.low and other.high <= self.high


class DiceTemplateAction(OwnAction):
    """`dice` is notation with a `{placeholder}` for each of `inputs`.

    A total has the outcome with the narrowest interval that contains it.
    """

    inputs: Mapping[str, InputSpec] = Field(default={}, max_length=MAX_INPUT_COUNT)
    dice: VerbatimText
    outcomes: Mapping[str, Outcome] = Field(default={}, max_length=MAX_OUTCOME_COUNT)

    @field_validator("inputs")
    @classmethod
    def _validate_input_names(cls, inputs: Mapping[str, InputSpec]) -> Mapping[str, InputSpec]:
        for name in inputs:
            if to_input_name(name) in RESERVED_NAMES:
                raise ValueError(f"the name {name} is reserved. Use another, such as my_{name}")
        return inputs

    @field_validator("dice")
    @classmethod
    def _validate_dice(cls, dice: str, info: ValidationInfo) -> str:
        if "inputs" in info.data and dice.lower() != NO_DICE:
            try:
                _parse_template(dice, info.data["inputs"], _get_defaults(info.data["inputs"]))
            except RulebookError as error:
                raise ValueError(str(error)) from None
        return dice

    @model_validator(mode="after")
    def _validate_outcomes(self) -> Self:
        defaults = _get_defaults(self.inputs)
        bounds = [b for o in self.outcomes.values() for b in (o.at_least, o.at_most) if b]
        if not self.has_dice:
            if bounds or len(self.outcomes) > 1:
                raise ValueError(f"with `dice: {NO_DICE}` there is one outcome, with no bounds")
        elif self.parse_dice(defaults).target:
            if bounds or self.outcomes.keys() - {"success", "failure"}:
                raise ValueError(
                    "dice with a target have the outcomes success and failure, with no bounds. "
                    "For other outcomes, remove the target and use at_least"
                )
        elif self.outcomes and not bounds:
            raise ValueError(
                "its outcomes need at_least or at_most, or its dice a target on the total, "
                "as in (d20)>=15"
            )
        elif self.outcomes:
            try:
                intervals = self.compute_intervals(defaults)
            except RulebookError as error:
                raise ValueError(str(error)) from None
            _validate_intervals(intervals, is_variable=any("{" in bound for bound in bounds))
        return self

    @property
    def has_dice(self) -> bool:
        return self.dice.lower() != NO_DICE

    @property
    def details(self) -> Mapping[str, str]:
        lines = {"Roll": self._label_placeholders(self.dice)} if self.has_dice else {}
        for name, spec in self.inputs.items():
            options = (f"{to_sentence_case(key)} {text}" for key, text in spec.options.items())
            if spec.options:
                lines[spec.label or to_sentence_case(name)] = f"{', '.join(options)}."
        for key, outcome in self.outcomes.items():
            bounds = self._label_placeholders(_format_range(outcome.at_least, outcome.at_most))
            if text := " ".join(filter(None, [bounds and f"{bounds}.", outcome.text])):
                lines[self.get_label(key)] = text
        return lines

    @cached_property
    def effect(self) -> str:
        """The summary, the dice, and each outcome with its bounds and its text."""
        if not self.has_dice:
            return super().effect
        clauses = []
        for key, outcome in self.outcomes.items():
            bounds = self._label_placeholders(_format_range(outcome.at_least, outcome.at_most))
            condition = f" on {bounds}" if bounds else ""
            text = f" ({outcome.text.removesuffix('.')})" if outcome.text else ""
            clauses.append(f"{self.get_label(key)}{condition}{text}")
        opening = f"{self.summary.removesuffix('.')}: roll" if self.summary else "Roll"
        outcomes = f" for {format_list(clauses, 'or')}" if clauses else ""
        return f"{opening} {self._label_placeholders(self.dice)}{outcomes}."

    def select_charted(self, facts: Collection[str]) -> tuple[str, ...]:
        """Omit the outcome of a roll that has only a total."""
        if facts and not (self.outcomes or self.parse_dice(_get_defaults(self.inputs)).target):
            return tuple(facts)
        return super().select_charted(facts)

    def build_controls(self) -> Controls:
        return _build_controls(self.inputs)

    def parse_dice(self, values: Values) -> Notation:
        return _parse_template(self.dice, self.inputs, values)

    def compute_intervals(self, values: Values) -> dict[str, _Interval]:
        numbers = _substitute_options(self.inputs, values)
        return {
            key: _Interval(
                _evaluate_bound(outcome.at_least, numbers, -inf),
                _evaluate_bound(outcome.at_most, numbers, inf),
            )
            for key, outcome in self.outcomes.items()
        }

    def _label_placeholders(self, template: str) -> str:
        controls = self.build_controls()
        return _PLACEHOLDER.sub(lambda m: f"[{controls[to_input_name(m[1])].label}]", template)


class _TemplateInputs(Inputs):
    model_config = ConfigDict(extra="allow")

    @classmethod
    def select_controls(cls, controls: Controls, action: DiceTemplateAction, data: Any) -> Controls:
        return action.build_controls()


@rule
def roll_dice_template(
    inputs: _TemplateInputs, action: DiceTemplateAction, table: Table
) -> Verdict:
    if not action.has_dice:
        table.note(PAGE, "No roll is needed.")
        return action.create_verdict(next(iter(action.outcomes), "done"), action.summary)
    values = inputs.model_extra or {}
    try:
        notation = action.parse_dice(values)
    except NotationError as error:
        raise RefusedError(f"These inputs give invalid dice. {error}") from None
    table.note(PAGE, f"{action.name} rolls {notation.text}.")
    total = table.roll_notation(notation)
    table.record(total=total)
    if notation.target:
        outcome = "success" if notation.target.is_met_by(total) else "failure"
    elif action.outcomes:
        intervals = action.compute_intervals(values)
        outcome = _select_outcome(intervals, total)
        table.explain(_explain_outcome, action.get_label(outcome), intervals, outcome, total)
    else:
        return Verdict("rolled", f"The total is {format_number(total)}.")
    sentence = f"{action.get_label(outcome)}, with a total of {format_number(total)}."
    return action.create_verdict(outcome, sentence)


def _explain_outcome(
    table: Table, label: str, intervals: dict[str, _Interval], outcome: str, total: int
) -> None:
    """Add a step that gives the run of totals around `total` that have `outcome`."""
    others = [
        edge for edge in _list_edges(intervals) if _select_outcome(intervals, edge) != outcome
    ]
    low = max((other + 1 for other in others if other < total), default=None)
    high = min((other - 1 for other in others if other > total), default=None)
    totals = _format_range(*(None if n is None else format_number(n) for n in (low, high)))
    table.note(PAGE, f"A total of {totals} gives “{label}”." if totals else f"It gives “{label}”.")


def _build_controls(inputs: Mapping[str, InputSpec]) -> Controls:
    specs = {to_input_name(name): spec for name, spec in inputs.items()}
    return {name: spec.build_control(name) for name, spec in specs.items()}


def _get_defaults(inputs: Mapping[str, InputSpec]) -> Values:
    return {name: control.default for name, control in _build_controls(inputs).items()}


def _substitute_options(inputs: Mapping[str, InputSpec], values: Values) -> dict[str, str]:
    """Return the notation that replaces each input's placeholder."""
    specs = {to_input_name(name): spec for name, spec in inputs.items()}
    return {
        name: spec.options[str(values[name])] if spec.options else f"{values[name]:d}"
        for name, spec in specs.items()
    }


def _parse_template(template: str, inputs: Mapping[str, InputSpec], values: Values) -> Notation:
    texts = _substitute_options(inputs, values)
    text = _PLACEHOLDER.sub(lambda m: look_up("input", to_input_name(m[1]), texts), template)
    text = re.sub(r"([+-])\s*([+-])", lambda m: "+" if m[1] == m[2] else "-", normalize_signs(text))
    return parse_notation(text)


def _evaluate_bound(bound: str | None, texts: Mapping[str, str], default: float) -> float:
    if bound is None:
        return default
    match = _BOUND.fullmatch(re.sub(r"\s+(?![^{]*\})", "", normalize_signs(bound)))
    text = look_up("input", to_input_name(match["name"]), texts) if match and match["name"] else "0"
    number = parse_number(text)
    if not match or not isinstance(number, int):
        raise RefusedError(
            "at_least and at_most must be a whole number, or an input that is one, as in "
            f'"{{difficulty}}" or "{{difficulty}}+5"; got {quote_value(bound)}.'
        )
    return (-number if match["sign"] else number) + int(match["offset"] or 0)


def _select_outcome(intervals: dict[str, _Interval], total: int) -> str:
    """Return the outcome whose interval is the narrowest. In a tie, the last one listed."""
    matches = [key for key, (low, high) in reversed(intervals.items()) if low <= total <= high]
    return max(matches, key=lambda key: (intervals[key].low, -intervals[key].high))


def _list_edges(intervals: Mapping[str, _Interval]) -> list[int]:
    """Return the totals at and next to each finite bound."""
    bounds = {
        int(bound) for interval in intervals.values() for bound in interval if abs(bound) < inf
    }
    return sorted({bound + offset for bound in bounds for offset in (-1, 0, 1)})


def _validate_intervals(intervals: Mapping[str, _Interval], *, is_variable: bool) -> None:
    """Require exactly one narrowest interval for each total."""
    for key, (low, high) in intervals.items():
        if low > high:
            raise ValueError(f"at_least of the outcome {key} is greater than its at_most")
    if _Interval(-inf, inf) not in intervals.values():
        if is_variable:
            raise ValueError("where a bound is an input, one outcome must have no bounds")
        for total in _list_edges(intervals):
            if not any(low <= total <= high for low, high in intervals.values()):
                raise ValueError(
                    f"no outcome covers a total of {total}. Widen one, or leave out its bounds"
                )
    for (first_key, first), (second_key, second) in combinations(intervals.items(), 2):
        is_disjoint = first.high < second.low or second.high < first.low
        is_nested = first.contains_interval(second) != second.contains_interval(first)
        if not (is_disjoint or is_nested or (is_variable and first != (-inf, inf))):
            raise ValueError(
                f"the outcomes {first_key} and {second_key} overlap. "
                "Separate them with at_least or at_most"
            )


def _format_range(low: str | None, high: str | None) -> str:
    if low and high:
        return low if low == high else f"{low} to {high}"
    return f"{low} or more" if low else f"{high} or less" if high else ""
