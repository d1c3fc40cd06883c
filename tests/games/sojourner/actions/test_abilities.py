"""The abilities that are neither Attacks nor Influence."""

import icepool
import pytest

import rulebook
from tests.games.sojourner.support import build_edge_die, roll_action, sum_probability
from tests.support import to_chances


@pytest.mark.parametrize(
    ("key", "given", "outcome", "facts"),
    [
        (
            "sprint",
            {"speed": 4, "stamina": 5, "stress": 2, "fatigue": 1, "dice": [5, 10]},
            "failure",
            {"spaces": 8, "difficulty": 6, "stress": 1},
        ),
        ("sprint", {"stress": 2, "fatigue": 1, "dice": [6, 10]}, "success", {"stress": 0}),
        ("reposition", {"distance": 3, "difficult": 1}, "done", {"needed": 4}),
        ("reposition", {"distance": 3, "difficult": 2}, "short", {"needed": 5}),
        ("reposition", {"grappled": True}, "short", {"spaces": 0}),
        ("rally", {"stress": 3}, "done", {"removed": 1, "spaces": 1}),
        ("rally", {"stress": 3, "as_action": True}, "done", {"removed": 3}),
        ("rally", {"stress": 0, "fatigue": 5}, "done", {"removed": 0, "exhausted": True}),
        ("stand-up", {}, "done", {"prone": False, "spaces": 1}),
        ("stand-up", {"difficult": True}, "done", {"spaces": 0}),
        ("take-cover", {"speed": 5}, "done", {"spaces": 2, "dodge_edge": 2, "targetable": True}),
        ("take-cover", {"twice": True}, "done", {"dodge_edge": 2, "targetable": False}),
        (
            "take-cover",
            {"twice": True, "flanked": True},
            "done",
            {"dodge_edge": 0, "targetable": True},
        ),
        ("tumble", {"dice": [3, 3, 10]}, "success", {"spaces": 3}),
        ("hold-ground", {}, "done", {"free_attack": True, "spaces": 2}),
        ("hold-ground", {"leaving": "rally"}, "nothing", {"free_attack": False}),
        ("swim-or-climb", {"distance": 5, "danger": False}, "done", {"needed": 10, "maneuvers": 3}),
        ("swim-or-climb", {"dice": [3, 10]}, "failure", {}),
        ("jump", {"length": 2}, "done", {"jump": 2}),
        ("jump", {"skill": 12, "dice": [3, 10]}, "failure", {"jump": 2}),
        ("jump", {"skill": 12, "dice": [6, 10]}, "success", {"jump": 3}),
        ("jump", {"skill": 12, "dice": [12, 10]}, "success", {"jump": 6}),
        ("jump", {"dice": [1, 20]}, "critical", {"jump": 3}),
        ("aim", {"times": 2}, "done", {"granted": 2}),
        ("aim", {"late": True}, "nothing", {"granted": 0}),
        ("aid", {"bonus": 2, "dice": [4, 10]}, "success", {"granted": 2}),
        ("aid", {"setback": 1, "dice": [3, 10]}, "failure", {"granted": -1}),
        ("ready", {"timing": "after"}, "done", {}),
        ("ready", {"dice": [2, 3, 10]}, "failure", {}),
        ("ready", {"trigger": "event", "dice": [4, 10]}, "success", {}),
        ("resist", {"immunized": True, "dice": [1, 1, 4, 10]}, "success", {"edge": 2}),
        ("break-fall", {"height": 5, "dice": [6, 10]}, "hurt", {"damage": 2, "prone": True}),
        (
            "break-fall",
            {"height": 5, "dice": [6, 18], "choices": ["soft-landing"]},
            "unhurt",
            {"damage": 0, "stress": 3, "prone": False},
        ),
        ("break-fall", {"height": 2, "dice": [8, 10]}, "unhurt", {"damage": 0, "prone": True}),
        ("break-fall", {"height": 1}, "unhurt", {"prone": False}),
        ("glide", {"height": 2}, "done", {"height_left": 0, "stress": 1}),
        (
            "glide",
            {"height": 10, "stress": 3},
            "midair",
            {"height_left": 7, "glides": 2, "last_fall": 4},
        ),
        ("exert", {"stress": 4}, "done", {"exhausted": True}),
        ("swap-items", {}, "done", {"free_hands": 0}),
        ("swap-items", {"draw": "nothing"}, "done", {"free_hands": 2}),
        ("grip", {}, "done", {"free_hands": 0}),
        ("drop-item", {"distance": 1}, "done", {"free_hands": 1}),
        ("drop-prone", {}, "done", {"prone": True}),
        ("hold-breath", {}, "done", {"breathless": True}),
        ("speak", {"seconds": 13}, "short", {"rounds": 3}),
        ("steer-mount", {"mount_speed": 7}, "done", {"spaces": 7}),
        ("command-mount", {"exert": True}, "done", {"spaces": 18, "stress": 1, "mount_stress": 1}),
        ("mount-or-dismount", {"distance": 3}, "short", {"spaces": 2}),
        ("mount-or-dismount", {"moved": True}, "failure", {}),
    ],
)
def test_worked_cases(key, given, outcome, facts):
    result = roll_action(key, **{"dice": [], **given})
    assert result.outcome == outcome
    assert {name: result.facts[name] for name in facts} == facts


