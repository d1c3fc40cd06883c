"""Well-known mechanics have icepool's odds, and an example for each result."""

import pytest

import rulebook
from rulebook.engine.dice_source import DiceSource
from tests.benchmark.mechanics_cases import MECHANICS_CASES
from tests.support import to_chances

SMALLEST_CASES = list({case.rule: case for case in reversed(MECHANICS_CASES)}.values())


@pytest.mark.parametrize("case", SMALLEST_CASES, ids=lambda case: case.name)
def test_odds_equal_icepool_and_each_value_has_an_example(case):
    odds = rulebook.odds(case.rule, **case.inputs)
    assert odds.chances(case.fact) == to_chances(case.in_icepool(**case.inputs))
    setup = rulebook.load().set_up(case.rule, case.inputs)
    for value in odds.chances(case.fact):
        result = setup.resolve(DiceSource(setup.find_faces(case.fact, value)))
        assert {**result.facts, "outcome": result.outcome}[case.fact] == value
    result = rulebook.roll(case.rule, seed=1, **case.inputs)
    assert rulebook.roll(case.rule, dice=result.dice, **case.inputs) == result
