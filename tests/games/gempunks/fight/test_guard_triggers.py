import pytest

from tests.games.gempunks.yard import ARCHER, MISS, get_fighter, play_moves, start_fight
from tests.support import get_closed_reason, join_steps


def test_a_guard_triggers_after_a_meter_and_then_each_quarter_of_speed():
    fight, stops = start_fight({}, ARCHER).apply("move", to="E10"), []
    while fight.actor == "Foe":
        stops.append(get_fighter(fight, "Hal").at.y - 16.5)
        assert "interrupting" in get_closed_reason(fight, "lie-down")
        fight = play_moves(fight, "pass")
    assert stops == [1, 4.75, 8.5]
    assert get_fighter(fight, "Hal").at == (13.5, 28.5)


def test_a_standard_action_does_not_reset_the_meters_that_a_guard_has_counted():
    fight = play_moves(
        start_fight({"main_hand": "shortbow"}, ARCHER).apply("move", to="E7"), "pass"
    )
    fight = play_moves(fight, "assault").apply("pass", dice=MISS).apply("keep-moving", to="E10")
    assert (fight.actor, get_fighter(fight, "Hal").at.y - 16.5) == ("Foe", 4.75)


def test_a_guard_that_cannot_reach_does_not_split_the_text_of_a_move():
    fight = start_fight({}, {"post": "melee-guard", "speed": 10}).apply("move", to="E10")
    assert fight.apply("guard-attack", dice=MISS).result.text.endswith("hit. Hal moves 11 m.")


def test_a_guard_ends_at_its_cap_or_at_its_next_turn():
    fight = start_fight({}, ARCHER).apply("move", to="E10")
    fight = fight.apply("guard-attack", dice=MISS).apply("guard-attack", dice=MISS)
    assert (fight.actor, get_fighter(fight, "Foe").watch) == ("Hal", None)
    assert get_fighter(play_moves(start_fight({}, ARCHER), "end-turn"), "Foe").watch is None


def test_a_guards_attack_comes_before_the_standard_action():
    fight = play_moves(start_fight({"hp": 1}, ARCHER, {"name": "Ivy"}), "cower")
    assert (fight.actor, get_fighter(fight, "Hal").cowering) == ("Foe", False)
    fight = fight.apply("guard-attack", dice=[5, 6])
    assert (fight.actor, get_fighter(fight, "Hal").cowering) == ("Ivy", False)


@pytest.mark.parametrize(
    ("hal", "move", "to", "actor"),
    [
        ({"stealth": 2}, "move", "E7", "Foe"),
        ({"stealth": 2}, "sneak", "E7", "Hal"),
        ({"stealth": 3, "speed": 2}, "move", "E7", "Foe"),
        ({"x": 1.5, "y": 7.5}, "move", "B3", "Hal"),
        ({"x": 7.5, "y": 25.5}, "move", "B9", "Hal"),
    ],
    ids=["seen", "sneaking", "running", "outside the cone", "behind the crates"],
)
def test_whom_a_ranged_guard_notices(hal, move, to, actor):
    assert start_fight(hal, ARCHER).apply(move, to=to).actor == actor


def test_a_melee_guard_closes_in_but_no_further_than_its_speed():
    fight = start_fight({}, {"post": "melee-guard", "speed": 10}).apply("move", to="E10")
    fight = fight.apply("guard-attack", dice=MISS)
    assert get_fighter(fight, "Foe").at == (13.5, 16.5)
    assert (fight.actor, get_fighter(fight, "Foe").watch.attacks) == ("Hal", 1)


def test_coming_within_reach_triggers_a_melee_guard():
    fight = play_moves(
        start_fight({"y": 10.5}, {"post": "melee-guard"}).apply("move", to="Foe"), "pass"
    )
    assert "comes within reach" in fight.why


def test_aim_applies_to_the_first_guard_attack_of_the_same_turn():
    fight = play_moves(start_fight({"main_hand": "shortbow"}), "end-turn").apply(
        "ready", readied="move"
    )
    fight = play_moves(fight, "end-turn", "aim", "pass", "ranged-guard", "pass")
    fight = fight.apply("readied:Foe", to="E5").apply("guard-attack", dice=MISS)
    assert "Aim: +2" in join_steps(fight.result)
    assert "Aim" not in join_steps(fight.apply("guard-attack", dice=MISS).result)
