from fractions import Fraction

import pytest

import rulebook
from tests.games.gempunks.attack_odds import (
    ASSAULT,
    HEAVY,
    assert_near,
    build_damage_die,
    compute_hit_chance,
)


@pytest.mark.parametrize(("weapon", "weapons", "attacks"), [("sword", 1, 2), ("sword", 3, 4)])
def test_an_assault_gains_an_attack_for_each_extra_weapon(weapon, weapons, attacks):
    assert rulebook.roll(ASSAULT, weapon=weapon, weapons=weapons).facts["attacks"] == attacks


def test_fists_are_not_extra_weapons():
    assert rulebook.roll(ASSAULT, weapon="unarmed", weapons=3).facts["attacks"] == 2


def test_aim_helps_only_the_first_of_four_attacks():
    odds = rulebook.odds(ASSAULT, accuracy=5, avoid_defense=5, weapons=3, aimed=True)
    assert_near(
        odds, "wounds", build_damage_die(3, 5, 1) // 4 + 3 @ (build_damage_die(1, 5, 1) // 4)
    )


@pytest.mark.parametrize(
    ("inputs", "bonus"),
    [({}, 2), ({"heavy": True}, 1), ({"aims": 2}, 2), ({"this_turn": False}, 0)],
)
def test_what_aim_gives(inputs, bonus):
    odds = rulebook.odds("gempunks/aim", accuracy=0, avoid_defense=5, **inputs)
    assert odds.facts["bonus"] == {bonus: 1}
    assert odds.outcomes.get("aim-tells", 0) == Fraction(bonus, 6)


@pytest.mark.parametrize("action", ["assault", "rush", "cut-out"])
def test_a_heavy_weapon_needs_heavy_attack(action):
    with pytest.raises(rulebook.RefusedError, match="only non-heavy"):
        rulebook.roll(f"gempunks/{action}", weapon="massive-axe")


def test_a_sunder_breaks_an_object():
    assert rulebook.roll(HEAVY, sunder=True, dice=[3]).outcome == "miss"
    assert rulebook.roll(HEAVY, sunder=True, dice=[4, 4]).outcome == "broken"


def test_a_rush_covers_a_speed_and_a_reach():
    assert rulebook.roll("gempunks/rush", distance=16).facts["meters"] == 15
    assert rulebook.roll("gempunks/rush", distance=31, running=True).facts["meters"] == 30
    with pytest.raises(rulebook.RefusedError, match="only 16 m"):
        rulebook.roll("gempunks/rush", distance=17)


@pytest.mark.parametrize(("weapon", "faces"), [("sword", 3), ("shortbow", 2)])
def test_cut_out_is_harder_at_range(weapon, faces):
    assert compute_hit_chance("gempunks/cut-out", accuracy=0, weapon=weapon) == Fraction(faces, 6)


@pytest.mark.parametrize(
    ("inputs", "face", "outcome"),
    [
        ({}, 2, "unhurt"),
        ({}, 3, "item-falls"),
        ({"implanted": False}, 3, "nothing-inside"),
        ({"weapon": "unarmed"}, 5, "item-held"),
        ({"weapon": "unarmed", "keep": False}, 5, "item-falls"),
    ],
)
def test_what_is_cut_out(inputs, face, outcome):
    assert rulebook.roll("gempunks/cut-out", dice=[5, face], **inputs).outcome == outcome
