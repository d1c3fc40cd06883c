from tests.games.fatewalker.support import (
    compute_odds,
    create_pool,
    get_pool_sizes,
    make_faces,
    roll_action,
)
from tests.support import to_chances


def test_jumps_at_speed_five_with_one_success():
    jump = roll_action("jump", speed=5, dice=make_faces(1, 4)).facts
    assert (jump["height_cm"], jump["leap_meters"]) == (60, 2)
    assert roll_action("leap", speed=5, dice=make_faces(1, 4)).facts["leap_meters"] == 4


def test_a_three_meter_run_up_costs_six_dice():
    assert get_pool_sizes(roll_action("leap", prowess=10, run_up=3, seed=1)) == [4]


def test_a_load_comes_off_after_the_successes():
    assert roll_action("jump", speed=2, load=3, dice=make_faces(4, 4)).facts["leap_meters"] == 1


def test_leap_odds_match_icepool():
    expected = create_pool(6, 4).map(lambda successes: (5 + successes) / 2 + 1)
    assert compute_odds("leap", prowess=6, strength=4, speed=5).facts["leap_meters"] == to_chances(
        expected
    )


def test_rounding_a_run_up_is_shown_as_our_ruling():
    def get_ruling(run_up):
        return next(
            s.ruling for s in roll_action("leap", run_up=run_up).steps if "m short" in s.text
        )

    assert (get_ruling(4), get_ruling(4.5)) == (None, "jumps")
