from fractions import Fraction

from tests.games.fatewalker.support import create_pool, make_faces, start_duel, start_gunfight
from tests.support import to_chances


def test_a_forecast_of_a_shot_matches_icepool():
    damage = (create_pool(4, 3) >= 2) * 2 * create_pool(4, 6)
    assert start_gunfight().forecast("shoot").changes["Bob"]["damage"] == to_chances(damage)


def test_a_forecast_of_twin_pistols_counts_both_shots():
    first, second = ((create_pool(dice, 5) >= 2) * 2 * create_pool(3, 6) for dice in (3, 2))
    forecast = start_gunfight("two-pistols", ranged=5, agility=4).forecast("twin-pistols")
    assert forecast.changes["Bob"]["damage"] == to_chances(first + second)


def test_a_forecast_of_a_leaping_dodge_keeps_the_fall():
    fight = start_duel({}, {"agility": 4}).apply("strike", dice=make_faces(3, 4))
    falls = create_pool(5, 5).map(lambda damage: create_pool(4 - damage, 4) < 1)
    rng = (create_pool(5, 4) < 3).probability(True) * falls.probability(True)
    assert fight.forecast("leaping-dodge").changes["Bob"]["prone"][1] == rng


def test_a_forecast_of_a_quick_draw_shows_the_fumble():
    forecast = start_gunfight(drawn=False).forecast("quick-draw")
    assert forecast.changes["Ann"]["disarmed"][1] == Fraction(81, 625)


def test_a_last_blow_counts_in_full_as_the_board_shows_it():
    fight = start_gunfight()
    limit = fight.state.fighters[1].fighter.limit
    fight = fight.apply("gm:set-damage", fighter="Bob", value=limit - 1)
    damage = (create_pool(4, 3) >= 2) * 2 * create_pool(4, 6)
    assert fight.forecast("shoot").changes["Bob"]["damage"] == to_chances(damage)
