"""Attack rules. Dice order: the attacker's skill, the defender's, then the d20 of each."""

from fractions import Fraction

import icepool
import pytest

import rulebook
from tests.games.sojourner.support import (
    HIT_DICE,
    MISS_DICE,
    build_edge_die,
    list_open_ids,
    roll_action,
    sum_probability,
)
from tests.support import join_steps, to_chances


@pytest.mark.parametrize(
    ("clever", "expected"), [(False, Fraction(429, 1024)), (True, Fraction(11, 16))]
)
def test_the_chance_of_a_wrestle(clever, expected):
    odds = rulebook.odds("sojourner/wrestle", skill=8, defender_skill=6, clever=clever)
    assert sum_probability(odds.facts["margin"], lambda margin: margin >= 0) == expected


@pytest.mark.parametrize("reading", ["dice", "steps", "flat"])
@pytest.mark.parametrize(("edge", "theirs"), [(-3, 0), (0, 1), (2, -1), (10, -10)])
def test_margins_match_icepool_under_each_reading_of_edge(reading, edge, theirs):
    odds = rulebook.odds(
        "sojourner/strike", edge=edge, defender_edge=theirs, rulings={"edge": reading}
    )
    assert odds.facts["margin"] == to_chances(
        build_edge_die(8, edge, reading) - build_edge_die(6, theirs, reading)
    )


@pytest.mark.parametrize("ties", ["actor", "defender"])
def test_outcomes_between_two_players_match_icepool(ties):
    def get_outcome(mine, theirs, my_boon, their_boon):
        hit = mine > theirs or (mine == theirs and ties == "actor")
        if (my_boon == 20) != (their_boon == 20):
            return (
                ("success" if hit else "critical")
                if my_boon == 20
                else ("foiled" if hit else "failure")
            )
        return "success" if hit else "failure"

    expected = icepool.map(get_outcome, icepool.d8, icepool.d6, icepool.d20, icepool.d20)
    odds = rulebook.odds("sojourner/strike", defender_player=True, rulings={"ties": ties})
    assert odds.outcomes == to_chances(expected)


def test_edge_is_netted_and_each_source_is_listed():
    result = roll_action("wrestle", exposed=True, assisted=True, dice=[1, 2, 6, 10, 10])
    assert result.facts["edge"] == 1
    for source in ("Wrestle: −2", "Expose: +2", "Assist: +1"):
        assert source in join_steps(result)


def test_a_wrestler_picks_one_of_four_effects():
    assert list_open_ids(roll_action("wrestle", clever=True, dice=HIT_DICE)) == [
        "prone",
        "grapple",
        "push",
        "squeeze",
    ]
    for effect, expected_text in (
        ("prone", "prone"),
        ("grapple", "grapples"),
        ("push", "up to 2 spaces"),
    ):
        assert (
            expected_text
            in roll_action("wrestle", clever=True, dice=HIT_DICE, choices=[effect]).text
        )


def test_the_wrestled_target_takes_stress_or_drops_an_item():
    given = {"clever": True, "dice": HIT_DICE}
    assert roll_action("wrestle", choices=["squeeze"], **given).pending.who == "The target"
    assert (
        roll_action("wrestle", choices=["squeeze", "stress"], **given).facts["target_stress"] == 2
    )
    assert list_open_ids(
        roll_action("wrestle", choices=["squeeze"], holds_item=False, **given)
    ) == ["stress"]


def test_an_exhausted_target_cannot_choose_the_stress():
    given = {"clever": True, "defender_exhausted": True, "dice": [5, 3, 3, 3, 3, 10, 10]}
    stress, drop = roll_action("wrestle", choices=["squeeze"], **given).pending.options
    assert "Taxing" in stress.closed
    assert drop.closed is None
    assert roll_action("wrestle", choices=["squeeze"], holds_item=False, **given).pending is None


def test_a_jab_tires_the_fresh_and_hurts_the_exhausted():
    fresh = roll_action("jab", dice=HIT_DICE).facts
    spent = roll_action("jab", defender_exhausted=True, dice=[5, 3, 3, 3, 3, 10, 10]).facts
    assert (fresh["target_stress"], fresh["damage"]) == (1, 0)
    assert (spent["target_stress"], spent["damage"]) == (0, 1)


