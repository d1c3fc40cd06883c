from tests.games.gempunks.yard import play_moves, start_fight
from tests.support import get_closed_reason, get_open_ids


def test_the_gate_takes_a_move_action_or_a_sunder():
    fight = start_fight({"x": 10.5, "y": 4.4, "main_hand": "massive-axe", "muscle": 2})
    assert "55 kg" in get_closed_reason(fight, "open-door")
    assert play_moves(fight, "open-heavy-door").apply("move", to="D1").over
    dented = fight.apply("heavy-attack", target="gate", dice=[5, 1])
    assert dented.state.doors[0].hp == 3
    assert "repair" in get_open_ids(play_moves(dented, "end-turn", "end-turn"))
