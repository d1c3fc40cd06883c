"""The analysis that lets the odds skip the replay of a rule, and the runs after its tail calls."""

from fractions import Fraction

import pytest

import rulebook
from rulebook.engine.dice_source import DiceSource
from rulebook.game.function_rules.purity import analyze_function
from tests.benchmark import mechanics

HISTORY = []
NESTED = ({"history": HISTORY},)
data = 0


def create_counter():
    call_count = 0

    def count_calls(table):
        nonlocal call_count
        call_count += 1

    return count_calls


def extend_alias(table):
    history = NESTED[0]["history"]
    history += [1]


def assign_item(table):
    NESTED[0]["last"] = table.roll("d6")


def append_item(items):
    items.append(1)


def catch_error(table):
    try:
        return table.roll("d0")
    except:  # noqa: E722
        return "invalid"


@pytest.mark.parametrize(
    "rule", [mechanics.fight_battle, mechanics.push_roll, mechanics.deal_poker_hand]
)
def test_rules_that_read_only_their_table_are_stateless(rule):
    assert analyze_function(rule.function).is_stateless


@pytest.mark.parametrize(
    "function",
    [
        lambda table: HISTORY.append(1),
        lambda table: any(HISTORY.pop() for _ in range(2)),
        lambda table, history=[]: history.append(1),
        lambda table: table.data,
        lambda table: id(table),
        lambda table: lambda: table,
        lambda table: append_item(HISTORY),
        lambda table: list.append(HISTORY, 1),
        create_counter(),
        extend_alias,
        assign_item,
        catch_error,
    ],
)
def test_functions_that_may_reach_state_are_not_stateless(function):
    assert not analyze_function(function).is_stateless


@rulebook.rule
def negate_call(table, depth: int = 0):
    return table.roll("d3") == 1 or not negate_call(table, 1)


def negate_result(table):
    return not call_helper(table, 1)


@rulebook.rule
def call_helper(table, depth: int = 0):
    face = table.roll("d4")
    if face == 1:
        return call_helper(table, 1)
    return face == 2 or negate_result(table)


@rulebook.rule
def index_result(table, depth: int = 0):
    if depth == 2:
        return "ab" if table.roll("d2") == 1 else "cd"
    return index_result(table, depth + 1)[-1]


@pytest.mark.parametrize(
    ("rule", "outcome", "chance"),
    [
        (negate_call, "success", Fraction(3, 5)),
        (call_helper, "success", Fraction(3, 5)),
        (index_result, "b", Fraction(1, 2)),
    ],
)
def test_a_call_whose_result_is_used_is_no_tail_call(rule, outcome, chance):
    assert not analyze_function(rule.function).has_only_tail_calls
    assert rulebook.odds(rule).outcomes[outcome] == chance


@rulebook.rule
def retry_roll(table, stage: int = 0):
    face = table.roll("d6")
    if face == 1:
        return retry_roll(table, stage)
    if face == 2:
        return retry_roll(table, stage=1 - stage)
    table.record(stage=stage)
    return face == 3 + stage or face == 3


def test_tail_calls_that_form_a_cycle_have_exact_odds():
    assert analyze_function(retry_roll.function).has_only_tail_calls
    odds = rulebook.odds(retry_roll)
    # It ends at the first stage with p = 4/5 + (1 - p) / 5.
    assert odds.facts["stage"] == {0: Fraction(5, 6), 1: Fraction(1, 6)}
    assert odds.outcomes["success"] == Fraction(5, 6) / 4 + Fraction(1, 6) / 2


def test_a_tail_call_with_the_rules_own_inputs_only_starts_it_again():
    assert rulebook.odds(mechanics.reroll_ties).outcomes["success"] == Fraction(210, 381)
    assert rulebook.odds(mechanics.play_craps).outcomes["success"] == Fraction(244, 495)
    setup = rulebook.load().set_up(mechanics.play_craps, {"point": 4})
    assert setup.resolve(DiceSource(setup.find_faces("outcome", "failure"))).outcome == "failure"


@rulebook.rule
def retry_forever(table):
    table.roll("d2")
    return retry_forever(table)


def test_a_tail_call_that_always_repeats_is_refused():
    with pytest.raises(rulebook.RuleError, match="may never stop"):
        rulebook.odds(retry_forever)
