"""One decorator and one table serve function rules and model rules."""

from dataclasses import replace
from fractions import Fraction
from itertools import count
from typing import Annotated

import icepool
import pytest

import rulebook
from rulebook import authoring
from rulebook.authoring import PAGE, Choice, Die, Inputs, Number, Option, Sum, Table, Verdict, rule
from rulebook.engine.dice_source import DiceSource
from rulebook.game.loaded_game import LoadedGame
from rulebook.game.rule import PlainAction
from tests.support import to_chances


class LeapInputs(Inputs):
    bonus: Annotated[int, Number("Bonus", "", 0, 5)] = 1


@rule
def dodge(table, target: int = 8):
    table.note(PAGE, f"The target is {target}.")
    return "hit" if table.roll("2d6") >= target else "miss"


@rule
def leap(inputs: LeapInputs, action: PlainAction, table: Table) -> Verdict:
    table.note("A note without a basis.")
    return Verdict(dodge(table, table.roll("d2") + 6 - inputs.bonus), "Done.")


def set_up_in_game(game_rule, **inputs):
    stock = rulebook.load().get_game("fatewalker")
    code = authoring.GameCode({game_rule.name: game_rule})
    game = LoadedGame(replace(stock.definition, import_code=lambda: code), stock.data)
    entry = game_rule.entry(id="fatewalker/new", rule=game_rule.name, name="N", kind="", summary="")
    return game.set_up(entry, inputs, None)


def roll_damage(table, dice_count):
    total = table.roll(f"{dice_count}d6")
    table.record(damage=total)
    return total >= 7


def test_readers_and_games_share_the_decorator_and_the_table():
    assert rulebook.rule is authoring.rule
    assert rulebook.RuleTable is authoring.Table


def test_a_game_can_hold_a_function_rule():
    setup = set_up_in_game(dodge, target=7)
    assert setup.compute_odds().outcomes["hit"] == Fraction(21, 36)
    result = setup.resolve(DiceSource((3, 4)))
    assert (result.outcome, result.steps[0].basis) == ("hit", "page")


def test_a_function_rule_in_a_game_reads_its_data_and_is_checked_for_state():
    calls = count()
    stateful = rule(lambda table: "hit" if table.data.actions and next(calls) % 2 else "miss")
    assert "keeps state" in set_up_in_game(stateful).refusal


def test_a_model_rule_can_roll_notation_and_call_a_function_rule():
    setup = set_up_in_game(leap)
    assert setup.compute_odds().outcomes["hit"] == Fraction(26 + 21, 72)
    assert setup.resolve(DiceSource((1, 3, 3))).outcome == "hit"


def test_a_model_rule_is_not_playable_without_its_entry():
    with pytest.raises(rulebook.InputError, match="needs an entry of its game"):
        rulebook.roll(leap)


def test_a_function_rule_can_use_roll_specs_and_solved_parts():
    @rule
    def strike(table):
        is_heavy = table.solve(roll_damage, 2)
        return is_heavy and table.roll(Sum("Luck", Die(4))) == 4

    odds = rulebook.odds(strike)
    assert odds.outcomes["success"] == Fraction(21, 36) / 4
    assert odds.facts["damage"] == to_chances(2 @ icepool.d6)
    assert rulebook.roll(strike, dice=[3, 4, 4]).outcome == "success"


def test_a_function_rule_can_stop_at_a_choice():
    @rule
    def gamble(table):
        choice = Choice("You", "Go on?", (Option("stop", "Stop"), Option("push", "Push")))
        if table.roll("d6") > 2 and table.choose(choice, Verdict("ahead", "Ahead.")) == "push":
            return "pushed"
        return "stopped"

    assert rulebook.odds(gamble).outcomes == {"stopped": Fraction(1, 3), "ahead": Fraction(2, 3)}
    assert rulebook.roll(gamble, dice=[3], choices=["push"]).outcome == "pushed"
    with pytest.raises(rulebook.ChoiceError):
        rulebook.roll(gamble, dice=[3], choices=["flee"])


def test_state_is_detected_in_a_solved_part_and_in_its_arguments():
    calls = count()

    def roll_with_state(table):
        return table.roll("d6") > next(calls) % 5

    for function in (
        lambda table: table.solve(roll_with_state),
        lambda table: table.solve(roll_damage, 1 + next(calls) % 2),
    ):
        with pytest.raises(rulebook.RuleError, match="keeps state"):
            rulebook.odds(rule(function))


def test_a_part_that_is_defined_inside_the_rule_is_refused():
    with pytest.raises(rulebook.RuleError, match="define it outside the rule"):
        rulebook.odds(rule(lambda table: table.solve(lambda inner: inner.roll("d6>=4") > 0)))


def test_a_notebook_displays_a_function_rule_with_its_inputs():
    assert "<code>target</code>" in dodge._repr_html_()