@pytest.mark.parametrize(
    ("key", "given", "expected_message"),
    [
        *(
            (key, {"stress": 5}, "Taxing")
            for key in ("sprint", "escape", "exert", "glide", "off-hand-attack")
        ),
        *(
            (key, {"used": True}, "once in a round")
            for key in ("exert", "grip", "speak", "drop-prone", "drop-item")
        ),
        *((key, {"own_turn": False}, "their turn") for key in ("exert", "drop-prone")),
        *(
            (key, {"willing": False}, "willing")
            for key in ("aid", "command-mount", "steer-mount", "mount-or-dismount")
        ),
        ("strike", {"distance": 2}, "reaches only 1"),
        ("jab", {"hand_free": False}, "free hand"),
        ("shoot", {"distance": 21, "range_increment": 4}, "20 spaces"),
        ("shoot", {"loaded": False}, "loaded"),
        ("off-hand-attack", {"flourished": True}, "Flourish"),
        ("exert", {"maneuver": "rally"}, "removes Stress"),
        ("exert", {"maneuver": "escape", "stress": 4}, "Taxing"),
        ("hold-ground", {"prone": True}, "not be prone"),
        ("hide", {"unobserved": False}, "watched"),
        ("hold-breath", {"suffocating": True}, "suffocating"),
        ("grip", {"holding": "great-axe-and-torch"}, "nothing in the other"),
        ("swap-items", {"stow": 0, "draw": "sword-and-torch"}, "3 items for 2 hands"),
        ("drop-item", {"distance": 2}, "at most 1 space"),
        ("glide", {"winged": False}, "Winged"),
        ("glide", {"height": 1}, "2 spaces or more"),
        ("command-mount", {"mount_stamina": 0}, "Taxing"),
    ],
)
def test_refusals_name_their_cause(key, given, expected_message):
    with pytest.raises(rulebook.RefusedError, match=expected_message):
        roll_action(key, **given)


def test_a_veiled_roll_shows_the_players_dice_and_hides_the_gms():
    result = roll_action("hide", dice=[4, 10, 4], rulings={"ties": "defender"})
    assert (result.veiled, result.outcome) == (True, "success")
    assert [thrown.veiled for thrown in result.rolls] == [False, False, True]
    assert all(step.veiled for step in result.steps if "against 4" in step.text)


def test_a_search_locates_first_and_unmasks_second_within_five_spaces():
    assert "learns where" in roll_action("search", distance=5, dice=[4, 10, 4]).text
    assert "plainly" in roll_action("search", located=True, dice=[4, 10, 4]).text
    assert roll_action("search", distance=6, dice=[8, 10]).outcome == "failure"


@pytest.mark.parametrize(
    ("key", "given", "success"),
    [
        ("sprint", {"stress": 2}, icepool.d8 >= 5),
        ("resist", {"edge": -1, "difficulty": 3}, build_edge_die(8, -1) >= 3),
        ("aid", {}, icepool.d8 >= 4),
        ("swim-or-climb", {}, icepool.d8 >= 4),
        ("ready", {"skill": 4}, icepool.d4 >= icepool.d6),
        ("tumble", {"defender_skill": 10}, icepool.d8 >= icepool.d10),
        ("hide", {"edge": 2}, build_edge_die(8, 2) >= icepool.d6),
        ("search", {}, icepool.d8 >= icepool.d6),
        ("jump", {"run_up": 2, "length": 4}, build_edge_die(8, 1) // 2 >= 4),
    ],
)
def test_success_matches_icepool(key, given, success):
    outcomes = rulebook.odds(f"sojourner/{key}", **given).outcomes
    assert outcomes["success"] == success.probability(True)
    assert outcomes["critical"] == success.probability(False) / 20


def test_falling_damage_matches_icepool():
    odds = rulebook.odds("sojourner/break-fall", height=4, skill=12, edge=-1)
    assert odds.facts["damage"] == to_chances((4 - build_edge_die(12, -1) // 2).clip(0, None))


def test_a_result_that_flat_edge_sinks_below_zero_adds_no_damage():
    odds = rulebook.odds("sojourner/break-fall", height=4, edge=-10, rulings={"edge": "flat"})
    assert sum_probability(odds.facts["damage"], lambda damage: damage == 4) == 1


def test_the_table_of_readings_is_worked_out_by_the_rule():
    rows = rulebook.load().get_game("sojourner").reference_tables["edge-readings"].rows
    for edge, row in zip(range(-3, 4), rows, strict=True):
        wins = (
            build_edge_die(8, edge, reading) >= icepool.d6 for reading in ("dice", "steps", "flat")
        )
        assert row[1:] == tuple(f"{float(win.probability(True)):.0%}" for win in wins)


def test_a_header_names_only_the_requirements_that_there_are():
    assert rulebook.action("sojourner/jab").details["Needs"] == "A free hand"
    assert "Needs" not in rulebook.action("sojourner/taunt").details
