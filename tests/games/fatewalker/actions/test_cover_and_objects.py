from tests.games.fatewalker.support import compute_odds, create_pool, roll_action


def test_objects_need_a_roll_only_when_difficult_or_precise():
    assert not roll_action("pick-up-object").rolls
    assert not roll_action("toss-object").rolls
    assert compute_odds("toss-object", precise=True).outcomes["done"] == (
        create_pool(4, 3) >= 2
    ).probability(True)
    heavy = compute_odds("pick-up-object", burden="heavy", strength=6)
    assert heavy.outcomes["done"] == (create_pool(4, 6) >= 2).probability(True)


def test_the_extra_time_for_a_heavy_object_is_shown_as_our_ruling():
    steps = roll_action("pick-up-object", burden="heavy").steps
    assert next(step.ruling for step in steps if "It is heavy" in step.text) == "handling"
