from tests.games.gempunks.yard import ARCHER, get_fighter, play_moves, start_fight
from tests.support import get_option


def test_keep_moving_defaults_to_a_distant_destination():
    fight = start_fight({"x": 22.5, "y": 7.5}, {"x": 21, "y": 5}).apply("move", to="side-door")
    start = get_fighter(fight, "Hal").at
    assert start.measure_distance(get_fighter(play_moves(fight, "keep-moving"), "Hal").at) >= 1.5
    assert play_moves(fight, "open-door", "keep-moving").over


def test_a_destination_says_who_guards_the_way():
    (to,) = get_option(start_fight({"x": 1.5, "y": 7.5}, ARCHER), "move").params
    assert to.options["B3"] == "B3, 3.0 m"
    assert to.options["E4"].endswith("guarded by Foe")
