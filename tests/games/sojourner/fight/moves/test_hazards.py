"""Hanging in midair, and running out of breath."""

from tests.games.sojourner.support import (
    build_foe,
    build_hero,
    end_turns,
    get_creature,
    start_ambush,
)
from tests.support import get_option
from widgets.views import boards


def start_glide_fight(*others, **values):
    """Return a fight in which Ann has left the crag, of height 5, and glided 3 spaces down."""
    cast = (
        build_hero("a1", winged=True, **values),
        *(others or [build_foe("c2", main_hand="sword")]),
    )
    return start_ambush(*cast).apply("jump", to="b2").apply("glide")


def test_a_glider_hangs_out_of_reach_until_the_end_of_the_next_turn():
    fight = start_glide_fight().apply("pass").apply("hang")
    assert "In midair, 2 up" in boards.draw(boards.Board(fight))
    assert "midair" in get_option(fight, "reposition").closed
    assert get_option(end_turns(fight), "strike").closed
    assert get_option(end_turns(fight), "taunt").closed is None
    due = end_turns(fight, 2)
    assert "must fall" in get_option(due, "end-turn").closed
    ann = get_creature(due.apply("fall").apply("glide").apply("pass"), "Ann")
    assert (ann.aloft, ann.stress, ann.damage) == (0, 2, 0)


def test_a_glider_may_drift_and_fall_at_once():
    fight = (
        start_glide_fight().apply("step", to="d4").apply("fall").apply("break-fall", dice=[2, 10])
    )
    ann = get_creature(fight, "Ann")
    assert (ann.square, ann.aloft, ann.damage, ann.prone) == ((3, 3), 0, 1, True)


def test_an_exhausted_glider_cannot_glide_again():
    ann = get_creature(
        start_glide_fight(stamina=1).apply("pass").apply("fall", dice=[1, 1, 1, 1, 10]), "Ann"
    )
    assert (ann.aloft, ann.damage) == (0, 2)


def test_a_winged_mount_carries_its_rider_down():
    nag = build_hero("b1", "Nag", steed=True, player=False, winged=True, speed=6)
    fight = start_ambush(build_hero("c1"), nag, build_foe("i6")).apply("mount-or-dismount")
    fight = fight.apply("command-mount").apply("sprint", to="a1", dice=[8])
    fight = end_turns(fight, 2).apply("steer-mount").apply("jump", to="b2")
    fight = fight.apply("glide").apply("pass").apply("glide").apply("pass")
    ann, nag = fight.state.fighters[:2]
    assert (ann.riding, ann.damage, nag.aloft, nag.stress) == ("Nag", 0, 0, 2)


def test_a_breath_that_runs_out_among_the_spores_leaves_you_suffocating():
    held = (
        start_ambush(build_hero("a6"), build_foe("i5"))
        .apply("hold-breath")
        .apply("reposition", to="a7")
    )
    fight = end_turns(held, 2)
    assert "Suffocating" in boards.draw(boards.Board(fight))
    assert "suffocating" in get_option(fight, "hold-breath").closed
    assert get_creature(fight.apply("reposition", to="b7", dice=[1, 10]), "Ann").stress == 1
    assert get_option(fight.apply("reposition", to="a6"), "hold-breath").closed is None
    assert get_option(end_turns(held.apply("reposition", to="a6"), 2), "hold-breath").closed is None
