from tests.games.gempunks.yard import get_fighter, play_moves, start_fight


def test_cure_and_fire():
    fight = start_fight({"wounds": 1, "treated": 59, "burning": True})
    assert get_fighter(fight.apply("cure", dice=[6]), "Hal").hp == 5
    assert get_fighter(fight.apply("end-turn", dice=[5]), "Hal").hp == 3
    assert get_fighter(play_moves(fight, "stop-drop-and-roll", "end-turn"), "Hal").hp == 4
