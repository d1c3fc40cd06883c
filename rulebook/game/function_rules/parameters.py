"""Derives input controls from a function's parameters."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from rulebook.engine.controls import Control, Flag, Number, Pick, Text
from rulebook.engine.notation.limits import MAX_NOTATION_LENGTH
from rulebook.errors import InputError, RuleError
from rulebook.text import format_fact, to_sentence_case

DEFAULT_BOUND = 100
"""The magnitude of a number's bound where its `Field` sets none."""

RESERVED_NAMES = ("between", "by", "choices", "dice", "of", "rulings", "seed", "times")


class NoControlError(RuleError):
    """A parameter has a type for which there is no control."""


def build_controls(function: Callable[..., object]) -> dict[str, Control]:
    """Return a control for each parameter after the table."""
    name = function.__name__
    parameters = list(inspect.signature(function, eval_str=True).parameters.values())
    table = next(iter(parameters), None)
    if (
        table is None
        or table.default is not table.empty
        or table.kind > table.POSITIONAL_OR_KEYWORD
    ):
        raise RuleError(f"A rule takes the table first. Write: def {name}(table, ...).")
    try:
        return {parameter.name: build_control(parameter) for parameter in parameters[1:]}
    except NoControlError as error:
        raise NoControlError(f"In the rule {name}, {error}") from None
    except (InputError, RuleError) as error:
        raise RuleError(f"In the rule {name}, {error}") from None


def build_control(parameter: inspect.Parameter) -> Control:
    name, annotation, default = parameter.name, parameter.annotation, parameter.default
    if parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
        raise RuleError(f"{name} must be a plain parameter, such as bonus: int = 2.")
    if name in RESERVED_NAMES or name.startswith("_"):
        raise RuleError(
            f"the name {name} is taken by roll or by a teaching tool. "
            f"Call it something else, such as my_{name.strip('_')}."
        )
    if annotation is parameter.empty:
        annotation = type(default)
    field = (
        FieldInfo.from_annotation(annotation)
        if default is parameter.empty
        else FieldInfo.from_annotated_attribute(annotation, default)
    )
    control = replace(_build_control_for_type(name, field), name=name, help=field.description or "")
    if field.is_required():
        return control
    return replace(control, default=control.read(field.get_default(call_default_factory=True)))


def _build_control_for_type(name: str, field: FieldInfo) -> Control:
    label, kind = field.title or to_sentence_case(name.rstrip("_")), field.annotation
    options = get_args(kind)
    if kind is bool:
        return Flag(label)
    if kind in (int, float):
        return _build_number_control(name, label, field)
    if kind is str and not field.is_required():
        return Text(label, max_length=MAX_NOTATION_LENGTH)
    if get_origin(kind) is Literal and all(type(option) in (str, int) for option in options):
        return Pick(label, options={o: format_fact(o) for o in options}, default=options[0])
    raise NoControlError(
        f"{name} has no control. Annotate it as int, float, bool or a Literal of words or whole "
        "numbers, or as str with a default."
    )


def _build_number_control(name: str, label: str, field: FieldInfo) -> Number:
    step = 1 if field.annotation is int else 0.1

    def get_bound(inclusive: str, exclusive: str, direction: int) -> Any:
        limits = [
            getattr(constraint, inclusive)
            for constraint in field.metadata
            if hasattr(constraint, inclusive)
        ]
        limits += [
            getattr(constraint, exclusive) + direction * step
            for constraint in field.metadata
            if hasattr(constraint, exclusive)
        ]
        return limits[-1] if limits else None

    if any(hasattr(constraint, "multiple_of") for constraint in field.metadata):
        raise RuleError(f"{name} cannot take multiple_of. List its values in a Literal.")
    low, high = get_bound("ge", "gt", 1), get_bound("le", "lt", -1)
    magnitudes = [abs(n) for n in (low, high, field.default) if isinstance(n, int | float)]
    default_bound = max([DEFAULT_BOUND, *(2 * n for n in magnitudes)])
    low, high = -default_bound if low is None else low, default_bound if high is None else high
    if low > high:
        raise RuleError(f"the range of {name} is empty: it runs from {low} to {high}.")
    return Number(label, "", low, high, step, default=min(max(0, low), high))
