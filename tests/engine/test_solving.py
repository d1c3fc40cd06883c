"""Tests the solver against icepool, with a synthetic rule for each difficult structure."""

import operator
from fractions import Fraction

import icepool
import pytest

from rulebook.engine.dice import Die, Exploding, Successes, Sum
from rulebook.engine.results import Choice, Offer, Option, Verdict
from rulebook.engine.solving import SolvingTable
from rulebook.engine.table import bind_part
from tests.support import to_chances

D6, D10 = Die(6), Die(10, lowest=0)
DONE = Verdict("done", "Done.")


def solve_rule(rule):
    return SolvingTable(None, {}).solve_rule(rule)


def play_contest(table):
    attack = table.roll(Successes("Attack", D10, 5, range(4)))
    net = attack - table.roll(Successes("Defence", D10, 4, range(4)))
    table.record(net=net)
    return net > 0


def play_strike(table):
    hit = table.solve(play_contest)
    table.record(damage=table.roll(Successes("Damage", D10, 5, range(6))) if hit else 0)
    return Verdict("hit" if hit else "miss", "")


def test_opposed_pools_then_damage_keep_the_facts_of_a_solved_part():
    d10 = icepool.Die(range(10))
    net = 5 @ (d10 <= 3) - 4 @ (d10 <= 3)
    recorded = solve_rule(play_strike).get_recorded
    assert recorded("net").to_chances() == to_chances(net)
    assert recorded("damage").to_chances() == to_chances((net > 0).if_else(5 @ (d10 <= 5), 0))


def test_faces_are_found_for_a_fact_inside_a_solved_part():
    faces = solve_rule(play_strike).find_faces_for_fact("net", -3)
    assert sum(face <= 3 for face in faces[:5]) - sum(face <= 3 for face in faces[5:]) == -3


def test_independent_parts_are_convolved():
    def play_attack(table, bonus):
        return table.roll(Sum("Damage", D6)) + bonus if table.roll(Sum("Hit", D6)) > 3 else 0

    def play_assault(table):
        table.record(damage=table.sum_parts(*[bind_part(play_attack, 1)] * 4))
        return DONE

    one = (icepool.d6 > 3).if_else(icepool.d6 + 1, 0)
    assert solve_rule(play_assault).get_recorded("damage").to_chances() == to_chances(4 @ one)


def test_a_roll_that_follows_a_part_is_mixed():
    def roll_dice_count(table, die):
        return table.roll(Sum("How many", die))

    def roll_damage(table):
        table.record(
            damage=table.roll_dependent(
                roll_dice_count, lambda dice, die: Sum("Damage", die, dice), D6
            )
        )
        return DONE

    solved = solve_rule(roll_damage)
    assert solved.get_recorded("damage").to_chances() == to_chances(icepool.d6 @ icepool.d6)
    for expected in (1, 12, 36):
        dice, *faces = solved.find_faces_for_fact("damage", expected)
        assert (len(faces), sum(faces)) == (dice, expected)


def test_exploding_minus_exploding_states_its_cutoff():
    def roll_difference(table):
        bonus = table.sum_parts(Exploding("Up", D6), Exploding("Down", D6), join=operator.sub)
        return Verdict("level" if bonus == 0 else "other", "")

    outcomes = solve_rule(roll_difference).distribution.to_chances()
    cutoff = 1 - sum(outcomes.values())
    assert 0 < cutoff < Fraction(1, 10**9)
    assert abs(outcomes["level"] - Fraction(1, 7)) <= cutoff


def play_choice(table):
    options = (Option("a", "A"), Option("b", "B", closed="Never."))
    if table.roll(Sum("Die", D6)) > 4:
        table.choose(Choice("You", "Pick.", options), Verdict("picking", ""))
    table.record(late=1)
    return DONE


def test_odds_stop_at_a_choice_and_count_its_open_options():
    solved = solve_rule(play_choice)
    recorded = solved.get_recorded
    assert solved.distribution.to_chances() == {"done": Fraction(2, 3), "picking": Fraction(1, 3)}
    assert recorded(Offer("a", "A", "")).to_chances() == {True: Fraction(1, 3)}
    assert recorded(Offer("b", "B", "")) is None
    assert not recorded("late").is_complete


def test_a_solved_part_may_not_choose():
    with pytest.raises(TypeError, match="cannot choose"):
        solve_rule(lambda table: table.solve(play_choice))


def test_the_odds_skip_explain_callbacks():
    def play_rule(table):
        table.explain(lambda _, face: pytest.fail(f"worded {face}"), table.roll(Sum("Die", D6)))
        return DONE

    assert solve_rule(play_rule).distribution.to_chances() == {"done": 1}


def test_the_odds_end_at_stop_odds():
    def play_rule(table):
        table.stop_odds(DONE)
        pytest.fail("played on")

    assert solve_rule(play_rule).distribution.to_chances() == {"done": 1}
