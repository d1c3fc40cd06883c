from tests.games.gempunks.yard import BESIDE, MISS, get_fighter, play_moves, start_fight


def test_a_readied_attack_meets_a_rush_and_is_used_once():
    fight = play_moves(start_fight().apply("ready", readied="heavy-attack"), "end-turn", "rush")
    assert (fight.actor, get_fighter(fight, "Foe").at) == ("Hal", (13.5, 15.5))
    fight = fight.apply("readied:Hal", dice=[5, 5, *MISS])
    assert (
        get_fighter(fight, "Foe").hp,
        get_fighter(fight, "Hal").readied,
        get_fighter(fight, "Hal").owed,
    ) == (4, None, 0)


def test_a_readied_lesser_action_works_out_of_turn_and_lapses():
    waiting = play_moves(start_fight().apply("ready", readied="lie-down"), "end-turn")
    assert get_fighter(play_moves(waiting, "readied:Hal"), "Hal").prone
    assert get_fighter(play_moves(waiting, "end-turn"), "Hal").readied is None


def test_leaving_range_is_the_gms_call():
    fight = play_moves(
        start_fight({}, BESIDE).apply("ready", readied="move"), "end-turn", "heavy-attack"
    )
    fight = fight.apply("readied:Hal", to="E9")
    assert fight.actor == "GM"
    assert get_fighter(fight.apply("still-hits", dice=[5, 5]), "Hal").hp == 4
    assert get_fighter(play_moves(fight, "pass"), "Hal").hp == 5


def test_a_readied_action_can_be_used_before_the_turn_ends():
    assert get_fighter(
        play_moves(start_fight().apply("ready", readied="lie-down"), "readied:Hal"), "Hal"
    ).prone


def test_a_rush_heads_for_where_its_target_has_moved():
    fight = play_moves(start_fight().apply("ready", readied="move"), "end-turn", "rush")
    fight = fight.apply("readied:Hal", to="F5", dice=[5, 5])
    assert get_fighter(fight, "Foe").at.measure_distance(get_fighter(fight, "Hal").at) == 1
    assert get_fighter(fight, "Hal").hp == 4


def test_a_rush_that_has_arrived_follows_with_the_movement_that_is_left():
    fight = play_moves(start_fight().apply("ready", readied="move"), "end-turn", "rush", "pass")
    assert get_fighter(fight, "Foe").at == (13.5, 15.5)
    assert get_fighter(fight.apply("readied:Hal", to="E7", dice=[5, 5]), "Hal").hp == 4
    assert get_fighter(fight.apply("readied:Hal", to="E10", dice=[]), "Foe").at == (13.5, 15.5)
