"""Rules that call rules or themselves, and rules that ask for a choice."""

import copy
import sys
from fractions import Fraction
from itertools import count

import pytest

import rulebook
from rulebook.engine.dice_source import DiceSource
from rulebook.engine.forecasting import ForecastTable, QuietTable


def assert_each_value_has_an_example(rule, fact):
    setup = rulebook.load().set_up(rule, {})
    for value in list(setup.compute_odds().facts[fact])[:3]:
        assert setup.resolve(DiceSource(setup.find_faces(fact, value))).facts[fact] == value


@rulebook.rule
def gamble(table, coin_count: int = 3, goal: int = 10):
    if coin_count in (0, goal):
        table.record(final_count=coin_count)
        return "over"
    table.record(last_count=coin_count)
    return gamble(table, coin_count + (1 if table.roll("d2") == 2 else -1), goal)


def test_a_cycle_of_calls_has_exact_outcomes_and_facts():
    odds = rulebook.odds(gamble)
    assert odds.cutoff == 0
    assert odds.facts["final_count"] == {0: Fraction(7, 10), 10: Fraction(3, 10)}
    assert odds.facts["last_count"] == {1: Fraction(7, 10), 9: Fraction(3, 10)}
    assert_each_value_has_an_example(gamble, "final_count")
    assert_each_value_has_an_example(gamble, "last_count")


def test_a_long_chain_of_calls_can_be_solved_and_rolled():
    odds = rulebook.odds(gamble, coin_count=20, goal=60)
    assert odds.facts["final_count"][60] == Fraction(1, 3)
    assert rulebook.roll(gamble, dice=[2, 1] * 450 + [1] * 3).facts["final_count"] == 0


@rulebook.rule
def descend(table, depth: int = 0):
    if not depth:
        table.record(face=table.roll("d6"))
        return "done"
    return descend(table, depth - 1)


def test_deep_calls_have_odds_and_examples_and_leave_the_recursion_limit_unchanged():
    limit = sys.getrecursionlimit()
    rule = rulebook.rule(lambda table: descend(table, 390))
    assert rulebook.odds(rule).facts["face"] == dict.fromkeys(range(1, 7), Fraction(1, 6))
    assert_each_value_has_an_example(rule, "face")
    assert sys.getrecursionlimit() == limit


def test_endless_recursion_is_refused():
    rule = rulebook.rule(lambda table: descend(table, -1))
    with pytest.raises(rulebook.RuleError, match="calls nest deeper than"):
        rulebook.roll(rule)
    with pytest.raises(rulebook.RuleError, match="may never stop"):
        rulebook.odds(rule)


def test_state_that_a_called_rule_reaches_through_a_callable_is_never_merged():
    @rulebook.rule
    def pop_bonus(table, pop):
        return table.roll("d2") + pop()

    def pass_method(table):
        return pop_bonus(table, [1, 0].pop) == 2

    def pass_closure(table):
        bonuses = [1, 0]
        return pop_bonus(table, lambda: bonuses.pop()) == 2

    for function in (pass_method, pass_closure):
        assert rulebook.odds(rulebook.rule(function)).outcomes["success"] == Fraction(1, 2)


@rulebook.rule
def explode_die(table):
    face = table.roll("d6")
    return face + explode_die(table) if face == 6 else face


@rulebook.rule
def count_rolls(table, roll_count: int = 1):
    return roll_count if table.roll("d6>=5") else count_rolls(table, roll_count + 1)


@rulebook.rule
def count_heads(table):
    """A hydra's head dies, or grows into two."""
    return 1 if table.roll("d6<=5") else min(3, count_heads(table) + count_heads(table))


@pytest.mark.parametrize(
    ("inner", "mean"),
    [(explode_die, 4.2), (count_rolls, 3), (count_heads, 3 - 2 * 5 / 6 - (5 / 6) ** 2 / 6)],
)
def test_an_unbounded_recursion_is_followed_to_the_cutoff(inner, mean):
    rule = rulebook.rule(lambda table: table.record(value=inner(table)) or "done")
    odds = rulebook.odds(rule)
    assert 0 < odds.cutoff < 1e-10
    assert float(odds.mean("value")) == pytest.approx(mean, abs=1e-7)
    assert_each_value_has_an_example(rule, "value")


