import pytest

from tests.games.fatewalker.support import get_pool_sizes, make_faces, start_duel, start_gunfight
from tests.support import get_closed_reason, get_open_ids


def test_a_hold_cannot_preempt_for_two_ticks_but_can_be_broken():
    fight = start_duel({}, {"first_tick": 2}).apply("hold-action")
    assert fight.apply("strike").result.rolls
    assert fight.apply("break-hold:Ann").actor == "Ann"


def test_a_held_action_preempts_and_the_declared_action_resumes():
    fight = start_duel({}, {"first_tick": 3}).apply("hold-action").apply("kick")
    assert (fight.actor, fight.result.rolls) == ("Ann", ())
    assert fight.apply("let-pass").state["Ann"].held_since == 1
    fight = fight.apply("strike", dice=make_faces(2, 4)).apply("block", dice=make_faces(2, 4))
    assert get_open_ids(fight) == {"carry-on"}
    state = fight.apply("carry-on", dice=make_faces(0, 4)).state
    assert (state["Ann"].tick, state["Bob"].tick) == (3 + 6, 3 + 5 + 7)


def test_a_preempted_action_that_has_become_impossible_is_chosen_afresh():
    fight = start_duel({"unarmed": 5}, {"first_tick": 3, "weapon": "revolver", "drawn": True})
    fight = fight.apply("hold-action").apply("shoot").apply("disarm", dice=make_faces(2, 3))
    fight = fight.apply("no-reaction")
    assert "not in your hand" in get_closed_reason(fight, "carry-on")
    assert {"draw-weapon", "pick-up-object"} <= get_open_ids(fight)


@pytest.mark.parametrize(("tick", "shot_at"), [(2, True), (12, True), (14, False)])
def test_covering_fire_gives_a_free_shot_for_twelve_ticks(tick, shot_at):
    fight = start_gunfight("carbine", {"first_tick": tick}, ranged=4).apply(
        "full-auto", mode="cover"
    )
    if fight.actor == "Ann":
        fight = fight.apply("quick-look")
    fight = fight.apply("quick-look")
    assert ("covering-shot" in get_open_ids(fight)) == shot_at
    if shot_at:
        fight = fight.apply("covering-shot")
        assert (
            get_pool_sizes(fight.result)[0],
            fight.state["Ann"].tick,
            fight.state["Ann"].rounds,
        ) == (
            2,
            13,
            10,
        )


def test_a_hold_may_be_given_up_after_one_tick():
    assert start_duel({}, {"first_tick": 30}).apply("hold-action", wait=1).state.now == 2


def test_covering_fire_keeps_its_aim_and_the_gms_dice():
    fight = start_gunfight("carbine", {"first_tick": 6}, ranged=4).apply("aim")
    fight = fight.apply("full-auto", mode="cover", modifier=2).apply("quick-look")
    assert get_pool_sizes(fight.apply("covering-shot").result)[0] == 4 - 2 + 1 + 2
