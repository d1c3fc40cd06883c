"""Helpers for Sojourner's tests."""

import icepool

import rulebook
from tests.support import get_option

HIT_DICE = [5, 3, 10, 10]
MISS_DICE = [1, 4, 10, 10]


def roll_action(key, **given):
    return rulebook.roll(f"sojourner/{key}", **given)


def list_open_ids(result):
    return [option.id for option in result.pending.open if option.id != "no-boon"]


def sum_probability(distribution, predicate):
    return sum(p for value, p in distribution.items() if predicate(value))


def build_edge_die(sides, edge, reading="dice"):
    if reading == "flat":
        return icepool.d(sides) + edge
    if reading == "steps":
        return icepool.d(min(max(sides + 2 * edge, 4), 12))
    die = icepool.d(sides)
    return die.highest(1 + edge) if edge >= 0 else die.lowest(1 - edge)


def build_position(square, **values):
    return {"column": "abcdefghi".index(square[0]) + 1, "row": int(square[1]), **values}


def build_hero(square="c3", name="Ann", **values):
    skills = dict.fromkeys(("finesse", "might", "reflex", "discipline", "presence", "guile"), 8)
    return build_position(square, name=name, **{**skills, "stamina": 6, "vitality": 5, **values})


def build_foe(square="d3", name="Zed", **values):
    return build_hero(square, name, side="foes", player=False, **values)


def start_brawl(*cast):
    """Start the tavern scene, with the heroes winning initiative."""
    fight = rulebook.play(
        "sojourner/tavern-brawl", cast=cast or (build_hero(), build_foe()), seed=0
    )
    return fight.apply("initiative", dice=[8, 1])


def start_ambush(*cast):
    """Start the ambush scene, and end the foes' first turns."""
    fight = rulebook.play("sojourner/ambush", cast=cast, seed=0)
    while fight.side_of(fight.actor) == "foes":
        fight = fight.apply("end-turn")
    return fight


def get_creature(fight, name):
    return fight.state[name]


def get_destinations(fight, key):
    return set(next(c for c in get_option(fight, key).params if c.name == "to").options)


def end_turns(fight, turn_count=1):
    for _ in range(turn_count):
        fight = fight.apply("end-turn")
    return fight


def apply_moves(fight, *moves):
    for move in moves:
        fight = fight.apply(move)
    return fight


def start_influenced(key, *choices, cast=()):
    return apply_moves(start_brawl(*cast).apply(key, dice=HIT_DICE), *choices)


def grapple_default_target(fight):
    return fight.apply("wrestle", clever=True).apply("dodge", dice=HIT_DICE).apply("grapple")


def build_mount(square="b4", **values):
    return build_hero(square, "Nag", **{"steed": True, "player": False, "speed": 6, **values})


def start_mounted(mount_square="b4", foe_square="c4", **foe_values):
    """Round 2 of the ambush: Ann rides Nag, and Zed has the turn."""
    cast = build_hero("a4"), build_mount(mount_square), build_foe(foe_square, **foe_values)
    return end_turns(start_ambush(*cast).apply("mount-or-dismount"))


def apply_influence(fight, key, target, *choices):
    return apply_moves(fight.apply(key, target=target, dice=HIT_DICE), *choices)


def apply_grapple(fight, target):
    fight = fight.apply("wrestle", target=target, clever=True)
    return fight.apply("dodge", dice=HIT_DICE).apply("grapple")
