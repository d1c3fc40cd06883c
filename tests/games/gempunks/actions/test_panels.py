"""The actions that make no attack, and the triggers of guards."""

from fractions import Fraction

import pytest
from icepool import d6

import rulebook
from tests.support import to_chances


def roll_action(action, **inputs):
    return rulebook.roll(f"gempunks/{action}", **inputs)


def compute_odds(action, **inputs):
    return rulebook.odds(f"gempunks/{action}", **inputs)


def test_there_are_thirty_two_actions():
    assert len(rulebook.actions("gempunks")) == 32


@pytest.mark.parametrize(
    ("action", "inputs", "outcome"),
    [
        ("cower", {"distance": 100}, "safe"),
        ("cower", {"distance": 99}, "exposed"),
        ("cower", {"distance": 5, "total_cover": True}, "safe"),
        ("cower", {"total_cover": True, "acted": True}, "exposed"),
        ("ranged-guard", {"perception": 1, "their_stealth": 4}, "unnoticed"),
        ("ranged-guard", {"bearing": 46}, "outside"),
        ("ranged-guard", {"distance": 121}, "outside"),
        ("ranged-guard", {"moved": 0.5}, "still"),
        ("melee-guard", {"distance": 17}, "outside"),
        ("melee-guard", {"distance": 10, "spent": 7}, "too-far"),
        ("search", {"distance": 5, "bearing": 45}, "found"),
        ("search", {"distance": 5.5}, "outside"),
        ("search", {"bearing": 46}, "outside"),
        ("search", {"hidden": "decently"}, "too-well-hidden"),
        ("search", {"foiled": True}, "foiled"),
        ("tactile-search", {"hidden": "decently"}, "found"),
        ("tactile-search", {"hidden": "well"}, "too-well-hidden"),
        ("pay-attention", {"perception": 0, "their_stealth": 1}, "noticed"),
        ("pay-attention", {"perception": 0, "their_stealth": 2}, "glimpsed"),
        ("move", {"distance": 15}, "one-move"),
        ("move", {"distance": 16}, "whole-turn"),
        ("open-door", {"weight": 9}, "swings"),
        ("open-door", {"weight": 10}, "too-heavy"),
        ("open-heavy-door", {"weight": 30, "way": "pull"}, "swings"),
        ("open-heavy-door", {"weight": 31, "way": "pull"}, "stuck"),
        ("open-heavy-door", {"weight": 60, "way": "push"}, "swings"),
        ("open-heavy-door", {"weight": 61, "way": "push"}, "stuck"),
        ("talk", {"distance": 6, "plugged": True}, "unheard"),
        ("talk", {"moment": "readied"}, "heard"),
        ("plug-ears", {"hands_used": True}, "heard"),
        ("deep-inhalation", {"most_breath": 8, "rounds": 8}, "enough-air"),
        ("deep-inhalation", {"most_breath": 8, "rounds": 9}, "out-of-air"),
        ("delay", {"in_time": False}, "wasted"),
        ("ready", {"readied": "talk"}, "interrupts"),
        ("ready", {"in_time": False}, "wasted"),
    ],
)
def test_outcomes_without_dice(action, inputs, outcome):
    assert roll_action(action, dice=[], **inputs).outcome == outcome


@pytest.mark.parametrize(
    ("action", "inputs", "facts"),
    [
        ("cower", {"stealth": 2, "acted": True}, {"stealth": 3}),
        ("ranged-guard", {"perception": 1, "their_stealth": 3}, {"perception": 3, "attacks": 2}),
        ("ranged-guard", {"perception": 1, "bearing": 90}, {"perception": -1}),
        ("ranged-guard", {"moved": 4.5}, {"attacks": 1}),
        ("ranged-guard", {"moved": 4.75}, {"attacks": 2}),
        ("ranged-guard", {"moved": 15}, {"attacks": 2}),
        ("ranged-guard", {"moved": 0, "their_actions": 1}, {"attacks": 1}),
        ("melee-guard", {"moved": 8.5, "weapons": 3}, {"attacks": 3, "radius": 16}),
        ("melee-guard", {"moved": 0, "passes": True}, {"attacks": 1}),
        ("melee-guard", {"perception": 1, "distance": 30}, {"perception": 0}),
        ("sneak", {"stealth": 0}, {"stealth": 1, "meters": 7.5}),
        ("sneak", {"stealth": 0, "times": 2}, {"stealth": 2, "meters": 15}),
        ("move", {"distance": 100, "running": True}, {"speed": 30, "moves": 4}),
        ("move", {"dragged": 2}, {"speed": 5}),
        ("lie-down", {}, {"speed": 3.75, "melee_penalty": -1}),
        ("stand-up", {"distance": 10}, {"moves": 2, "crawling_moves": 3}),
        ("stop-drop-and-roll", {"first": 1, "second": 1.5}, {"put_out": 2, "still_burning": 1}),
        ("open-door", {"muscle": -4}, {"capacity": 0.625}),
        ("open-door", {"muscle": 4}, {"capacity": 160}),
        ("plug-ears", {"hearing": 40}, {"hearing": 10}),
        ("drop-item", {"held": 2, "dropped": 2}, {"held": 0, "free_hands": 2}),
        ("draw-item", {"hands": 2}, {"free_hands": 0}),
        ("concentrate", {"minutes": 30}, {"rounds_left": 119}),
    ],
)
def test_facts(action, inputs, facts):
    assert facts.items() <= roll_action(action, seed=1, **inputs).facts.items()


