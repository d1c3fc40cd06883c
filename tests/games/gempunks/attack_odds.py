"""Reference odds from icepool, shared by the attack tests."""

from fractions import Fraction

from icepool import Die, d6

import rulebook
from tests.support import to_chances

HEAVY, ASSAULT = "gempunks/heavy-attack", "gempunks/assault"


def build_damage_die(accuracy, defense, bonus):
    """Return icepool's distribution of one attack's damage, with a miss as 0."""

    def is_hit(face):
        return (9 if face == 6 else face) + accuracy >= defense

    confirmations = Die([0])
    for _ in range(14):
        confirmations = Die(
            [1 + confirmations if face == 6 else int(is_hit(face)) for face in range(1, 7)]
        )
    multiplier = Die(
        [(1 + confirmations if face == 6 else 1) if is_hit(face) else 0 for face in range(1, 7)]
    )
    return (multiplier @ (d6 + bonus)).clip(0, None)


def assert_near(odds, fact, die):
    expected = to_chances(die)
    for value in {*expected, *odds.facts[fact]}:
        assert abs(odds.facts[fact].get(value, 0) - expected.get(value, 0)) < Fraction(1, 10**9)


def compute_hit_chance(action=HEAVY, **inputs):
    odds = rulebook.odds(action, **inputs)
    return 1 - odds.facts["hit"][False] if False in odds.facts["hit"] else 1
