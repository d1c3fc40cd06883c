from tests.games.gempunks.yard import HOLD, get_fighter, play_moves, start_fight
from tests.support import get_closed_reason, get_open_ids, join_steps


def play_throws(throw_count):
    """Return the fight after Ivy fumbles `throw_count` throws, from Hal, Jon and Kit in turn."""
    throwers = [
        {"name": name, "x": x, "agility": 1, "main_hand": "rope"}
        for name, x in (("Jon", 4.5), ("Kit", 7.5))
    ]
    fight = start_fight({"main_hand": "rope"}, {}, *throwers, {"name": "Ivy"})
    for _ in range(throw_count):
        fight = fight.apply("throw", target="Ivy", dice=[3]).apply("catch", dice=[3])
        fight = play_moves(fight, "end-turn")
    return fight


def test_one_move_owed_halves_the_next_turn():
    fight = play_moves(play_throws(1), "end-turn", "end-turn")
    assert "must first pay" in get_closed_reason(fight, "concentrate")
    assert "must pay the 1 move" in get_closed_reason(play_moves(fight, "cower"), "move")
    assert get_fighter(play_moves(fight, "cower", "end-turn"), "Ivy").owed == 0
    assert "cower" in get_open_ids(play_moves(fight, "pay"))


def test_a_third_immediate_action_is_refused_and_two_take_the_whole_turn():
    fight = play_throws(2).apply("throw", target="Ivy", dice=[3])
    assert "Nobody may owe more than 2 moves" in join_steps(fight.result)
    fight = play_moves(fight, "end-turn")
    assert (fight.actor, get_fighter(fight, "Ivy").owed) == ("Ivy", 2)
    assert not {"move", "cower", "delay"} & get_open_ids(fight)
    assert get_fighter(play_moves(fight, "end-turn"), "Ivy").owed == 0


def test_a_shove_at_the_cistern_calls_for_grab_ledge():
    fight = start_fight({"x": 7, "y": 13.5}, {"x": 6, "y": 13.5})
    fight = fight.apply("heavy-attack", using="shove", dice=HOLD)
    held = get_fighter(fight.apply("grab-ledge", dice=[4]), "Foe")
    assert (held.fallen, held.owed) == (False, 1)
    assert fight.apply("grab-ledge", dice=[3]).over


def test_a_foiled_search_is_foiled_again_for_a_round():
    ivy = {"name": "Ivy", "x": 19, "y": 26, "perception": 1}
    fight = start_fight({"x": 21, "y": 27, "perception": 2}, {"x": 21, "y": 23}, ivy)
    fight = fight.apply("search", direction="straw").apply("foil-search", dice=[4])
    fight = play_moves(fight, "end-turn").apply("search", direction="straw", dice=[])
    assert (fight.state.found, get_fighter(fight, "Foe").owed) == ((), 1)
    fight = play_moves(fight, "end-turn", "end-turn").apply("search", direction="straw")
    assert get_fighter(fight, "Foe").foil is None
    assert [thing.item for thing in play_moves(fight, "pass").state.loose] == ["sword"]
