"""Movement and position in a fight."""

import pytest

from tests.games.sojourner.support import (
    HIT_DICE,
    MISS_DICE,
    build_foe,
    build_hero,
    end_turns,
    get_creature,
    get_destinations,
    start_ambush,
    start_brawl,
)
from tests.support import get_option, join_steps
from widgets.views import boards


def create_push_callback(fight, square):
    fight = fight.apply("wrestle", clever=True).apply("dodge", dice=HIT_DICE).apply("push")
    return lambda **dice: fight.apply("step", to=square, **dice)


def test_difficult_terrain_costs_one_more_and_cover_and_creatures_block():
    assert get_destinations(start_brawl(build_hero(speed=1), build_foe()), "reposition") == {
        "b2",
        "c2",
        "d2",
        "b4",
        "c4",
    }
    assert "d4" in get_destinations(start_brawl(build_hero(speed=2), build_foe()), "reposition")


def test_swimming_and_climbing_count_as_difficult_terrain():
    swum = start_ambush(build_hero("d2", speed=2), build_foe("i6")).apply("reposition", to="e2")
    assert "swims into e2, for 2 movement" in join_steps(swum.result)
    assert "h2" in get_destinations(start_ambush(build_hero("h3"), build_foe("i6")), "reposition")
    assert "h2" not in get_destinations(
        start_ambush(build_hero("h3", speed=3), build_foe("i6")), "reposition"
    )


def test_a_sprint_covers_twice_the_speed_and_may_tire():
    fight = start_brawl(build_hero("a6", speed=3), build_foe()).apply(
        "sprint", to="g6", dice=[2, 10]
    )
    assert (get_creature(fight, "Ann").square, get_creature(fight, "Ann").stress) == ((6, 5), 1)
    assert "h6" not in get_destinations(fight.undo(), "sprint")


def test_a_long_jump_can_come_down_short():
    fight = start_ambush(build_hero("c2"), build_foe("i6"))
    assert get_creature(fight.apply("jump", to="f2", dice=[6, 10]), "Ann").square == (5, 1)
    assert get_creature(fight.apply("jump", to="f2", dice=[5, 10]), "Ann").square == (4, 1)
    assert get_creature(fight.apply("jump", to="f2", run_up=1, dice=[]), "Ann").square == (5, 1)


@pytest.mark.parametrize(("dice", "through"), [([4, 4, 10], True), ([3, 4, 10], False)])
def test_a_tumble_opens_the_targets_square(dice, through):
    others = (build_foe("d2", "Yan"), build_foe("d4", "Xi"))
    fight = start_brawl(build_hero(), build_foe(), *others).apply("tumble", target="Zed")
    assert fight.actor == "Zed"
    assert ("e3" in get_destinations(fight.apply("reflex", dice=dice), "step")) == through


def test_hold_ground_strikes_once_before_a_move_but_not_before_a_rally():
    fight = end_turns(start_brawl().apply("hold-ground"))
    assert fight.apply("rally", to="e3").actor == "Zed"
    assert fight.apply("search", to="e3").actor == "Zed"
    fight = fight.apply("reposition", to="f3")
    assert (fight.actor, get_creature(fight, "Zed").square) == ("Ann", (3, 2))
    fight = fight.apply("jab").apply("dodge", dice=HIT_DICE)
    assert (get_creature(fight, "Zed").stress, get_creature(fight, "Zed").square) == (1, (5, 2))
    assert fight.apply("reposition", to="c2").actor == "Zed"


def test_a_grapple_from_hold_ground_stops_the_move():
    fight = end_turns(start_brawl().apply("hold-ground")).apply("reposition", to="f3")
    fight = fight.apply("wrestle", clever=True).apply("dodge", dice=HIT_DICE).apply("grapple")
    assert get_creature(fight, "Zed").square == (3, 2)


def test_cover_helps_only_against_the_far_side():
    fight = start_brawl(
        build_hero("a3"), build_foe("e3", main_hand="bow"), build_foe("a5", "Yan", main_hand="bow")
    )
    covered = end_turns(fight.apply("take-cover"))
    shot = covered.apply("shoot").apply("dodge", dice=[1, 4, 4, 4, 10, 10])
    assert "Cover: +2" in join_steps(shot.result)
    assert "Cover" not in join_steps(
        end_turns(covered).apply("shoot").apply("dodge", dice=MISS_DICE).result
    )
    sheltered = end_turns(fight.apply("take-cover").apply("take-cover"))
    assert "sheltered" in get_option(sheltered, "shoot").closed
    assert get_option(sheltered, "taunt").closed is None
    assert get_option(end_turns(sheltered), "shoot").closed is None


