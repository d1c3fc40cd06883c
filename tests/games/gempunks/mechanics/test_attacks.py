from collections import Counter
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
from tests.support import join_steps


def test_the_authors_twenty_bandits():
    attacks = [[face] for face in (1, 2, 3) * 4] + [[face, 3] for face in (4, 4, 5, 5)]
    attacks += [[6, 2, 3], [6, 5, 3, 3], [6, 5, 3, 3], [6, 6, 4, 3, 3, 3]]
    results = [
        rulebook.roll(HEAVY, accuracy=1, avoid_defense=5, weapon="knife", dice=faces)
        for faces in attacks
    ]
    assert Counter(r.facts["damage"] for r in results) == {0: 12, 3 - 1: 5, 6 - 2: 2, 9 - 3: 1}
    assert "3d6−3" in join_steps(results[-1])


@pytest.mark.parametrize(
    ("accuracy", "defense", "chance"),
    [(1, 5, Fraction(1, 2)), (0, 9, Fraction(1, 6)), (0, 10, 0), (2, 3, 1)],
)
def test_the_chance_to_hit(accuracy, defense, chance):
    assert compute_hit_chance(accuracy=accuracy, avoid_defense=defense) == chance


def test_damage_is_divided_by_toughness():
    result = rulebook.roll(HEAVY, muscle=1, toughness=4, hp=3, dice=[5, 6])
    assert (result.facts["damage"], result.facts["wounds"]) == (9, 2)


@pytest.mark.parametrize(("hp", "outcome"), [(4, "wounded"), (3, "down"), (2, "down"), (1, "dead")])
def test_what_three_wounds_do(hp, outcome):
    assert rulebook.roll(HEAVY, muscle=4, hp=hp, dice=[5, 6]).outcome == outcome


@pytest.mark.parametrize(
    ("inputs", "die"),
    [
        ({"accuracy": 1, "avoid_defense": 5}, (1, 5, 2)),
        ({"accuracy": 0, "avoid_defense": 9, "weapon": "knife", "muscle": -2}, (0, 9, -3)),
        ({"accuracy": 0, "aimed": True, "two_handed": True}, (1, 3, 3)),
    ],
)
def test_one_attack_matches_icepool(inputs, die):
    odds = rulebook.odds(HEAVY, **inputs)
    assert_near(odds, "damage", build_damage_die(*die))
    assert_near(odds, "wounds", build_damage_die(*die) // 4)


@pytest.mark.parametrize(
    ("weapon", "option", "dealt"),
    [("sword", "nothing", 4), ("sword", "damage", 6), ("massive-axe", "damage", 5)],
)
def test_what_heavy_adds_is_a_switch(weapon, option, dealt):
    result = rulebook.roll(HEAVY, weapon=weapon, rulings={"heavy": option}, dice=[5, 3])
    assert result.facts["damage"] == dealt


@pytest.mark.parametrize(("distance", "faces"), [(60, 4), (61, 3), (200, 3), (1000, 2)])
def test_each_range_band_costs_one(distance, faces):
    assert compute_hit_chance(weapon="rifle", accuracy=0, distance=distance) == Fraction(faces, 6)


def test_our_penalties_are_marked_as_ours():
    result = rulebook.roll(ASSAULT, weapon="shortbow", distance=50, weapons=2, seed=1)
    ours = [step.text for step in result.steps if step.ruling == "penalties"]
    assert ours == ["1 extra weapon: −2 Accuracy.", "Range band 2: −1 Accuracy."]


def test_nothing_is_shot_past_the_last_band():
    with pytest.raises(rulebook.RefusedError, match="carries 120 m"):
        rulebook.roll(HEAVY, weapon="shortbow", distance=121)


@pytest.mark.parametrize(
    ("inputs", "faces"),
    [
        ({"distance": 100}, 0),
        ({"distance": 99}, 4),
        ({"total_cover": True}, 0),
        ({"total_cover": True, "through_cover": True}, 3),
    ],
)
def test_shooting_at_somebody_who_cowers(inputs, faces):
    assert compute_hit_chance(weapon="rifle", cowering=True, **inputs) == Fraction(faces, 6)
