from fractions import Fraction

import icepool
import pytest

import rulebook
from tests.games.fatewalker.support import compute_odds, create_pool, make_faces, roll_action
from tests.support import to_chances

QUICK_DRAW = "fatewalker/quick-draw"


def test_quick_draw_odds():
    assert rulebook.odds(QUICK_DRAW, prowess=4, agility=3, ranged=3).outcomes == {
        "dropped": Fraction(81, 625),
        "slower": Fraction(216, 625),
        "normal": Fraction(216, 625),
        "faster": Fraction(112, 625),
    }


def test_a_fumbled_weapon_flies_by_the_degree_of_failure():
    result = rulebook.roll(QUICK_DRAW, prowess=4, agility=3, dice=[5, 6, 9, 9])
    assert (result.outcome, result.facts["dropped_meters"]) == ("dropped", 2)


@pytest.mark.parametrize("encumbrance", ["medium", "heavy"])
def test_quick_draw_is_refused_under_a_load(encumbrance):
    with pytest.raises(rulebook.RefusedError, match=f"{encumbrance} encumbrance.*none or light"):
        rulebook.roll(QUICK_DRAW, encumbrance=encumbrance)


def test_a_draw_takes_at_least_a_tick():
    result = rulebook.roll(
        QUICK_DRAW, prowess=5, weapon_size="extra-small", carried="at-hand", dice=[0] * 5
    )
    assert result.facts["ticks"] == 1


@pytest.mark.parametrize(("successes", "ticks"), list(enumerate([6, 8, 6, 5, 5, 4, 4])))
def test_each_band_of_successes(successes, ticks):
    dice = [0] * successes + [9] * (6 - successes)
    result = rulebook.roll(QUICK_DRAW, prowess=6, weapon_size="extra-large", dice=dice)
    assert result.facts["ticks"] == ticks


def test_a_stowed_weapon_takes_longer():
    result = rulebook.roll(QUICK_DRAW, carried="stowed", stowed_ticks=10, dice=[0, 0, 9, 9])
    assert result.facts["ticks"] == 13


def test_the_distance_dropped_matches_icepool():
    lowest = icepool.Die(range(10)).lowest(5)
    odds = rulebook.odds(QUICK_DRAW, prowess=5, agility=3)
    assert odds.facts["dropped_meters"] == to_chances(lowest.map(lambda face: max(face - 3, 0)))


@pytest.mark.parametrize(("successes", "ticks"), [(1, 11), (2, 9), (3, 7), (4, 6)])
def test_reload(successes, ticks):
    assert (
        roll_action("reload", reload_ticks=6, dice=make_faces(successes, 4)).facts["ticks"] == ticks
    )


@pytest.mark.parametrize(("successes", "ticks"), [(1, 9), (2, 6), (3, 5), (4, 5), (5, 4)])
def test_quick_reload(successes, ticks):
    result = roll_action("quick-reload", focus=6, reload_ticks=6, dice=make_faces(successes, 5))
    assert result.facts["ticks"] == ticks


def test_four_extra_ticks_buy_two_dice():
    expected = create_pool(6, 3).map(lambda n: 10 + {1: 5, 2: 3, 3: 1}.get(n, 0))
    assert compute_odds("reload", reload_ticks=6, extra_ticks=4).facts["ticks"] == to_chances(
        expected
    )


def test_a_failed_reload_drops_the_rounds():
    assert roll_action("reload", dice=make_faces(0, 4)).outcome == "dropped"
