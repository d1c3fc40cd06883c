"""A mount's turn, and how grapples, Hold Ground and hiding apply to a rider."""

import pytest

import rulebook
from tests.games.sojourner.support import (
    MISS_DICE,
    apply_grapple,
    apply_moves,
    end_turns,
    get_creature,
    get_destinations,
    roll_action,
    start_mounted,
)
from tests.support import get_closed_reason, join_steps


def test_mount_cover_lasts_until_its_next_turn():
    fight = end_turns(start_mounted(foe_square="i3", main_hand="bow"))
    fight = end_turns(fight.apply("steer-mount").apply("take-cover", to="b5"))
    assert (fight.state.round, fight.actor, get_creature(fight, "Nag").in_cover) == (3, "Zed", True)
    fight = fight.apply("gm:place", fighter="Zed", to="f5")
    assert "Cover: +2" in join_steps(fight.apply("shoot", target="Nag").apply("dodge").result)
    assert not get_creature(end_turns(fight).apply("speak"), "Nag").in_cover


def test_mount_holds_ground_until_its_next_turn():
    fight = end_turns(apply_moves(end_turns(start_mounted()), "steer-mount", "hold-ground"))
    assert fight.apply("reposition", to="d4").actor == "Nag"
    assert not get_creature(end_turns(fight).apply("speak"), "Nag").holding_ground


def test_riderless_mount_turn_passes_with_its_unit():
    fight = end_turns(apply_moves(end_turns(start_mounted()), "steer-mount", "hold-ground"))
    fight = fight.apply("gm:place", fighter="Ann", to="a6")
    assert get_creature(end_turns(fight).apply("speak"), "Nag").holding_ground
    assert not get_creature(end_turns(fight, 2), "Nag").holding_ground


@pytest.mark.parametrize("target", ["Ann", "Nag"])
def test_grapple_on_rider_or_mount_prevents_movement(target):
    fight = end_turns(apply_grapple(start_mounted(), target))
    steered, commanded = fight.apply("steer-mount"), fight.apply("command-mount")
    for key in ("reposition", "jump", "tumble"):
        assert f"{target} is held" in get_closed_reason(steered, key)
    assert f"{target} is held" in get_closed_reason(commanded, "sprint")
    assert get_destinations(steered, "rally") == {"b4"}
    assert f"{target} is grappled" in join_steps(steered.apply("rally").result)
    assert get_closed_reason(commanded, "jab") is None


def test_rider_who_escapes_can_steer_away():
    fight = end_turns(apply_grapple(start_mounted(), "Ann")).apply("escape", dice=[4, 4, 10, 10])
    assert get_creature(fight.apply("steer-mount").apply("reposition", to="a6"), "Ann").square == (
        0,
        5,
    )


def test_readied_grapple_on_rider_stops_the_mount():
    fight = end_turns(start_mounted().apply("ready", ability="wrestle", trigger="moves"))
    fight = fight.apply("steer-mount").apply("reposition", to="a6").apply("act-first", dice=[8, 1])
    assert get_creature(apply_grapple(fight, "Ann"), "Nag").square == (1, 3)


@pytest.mark.parametrize("key", ["steer-mount", "command-mount"])
def test_panel_gives_a_grappled_rider_no_movement(key):
    assert roll_action(key).facts["spaces"] > 0
    assert roll_action(key, grappled=True).facts["spaces"] == 0


def test_panel_refuses_a_grappled_dismount():
    with pytest.raises(rulebook.RefusedError, match="held in place"):
        roll_action("mount-or-dismount", direction="dismount", grappled=True)


def test_dismount_triggers_hold_ground():
    fight = end_turns(start_mounted().apply("hold-ground")).apply("mount-or-dismount", to="a4")
    assert fight.actor == "Zed"
    missed = get_creature(fight.apply("jab").apply("dodge", dice=MISS_DICE), "Ann")
    assert (missed.square, missed.riding) == ((0, 3), None)
    grappled = get_creature(apply_grapple(fight, "Ann"), "Ann")
    assert (grappled.square, grappled.riding) == ((1, 3), "Nag")


def test_hidden_rider_is_revealed_when_the_mount_leaves_cover():
    fight = end_turns(start_mounted("b5", "f5")).apply("hide", dice=[5, 10, 3])
    assert get_creature(fight, "Ann").hidden_from == {"Zed"}
    fight = fight.apply("steer-mount").apply("reposition", to="e4")
    assert get_creature(fight, "Ann").hidden_from == set()
