"""Helpers shared by the tests of several packages."""

from collections import Counter
from fractions import Fraction
from itertools import product

from hypothesis import strategies as st

from rulebook.engine.controls import Flag, MultiPick, Number, Pick


def to_chances(die):
    """Convert an icepool die to `{outcome: Fraction}`."""
    return {value: die.probability(value) for value in die.outcomes() if die.quantity(value)}


def assert_reading_matches_weights(roll_spec):
    """Enumerate every roll of the fixed pool `roll_spec`, and compare with its weights."""
    rolls = list(product(roll_spec.die.faces, repeat=roll_spec.count_missing(())))
    counted = Counter(roll_spec.read(faces) for faces in rolls)
    weights, total = roll_spec.compute_weights()
    assert {answer: Fraction(n, len(rolls)) for answer, n in counted.items()} == {
        answer: Fraction(weight, total) for answer, weight in weights.items()
    }
    for answer in weights:
        faces = roll_spec.find_example_faces(answer)
        assert faces in rolls
        assert roll_spec.read(faces) == answer
        assert len(roll_spec.mark_faces(faces)) == len(faces)


def build_value_strategy(control):
    """Return a Hypothesis strategy for the values that `control` accepts."""
    if isinstance(control, Number) and control.is_integer:
        return st.integers(int(control.low), int(control.high))
    if isinstance(control, Number):
        return st.floats(control.low, control.high)
    if isinstance(control, Flag):
        return st.booleans()
    if isinstance(control, MultiPick):
        return st.lists(st.sampled_from(list(control.options)), max_size=3)
    if isinstance(control, Pick):
        return st.sampled_from(list(control.options))
    return st.sampled_from(["<b>Zoë</b>", "=1+1"])


def build_inputs_strategy(controls):
    """Return a strategy that sets any subset of `controls`."""
    return st.fixed_dictionaries({}, optional={c.name: build_value_strategy(c) for c in controls})


def join_steps(result):
    return " ".join(step.text for step in result.steps)


def get_option(fight, move):
    return next(option for option in fight.options() if option.id == move)


def get_closed_reason(fight, move):
    return get_option(fight, move).closed


def get_open_ids(fight):
    return {option.id for option in fight.options() if option.closed is None}