@pytest.mark.parametrize(
    ("action", "inputs", "reason"),
    [
        ("cure", {"patient": "machine"}, "Machine is beyond Cure"),
        ("cure", {"wounds": 0}, "wounded"),
        ("cure", {"distance": 2}, "within your reach"),
        ("cure", {"hp": -2}, "past help"),
        ("repair", {"patient": "object", "hp": -2}, "past help"),
        ("repair", {"patient": "creature"}, "beyond Repair"),
        ("tactile-search", {"distance": 1.5}, "within your reach"),
        ("grab-ledge", {"owed": 2}, "more than 2 moves"),
        ("catch", {"owed": 2}, "more than 2 moves"),
        ("foil-search", {"owed": 2}, "more than 2 moves"),
        ("catch", {"free_hands": 0}, "free hand"),
        ("melee-guard", {"owed": 1}, "both of your actions"),
        ("ready", {"owed": 1}, "both of your actions"),
        ("ready", {"readied": "catch"}, "can be readied"),
        ("ready", {"readied": "melee-guard"}, "can be readied"),
        ("delay", {"owed": 1}, "debt is paid first"),
        ("concentrate", {"talking": True}, "rules out talk"),
        ("talk", {"concentrating": True}, "rules out talk"),
        ("plug-ears", {"free_hands": 1}, "2 free hands"),
        ("draw-item", {"place": "secured"}, "unsecured"),
        ("draw-item", {"place": "loose", "distance": 2}, "within your reach"),
        ("stand-up", {"prone": False}, "on your feet"),
    ],
)
def test_refusals(action, inputs, reason):
    with pytest.raises(rulebook.RefusedError, match=reason):
        roll_action(action, **inputs)


def test_cover_does_not_promise_safety_from_a_shot_through_it():
    assert "through the cover" in roll_action("cower", distance=5, total_cover=True).text
    assert "no shot can hit" in roll_action("cower", distance=100, total_cover=True).text


@pytest.mark.parametrize("moment", ["interrupted", "their-turn"])
def test_every_lesser_action_needs_your_own_uninterrupted_turn(moment):
    lesser = [action for action in rulebook.actions("gempunks") if action.kind == "lesser"]
    assert len(lesser) == 7
    for action in lesser:
        with pytest.raises(rulebook.RefusedError, match="lesser action"):
            rulebook.roll(action.id, moment=moment)


def test_the_sixtieth_cure_brings_the_check():
    once = {"duration": 1, "unit": "rounds"}
    assert roll_action("cure", done=58, dice=[], **once).outcome == "no-check"
    assert compute_odds("cure", done=59, nature=0, **once).outcomes["healed"] == Fraction(1, 6)
    assert compute_odds("cure", done=119, nature=2, **once).outcomes["healed"] == Fraction(1, 2)


def test_an_hour_of_care_by_two_matches_icepool():
    healed = compute_odds("cure", nature=1, duration=60, menders=2, wounds=3).facts["healed"]
    assert healed == to_chances((8 @ (d6 + 1 >= 6).if_else(1, 0)).clip(0, 3))


def test_destroyed_terrain_is_repaired_by_the_section():
    assert (
        "1 section of 4 m by 4 m" in roll_action("repair", patient="terrain", hp=-4, dice=[6]).text
    )


def test_a_foiled_search_is_halved_and_then_weakened():
    for perception, foiled in ((2, True), (3, False)):
        facts = roll_action("foil-search", legerdemain=1, perception=perception, dice=[4]).facts
        assert dict(facts) == {"owed": 1, "foiled": foiled, "foil_result": 2, "later_result": 1}


def test_the_immediate_actions_match_icepool():
    foiled = compute_odds("foil-search", legerdemain=2, perception=3).facts["foiled"]
    assert foiled == to_chances((d6 + 2) // 2 >= 3)
    assert compute_odds("grab-ledge", agility=1).outcomes["holds-on"] == (d6 + 1 >= 4).probability(
        True
    )
    thrown = d6.map({6: 9}) - 4 >= 3
    catch = compute_odds("catch", thrower_accuracy=-4, agility=-1)
    assert catch.outcomes["caught"] == (thrown & (d6 - 1 >= 4)).probability(True)
    assert catch.facts["owed"] == to_chances(thrown.if_else(1, 0))


def test_rival_delayers_roll_initiative_and_ties_are_even():
    lead = d6 + 2 - d6
    first = lead.probability(">", 0) + lead.probability(0) / 2
    assert compute_odds("delay", agility=2, rival_agility=0).outcomes["first"] == first
