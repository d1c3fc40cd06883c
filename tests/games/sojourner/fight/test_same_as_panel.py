"""Each fight action has the same cost, legality and effect as its panel."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

import pytest

import rulebook
from tests.games.sojourner.support import (
    HIT_DICE,
    MISS_DICE,
    apply_moves,
    build_foe,
    build_hero,
    end_turns,
    get_creature,
    grapple_default_target,
    start_ambush,
    start_brawl,
)
from tests.support import get_option

OPPOSED_DICE = [HIT_DICE, MISS_DICE, [8, 1, 10, 10], [1, 4, 20, 10], [5, 3, 17, 19]]
UNOPPOSED_DICE = [[1, 10], [5, 10], [8, 10], [1, 20]]
NAG = build_hero("b4", "Nag", steed=True, player=False, speed=6)


class Case(NamedTuple):
    """`moves` follow `start()`, and the last takes the dice. `read` gives the facts to match."""

    start: Callable
    moves: list
    inputs: Mapping = MappingProxyType({})
    rolls: Sequence = ((),)
    read: Callable = lambda fight: {}


def get_ann(fight):
    return get_creature(fight, "Ann")


def read_harm(fight):
    return {
        "damage": get_creature(fight, "Zed").damage,
        "target_stress": get_creature(fight, "Zed").stress,
    }


def read_stress(fight):
    return {"stress": get_ann(fight).stress}


def read_free_hands(fight):
    return {"free_hands": get_ann(fight).free_hands}


def create_armed_start(weapon, zed="d3", **more):
    return lambda: start_brawl(build_hero(main_hand=weapon, **more), build_foe(zed))


def start_riding():
    return end_turns(
        start_ambush(build_hero("a4"), NAG, build_foe("i6")).apply("mount-or-dismount"), 2
    )


def start_fall(winged=True):
    return start_ambush(build_hero("a1", winged=winged), build_foe("i6"))


def start_jabbed():
    return start_brawl().apply("jab").apply("dodge", dice=MISS_DICE)


def read_spaces(fight):
    return {"spaces": max(abs(a - b) for a, b in zip(get_ann(fight).square, (0, 5), strict=True))}


def start_in_the_open():
    return start_brawl(build_hero("a6"), build_foe())


D8 = {"defender_skill": 8}
CASES = {
    "strike": Case(
        create_armed_start("sword"),
        ["strike", "guard"],
        {**D8, "defense": "guard"},
        OPPOSED_DICE[:3],
        read_harm,
    ),
    "jab": Case(start_brawl, ["jab", "dodge"], D8, OPPOSED_DICE, read_harm),
    "wrestle": Case(
        start_brawl, ["wrestle", "dodge"], D8, [[8, 8, *r] for r in OPPOSED_DICE], read_harm
    ),
    "shoot": Case(
        create_armed_start("bow", "h3"),
        ["shoot", "dodge"],
        {**D8, "distance": 5},
        [[8, *r] for r in OPPOSED_DICE],
        read_harm,
    ),
    **{
        key: Case(start_brawl, [key], {**D8, "distance": 1, "others": 0}, OPPOSED_DICE)
        for key in ("analyze", "feint", "intimidate", "pacify", "taunt")
    },
    "ready": Case(
        lambda: end_turns(start_brawl().apply("ready", ability="jab", trigger="attacks")).apply(
            "jab"
        ),
        ["act-first"],
        D8,
        [r[:3] for r in OPPOSED_DICE],
    ),
    "aid": Case(
        lambda: start_brawl(build_hero(), build_hero("a3", "Bo"), build_foe()),
        ["aid"],
        {},
        UNOPPOSED_DICE,
    ),
    "sprint": Case(start_in_the_open, [("sprint", {"to": "b6"})], {}, UNOPPOSED_DICE, read_stress),
    "command-mount": Case(
        start_riding,
        [("command-mount", {"exert": True})],
        {"exert": True, "order": "aid"},
        read=read_stress,
    ),
    "steer-mount": Case(start_riding, ["steer-mount"]),
    "mount-or-dismount": Case(
        lambda: start_ambush(build_hero("a4"), NAG, build_foe("i6")), ["mount-or-dismount"]
    ),
    "reposition": Case(
        start_in_the_open, [("reposition", {"to": "e6"})], {"distance": 4}, read=read_spaces
    ),
    "rally": Case(lambda: start_brawl(build_hero(stress=3), build_foe()), ["rally"], {"stress": 3}),
    "stand-up": Case(
        start_in_the_open, [("stand-up", {"to": "b6"})], {"prone": False}, read=read_spaces
    ),
    "take-cover": Case(start_in_the_open, [("take-cover", {"to": "a4"})], read=read_spaces),
    "hold-ground": Case(start_in_the_open, [("hold-ground", {"to": "c6"})], read=read_spaces),
    "tumble": Case(
        start_brawl, [("tumble", {"target": "Zed"}), "reflex"], D8, [r[:3] for r in OPPOSED_DICE]
    ),
    "hide": Case(
        lambda: start_brawl(build_hero("a3"), build_foe("e3")),
        ["hide"],
        D8,
        [[4, 10, 4], [3, 10, 4]],
    ),
    "search": Case(
        lambda: start_brawl(build_hero(), build_foe("e3", hidden=True)),
        ["search"],
        D8,
        [[4, 10, 4], [3, 10, 4]],
    ),
    "escape": Case(
        lambda: end_turns(grapple_default_target(end_turns(start_brawl()))),
        ["escape"],
        D8,
        OPPOSED_DICE[:3],
        read_harm,
    ),
    "aim": Case(
        start_brawl, ["aim"], read=lambda fight: {"granted": get_ann(fight).grants[0].edge}
    ),
    "swap-items": Case(
        create_armed_start("sword", carried=["great-axe"]),
        [("swap-items", {"stow": "Sword"})],
        read=read_free_hands,
    ),
    "jump": Case(
        lambda: start_ambush(build_hero("c2"), build_foe("i6")),
        [("jump", {"to": "f2"})],
        {},
        [[5, 10], [1, 10]],
    ),
    "defend": Case(
        lambda: end_turns(start_brawl(build_hero(), build_foe(main_hand="sword"))),
        ["strike", "dodge"],
        {"skill": 8},
        OPPOSED_DICE[:3],
        lambda fight: {"damage": get_ann(fight).damage},
    ),
    "focus": Case(lambda: end_turns(start_brawl()), ["taunt"], {"skill": 8}, OPPOSED_DICE[:3]),
    "resist": Case(
        lambda: start_ambush(build_hero("a6"), build_foe("i5")),
        [("reposition", {"to": "a7"})],
        {},
        UNOPPOSED_DICE,
    ),
    "break-fall": Case(
        lambda: start_fall().apply("jump", to="b2"),
        ["break-fall"],
        {},
        UNOPPOSED_DICE[:3],
        lambda fight: {"damage": get_ann(fight).damage, "prone": get_ann(fight).prone},
    ),
    "glide": Case(
        lambda: start_fall().apply("jump", to="b2"), ["glide"], {"height": 5}, read=read_stress
    ),
    "swim-or-climb": Case(
        lambda: start_ambush(build_hero("d1"), build_foe("i6")),
        [("reposition", {"to": "e1"})],
        {"danger": False},
    ),
    "hold-breath": Case(start_brawl, ["hold-breath"]),
    "exert": Case(start_brawl, ["exert"], read=read_stress),
    "grip": Case(
        lambda: create_armed_start("great-axe", off_hand="lantern")().apply(
            "drop-item", item="Lantern"
        ),
        ["grip"],
        read=read_free_hands,
    ),
    "off-hand-attack": Case(
        start_jabbed,
        ["off-hand-attack", "jab", "dodge"],
        {**D8, "attack": "jab"},
        [[8, 8, *r] for r in OPPOSED_DICE],
        read_harm,
    ),
    "speak": Case(start_brawl, ["speak"]),
    "drop-prone": Case(
        start_brawl, ["drop-prone"], read=lambda fight: {"prone": get_ann(fight).prone}
    ),
    "drop-item": Case(
        create_armed_start("sword", off_hand="lantern"), ["drop-item"], read=read_free_hands
    ),
}
DEFENDER_VIEW_KEYS = ("defend", "focus")
WALK_FOLLOWS_KEYS = ("resist", "jump")


def play_case(case, dice):
    fight = case.start()
    steps = [move if isinstance(move, tuple) else (move, {}) for move in case.moves]
    for key, params in steps[:-1]:
        fight = fight.apply(key, **params)
    return fight.apply(steps[-1][0], dice=dice, **steps[-1][1])


def test_no_action_is_left_out():
    assert set(CASES) == {action.key for action in rulebook.actions("sojourner")}


@pytest.mark.parametrize("key", CASES)
def test_the_same_dice_give_the_same_result(key):
    case = CASES[key]
    for dice in case.rolls:
        fight, panel = (
            play_case(case, dice),
            rulebook.roll(f"sojourner/{key}", dice=dice, **case.inputs),
        )
        shown = fight.result
        assert [(r.die, r.faces) for r in shown.rolls] == [(r.die, r.faces) for r in panel.rolls]
        if key not in DEFENDER_VIEW_KEYS:
            assert shown.outcome == panel.outcome or key in WALK_FOLLOWS_KEYS
            assert all(
                panel.facts[name] == value
                for name, value in shown.facts.items()
                if name in panel.facts
            )
        assert bool(shown.pending) == bool(panel.pending)
        if not panel.pending:
            assert case.read(fight) == {name: panel.facts.get(name, 0) for name in case.read(fight)}


@pytest.mark.parametrize("key", [key for key, case in CASES.items() if key in str(case.moves[0])])
def test_it_spends_what_its_panel_lists(key):
    case, action = CASES[key], rulebook.load().action(f"sojourner/{key}")
    fight = play_case(case, case.rolls[0])
    while fight.pending:
        fight = fight.apply(fight.spar())
    paid = {"instant": set(), "movement": {"maneuver"}}.get(action.kind, {action.kind})
    assert (get_ann(fight).spent - get_ann(case.start()).spent) & {"action", "maneuver"} == paid


def start_exhausted():
    return start_brawl().apply("gm:set-stress", fighter="Ann", value=6)


@pytest.mark.parametrize(
    ("key", "start", "inputs"),
    [
        ("strike", create_armed_start("sword", "e3"), {"distance": 2}),
        ("jab", create_armed_start("sword", off_hand="lantern"), {"hand_free": False}),
        ("wrestle", create_armed_start("great-axe"), {"hand_free": False}),
        (
            "shoot",
            lambda: end_turns(
                create_armed_start("crossbow")()
                .apply("shoot")
                .apply("dodge", dice=[1, 1, *MISS_DICE]),
                2,
            ),
            {"loaded": False},
        ),
        ("feint", start_in_the_open, {"distance": 3}),
        ("sprint", start_exhausted, {"stress": 5}),
        ("exert", start_exhausted, {"stress": 5}),
        ("exert", lambda: apply_moves(start_brawl(), "exert", "aim"), {"used": True}),
        (
            "escape",
            lambda: end_turns(grapple_default_target(end_turns(start_brawl()))).apply(
                "gm:set-exhausted", fighter="Ann", value=True
            ),
            {"stress": 5},
        ),
        ("off-hand-attack", start_brawl, {"attacked": False}),
        ("hold-ground", lambda: start_brawl().apply("drop-prone"), {"prone": True}),
        ("tumble", lambda: start_brawl(build_hero(speed=3), build_foe()), {"speed": 3}),
        (
            "hide",
            lambda: start_ambush(build_hero("d1", speed=0), build_foe("c1")),
            {"unobserved": False},
        ),
        ("steer-mount", start_brawl, {"willing": False}),
        ("command-mount", start_brawl, {"willing": False}),
        ("grip", create_armed_start("sword"), {"holding": "sword"}),
        ("drop-item", start_brawl, {"holding": "nothing"}),
        ("speak", lambda: start_brawl().apply("speak"), {"used": True}),
        ("drop-prone", lambda: start_brawl().apply("drop-prone"), {"used": True}),
    ],
)
def test_what_a_panel_refuses_a_fight_closes(key, start, inputs):
    assert get_option(start(), key).closed
    with pytest.raises(rulebook.RefusedError):
        rulebook.roll(f"sojourner/{key}", **inputs)
