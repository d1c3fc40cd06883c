from fractions import Fraction

import icepool
import pytest

import rulebook
from rulebook.engine.distributions import ConvolutionNode
from rulebook.engine.solving import SolvingTable
from rulebook.games.heroic_action.mechanics.dice import _BOTH_DICE, _DICE, _join_results
from tests.support import join_steps, to_chances

ATTACK = "heroic-action/attack"
EXPLODING = icepool.d6.explode(depth=20)
BONUS = EXPLODING - EXPLODING


def assert_near(odds, actual, expected):
    """Assert that each probability matches `expected` to within `odds.cutoff`."""
    tolerance = odds.cutoff + Fraction(1, 6**20)
    for value in {*actual, *expected}:
        assert abs(actual.get(value, 0) - expected.get(value, 0)) <= tolerance, value


def test_the_faces_are_the_whole_positive_chain_and_then_the_negative():
    result = rulebook.roll(ATTACK, dice=[6, 6, 2, 6, 3])
    assert [roll.faces for roll in result.rolls] == [(6, 6, 2), (6, 3)]
    assert (result.facts["bonus"], result.facts["twist"]) == (5, "boxcars")
    assert "windfall" in join_steps(result)


def test_boxcars_on_a_failure_are_a_setback():
    result = rulebook.roll(ATTACK, dice=[6, 1, 6, 5])
    assert (result.outcome, result.facts["twist"]) == ("miss", "boxcars")
    assert "earns a Setback" in join_steps(result)


def test_two_sixes_on_one_die_are_not_boxcars():
    assert rulebook.roll(ATTACK, dice=[6, 6, 1, 2]).facts["twist"] == "none"


@pytest.mark.parametrize("unreliable", [False, True])
def test_snake_eyes_can_hit_and_trouble_only_unreliable_gear(unreliable):
    result = rulebook.roll(ATTACK, unreliable=unreliable, dice=[1, 1])
    assert (result.facts["hit"], result.facts["twist"]) == (True, "snake eyes")
    assert ("mishap" in join_steps(result)) is unreliable


def test_the_bonus_has_its_closed_form_odds():
    odds = rulebook.odds(ATTACK)
    bonus = odds.facts["bonus"]
    actual = {min_bonus: sum(p for n, p in bonus.items() if n >= min_bonus) for min_bonus in (0, 3)}
    assert 0 < odds.cutoff < Fraction(1, 10**9)
    assert_near(odds, actual, {0: Fraction(4, 7), 3: Fraction(47, 210)})
    assert abs(bonus[0] - Fraction(1, 7)) <= odds.cutoff
    assert_near(odds, bonus, to_chances(BONUS))
    rare = Fraction(1, 36)
    assert_near(odds, odds.facts["twist"], {"boxcars": rare, "snake eyes": rare, "none": 34 * rare})


@pytest.mark.parametrize(("dodging", "rng"), [(False, Fraction(4, 7)), (True, Fraction(47, 210))])
def test_an_even_attack_with_and_without_a_dodge(dodging, rng):
    odds = rulebook.odds(ATTACK, skill=12, dodge=12, dodging=dodging)
    assert abs(odds.facts["hit"][True] - rng) <= odds.cutoff


def test_damage_and_harm_match_icepool():
    odds = rulebook.odds(
        ATTACK,
        skill=14,
        dodge=12,
        body=6,
        weapon="dagger",
        target_body=9,
        target_armor="full-plate",
    )
    margin = BONUS + 2
    assert_near(
        odds, odds.facts["damage"], to_chances(margin.map(lambda m: 8 + m if m >= 0 else 0))
    )
    harm = margin.map(lambda m: "miss" if m < 0 else "soaked" if 8 + m < 14 else "wound")
    assert_near(odds, odds.outcomes, to_chances(harm))


@pytest.mark.parametrize(("action", "bonus"), [("dodge", 3), ("reflex-action", 5)])
def test_what_a_dodge_and_a_block_save_matches_icepool(action, bonus):
    odds = rulebook.odds(f"heroic-action/{action}", own_dodge=11, attacker_skill=13)
    outcome = (BONUS + 13).map(
        lambda n: "wide" if n < 11 else "saved" if n < 11 + bonus else "struck"
    )
    assert_near(odds, odds.outcomes, to_chances(outcome))


def test_the_chances_to_focus_match_icepool():
    flux = rulebook.odds("heroic-action/focus-action", schtick="flux-focus")
    assert_near(flux, flux.facts["focused"], to_chances(icepool.d6.highest(2) == 6))
    lessons = rulebook.odds(
        "heroic-action/focus-action",
        schtick="hard-lessons",
        weapon="unarmed",
        body=5,
        target_body=7,
    )
    soaked = BONUS.map(lambda n: n >= 0 and 5 + n < 7 + 3)
    assert_near(lessons, lessons.facts["focused"], to_chances(soaked))


@pytest.mark.parametrize("dodges", [0, 1, 4, 10])
def test_actions_per_round_match_icepool(dodges):
    odds = rulebook.odds("heroic-action/initiative", reflexes=6, dodges=dodges)
    start = icepool.d6 + 6
    assert odds.facts["initiative"] == to_chances(start)
    assert odds.facts["actions"] == to_chances(start.map(lambda n: max(1, (n - dodges + 2) // 3)))


def test_both_dice_as_one_roll_have_the_weights_and_faces_of_the_separate_dice():
    weights, total = _BOTH_DICE.compute_weights()
    parts = map(SolvingTable(None, {})._get_part_node, _DICE)
    expected = ConvolutionNode(*parts, _join_results)
    assert (weights, total) == (expected.weights, expected.total)
    for answer in list(weights)[::7]:
        faces = _BOTH_DICE.find_example_faces(answer)
        assert faces == expected.find_faces(answer)
        assert _BOTH_DICE.count_missing(faces[:-1]) == 1
        assert _BOTH_DICE.count_missing(faces) == 0
