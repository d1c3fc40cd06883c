import pytest

import rulebook
from tests.games.sojourner.support import MISS_DICE, build_foe, build_hero, end_turns, start_brawl


def test_a_hint_closes_in_finishes_the_weakest_and_spends_spare_stamina():
    assert (
        start_brawl(build_hero("a6", main_hand="sword"), build_foe(discipline=12)).hint().move.id
        == "reposition"
    )
    fight = start_brawl(
        build_hero(main_hand="sword"), build_foe(), build_foe("d2", "Yan", vitality=1)
    )
    assert (fight.hint().move.id, fight.hint().move.params) == ("strike", {"target": "Yan"})
    assert fight.apply("strike").apply("dodge", dice=MISS_DICE).hint().move.id == "off-hand-attack"


def test_a_hint_ends_exhaustion_first_and_never_guards_a_blade_unarmored():
    assert start_brawl().apply("gm:set-stress", fighter="Ann", value=6).hint().move.id == "rally"
    fight = end_turns(start_brawl(build_hero(might=12), build_foe(main_hand="sword"))).apply(
        "strike"
    )
    assert fight.hint().move.id == "dodge"


def test_a_hint_does_not_depend_on_where_a_hidden_foe_is():
    first, second = (
        start_brawl(build_hero(), build_foe(square, hidden=True)).hint() for square in ("h2", "a4")
    )
    assert (first.move.id, first.reason) == ("search", second.reason)
    assert first.move == second.move


@pytest.mark.parametrize("scene", rulebook.scenes("sojourner"))
def test_hints_play_a_fight_to_its_end(scene):
    fight = rulebook.play(scene, seed=3)
    while not fight.over:
        fight = fight.apply(fight.hint().move)
    assert fight.winner
