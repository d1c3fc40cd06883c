import pytest

import rulebook
from tests.games.sojourner.support import (
    HIT_DICE,
    apply_moves,
    build_foe,
    build_hero,
    end_turns,
    get_creature,
    get_destinations,
    grapple_default_target,
    start_brawl,
)


def start_with_three_fighters():
    return start_brawl(build_hero(), build_hero("d2", "Bo"), build_foe(), build_foe("h6", "Yan"))


def test_cover_can_be_put_down_and_cleared():
    fight = start_brawl(build_hero("a6"), build_foe()).apply("gm:cover", to="b6")
    assert "b6" not in get_destinations(fight, "reposition")
    assert "a6" in get_destinations(fight, "take-cover")
    assert "b6" in get_destinations(fight.apply("gm:cover", to="b6"), "reposition")


def test_moving_a_holder_away_ends_the_grapple():
    assert (
        get_creature(
            grapple_default_target(start_brawl()).apply("gm:place", fighter="Ann", to="h1"), "Zed"
        ).grappled_by
        is None
    )


def test_a_defeat_ends_the_turn():
    fight = start_with_three_fighters().apply("gm:set-damage", fighter="Ann", value=5)
    assert (fight.actor, fight.settled) == ("Bo", True)


@pytest.mark.parametrize("name", ["Ann", "Zed"])
def test_a_removed_fighter_leaves_no_references(name):
    fight = apply_moves(
        end_turns(grapple_default_target(start_with_three_fighters())).apply(
            "feint", dice=HIT_DICE
        ),
        "expose",
    )
    fight = end_turns(fight, 3).apply("gm:remove", fighter=name)
    assert name not in repr(fight.state)
    while not fight.over and len(fight.log) < 40:
        fight = fight.apply(fight.spar())


def test_a_newcomer_acts_with_their_unit():
    fight = start_brawl().apply("gm:add", name="Cy", side="heroes", column=1, row=6)
    assert [end_turns(fight, n).actor for n in range(3)] == ["Ann", "Cy", "Zed"]


@pytest.mark.parametrize(
    ("move", "params", "expected_message"),
    [
        ("gm:set-stress", {"fighter": "Ann", "value": 7}, "at most 6 Stress"),
        ("gm:set-grappled", {"fighter": "Yan", "value": True}, "No enemy is adjacent"),
        ("gm:add", {"name": "Cy", "column": 3, "row": 3}, "Ann is there"),
    ],
)
def test_an_invalid_correction_is_refused(move, params, expected_message):
    with pytest.raises(rulebook.RefusedError, match=expected_message):
        start_with_three_fighters().apply(move, **params)
