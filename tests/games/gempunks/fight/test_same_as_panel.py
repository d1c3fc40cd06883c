"""Every action, in a fight and on its panel: the same cost, legality and result."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import pytest

import rulebook
from tests.games.gempunks.yard import ARCHER, BESIDE, HOLD, get_fighter, play_moves, start_fight
from tests.support import join_steps

SWORD, BOW, ROPE = ({"main_hand": item} for item in ("sword", "shortbow", "rope"))
NEAR = BESIDE | {"hp": 30}
TARGET = {"accuracy": 0, "avoid_defense": 4, "hp": 30}
MELEE = TARGET | {"weapon": "sword", "two_handed": True}
GUARD = TARGET | {"perception": 0, "their_stealth": 0, "moved": 0, "their_actions": 1}
STRAW, GATE, SIDE_DOOR = {"x": 21, "y": 25}, {"x": 10.5, "y": 4.4}, {"x": 22.5, "y": 4.4}

REMAINING_ACTIONS_BY_COST = {
    "Standard action": (False, True),
    "Move action": (True, False),
    "Lesser action": (True, True),
    "Standard and move": (False, False),
    "Standard, move or both": (False, False),
}


def get_hal(fight):
    return get_fighter(fight, "Hal")


def read_wounds(fight):
    return {"wounds": 30 - get_fighter(fight, "Foe").hp}


def trigger_guard(fight):
    """Make Foe take a standard action, so that Hal's guard attacks."""
    return play_moves(fight, "end-turn", "cower").apply("guard-attack")


def start_grapple(hal=ROPE):
    return start_fight(hal, BESIDE).apply("gm:set-grappled", fighter="Hal", value=True)


def start_fall(**foe):
    fight = start_fight(
        {"x": 7, "y": 13.5}, {"x": 6, "y": 13.5, **foe}, {"name": "Gus", "side": "foes"}
    )
    return fight.apply("heavy-attack", using="shove", dice=HOLD)


def start_throw(**ivy):
    return start_fight(ROPE, {}, {"name": "Ivy", **ivy}).apply("throw", dice=[5])


def start_search(owed=0):
    fight = start_fight(STRAW | {"perception": 2}, {"x": 21, "y": 23})
    return fight.apply("gm:set-owed", fighter="Foe", value=owed).apply("search")


def start_with_debt(owed_count):
    return start_fight().apply("gm:set-owed", fighter="Hal", value=owed_count)


class Case(NamedTuple):
    """One situation, as a fight from `create_fight` and as a panel's `inputs`.

    `read_facts` returns the expected facts from the fight after `continue_fight`. `get_outcome`
    returns the panel's outcome where it differs from the fight's. The panel's dice start with
    `leading_faces`.
    """

    create_fight: Callable
    inputs: dict
    read_facts: Callable = lambda fight: {}
    params: dict = {}  # noqa: RUF012
    continue_fight: Callable = lambda fight: fight
    get_outcome: Callable | None = None
    leading_faces: tuple = ()
    max_dice_count: int | None = None


def get_wound_outcome(fight):
    return "wounded" if get_fighter(fight, "Foe").hp < 30 else "unhurt"


