import pytest

from tests.games.fatewalker.support import get_pool_sizes, make_faces, start_duel
from tests.support import get_closed_reason, get_option


def test_a_leap_needs_a_run_and_pays_for_a_short_one():
    fight = start_duel({"at": 0, "prowess": 10}, {"at": 20, "first_tick": 30})
    assert "run-up" in get_closed_reason(fight, "leap")
    assert get_pool_sizes(fight.apply("begin-movement").apply("leap").result) == [4]


@pytest.mark.parametrize("running", ["sprint", "evasive-running"])
def test_any_running_is_a_run_up(running):
    fight = start_duel({"at": 0}, {"at": 20, "first_tick": 30}).apply(
        running, dice=make_faces(1, 4)
    )
    leapt = fight.apply("leap", dice=make_faces(1, 4))
    assert leapt.state["Ann"].at == fight.state["Ann"].at + 4
    assert "left" not in get_option(fight, "leap").params[0].options
    assert "run-up" in get_closed_reason(fight.apply("quick-look"), "leap")


def test_sprints_add_up_to_a_run_up_only_in_one_direction():
    fight = start_duel({"at": 10, "speed": 3}, {"at": 20, "first_tick": 30}).apply(
        "sprint", dice=make_faces(0, 4)
    )
    for toward, dice in (("Bob", [4]), ("left", [])):
        assert (
            get_pool_sizes(
                fight.apply("sprint", toward=toward, dice=make_faces(0, 4)).apply("leap").result
            )
            == dice
        )


def test_a_runner_can_leap_onward_from_their_goal():
    fight = (
        start_duel({"at": 0}, {"at": 8, "first_tick": 30})
        .apply("begin-movement")
        .apply("keep-moving")
    )
    assert fight.apply("leap", toward="right", dice=make_faces(1, 4)).state["Ann"].at == 7 + 4


def test_a_sprinter_can_dodge_with_a_running_leap():
    fight = start_duel({"at": 0, "agility": 4}, {"at": 6}).apply("sprint", dice=make_faces(0, 4))
    fight = fight.apply("strike", dice=make_faces(2, 4))
    assert (
        fight.apply("leaping-dodge", leap="running", dice=make_faces(3, 5)).result.facts[
            "leap_meters"
        ]
        == 5
    )