def test_the_hidden_cannot_be_targeted_until_they_are_found():
    fight = start_brawl(build_hero("a3"), build_foe("e3", main_hand="bow")).apply(
        "hide", dice=[4, 10, 4]
    )
    assert fight.result.veiled
    assert "hidden" in get_option(end_turns(fight), "shoot").closed
    found = end_turns(fight).apply("search", dice=[4, 4])
    assert get_option(found, "shoot").closed is None
    assert get_creature(found, "Ann").hidden_from == {"Zed"}
    assert not get_creature(found.apply("search", dice=[4, 4]), "Ann").hidden_from
    assert not get_creature(fight.apply("taunt", dice=MISS_DICE), "Ann").hidden_from


def test_the_board_keeps_a_veiled_result_until_it_is_revealed():
    fight = start_brawl(build_hero("a3", "<b>Ann</b>"), build_foe("e3"))
    won, lost = (fight.apply("hide", dice=[4, 10, theirs]) for theirs in (1, 8))
    assert boards.draw(boards.Board(won)) == boards.draw(boards.Board(lost))
    revealed = boards.draw(boards.Board(won, revealed=True))
    assert "Hidden from Zed" in revealed
    assert "<b><b>" not in revealed


def test_skirmish_lets_the_attacker_pick_the_square():
    fight = start_brawl().apply("jab").apply("dodge", dice=[1, 4, 17, 10]).apply("skirmish")
    assert fight.actor == "Zed"
    fight = fight.apply("give-ground")
    assert fight.actor == "Ann"
    assert get_creature(fight.apply("step", to="e3"), "Zed").square == (4, 2)


def test_a_push_off_the_ledge_is_a_fall_or_a_glide():
    zed = get_creature(
        create_push_callback(start_ambush(build_hero("i1"), build_foe("i2")), "i3")(dice=[2, 10]),
        "Zed",
    )
    assert (zed.damage, zed.prone) == (1, True)
    falling = create_push_callback(
        start_ambush(build_hero("i1"), build_foe("i2", winged=True)), "i3"
    )()
    zed = get_creature(falling.apply("glide").apply("step", to="g3"), "Zed")
    assert (zed.damage, zed.prone, zed.stress, zed.square) == (0, False, 1, (6, 2))


def test_spores_are_resisted_or_kept_out_by_a_held_breath():
    fight = start_ambush(build_hero("a6"), build_foe("i6"))
    assert get_creature(fight.apply("reposition", to="a7", dice=[3, 10]), "Ann").stress == 1
    assert (
        get_creature(fight.apply("hold-breath").apply("reposition", to="a7", dice=[]), "Ann").stress
        == 0
    )
    immune = fight.apply("reposition", to="a7", dice=[4, 19]).apply("immunize")
    again = end_turns(immune.apply("reposition", to="a6"), 2).apply(
        "reposition", to="a7", dice=[1, 1, 4, 10]
    )
    assert again.result.facts["edge"] == 2


def test_a_mount_spends_its_own_maneuver_and_carries_its_rider():
    fight = start_ambush(
        build_hero("a4"),
        build_hero("b4", "Nag", steed=True, player=False, speed=6),
        build_foe("i6"),
    )
    assert "ride" in get_option(fight, "steer-mount").closed
    fight = fight.apply("mount-or-dismount")
    assert "no maneuver left" in get_option(fight, "steer-mount").closed
    fight = fight.apply("command-mount", exert=True).apply("sprint", to="g4", dice=[8])
    fight = fight.apply("reposition", to="f2")
    assert [(c.square, c.stress) for c in fight.state.fighters[:2]] == [((5, 1), 1)] * 2
    fight = end_turns(fight, 2)
    assert "saddle" in get_option(fight, "reposition").closed
    assert get_creature(fight.apply("steer-mount").apply("reposition", to="f4"), "Ann").square == (
        5,
        3,
    )
    assert get_creature(fight.apply("mount-or-dismount", to="f3"), "Ann").riding is None


def test_hold_ground_is_offered_again_at_each_space_in_reach():
    fight = end_turns(start_brawl(build_hero("c3"), build_foe("d4")).apply("hold-ground")).apply(
        "reposition", to="d1"
    )
    departed_squares = []
    while fight.actor == "Ann":
        departed_squares.append(get_creature(fight, "Zed").square)
        fight = fight.apply("pass")
    assert departed_squares == [(3, 3), (3, 2), (3, 1)]
