"""Varies a setup's inputs, and selects those that a question must state."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from math import isqrt

from rulebook.engine.controls import Control, Flag, MultiPick, Number, Pick, Value
from rulebook.engine.results import Fact, Resolution, to_fact
from rulebook.game.estimated_odds import find_estimate, get_assumption
from rulebook.game.loaded_game import Setup
from rulebook.teaching.exercises.exercise import MIN_CHANCE_GAP, StableRandom

IMPLICIT_VALUES = (0, (), "none")

_MAX_ATTEMPT_COUNT = 6
_MIN_STANDARD_ERROR_COUNT = 4
"""The minimum gap between two estimated chances, in standard errors of their difference."""


@dataclass(frozen=True)
class Topic:
    """An action to ask about. No input is varied to one of the action keys in `untaught`."""

    setup: Setup
    untaught: frozenset[str] = frozenset()

    @property
    def sample_count(self) -> int:
        """The number of rolls if the odds of `setup` are estimated, and otherwise 0."""
        estimate = find_estimate(self.setup)
        return estimate.sample_count if estimate else 0

    @property
    def min_chance_gap(self) -> Fraction:
        """The minimum difference between two chances that a question compares."""
        if not self.sample_count:
            return MIN_CHANCE_GAP
        return Fraction(_MIN_STANDARD_ERROR_COUNT, isqrt(self.sample_count))

    def filter_taught(self, values: Iterable[Value]) -> list[Value]:
        return [value for value in values if value not in self.untaught]


def list_nearby_values(control: Control, value: Value) -> list[Value]:
    """Return plausible values of `control` that are near `value`."""
    if isinstance(control, Number):
        assert isinstance(value, int | float)
        step = control.step * max(1, round(abs(value) / control.step / 8))
        near = (to_fact(round(value + n * step, 6)) for n in (-2, -1, 1, 2))
        return [v for v in near if control.low <= float(v) <= control.high]
    if isinstance(control, MultiPick):
        return [()] if value else []
    if isinstance(control, Pick):
        return [option for option in control.options if option != value]
    return [not value] if isinstance(control, Flag) else []


def list_alternative_values(control: Control, value: Value) -> list[Value]:
    """Return the nearby values, plus the bounds of a `Number`."""
    bounds = [to_fact(control.low), to_fact(control.high)] if isinstance(control, Number) else []
    return [*list_nearby_values(control, value), *(bound for bound in bounds if bound != value)]


def vary_setup(topic: Topic, rng: StableRandom) -> Setup:
    """Return a legal setup with slightly changed main inputs, or `topic.setup` if none is found.

    A setup with estimated odds is not varied, because each variation would take seconds.
    """
    setup = topic.setup
    if topic.sample_count:
        return setup
    for _ in range(_MAX_ATTEMPT_COUNT):
        changes = {
            name: rng.pick_item(near)
            for name in setup.action.main
            if rng.pick_bool()
            and (
                near := topic.filter_taught(
                    list_nearby_values(setup.controls[name], setup.inputs[name])
                )
            )
        }
        if (changed := setup.replace_inputs(changes)).refusal is None:
            return changed
    return setup


def list_details(setup: Setup) -> tuple[tuple[str, str], ...]:
    """Return the labelled texts that an exercise must print."""
    assumption = get_assumption(setup)
    return (*setup.action.question_details, *([("Choices", assumption)] if assumption else []))


def list_givens(
    setup: Setup,
    get_answer: Callable[[Setup], object] | None = None,
    required: Collection[str] = (),
) -> tuple[tuple[str, str], ...]:
    """Return the label and value of each input and switch to print.

    Main inputs, changed inputs and `required` are included. Any other input is omitted if it is 0,
    off or empty, or if `get_answer` gives the same result for all its alternative values.
    """
    unused, chosen = setup.unused_inputs, setup.non_default_inputs
    correct = get_answer(setup) if get_answer else None

    def is_needed(name: str) -> bool:
        if name in required or name in setup.action.main or name in chosen:
            return True
        if setup.inputs[name] in IMPLICIT_VALUES:
            return False
        return get_answer is None or any(
            get_answer(other) != correct for other in _iter_neighbours(setup, name)
        )

    names = dict.fromkeys((*setup.action.main, *setup.controls))
    rulings = [(setup.game.data.rulings[n], setup.rulings[n]) for n in setup.action.switches]
    return (
        *(format_input(setup, name) for name in names if name not in unused and is_needed(name)),
        *(
            (ruling.name, ruling.options[option])
            for ruling, option in rulings
            if option != ruling.default or ruling.chosen_by_house
        ),
    )


def get_setup_identity(setup: Setup) -> dict[str, object]:
    """Omit minor inputs and switches at their defaults, so that adding one changes no hash."""
    main_inputs = {name: setup.inputs[name] for name in setup.action.main}
    switches = {
        name: setup.rulings[name]
        for name in setup.action.switches
        if setup.rulings[name] != setup.game.data.rulings[name].default
    }
    return {"inputs": main_inputs | setup.non_default_inputs, "rulings": switches}


def format_input(setup: Setup, name: str) -> tuple[str, str]:
    control = setup.controls[name]
    return control.label, control.format_value(setup.inputs[name])


def format_result(setup: Setup, fact: str, value: Fact) -> str:
    results = setup.game.data.results
    return ("" if fact == "outcome" else f"{results.facts[fact]}: ") + results.get_label(
        fact, value
    )


def get_result_values(result: Resolution) -> dict[str, Fact]:
    return {"outcome": result.outcome, **result.facts}


def _iter_neighbours(setup: Setup, name: str) -> Iterator[Setup]:
    """Yield `setup` with only the input `name` changed, to each of its alternative values."""
    for value in list_alternative_values(setup.controls[name], setup.inputs[name]):
        yield replace(setup, inputs={**setup.inputs, name: value})
