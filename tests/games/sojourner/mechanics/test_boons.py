from fractions import Fraction

import pytest

import rulebook
from tests.games.sojourner.support import list_open_ids, roll_action
from tests.support import join_steps

BASIC_BOON_MIN_FACES = {"discern": 15, "quick-rally": 17, "banter": 18, "assist": 19}


def test_a_failed_attack_with_a_17():
    assert list_open_ids(roll_action("jab", dice=[1, 6, 17, 10])) == [
        "discern",
        "quick-rally",
        "assail",
        "skirmish",
    ]


@pytest.mark.parametrize("face", range(1, 20))
@pytest.mark.parametrize(
    ("key", "before", "after", "own"),
    [
        ("jab", [1, 6], [10], {"assail": 15, "skirmish": 17}),
        ("jab", [6, 1], [10], {"skirmish": 17}),
        ("taunt", [1, 6], [10], {"mass-influence": 18}),
        ("defend", [1, 6, 10], [], {"counterattack": 19}),
        ("focus", [1, 6, 10], [], {"center": 19}),
        ("resist", [1], [], {"immunize": 19}),
        ("break-fall", [6], [], {"soft-landing": 18}),
    ],
)
def test_boons_are_offered_exactly_in_their_ranges(key, before, after, own, face):
    result = roll_action(key, dice=[*before, face, *after])
    expected = {boon for boon, lowest in (BASIC_BOON_MIN_FACES | own).items() if face >= lowest}
    assert (set(list_open_ids(result)) if result.pending else set()) == expected
    assert result.facts["bane"] == (face == 1)


def test_the_odds_show_each_boon():
    offers = rulebook.odds("sojourner/strike").offers
    hit, face = Fraction(11, 16), Fraction(1, 20)
    # A 20 on a failure is spent on Critical Success, so it offers nothing else.
    for boon, lowest in (BASIC_BOON_MIN_FACES | {"skirmish": 17}).items():
        assert offers[boon] == (20 - lowest) * face + hit * face
    assert offers["assail"] == (1 - hit) * 5 * face
    assert offers["critical-success"] == face
    assert offers["counterattack"] == 2 * face
    assert rulebook.odds("sojourner/taunt").offers["muddle"] == hit * 5 * face


def test_all_thirteen_boons_have_odds_somewhere():
    charted = {
        key for action in rulebook.actions("sojourner") for key in rulebook.odds(action.id).offers
    }
    boons = rulebook.load().get_game("sojourner").data.boons
    assert len(boons) == 13
    assert set(boons) <= charted


def test_the_gms_characters_earn_no_basic_boons():
    result = roll_action("jab", player=False, dice=[1, 6, 20, 10])
    assert (result.outcome, list_open_ids(result)) == ("failure", ["assail", "skirmish"])


def test_discern_works_once_in_a_scene():
    assert roll_action("jab", discerned=True, dice=[6, 1, 15, 10]).pending is None


def test_critical_success_rescues_a_failure_and_flags_a_bane():
    result = roll_action("strike", dice=[1, 6, 20, 10])
    assert (result.outcome, result.facts["damage"], result.facts["bane"]) == ("critical", 1, True)
    assert result.pending is None
    assert "taken as chosen" in join_steps(result)


def test_critical_success_on_a_success_gives_two_other_boons():
    given = {"stress": 2, "dice": [6, 1, 20, 10]}
    first = roll_action("jab", choices=["critical-success"], **given)
    assert set(list_open_ids(first)) == {*BASIC_BOON_MIN_FACES, "skirmish", "extraordinary"}
    assert "quick-rally" not in list_open_ids(
        roll_action("jab", choices=["critical-success", "quick-rally"], **given)
    )
    both = roll_action(
        "jab", choices=["critical-success", "quick-rally", "skirmish", "stress"], **given
    )
    assert (both.pending, both.facts["target_stress"]) == (None, 2)
    assert "loses 1" in join_steps(both)


def test_a_counterattack_is_rolled_and_leaves_the_first_rolls_facts():
    result = roll_action(
        "strike", dice=[5, 3, 10, 19, 6, 1, 10, 10], choices=["counterattack", "jab"]
    )
    assert (result.facts["margin"], result.facts["attacker_stress"]) == (2, 1)


def test_a_counterattack_needs_a_way_to_reach():
    assert roll_action("shoot", dice=[5, 3, 10, 19]).pending is None
    assert list_open_ids(roll_action("shoot", returns_fire=True, dice=[5, 3, 10, 19])) == [
        "counterattack"
    ]


def test_search_boons_do_not_reveal_that_nothing_is_in_range():
    assert list_open_ids(roll_action("search", distance=9, dice=[8, 20])) == list_open_ids(
        roll_action("search", dice=[8, 20, 1])
    )


def test_the_other_sides_critical_success_changes_which_boons_are_on_offer():
    offers = rulebook.odds("sojourner/strike", defender_player=True).offers
    hit, twenty = Fraction(11, 16), Fraction(1, 20)
    failed = 1 - hit * (1 - twenty)
    assert offers["assail"] == 5 * twenty * failed + twenty * twenty * (1 - hit)


def test_quick_rally_comes_once_in_a_chain_of_counterattacks():
    dice, choices = [1, 4, 17, 19, 1, 4, 10, 17], ["quick-rally", "counterattack", "jab"]
    assert list_open_ids(roll_action("jab", dice=dice, choices=choices)) == ["discern"]
