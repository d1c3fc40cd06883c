"""Typed input controls. Each parses a raw value, or raises an `InputError` that says why."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import lru_cache
from typing import Any, cast

from rulebook.engine.input_parsing import (
    fold_case,
    format_comma_hint,
    normalize_signs,
    parse_line,
    parse_number,
)
from rulebook.errors import InputError, look_up
from rulebook.text import format_list, format_number, format_suggestion, quote_value

Value = bool | int | float | str | tuple[str, ...]
Values = Mapping[str, Value]

_BOOLEAN_WORDS = {
    **dict.fromkeys(("yes", "true", "on", "1"), True),
    **dict.fromkeys(("no", "false", "off", "0"), False),
}


@dataclass(frozen=True)
class Control(ABC):
    """Base class. `ours` marks a value that no source gives, so its default is our own sample."""

    label: str
    help: str = ""
    _: KW_ONLY
    name: str = ""
    default: Value = 0
    ours: bool = False

    @abstractmethod
    def read(self, raw_value: object) -> Value:
        """Parse `raw_value`, which may be text from a form, a file or a terminal."""

    @property
    @abstractmethod
    def allowed(self) -> str:
        """A description of the valid values, worded to follow "must be"."""

    def format_value(self, value: Value) -> str:
        return str(value)

    def create_error(self, raw_value: object, hint: str = "") -> InputError:
        label_matches_name = _normalize(self.label) == _normalize(self.name)
        subject = self.name if label_matches_name else f"{self.name} ({self.label})"
        actual = (
            "it is empty"
            if isinstance(raw_value, str) and not raw_value.strip()
            else f"got {quote_value(raw_value)}"
        )
        return InputError(self.name, f"{subject} must be {self.allowed}; {actual}.{hint}")


Controls = dict[str, Control]
"""Controls by input name."""


@dataclass(frozen=True)
class Number(Control):
    """An integer from `low` to `high`, or any number in that range if `step` is a float."""

    low: float = 0
    high: float = 0
    step: float = 1

    @property
    def is_integer(self) -> bool:
        return isinstance(self.step, int)

    @property
    def allowed(self) -> str:
        kind = "a whole number" if self.is_integer else "a number"
        return f"{kind} from {format_number(self.low)} to {format_number(self.high)}"

    def read(self, raw_value: object) -> int | float:
        number = parse_number(raw_value)
        if number is None or not self.low <= number <= self.high:
            raise self.create_error(raw_value, format_comma_hint(raw_value))
        if number == int(number):
            return int(number)
        if self.is_integer:
            raise self.create_error(raw_value)
        return float(number)


@dataclass(frozen=True)
class Flag(Control):
    default: Value = field(default=False, kw_only=True)

    @property
    def allowed(self) -> str:
        return "yes or no"

    def read(self, raw_value: object) -> bool:
        if isinstance(raw_value, int) and raw_value in (0, 1):
            return bool(raw_value)
        if isinstance(raw_value, str) and _normalize(raw_value) in _BOOLEAN_WORDS:
            return _BOOLEAN_WORDS[_normalize(raw_value)]
        raise self.create_error(raw_value)

    def format_value(self, value: Value) -> str:
        return "yes" if value else "no"


@dataclass(frozen=True)
class Text(Control):
    max_length: int = 30

    @property
    def allowed(self) -> str:
        return f"one line of 1 to {self.max_length} characters"

    def read(self, raw_value: object) -> str:
        text = parse_line(raw_value, self.max_length)
        if text is None:
            raise self.create_error(raw_value)
        return text


@dataclass(frozen=True)
class Pick(Control):
    """One of `options`, which maps each value to its label.

    In an input model the options may come from a `Literal` annotation, or from the game's data
    through `source`. In a fight, `on_board` lets the reader pick by tapping the board.
    """

    options: Mapping[Any, str] = field(default_factory=dict, hash=False)
    _: KW_ONLY
    source: Callable[[Any], Mapping[Any, str]] | None = None
    on_board: bool = False

    @property
    def allowed(self) -> str:
        return format_list(self.options, "or")

    def read(self, raw_value: object) -> Value:
        return self.match_option(raw_value)

    def format_value(self, value: Value) -> str:
        return self.options[value]

    def match_option(self, raw_value: object) -> Value:
        if type(raw_value) in (str, int) and raw_value in self.options:
            return cast("Value", raw_value)
        number = parse_number(raw_value)
        normalized_text = _normalize(raw_value) if isinstance(raw_value, str) else None
        matches: list[Value] = [
            value
            for value in self.options
            if value == number or _normalize(str(value)) == normalized_text
        ] or [
            value for value, label in self.options.items() if _normalize(label) == normalized_text
        ]
        if len(matches) != 1:
            raise self.create_error(raw_value, format_suggestion(raw_value, map(str, self.options)))
        return matches[0]


@dataclass(frozen=True)
class MultiPick(Pick):
    """From `min_count` to `max_count` of the options, in the order of `options`."""

    default: Value = field(default=(), kw_only=True)
    min_count: int = field(default=0, kw_only=True)
    max_count: int | None = field(default=None, kw_only=True)

    @property
    def allowed(self) -> str:
        limits = [f"at least {self.min_count}"] if self.min_count else []
        limits += [] if self.max_count is None else [f"at most {self.max_count}"]
        return f"{' and '.join(limits) or 'any'} of {format_list(self.options)}"

    def read(self, raw_value: object) -> tuple[str, ...]:
        items = (
            [item for item in re.split("[,;]", normalize_signs(raw_value)) if item.strip()]
            if isinstance(raw_value, str)
            else raw_value
        )
        if not isinstance(items, list | tuple | set | frozenset):
            raise self.create_error(raw_value)
        picked = {self.match_option(item) for item in items}
        if len(picked) < self.min_count or (
            self.max_count is not None and len(picked) > self.max_count
        ):
            raise self.create_error(raw_value)
        return tuple(value for value in self.options if value in picked)

    def format_value(self, value: Value) -> str:
        return format_list(self.options[item] for item in self.read(value))


def create_pick(
    name: str, label: str, help_text: str, options: Mapping[str, str], *, on_board: bool = False
) -> Pick:
    """Return a move parameter whose default is its first option."""
    return _create_cached_pick(name, label, help_text, tuple(options.items()), on_board)


@lru_cache(1024)
def _create_cached_pick(
    name: str, label: str, help_text: str, options: tuple[tuple[str, str], ...], on_board: bool
) -> Pick:
    return Pick(
        label, help_text, dict(options), name=name, default=options[0][0], on_board=on_board
    )


def read_values(
    controls: Iterable[Control], raw_values: Mapping[str, object], kind: str = "input"
) -> dict[str, Value]:
    """Parse each of `raw_values` with the control of the same name."""
    by_name = {control.name: control for control in controls}
    return {
        name: look_up(kind, name, by_name).read(raw_value) for name, raw_value in raw_values.items()
    }


def get_defaults(controls: Iterable[Control]) -> dict[str, Value]:
    return {control.name: control.default for control in controls}


def _normalize(text: str) -> str:
    return re.sub(r"(?<=\w)[\s_-]+(?=\w)", " ", fold_case(normalize_signs(text)).strip())
