"""Dice notations, each with the equivalent expression in icepool and in dyce."""

import icepool
from dyce import H, P, expand, explode_n

from tests.benchmark.odds_cases import create_die

EXPLOSION_DEPTH = 14
"""Enough explosions of a d6 that three chains together are cut off once in 10**11 rolls."""


def reroll_once(sides, highest_rerolled):
    return expand(
        lambda roll: roll.h if roll.outcome <= highest_rerolled else roll.outcome, H(sides)
    )


def explode_faces(sides, lowest_exploding):
    die = H(sides)
    for _ in range(EXPLOSION_DEPTH):
        die = expand(
            lambda roll, rest=die: (
                rest + roll.outcome if roll.outcome >= lowest_exploding else roll.outcome
            ),
            H(sides),
        )
    return die


def count_successes(total):
    """Return how many of the d10s in an exploding chain with this `total` show 8 or more."""
    return total // 10 + (total % 10 >= 8)


NOTATION_CASES = [
    ("3d6", lambda: 3 @ create_die(6), lambda: 3 @ H(6)),
    ("100d6", lambda: 100 @ create_die(6), lambda: 100 @ H(6)),
    (
        "20d8+10d12+5",
        lambda: 20 @ create_die(8) + 10 @ create_die(12) + 5,
        lambda: 20 @ H(8) + 10 @ H(12) + 5,
    ),
    ("50d10>=8", lambda: 50 @ (create_die(10) >= 8), lambda: 50 @ H(10).ge(8)),
    ("4d6kh3", lambda: create_die(6).highest(4, 3), lambda: (4 @ P(6)).at(slice(-3, None))),
    ("12d10kh5", lambda: create_die(10).highest(12, 5), lambda: (12 @ P(10)).at(slice(-5, None))),
    (
        "d6!",
        lambda: create_die(6).explode(depth=EXPLOSION_DEPTH),
        lambda: explode_n(H(6), n=EXPLOSION_DEPTH),
    ),
    (
        "3d6!",
        lambda: 3 @ create_die(6).explode(depth=EXPLOSION_DEPTH),
        lambda: 3 @ explode_n(H(6), n=EXPLOSION_DEPTH),
    ),
    ("2d6ro<=2", lambda: 2 @ create_die(6).reroll([1, 2], depth=1), lambda: 2 @ reroll_once(6, 2)),
    (
        "10d6rr1",
        lambda: 10 @ create_die(6).reroll([1], depth="inf"),
        lambda: 10 @ H(dict.fromkeys(range(2, 7), 1)),
    ),
    (
        "5d10x>=9",
        lambda: 5 @ create_die(10).explode([9, 10], depth=EXPLOSION_DEPTH),
        lambda: 5 @ explode_faces(10, 9),
    ),
    (
        "3d6!p",
        lambda: 3 @ create_die(6).explode(depth=EXPLOSION_DEPTH).map(lambda n: n - (n - 1) // 6),
        lambda: 3 @ explode_n(H(6), n=EXPLOSION_DEPTH).apply(lambda n: n - (n - 1) // 6),
    ),
    (
        "4d6ro1kh3",
        lambda: create_die(6).reroll([1], depth=1).highest(4, 3),
        lambda: (4 @ P(reroll_once(6, 1))).at(slice(-3, None)),
    ),
    (
        "5d10!!kh2",
        lambda: create_die(10).explode(depth=11).highest(5, 2),
        lambda: (5 @ P(explode_n(H(10), n=11))).at(slice(-2, None)),
    ),
    ("4d10dh1dl1", lambda: create_die(10).middle(4, 2), lambda: (4 @ P(10)).at(slice(1, 3))),
    (
        "count(5d10!,>=8)",
        lambda: 5 @ create_die(10).explode(depth=11).map(count_successes),
        lambda: 5 @ explode_n(H(10), n=11).apply(count_successes),
    ),
    (
        "8d6min2",
        lambda: 8 @ create_die(6).clip(2, None),
        lambda: 8 @ H(6).apply(lambda n: max(n, 2)),
    ),
    (
        "{d8!!,d6!!}kh1",
        lambda: icepool.highest(create_die(8).explode(depth=11), create_die(6).explode(depth=12)),
        lambda: explode_n(H(8), n=11).apply(max, explode_n(H(6), n=12)),
    ),
    ("floor(8d6/2)", lambda: (8 @ create_die(6)) // 2, lambda: (8 @ H(6)) // 2),
    ("10d{0,0,1,2}", lambda: 10 @ icepool.Die([0, 0, 1, 2]), lambda: 10 @ H({0: 2, 1: 1, 2: 1})),
    (
        "(d4)d6",
        lambda: create_die(4) @ create_die(6),
        lambda: expand(lambda result: result.outcome @ H(6), H(4)),
    ),
    ("d6*d6", lambda: create_die(6) * create_die(6), lambda: H(6) * H(6)),
]
