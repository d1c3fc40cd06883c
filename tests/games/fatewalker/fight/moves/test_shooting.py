from tests.games.fatewalker.support import get_pool_sizes, make_faces, start_gunfight
from tests.support import get_closed_reason


def test_aims_stack_up_to_observe_and_do_not_mix():
    fight = start_gunfight(observe=2).apply("aim").apply("aim")
    assert "Observe of 2" in get_closed_reason(fight, "aim")
    assert "does not combine" in get_closed_reason(fight, "basic-aim")
    assert "cannot be combined" in get_closed_reason(fight, "marksman-shot")
    assert get_pool_sizes(fight.apply("shoot").result)[0] == 6
    assert get_pool_sizes(fight.apply("quick-look").apply("shoot").result)[0] == 4


def test_a_dodge_loses_the_aim():
    fight = (
        start_gunfight(bob={"at": 5, "first_tick": 2})
        .apply("aim")
        .apply("strike", dice=make_faces(2, 4))
    )
    assert fight.apply("no-reaction").state["Ann"].aiming
    assert not fight.apply("dodge").state["Ann"].aiming


def test_twin_pistols_are_two_attacks_for_one_cost():
    fight = start_gunfight("two-pistols", ranged=5, agility=4).apply("twin-pistols", dice=[9] * 5)
    assert (get_pool_sizes(fight.result), fight.state["Ann"].tick, fight.state["Ann"].rounds) == (
        [3, 2],
        7,
        6,
    )
