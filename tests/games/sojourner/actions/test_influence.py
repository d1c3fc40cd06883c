import icepool
import pytest

import rulebook
from tests.games.sojourner.support import (
    HIT_DICE,
    build_edge_die,
    list_open_ids,
    roll_action,
    sum_probability,
)


@pytest.mark.parametrize(
    ("key", "spaces", "skills", "choices"),
    [
        ("analyze", 20, "Discipline, Trade or Culture", ["be-obvious", "unveil"]),
        ("feint", 1, "Presence or Finesse", ["fumble", "expose"]),
        ("intimidate", 10, "Presence or Might", ["blunder", "flee"]),
        ("pacify", 10, "Presence or Culture", ["relax", "disarm"]),
        ("taunt", 10, "Presence", ["rile", "thrash"]),
    ],
)
def test_each_has_its_range_skills_and_choices(key, spaces, skills, choices):
    result = roll_action(key, distance=spaces, dice=HIT_DICE)
    assert [r.label for r in result.rolls[:2]] == [
        f"The speaker: {skills}",
        "The target: Discipline",
    ]
    assert (result.pending.who, list_open_ids(result)) == ("The target", ["exhaust", *choices])
    with pytest.raises(rulebook.RefusedError, match=f"only {spaces} space"):
        roll_action(key, distance=spaces + 1)


@pytest.mark.parametrize(
    ("face", "choice", "stress"), [(6, "thrash", 1), (5, "thrash", 0), (6, "exhaust", 2)]
)
def test_a_margin_of_three_adds_stress_to_the_choice(face, choice, stress):
    assert (
        roll_action("taunt", dice=[face, 3, 10, 10], choices=[choice]).facts["target_stress"]
        == stress
    )


def test_the_verdict_mentions_the_margins_stress():
    assert (
        "costs them 1 Stress" in roll_action("taunt", dice=[6, 3, 10, 10], choices=["thrash"]).text
    )


def test_the_outcomes_match_icepool():
    margin = build_edge_die(10, 1) - build_edge_die(6, -3)
    odds = rulebook.odds("sojourner/taunt", skill=10, edge=1, defender_exhausted=True)
    assert odds.outcomes["great"] == (margin >= 3).probability(True)
    assert odds.outcomes["critical"] == (margin < 0).probability(True) / 20
    focus = rulebook.odds("sojourner/focus", centered=True)
    assert sum_probability(focus.facts["margin"], lambda m: m > 0) == (
        icepool.d6 < build_edge_die(8, 1)
    ).probability(True)


def test_exhaust_is_closed_to_the_exhausted():
    result = roll_action("taunt", defender_exhausted=True, dice=[5, 3, 3, 3, 3, 10, 10])
    assert list_open_ids(result) == ["rile", "thrash"]


def test_muddle_removes_a_choice():
    assert list_open_ids(
        roll_action("taunt", dice=[5, 3, 16, 10], choices=["muddle", "exhaust"])
    ) == [
        "rile",
        "thrash",
    ]


def test_mass_influence_holds_one_result_against_each_focus():
    choices = ["mass-influence", "add The second target", "add The third target"]
    dice = [4, 6, 18, 10, 5, 10, 4, 10]
    assert roll_action("taunt", dice=dice, choices=choices).pending.who == "The third target"
    result = roll_action("taunt", dice=dice, choices=[*choices, "exhaust"])
    assert (result.outcome, result.pending) == ("failure", None)
    assert "second target keeps Focus" in result.text


@pytest.mark.parametrize(
    ("key", "given", "choices", "expected_text"),
    [
        ("analyze", {}, ["be-obvious", "sprint"], "declares Sprint, and will take 2 Stress"),
        ("analyze", {}, ["unveil"], "weakness"),
        ("analyze", {"secrets": False}, ["unveil"], "Attack on the target has +2 edge"),
        ("feint", {}, ["fumble", "drop"], "fumbles the weapon"),
        ("feint", {}, ["fumble", "prone"], "prone"),
        ("intimidate", {}, ["blunder"], "Defend against the target has +2 edge"),
        ("pacify", {}, ["disarm", "sheathe"], "puts the weapon away"),
        ("pacify", {"armed": False}, ["disarm"], "Attack on the target has +2 edge"),
        ("taunt", {"distance": 1}, ["rile"], "Defend against the target has +2 edge"),
        ("taunt", {}, ["rile"], "next maneuver"),
    ],
)
def test_the_verdict_says_what_the_choice_binds(key, given, choices, expected_text):
    assert expected_text in roll_action(key, dice=HIT_DICE, choices=choices, **given).text
