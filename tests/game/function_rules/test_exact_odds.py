import random
import re
from fractions import Fraction
from itertools import count

import pytest

import rulebook
from widgets import panel


def refusal(function):
    with pytest.raises(rulebook.RuleError) as caught:
        rulebook.odds(rulebook.rule(function))
    return str(caught.value)


def test_dice_asked_one_at_a_time_are_refused_with_the_way_to_ask_them_together():
    assert 'table.roll_pool("6d6")' in refusal(lambda t: max(t.roll("d6") for _ in range(6)) > 5)


@pytest.mark.parametrize("chance", [0.5, 1e-9])
def test_random_is_refused_however_rarely_it_matters(chance):
    assert "calls random" in refusal(lambda table: random.random() < chance)


def test_a_private_random_generator_is_refused():
    rng = random.Random(1)
    assert "two results for the same dice" in refusal(lambda table: rng.random() < 0.1)


@pytest.mark.parametrize("period", [2, 3, 5, 20])
def test_state_is_refused_even_if_it_cycles_with_the_branches(period):
    calls = count()
    assert "keeps state" in refusal(lambda t: t.roll("d20") > 0 and next(calls) % period == 0)


def test_state_that_only_changes_the_dice_is_refused():
    calls = count()
    assert "keeps state" in refusal(lambda t: t.roll("d8" if next(calls) else "d6") > 3)


def test_a_loop_of_rerolls_is_followed_until_it_is_negligible():
    @rulebook.rule
    def reroll_ones(table):
        while (face := table.roll("d6")) == 1:
            table.note("Again.")
        table.record(face=face)
        return "done"

    odds = rulebook.odds(reroll_ones)
    assert 0 < odds.cutoff < 1e-10
    assert odds.facts["face"] == dict.fromkeys(range(2, 7), (1 - odds.cutoff) / 5)


def test_a_loop_without_an_end_is_refused():
    def endless(table):
        while True:
            table.roll("d1")

    assert "still rolling after 1,000 rolls" in refusal(endless)


def test_one_rule_may_play_another():
    inner = rulebook.rule(lambda table, target=4: table.roll("d6") >= target)
    outer = rulebook.rule(lambda table: inner(table) and inner(table, target=6))
    assert rulebook.odds(outer).outcomes["success"] == Fraction(1, 12)


def test_an_exception_on_one_branch_shows_the_authors_line_and_dice():
    def share(table, gold: int = 12):
        each = gold // (table.roll("d6") - 4)
        return "rich" if each > 3 else "poor"

    message = refusal(share)
    assert f"line {share.__code__.co_firstlineno + 1}:" in message
    assert 'each = gold // (table.roll("d6") - 4)\nZeroDivisionError' in message
    assert message.endswith("gold=12, d6 giving 4.")
    with pytest.raises(rulebook.RuleError, match=re.escape(message)):
        panel(rulebook.rule(share))


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda table: table.roll("d6"), "returned 1. On every path"),
        (lambda table: "hit" if table.roll("d6") < 6 else None, "returned None"),
        (lambda table: table.roll("2d6>=7"), "write (2d6)>=7"),
        (lambda table: table.roll(6), "takes notation"),
        (lambda table: str(table.roll("d200")), "more than 100 outcomes"),
        (lambda table: table.record(x=[1]), "x must be a number"),
        (lambda table: table.record(x=float("nan")), "x must be a number"),
        (lambda table: table.record(x=table.roll("d2") - 1 or "none") or "hit", "x as a word"),
    ],
)
def test_misuse_of_the_table_is_named(function, message):
    assert message in refusal(function)
