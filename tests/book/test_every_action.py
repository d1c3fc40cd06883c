"""Invariants of every action of every game."""

from collections import Counter
from fractions import Fraction
from itertools import islice
from math import sqrt
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulebook
from rulebook.engine.dice_source import DiceSource, MoreDiceError
from tests.support import build_inputs_strategy

BOOK = rulebook.load()
MAX_RESULT_COUNT, ROLL_COUNT = 60, 100

pytestmark = pytest.mark.parametrize("action", BOOK.actions(), ids=lambda action: action.id)


def check_odds(odds):
    for chances in (odds.outcomes, *odds.facts.values()):
        assert 1 - Fraction(1, 10**9) < sum(chances.values()) <= 1
    assert all(0 < chance <= 1 for chance in odds.offers.values())


def check_result(result, odds, data):
    assert result.outcome in data.results.outcomes
    assert set(result.facts) <= set(data.results.facts)
    assert result.text.endswith((".", "!"))
    assert result.steps
    if not result.decisions:
        assert result.outcome in odds.outcomes
        assert all(result.facts[fact] in chances for fact, chances in odds.facts.items())


def test_the_defaults_are_legal_and_their_charts_exist(action):
    odds = rulebook.odds(action.id)
    check_odds(odds)
    check_result(rulebook.roll(action.id, seed=1), odds, BOOK.get_game(action.game).data)
    assert set(action.chart) <= {"outcome", *odds.facts}


def iter_results(setup, faces=(), chance=Fraction(1)):
    """Yield a chance and a result for each branch, by rolling example faces without merging."""
    try:
        yield chance, setup.resolve(DiceSource(faces))
    except MoreDiceError as error:
        weights, total = error.question.compute_weights()
        for answer, weight in weights.items():
            next_faces = faces + error.question.find_example_faces(answer)
            yield from (
                iter_results(setup, next_faces, chance * Fraction(weight, total)) if weight else ()
            )


def test_the_odds_are_those_of_the_rolled_rule(action):
    """Compare exactly if there are few results, and otherwise with seeded rolls."""
    setup = BOOK.set_up(action.id, {})
    odds, results = setup.compute_odds(), list(islice(iter_results(setup), MAX_RESULT_COUNT + 1))
    is_exact = len(results) <= MAX_RESULT_COUNT
    if not is_exact:
        rolls = (setup.resolve(DiceSource(rng=Random(seed))) for seed in range(ROLL_COUNT))
        results = [(Fraction(1, ROLL_COUNT), result) for result in rolls]
    for fact in ("outcome", *odds.facts):
        seen = Counter()
        for chance, result in results:
            seen[{"outcome": result.outcome, **result.facts}[fact]] += chance
        chances = odds.chances(fact)
        for value in seen.keys() | chances.keys():
            exact = chances.get(value, 0)
            tolerance = (
                0 if is_exact else 4 * sqrt(exact * (1 - exact) / ROLL_COUNT) + 2 / ROLL_COUNT
            )
            assert abs(seen[value] - exact) <= tolerance, (fact, value)


def test_it_is_described_for_a_new_player(action):
    controls = rulebook.inputs(action.id)
    assert action.cost
    assert action.price >= 0
    assert 1 <= len(action.main) <= 5
    assert all(control.label and control.help for control in controls.values())
    assert all(control.read(control.default) == control.default for control in controls.values())


def test_dice_can_be_found_for_every_bar(action):
    setup = BOOK.set_up(action.id, {})
    odds = setup.compute_odds()
    for fact in action.chart:
        for value in list(odds.outcomes if fact == "outcome" else odds.facts[fact])[:12]:
            result = setup.resolve(DiceSource(setup.find_faces(fact, value)))
            assert {"outcome": result.outcome, **result.facts}[fact] == value


def test_a_switch_that_moves_the_odds_is_on_the_panel(action):
    default_odds = rulebook.odds(action.id)
    for name, switch in BOOK.get_game(action.game).switches.items():
        if name not in action.switches:
            for option in switch.options:
                assert rulebook.odds(action.id, rulings={name: option}) == default_odds, name


@pytest.mark.slow
@settings(max_examples=15)
@given(data=st.data(), seed=st.integers(0, 10**6))
def test_valid_input_is_refused_or_resolves_and_replays(action, data, seed):
    game = BOOK.get_game(action.game)
    inputs = data.draw(build_inputs_strategy(rulebook.inputs(action.id).values()))
    inputs["rulings"] = data.draw(build_inputs_strategy(game.switches.values()))
    try:
        odds = rulebook.odds(action.id, **inputs)
    except rulebook.RefusedError:
        with pytest.raises(rulebook.RefusedError):
            rulebook.roll(action.id, seed=seed, **inputs)
        return
    check_odds(odds)
    choices = []
    while True:
        result = rulebook.roll(action.id, seed=seed, choices=choices, **inputs)
        check_result(result, odds, game.data)
        assert rulebook.roll(action.id, dice=result.dice, choices=choices, **inputs) == result
        if not result.pending:
            break
        choices.append(data.draw(st.sampled_from(result.pending.open)).id)
