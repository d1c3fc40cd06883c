import pytest

from rulebook import RefusedError
from tests.games.fatewalker.support import compute_odds, create_pool, get_pool_sizes, roll_action
from tests.support import to_chances


@pytest.mark.parametrize(
    ("action", "inputs", "dice", "bonus", "ticks", "rounds"),
    [
        ("shoot", {}, 0, 0, 5, 1),
        ("shoot", {"aim": "basic-aim"}, 1, 0, 5, 1),
        ("called-shot", {"location": "limb"}, -2, 0, 7, 1),
        ("called-shot", {"location": "heart"}, -4, 3, 7, 1),
        ("called-shot", {"location": "face"}, -5, 3, 7, 1),
        ("called-shot", {"location": "tiny-object"}, -5, 0, 7, 1),
        ("called-shot", {"location": "heart", "burst": "long-burst", "mode": "mdk"}, -6, 6, 11, 6),
        ("vitals-shot", {"location": "body"}, -2, 3, 6, 1),
        ("vitals-shot", {"location": "head", "aim": "aim", "aims": 2}, -2, 3, 6, 1),
        ("marksman-shot", {}, 1, 0, 7, 1),
        ("marksman-shot", {"burst": "short-burst"}, 2, 0, 8, 3),
        ("short-burst", {"mode": "searching"}, 1, 0, 6, 3),
        ("short-burst", {"mode": "mdk"}, -1, 1, 6, 3),
        ("long-burst", {"mode": "searching"}, 2, 0, 9, 6),
        ("long-burst", {"mode": "mdk"}, -2, 3, 9, 6),
        ("full-auto", {"mode": "searching"}, 4, 0, 12, 20),
        ("full-auto", {"mode": "mdk"}, -3, 6, 12, 20),
        ("full-auto", {"mode": "cover"}, -2, 0, 12, 20),
    ],
)
def test_each_way_to_shoot_matches_icepool(action, inputs, dice, bonus, ticks, rounds):
    facts = compute_odds(
        action, prowess=8, ranged=6, weapon_ticks=5, recoil=3, rounds=30, **inputs
    ).facts
    assert facts["damage"] == to_chances(
        (create_pool(8 + dice, 6) >= 2) * (2 * create_pool(4, 6) + bonus)
    )
    assert (facts["ticks"], facts["rounds_left"]) == ({ticks: 1}, {30 - rounds: 1})


@pytest.mark.parametrize(("burst", "bonus"), [("none", 3), ("long-burst", 2), ("full-auto", 1)])
def test_three_aims(burst, bonus):
    inputs = {"aims": 3, "ranged": 4, "observe": 4, "burst": burst}
    assert roll_action("aim", **inputs).facts == {"ticks": 12, "aim_bonus": bonus}
    assert roll_action("shoot", aim="aim", seed=1, **inputs).facts["aim_bonus"] == bonus
    assert roll_action("aim", interrupted=True, **inputs).facts["aim_bonus"] == 0


def test_observe_caps_an_aim_and_an_interruption_loses_it():
    assert get_pool_sizes(roll_action("shoot", aim="aim", aims=5, observe=2, seed=1))[0] == 6
    assert get_pool_sizes(roll_action("shoot", aim="aim", aims=2, interrupted=True, seed=1))[0] == 4


def test_an_untrained_aim_is_charged_to_the_shot():
    assert get_pool_sizes(roll_action("shoot", ranged=1, aim="aim", seed=1))[0] == 4
    assert get_pool_sizes(roll_action("shoot", ranged=1, aim="basic-aim", seed=1))[0] == 5


@pytest.mark.parametrize(
    ("action", "inputs", "reason"),
    [
        ("called-shot", {"burst": "full-auto"}, "cannot be combined with Full Auto"),
        ("twin-pistols", {"aim": "aim"}, "cannot be combined with Aim"),
        ("twin-pistols", {"burst": "short-burst"}, "cannot be combined with Short Burst"),
        ("marksman-shot", {"burst": "long-burst"}, "cannot be combined with Long Burst"),
        ("marksman-shot", {"aim": "basic-aim"}, "cannot be combined with Basic Aim"),
        ("vitals-shot", {"burst": "long-burst"}, "cannot be combined with Long Burst"),
        ("basic-aim", {"aims": 2}, "only one Basic Aim"),
        ("shoot", {"burst": "short-burst", "mode": "cover"}, "no such mode"),
        ("full-auto", {"rounds": 19}, "fires 20 rounds"),
        ("shoot", {"defense": "sidestep"}, "no answer to the bullet"),
    ],
)
def test_what_is_refused(action, inputs, reason):
    with pytest.raises(RefusedError, match=reason):
        roll_action(action, **inputs)


def test_twin_pistols_match_icepool():
    facts = compute_odds(
        "twin-pistols", prowess=6, weapon_ticks=5, two_targets=True, offhand=1
    ).facts
    first, second = ((create_pool(dice, 5) >= 2) * 2 * create_pool(4, 6) for dice in (4, 3))
    assert facts["damage"] == to_chances(first + second)
    assert facts["ticks"] == {6: 1}
