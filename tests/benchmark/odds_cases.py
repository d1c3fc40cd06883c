"""Odds cases from all four games, each with an oracle written in icepool.

An oracle lazily yields facts that the book's one call also gives. Only the first is timed.
"""

from functools import partial

import icepool
from icepool import Die


def create_die(sides, lowest=1):
    """Return a new die each time, because icepool caches the sums of a die."""
    return Die(range(lowest, lowest + sides))


def count_successes(dice_count, tn):
    return dice_count @ (create_die(10, lowest=0) <= tn)


def solve_sprint():
    successes = count_successes(8, 3)
    yield "meters", 2 * (5 + successes)
    yield "successes", successes


def solve_quick_draw():
    successes = count_successes(4, 3)
    yield "ticks", successes.map(lambda n: 3 + (0, 2, 0, -1, -1)[n])
    yield "successes", successes
    yield "dropped_meters", (create_die(10, lowest=0).lowest(4) - 3).clip(0, None)


def solve_kick():
    hit = icepool.map(
        lambda attack, defense: attack >= 2 and attack > defense,
        count_successes(5, 3),
        count_successes(7, 3),
    )
    yield "damage", hit.if_else(count_successes(4, 5) + 3 * count_successes(1, 5), 0)
    yield "hit", hit


def compute_wounds(accuracy, defense, bonus, toughness):
    lands = [int(face + accuracy >= defense) for face in range(1, 6)]
    confirmed = Die([*lands, 1 + icepool.Again], again_depth=12)
    times = Die([*lands, 1 + confirmed])
    return ((times @ (create_die(6) + bonus)) // toughness).clip(0, None)


def solve_heavy_attack():
    yield "wounds", compute_wounds(accuracy=1, defense=5, bonus=2, toughness=4)
    yield "hit", create_die(6).map({6: 9}) + 1 >= 5


def solve_assault():
    yield "wounds", 4 @ compute_wounds(accuracy=1, defense=3, bonus=1, toughness=4)


def solve_action_attack(dodging):
    exploding = create_die(6).explode(depth=12)
    margin = exploding - exploding - 3 * dodging
    yield "hit", margin >= 0
    yield "damage", margin.map(lambda outcome: 9 + outcome if outcome >= 0 else 0)
    yield "margin", margin


def solve_wrestle():
    yield "margin", create_die(8).lowest(3) - create_die(6)


def solve_shoot():
    yield "margin", create_die(12).highest(4) - create_die(10)


ODDS_CASES = [
    ("fatewalker/sprint", {"prowess": 8}, solve_sprint),
    ("fatewalker/quick-draw", {}, solve_quick_draw),
    ("fatewalker/kick", {"prowess": 5, "unarmed": 3, "defense": "dodge"}, solve_kick),
    ("gempunks/heavy-attack", {"accuracy": 1, "avoid_defense": 5}, solve_heavy_attack),
    ("gempunks/assault", {"accuracy": 5, "weapons": 3}, solve_assault),
    (
        "heroic-action/attack",
        {"skill": 12, "dodge": 12},
        partial(solve_action_attack, dodging=False),
    ),
    ("heroic-action/attack", {"dodging": True}, partial(solve_action_attack, dodging=True)),
    ("sojourner/wrestle", {"skill": 8, "defender_skill": 6}, solve_wrestle),
    ("sojourner/shoot", {"skill": 12, "defender_skill": 10, "edge": 3}, solve_shoot),
]
