from tests.games.fatewalker.support import compute_odds, create_pool, roll_action
from tests.support import join_steps, to_chances


def test_seven_ticks_on_tick_four_lead_to_tick_eleven():
    assert roll_action("use-skill", estimate=5, tick=4, seed=1).facts["next_tick"] == 11


def test_a_fight_takes_a_die_from_a_skill():
    assert compute_odds("use-skill", attribute=5, skill=4, in_combat=True).facts[
        "successes"
    ] == to_chances(create_pool(4, 4))


def test_an_unusual_estimate_is_pointed_out():
    assert "outside the usual" in join_steps(roll_action("other-acrobatics", estimate=13))
    assert "outside the usual" not in join_steps(roll_action("use-skill", estimate=40, seed=1))
