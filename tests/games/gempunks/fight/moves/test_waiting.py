from tests.games.gempunks.yard import get_fighter, play_moves, start_fight
from tests.support import get_closed_reason, get_open_ids


def test_a_delayed_turn_holds_only_what_was_delayed_and_keeps_its_place():
    fight = play_moves(start_fight({"burning": True}), "pay-attention").apply(
        "delay", saved="standard"
    )
    fight = play_moves(fight.apply("end-turn", dice=[1]), "end-turn")
    stepped = play_moves(fight, "step-in")
    assert stepped.state.order == ("Foe", "Hal")
    assert (stepped.state.turn.actions, get_fighter(stepped, "Hal").perception) == (
        (True, False),
        1,
    )
    assert play_moves(stepped, "end-turn").actor == "Foe"
    assert get_fighter(play_moves(fight, "pass"), "Hal").delayed is None


def test_two_who_stop_delaying_roll_initiative():
    fight = play_moves(
        start_fight({}, {}, {"name": "Ivy"}), "delay", "end-turn", "delay", "end-turn", "pass"
    )
    fight = play_moves(fight, "end-turn", "step-in").apply("step-in", dice=[1, 6])
    assert fight.actor == "Ivy"
    assert play_moves(fight, "end-turn").state.order == ("Foe", "Ivy", "Hal")


def test_concentrating_bars_talk_until_the_next_turn():
    fight = play_moves(start_fight(), "concentrate")
    assert "rules out talk" in get_closed_reason(fight, "talk")
    fight = play_moves(fight, "end-turn", "end-turn")
    assert "talk" in get_open_ids(fight)
    assert get_fighter(play_moves(fight, "concentrate"), "Hal").concentrated == 2