def test_a_recursion_that_may_not_end_is_refused():
    @rulebook.rule
    def repeat(table, is_trapped: bool = False):
        return repeat(table, True) if is_trapped or table.roll("d6") == 1 else "free"

    with pytest.raises(rulebook.RuleError, match="may never stop"):
        rulebook.odds(repeat)


def test_a_fact_keeps_its_earlier_value_where_a_call_does_not_set_it():
    @rulebook.rule
    def roll_bonus(table):
        if table.roll("d4") > 1:
            table.record(share=Fraction(1, 3))

    @rulebook.rule
    def loot(table):
        table.record(share=0)
        roll_bonus(table)
        return "done"

    assert rulebook.odds(loot).facts["share"] == {0: Fraction(1, 4), Fraction(1, 3): Fraction(3, 4)}
    assert_each_value_has_an_example(loot, "share")


def test_a_call_with_a_deck_or_a_list_is_played_in_its_caller():
    @rulebook.rule
    def draw_into(table, deck, hand):
        hand.extend(deck.draw_cards(1))

    @rulebook.rule
    def roll_pair(table):
        return table.roll_pool("2d2")

    @rulebook.rule
    def play(table):
        deck, hand = table.shuffle_deck([1, 1, 2]), []
        draw_into(table, deck, hand)
        draw_into(table, deck, hand)
        return hand == [1, 1] and roll_pair(table).count(2) == 2

    assert rulebook.odds(play).outcomes["success"] == Fraction(1, 12)


CALL_COUNT = 0


def test_state_in_a_called_rule_is_refused():
    calls = count()

    def increment_global(table):
        global CALL_COUNT
        CALL_COUNT += 1
        return CALL_COUNT % 50 == 0

    for function in (lambda table: table.roll("d6") > next(calls) % 5, increment_global):
        inner = rulebook.rule(function)
        with pytest.raises(rulebook.RuleError, match="keeps state"):
            rulebook.odds(create_caller(inner))


def create_caller(inner):
    return rulebook.rule(lambda table: inner(table))


def test_a_comparison_of_one_die_can_be_returned():
    check = rulebook.rule(lambda table: table.roll("d100<=50"))
    for rule in (check, create_caller(check)):
        assert rulebook.odds(rule).outcomes["success"] == Fraction(1, 2)
        assert rulebook.roll(rule, dice=[51]).outcome == "failure"


@rulebook.rule
def push_luck(table):
    if table.roll("d6") >= 5:
        return "hit"
    return push_luck(table) if table.choose_option("Push?", ["stop", "push"]) == "push" else "miss"


def test_the_odds_assume_the_given_choices_then_the_first_option():
    odds = rulebook.odds(push_luck)
    assert odds.outcomes["hit"] == Fraction(1, 3)
    assert odds.assumption == "These odds assume “Stop” for “Push?”."
    assert rulebook.odds(push_luck, choices=["push"]).outcomes["miss"] == Fraction(4, 9)
    assert rulebook.odds(push_luck, choices=["push"] * 2).outcomes["miss"] == Fraction(8, 27)
    low, high = rulebook.estimate_odds(push_luck, sample_count=500, choices=["push"]).get_interval(
        "miss"
    )
    assert low < 4 / 9 < high


@pytest.mark.parametrize(
    ("action", "choices", "message"),
    [
        (push_luck, ["flee"], "not on offer"),
        (push_luck, ["stop", "push"], "one too many"),
        ("2d6", ["push"], "one too many"),
    ],
)
def test_a_choice_that_the_odds_cannot_use_is_refused(action, choices, message):
    with pytest.raises(rulebook.ChoiceError, match=message):
        rulebook.odds(action, choices=choices)


def test_a_roll_waits_for_a_choice():
    assert rulebook.roll(push_luck, dice=[1]).pending.prompt == "Push?"
    result = rulebook.roll(push_luck, dice=[1, 6], choices=["push"])
    assert (result.outcome, result.choices) == ("hit", ("push",))


