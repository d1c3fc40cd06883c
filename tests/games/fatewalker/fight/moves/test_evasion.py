import pytest

import rulebook
from tests.games.fatewalker.support import get_pool_sizes, make_faces, start_duel
from tests.support import get_closed_reason


def test_evasive_running_replaces_the_penalty_for_a_running_target():
    fight = start_duel({}, {"weapon": "revolver", "drawn": True, "prowess": 6, "at": 20})
    assert get_pool_sizes(fight.apply("sprint").apply("shoot").result)[0] == 5
    assert (
        get_pool_sizes(fight.apply("evasive-running", dice=make_faces(4, 4)).apply("shoot").result)[
            0
        ]
        == 3
    )


def test_footwork_is_spent_two_at_a_time():
    fight = start_duel({"awareness": 6, "agility": 4}).apply("footwork", dice=make_faces(5, 5))
    for spent in (2, 2, 1):
        while fight.actor == "Ann":
            fight = fight.apply("quick-look")
        fight = fight.apply("strike", dice=make_faces(2, 4))
        with pytest.raises(rulebook.InputError):
            fight.apply("block", footwork=spent + 1)
        fight = fight.apply("block", footwork=spent, dice=make_faces(2, 4 + spent))
    assert fight.state["Ann"].bank.dice == 0


def test_footwork_lapses_after_twenty_ticks_and_renews_for_nothing():
    fight = start_duel({"agility": 4}, {"first_tick": 30}).apply("footwork", dice=make_faces(3, 3))
    assert "until tick 21" in get_closed_reason(fight, "footwork")
    fight = fight.apply("hold-action", wait=18)
    assert (fight.state.now, fight.state["Ann"].count_footwork_dice(21)) == (21, 0)
    renewed = fight.apply("footwork", dice=make_faces(2, 3)).state["Ann"]
    assert (renewed.tick, renewed.count_footwork_dice(21)) == (21, 2)