CASES = {
    "heavy-attack": Case(lambda: start_fight(SWORD, NEAR), MELEE, read_wounds),
    "assault": Case(
        lambda: play_moves(start_fight(SWORD, NEAR), "aim"),
        MELEE | {"aimed": True},
        read_wounds,
        continue_fight=lambda fight: fight.apply("attack-again"),
        get_outcome=get_wound_outcome,
    ),
    "rush": Case(
        lambda: start_fight(SWORD, {"hp": 30}),
        MELEE | {"distance": 9},
        lambda fight: read_wounds(fight) | {"meters": 16.5 - get_hal(fight).at.y},
    ),
    "cut-out": Case(
        lambda: start_fight(ROPE | {"off_hand": "gem", "muscle": 4}, NEAR | {"implants": ["gem"]}),
        TARGET | {"weapon": "unarmed", "muscle": 4, "free_hands": 0},
        read_wounds,
    ),
    "tie-up": Case(
        start_grapple,
        {"accuracy": 0, "muscle": 0, "captive_legerdemain": 9, "turns": 0},
        lambda fight: {"escape_dc": getattr(get_fighter(fight, "Foe").bonds, "escape", 0)},
    ),
    "aim": Case(
        lambda: start_fight({"muscle": -4}, NEAR),
        {"accuracy": 0, "avoid_defense": 4},
        lambda fight: {"hit": fight.result.facts["hit"]},
        continue_fight=lambda fight: fight.apply("assault"),
        get_outcome=lambda fight: {1: "miss", 2: "aim-tells", 3: "aim-tells"}.get(
            fight.result.dice[0], "hits-anyway"
        ),
        max_dice_count=1,
    ),
    "ranged-guard": Case(
        lambda: start_fight(BOW, {"y": 13.5, "hp": 30}),
        GUARD | {"weapon": "shortbow", "distance": 3},
        lambda fight: read_wounds(fight) | {"attacks": 2 - get_hal(fight).watch.attacks},
        continue_fight=trigger_guard,
        get_outcome=get_wound_outcome,
    ),
    "melee-guard": Case(
        lambda: start_fight(SWORD, {"y": 13.5, "hp": 30}),
        GUARD | MELEE | {"distance": 3},
        lambda fight: read_wounds(fight) | {"attacks": 2 - get_hal(fight).watch.attacks},
        continue_fight=trigger_guard,
        get_outcome=get_wound_outcome,
    ),
    "cower": Case(start_fight, {}, lambda fight: {"stealth": get_hal(fight).stealth}),
    "sneak": Case(
        lambda: start_fight({"stealth": 1}),
        {},
        lambda fight: {"stealth": get_hal(fight).stealth, "meters": 3 + fight.state.turn.stride},
        {"to": "E7"},
    ),
    "pay-attention": Case(start_fight, {}, lambda fight: {"perception": get_hal(fight).perception}),
    "search": Case(
        lambda: start_fight(STRAW), {}, lambda fight: {"found": bool(fight.state.found)}
    ),
    "tactile-search": Case(
        lambda: start_fight(STRAW), {}, lambda fight: {"found": bool(fight.state.found)}
    ),
    "cure": Case(
        lambda: start_fight({"wounds": 2, "treated": 59, "nature": 2}),
        {"nature": 2, "duration": 1, "unit": "rounds", "done": 59, "wounds": 2, "hp": 3},
        lambda fight: {"healed": get_hal(fight).hp - 3},
    ),
    "repair": Case(
        lambda: start_fight({"wounds": 1, "treated": 59, "items": 2, "machine": True}),
        {"items": 2, "duration": 1, "unit": "rounds", "done": 59, "hp": 4},
        lambda fight: {"healed": get_hal(fight).hp - 4},
    ),
    "stop-drop-and-roll": Case(start_fight, {"burning": False, "others": 0}),
    "move": Case(
        lambda: play_moves(start_fight(), "lie-down"),
        {"prone": True, "distance": 3},
        lambda fight: {"speed": 3 + fight.state.turn.stride},
        {"to": "E7"},
    ),
    "stand-up": Case(lambda: play_moves(start_fight(), "lie-down"), {}),
    "lie-down": Case(start_fight, {}),
    "open-door": Case(lambda: start_fight(SIDE_DOOR), {"weight": 8, "way": "push"}),
    "open-heavy-door": Case(lambda: start_fight(GATE), {"weight": 55, "way": "push"}),
    "talk": Case(lambda: start_fight({"y": 28.5}), {"distance": 21}),
    "drop-item": Case(
        lambda: start_fight(ROPE), {"held": 1}, lambda f: {"held": len(get_hal(f).held)}
    ),
    "draw-item": Case(
        lambda: start_fight({"worn": ["rope"]}),
        {},
        lambda f: {"free_hands": 2 - len(get_hal(f).held)},
    ),
    "deep-inhalation": Case(lambda: play_moves(start_fight(), "deep-inhalation"), {"breath": 8}),
    "plug-ears": Case(start_fight, {}),
    "grab-ledge": Case(start_fall, {}, lambda fight: {"owed": get_fighter(fight, "Foe").owed}),
    "catch": Case(
        start_throw, {}, lambda fight: {"owed": get_fighter(fight, "Ivy").owed}, leading_faces=(5,)
    ),
    "foil-search": Case(
        start_search,
        {"legerdemain": 0},
        lambda f: {"foiled": not f.state.found, "later_result": get_fighter(f, "Foe").foil.later},
        get_outcome=lambda fight: (
            "not-foiled"
            if fight.state.found
            else "foiled-once"
            if get_fighter(fight, "Foe").foil.later < 2
            else "foiled-for-a-round"
        ),
    ),
    "delay": Case(
        start_fight,
        {"rival": False},
        lambda fight: {"actions": get_hal(fight).delayed.remaining_count},
    ),
    "ready": Case(
        start_fight,
        {"readied": "assault"},
        lambda fight: {"actions": int(get_hal(fight).readied == "assault")},
    ),
    "concentrate": Case(
        start_fight, {"minutes": 1}, lambda f: {"rounds_left": 4 - get_hal(f).concentrated}
    ),
}