def play_move(table):
    deck = table.shuffle_deck({"ace": 2, "other": 2})
    first = deck.draw_cards(1)
    if table.choose_option("Draw again?", [False, True]):
        return first.count("ace") + deck.draw_cards(1).count("ace"), push_luck(table)
    return None


def choose_last(choice):
    return choice.options[-1].id


def test_a_forecast_solves_decks_calls_and_choices():
    table = ForecastTable(None, {}, chooser=choose_last)
    assert table.compute_distribution(play_move).to_chances() == {
        (0, "hit"): Fraction(1, 6),
        (1, "hit"): Fraction(2, 3),
        (2, "hit"): Fraction(1, 6),
    }


def test_a_forecast_continues_from_the_cards_that_were_drawn():
    table = ForecastTable(None, {}, chooser=choose_last, faces=(1,), choices=("True",))
    assert table.compute_distribution(play_move).to_chances() == {
        (1, "hit"): Fraction(2, 3),
        (2, "hit"): Fraction(1, 3),
    }


def test_a_play_out_plays_decks_calls_and_choices():
    assert play_move(QuietTable(None, {}, DiceSource((1, 2, 3, 6)), choose_last)) == (1, "hit")


def test_equal_results_of_different_types_stay_distinct():
    @rulebook.rule
    def roll_damage(table):
        face = table.roll("d6")
        return False if face == 1 else face - 2

    @rulebook.rule
    def attack(table):
        return "fumble" if roll_damage(table) is False else "hit"

    assert rulebook.odds(attack).outcomes["fumble"] == Fraction(1, 6)


def test_equal_arguments_of_different_types_stay_distinct():
    @rulebook.rule
    def format_value(table, value):
        return str(value)

    @rulebook.rule
    def format_values(table):
        return " ".join(format_value(table, value) for value in (1, True, 1.0, (0,), (False,)))

    assert list(rulebook.odds(format_values).outcomes) == ["1 True 1.0 (0,) (False,)"]


@pytest.mark.parametrize("is_indirect", [False, True])
def test_state_that_a_caller_sets_for_a_called_rule_is_refused(is_indirect):
    state = {}

    @rulebook.rule
    def meet_target(table):
        return table.roll("d6") >= state["target"]

    @rulebook.rule
    def forward_call(table):
        return meet_target(table)

    @rulebook.rule
    def set_target(table):
        state["target"] = table.roll("d6")
        return forward_call(table) if is_indirect else meet_target(table)

    with pytest.raises(rulebook.RuleError, match="keeps state"):
        rulebook.odds(set_target)


def test_a_called_rule_takes_a_lambda_or_a_method_that_draws_from_a_deck():
    @rulebook.rule
    def draw_card(table, draw):
        return draw()[0]

    @rulebook.rule
    def draw_pair(table):
        deck = table.shuffle_deck({"red": 2, "black": 2})
        return draw_card(table, deck.draw_cards) == draw_card(table, lambda: deck.draw_cards(1))

    assert rulebook.odds(draw_pair).outcomes["success"] == Fraction(1, 3)


@pytest.mark.parametrize("copy_pool", [copy.copy, copy.deepcopy])
def test_a_copy_of_a_pool_has_the_same_faces(copy_pool):
    @rulebook.rule
    def compare_totals(table):
        pool = table.roll_pool("2d3")
        copied_pool = copy_pool(pool)
        return pool.get_total() == copied_pool.get_total()

    assert rulebook.odds(compare_totals).outcomes == {"success": 1}


def test_a_fact_of_a_deep_recursion_keeps_a_small_total():
    @rulebook.rule
    def roll_until_six(table, roll_count: int = 1):
        if table.roll("d6") < 6:
            return roll_until_six(table, roll_count + 1)
        table.record(roll_count=roll_count)
        return "six"

    solved = rulebook.load().set_up(roll_until_six, {})._solve()
    assert solved.share_records().records["six"].get("roll_count").total < 6**1000
    assert rulebook.odds(roll_until_six).facts["roll_count"][3] == Fraction(25, 216)
