"""Computes an action's odds over a range of values of one input."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache, partial
from itertools import filterfalse

from rulebook.checkpoints import mark_long_running
from rulebook.engine.controls import Control, Flag, MultiPick, Number, Pick, Value
from rulebook.engine.results import Odds, to_fact
from rulebook.errors import InputError, OddsLimitError, RefusedError
from rulebook.game.estimated_odds import EstimatedOdds, estimate_odds
from rulebook.game.loaded_game import Setup, get_cached_odds
from rulebook.teaching.budget import Budget
from rulebook.text import format_count

MAX_POINT_COUNT = 40
_DEFAULT_STEP_COUNT = 12
_MAX_SAMPLE_COUNT = 10_000
_ESTIMATE_FACE_COUNT = 100_000
_ESTIMATE_TIMEOUT_SECONDS = 3
"""The estimated points of a sweep share this and `_ESTIMATE_FACE_COUNT` equally."""

Span = tuple[int | float, int | float, int | float]
"""The first value, the last value and the step."""


@dataclass(frozen=True)
class Point:
    """One value of the input. If the action is illegal, `refusal` is set and `odds` is `None`."""

    value: Value
    setup: Setup
    odds: Odds | None
    refusal: str = ""

    @property
    def sample_count(self) -> int:
        """The number of rolls if `odds` is an estimate, and otherwise 0."""
        return self.odds.sample_count if isinstance(self.odds, EstimatedOdds) else 0


def get_sweepable_controls(setup: Setup) -> dict[str, Control]:
    """Return the controls of the inputs that can be swept, main inputs first."""
    controls, unused = setup.controls, setup.unused_inputs
    return {
        name: controls[name]
        for name in (*setup.action.main, *controls)
        if name not in unused and _is_sweepable(controls[name])
    }


def get_default_input(setup: Setup) -> str:
    """Return the name of the first sweepable input, preferring a numeric one."""
    controls = get_sweepable_controls(setup)
    numbers = [name for name, control in controls.items() if isinstance(control, Number)]
    return next(iter([*numbers, *controls]), "")


def build_span_controls(control: Number) -> list[Number]:
    base = replace(control, help="", ours=False)
    max_step = max(control.step, control.high - control.low)
    return [
        replace(base, label="From", name="from", default=control.low),
        replace(base, label="To", name="to", default=control.high),
        replace(base, label="Step", name="step", default=base.step, low=base.step, high=max_step),
    ]


def read_span(control: Number, raw_values: Iterable[object]) -> Span:
    """Parse `raw_values` as the first value, the last value and an optional step."""
    ends = zip(build_span_controls(control), (*raw_values, control.step), strict=False)
    first, last, step = (end.read(value) for end, value in ends)
    return first, last, step


def get_default_span(setup: Setup, control: Number) -> Span:
    """Return the whole range of `control` if it is short, else a part around the current value."""
    current = setup.inputs[control.name]
    assert isinstance(current, int | float)
    step = control.step * max(1, round(abs(current) / control.step / _DEFAULT_STEP_COUNT))
    width = step * _DEFAULT_STEP_COUNT
    first = max(control.low, min(current - width // 2, control.high - width))
    return first, min(control.high, first + width), step


def list_values(control: Control, span: Span | None = None) -> list[Value]:
    """Return the values in `span` for a `Number`, or every value of any other control."""
    if isinstance(control, Pick):
        return list(control.options)
    if span is None:
        return [False, True]
    first, last, step = (Fraction(str(end)) for end in span)
    if last < first:
        raise InputError("between", "A sweep must not end below where it begins.")
    point_count = (last - first) // step + 1
    if point_count > MAX_POINT_COUNT:
        raise InputError(
            "between",
            f"A sweep takes at most {MAX_POINT_COUNT} points, and this one has "
            f"{format_count(point_count, 'point')}. Narrow it, or take longer steps.",
        )
    return [to_fact(first + n * step) for n in range(point_count)]


def sweep_input(setup: Setup, name: str, values: Iterable[Value]) -> list[Point]:
    """Solve each point. Estimate those of a function rule that exceed a limit or the budget."""
    mark_long_running()
    budget, can_estimate = Budget(), setup.game.get_rule(setup.action).is_function_rule
    setups = {value: setup.replace_inputs({name: value}) for value in values}
    points: dict[Value, Point] = {}
    # The cost tends to be monotonic in a number, so solve from each end until a limit is passed.
    for ordered_values in (setups, reversed(setups)):
        for value in filterfalse(points.__contains__, ordered_values):
            if not can_estimate:
                budget.check_deadline("Sweep fewer points, or make the action smaller.")
            elif budget.is_exhausted:
                break
            try:
                points[value] = _build_point(value, setups[value], get_cached_odds)
            except OddsLimitError:
                if isinstance(setup.controls[name], Number):
                    break
    estimate = partial(_estimate_point_odds, point_count=len(setups) - len(points))
    return [points.get(v) or _build_point(v, changed, estimate) for v, changed in setups.items()]


def get_odds_by_setup(points: list[Point]) -> dict[Setup, Odds]:
    """Return the odds of each legal point. Raise `InputError` if there is none."""
    odds_by_setup = {point.setup: point.odds for point in points if point.odds}
    if not odds_by_setup:
        raise InputError("between", f"Not allowed at any of these values. {points[0].refusal}")
    return odds_by_setup


def _build_point(value: Value, setup: Setup, get_odds: Callable[[Setup], Odds]) -> Point:
    try:
        return Point(value, setup, get_odds(setup))
    except OddsLimitError:
        raise
    except RefusedError as refusal:
        return Point(value, setup, None, str(refusal))


@lru_cache(maxsize=MAX_POINT_COUNT)
def _estimate_point_odds(setup: Setup, point_count: int) -> EstimatedOdds:
    return estimate_odds(
        setup,
        _MAX_SAMPLE_COUNT,
        seed=1,
        max_face_count=_ESTIMATE_FACE_COUNT / point_count,
        timeout_seconds=_ESTIMATE_TIMEOUT_SECONDS / point_count,
    )


def _is_sweepable(control: Control) -> bool:
    if isinstance(control, Pick):
        return not isinstance(control, MultiPick) and len(control.options) <= MAX_POINT_COUNT
    return isinstance(control, Number | Flag)