def test_the_cost_of_a_guard_does_not_turn_a_jab_into_damage():
    assert (
        roll_action("jab", defense="guard", defender_stress=4, dice=HIT_DICE).facts["damage"] == 0
    )


@pytest.mark.parametrize(
    ("weapon", "skill"), [("light", "Finesse"), ("heavy", "Might"), ("flex", "Finesse or Might")]
)
def test_the_weapon_picks_the_skill(weapon, skill):
    result = roll_action("strike", weapon=weapon, dice=HIT_DICE)
    assert result.rolls[0].label == f"The attacker: {skill}"
    assert result.facts["damage"] == 1


@pytest.mark.parametrize(
    ("distance", "adjacent", "edge"),
    [(4, False, 0), (5, False, -1), (20, False, -4), (5, True, -3)],
)
def test_range_costs_edge(distance, adjacent, edge):
    odds = rulebook.odds(
        "sojourner/shoot", distance=distance, range_increment=4, enemy_adjacent=adjacent
    )
    assert odds.facts["edge"] == {edge: 1}


def test_a_guarded_strike_still_wounds_and_both_sides_tire():
    facts = roll_action("strike", defense="guard", dice=MISS_DICE).facts
    assert (facts["target_stress"], facts["damage"], facts["attacker_stress"]) == (1, 1, 1)


def test_armor_blocks_damage_only_when_the_guard_succeeds():
    assert (
        roll_action("strike", defense="guard", armor_block=1, dice=MISS_DICE).facts["damage"] == 0
    )
    assert roll_action("strike", defense="guard", armor_block=1, dice=HIT_DICE).facts["damage"] == 1


def test_guard_does_not_tire_an_attacker_out_of_reach():
    assert "attacker_stress" not in roll_action("shoot", defense="guard", dice=MISS_DICE).facts


def test_the_block_covers_a_jab_and_assail_but_not_its_own_cost():
    result = roll_action("jab", defense="guard", dice=[1, 6, 15, 10], choices=["assail"])
    assert result.facts["target_stress"] == 1


def test_the_exhausted_guard_at_a_penalty_for_no_stress():
    facts = roll_action(
        "defend", defense="guard", defender_exhausted=True, dice=[1, 6, 6, 6, 6, 10, 10]
    ).facts
    assert (facts["edge"], facts["target_stress"]) == (-3, 0)


def test_defend_tells_the_outcome_from_the_defenders_side():
    assert roll_action("defend", dice=MISS_DICE).outcome == "success"
    assert roll_action("defend", dice=HIT_DICE).outcome == "failure"
    assert roll_action("defend", dice=HIT_DICE).facts["margin"] == -2
    assert roll_action("defend", dice=[5, 3, 10, 20]).outcome == "critical"


def test_escape_meets_a_guard_and_a_margin_of_two_allows_a_move():
    assert roll_action("escape", dice=[4, 3, 10, 10]).outcome == "success"
    great = roll_action("escape", dice=HIT_DICE)
    assert (great.outcome, great.facts["target_stress"]) == ("great", 1)
    assert "2 spaces" in great.text
    assert roll_action("escape", held_by="effect", difficulty=5, dice=[4, 10]).outcome == "failure"


def test_an_off_hand_attack_is_paid_for_before_it_is_rolled():
    assert rulebook.odds("sojourner/off-hand-attack").facts["edge"] == {-2: 1}
    assert rulebook.odds("sojourner/off-hand-attack", stress=4).facts["edge"] == {-5: 1}


def test_the_odds_chart_the_effects_of_a_wrestle():
    won = Fraction(429, 1024)
    offered = rulebook.odds("sojourner/wrestle").offered
    effects = {offer.id: p for offer, p in offered.items() if offer.group == "Effects"}
    assert effects == dict.fromkeys(("prone", "grapple", "push", "squeeze"), won + (1 - won) / 20)


def test_a_die_that_cannot_shrink_says_so():
    result = roll_action("wrestle", skill=4, rulings={"edge": "steps"}, dice=MISS_DICE)
    assert "still a d4" in join_steps(result)


def test_the_headline_tells_how_a_counterattack_went():
    result = roll_action(
        "wrestle", clever=True, dice=[1, 4, 10, 19, *HIT_DICE], choices=["counterattack", "strike"]
    )
    assert result.text.endswith("Counterattack: The target hits the attacker for 1 Damage.")