REFUSALS = [
    *[
        (key, lambda: start_fight({"main_hand": "massive-axe"}, NEAR), {"weapon": "massive-axe"})
        for key in ("assault", "rush", "cut-out")
    ],
    (
        "rush",
        lambda: start_fight(SWORD | {"speed": 3}),
        {"speed": 3, "running": True, "distance": 9},
    ),
    ("tie-up", lambda: start_fight(ROPE, NEAR), {"grappling": False}),
    ("tie-up", lambda: start_grapple({}), {"rope": False}),
    ("cure", start_fight, {"wounds": 0}),
    ("cure", lambda: start_fight({"wounds": 1, "machine": True}), {"patient": "machine"}),
    ("repair", lambda: start_fight({"wounds": 1}), {"patient": "creature"}),
    ("tactile-search", lambda: start_fight({"x": 21, "y": 26}), {"distance": 2}),
    ("stand-up", start_fight, {"prone": False}),
    ("lie-down", lambda: play_moves(start_fight(), "lie-down"), {"prone": True}),
    ("talk", lambda: play_moves(start_fight(), "concentrate"), {"concentrating": True}),
    ("drop-item", start_fight, {"held": 0}),
    ("draw-item", lambda: start_fight(BOW | {"worn": ["rope"]}), {"free_hands": 0}),
    ("plug-ears", lambda: start_fight(ROPE), {"free_hands": 1}),
    ("grab-ledge", lambda: start_fall(**BOW), {"free_hands": 0}),
    ("catch", lambda: start_throw(**BOW), {"free_hands": 0}),
    ("foil-search", lambda: start_search(owed=2), {"owed": 2}),
    ("delay", lambda: start_with_debt(2), {"owed": 2, "saved": "move"}),
    *[
        (key, lambda: start_with_debt(1), {"owed": 1})
        for key in ("melee-guard", "ready", "concentrate")
    ],
    *[
        (key, lambda: start_fight({}, ARCHER).apply("move", to="E7"), {"moment": "interrupted"})
        for key in ("talk", "drop-item", "deep-inhalation", "lie-down", "draw-item", "open-door")
    ],
]


def test_no_action_that_a_fight_offers_is_left_out():
    offered = {option.action for option in start_fight().options() if option.action}
    assert offered == {f"gempunks/{key}" for key in CASES}


@pytest.mark.parametrize("key", CASES)
def test_the_same_dice_give_the_same_result(key):
    case = CASES[key]
    before = case.create_fight()
    for seed in range(12):
        after = case.continue_fight(replace(before, seed=seed).apply(key, **case.params))
        dice = [face for played in after.log[len(before.log) :] for face in played.resolution.dice]
        panel = rulebook.roll(
            f"gempunks/{key}",
            dice=[*case.leading_faces, *dice][: case.max_dice_count],
            **case.inputs,
        )
        assert case.read_facts(after).items() <= panel.facts.items()
        if case.get_outcome or after.result.outcome != "done":
            assert panel.outcome == (
                case.get_outcome(after) if case.get_outcome else after.result.outcome
            )


@pytest.mark.parametrize("key", CASES)
def test_the_fight_charges_what_the_panel_says(key):
    before, cost = CASES[key].create_fight(), rulebook.action(f"gempunks/{key}").cost
    after = before.apply(key, seed=1, **CASES[key].params)
    if cost.startswith("Immediate"):
        assert get_fighter(after, before.actor).owed == 1
    elif before.state.turn.actions == (True, True):
        assert after.state.turn.actions == REMAINING_ACTIONS_BY_COST[cost]
    else:
        assert (
            cost in ("Standard action", "Move action"),
            after.state.turn.actions.remaining_count,
        ) == (
            True,
            0,
        )


@pytest.mark.parametrize(("key", "fight", "inputs"), REFUSALS)
def test_what_the_panel_refuses_the_fight_refuses(key, fight, inputs):
    with pytest.raises(rulebook.RefusedError):
        rulebook.roll(f"gempunks/{key}", **inputs)
    situation, weapon = fight(), {"using": inputs["weapon"]} if "weapon" in inputs else {}
    with pytest.raises(rulebook.InputError if weapon else rulebook.ChoiceError):
        situation.apply(key, **weapon)


@pytest.mark.parametrize(
    ("acts_first", "attacks", "expected_text"),
    [(True, 1, "as in a Rush"), (False, 2, "move and then act")],
)
def test_a_guard_counts_by_the_order_of_moving_and_acting(acts_first, attacks, expected_text):
    panel = rulebook.roll("gempunks/ranged-guard", moved=2, their_actions=1, acts_first=acts_first)
    assert (panel.facts["attacks"], expected_text in join_steps(panel)) == (attacks, True)
    fight, offers = start_fight({"y": 10.5}, ARCHER), 0
    for move, params in [("rush", {})] if acts_first else [("move", {"to": "Foe"}), ("cower", {})]:
        fight = fight.apply(move, **params)
        while fight.actor == "Foe":
            fight, offers = fight.apply("pass", seed=1), offers + 1
    assert offers == attacks


def test_a_rush_with_a_short_ranged_weapon_closes_to_its_first_band(tmp_path):
    file = tmp_path / "house.yaml"
    file.write_text("version: 1\ngempunks: {weapons: {shortbow: {ranges: [5, 10]}}}")
    book = rulebook.load(file)
    fight = book.play("gempunks/guarded-yard", cast=start_fight(BOW).cast).apply(
        "initiative", dice=[6, 1]
    )
    panel = book.roll("gempunks/rush", weapon="shortbow", distance=9)
    assert 16.5 - get_hal(fight.apply("rush")).at.y == panel.facts["meters"] == 4
