import rulebook
from tests.games.gempunks.yard import ARCHER, play_moves, start_fight


def test_a_stealthy_runner_is_told_to_sneak_and_a_loud_one_to_run():
    assert start_fight({"stealth": 2}, ARCHER).hint().move.id == "sneak"
    assert start_fight({}, ARCHER).hint().move.id == "move"


def test_a_runner_too_weak_for_the_gate_makes_for_the_side_door():
    fight = start_fight({"x": 10.5, "y": 4.4, "muscle": -2}, {"x": 1.5, "y": 28.5})
    while not fight.over:
        fight = fight.apply(fight.hint().move if fight.actor == "Hal" else "end-turn")
    assert ([door.open for door in fight.state.doors], fight.state.round) == ([False, True], 2)


def test_a_captor_is_told_to_grapple_aim_and_tie():
    cast = [
        {"character": "warden", "x": 10.5, "y": 7.5},
        {"character": "thief", "x": 11.5, "y": 7.5},
    ]
    fight = rulebook.play("gempunks/capture", cast=cast).apply("initiative", dice=[6, 1])
    assert play_moves(fight, "aim").hint().move.params["using"] == "grapple"
    held = fight.apply("gm:set-grappled", fighter="Runa", value=True)
    assert (held.hint().move.id, play_moves(held, "aim").hint().move.id) == ("aim", "tie-up")
