"""The skill roll: a skill, plus one exploding die, minus another."""

from collections import defaultdict
from functools import cache
from itertools import product

from rulebook.authoring import (
    Die,
    Exploding,
    Faces,
    RollSpec,
    bind_part,
    format_number,
    format_signed,
)
from rulebook.games.heroic_action.data import Table

D6 = Die(6)

# The result of one or both dice is a bit field, because the odds join thousands of pairs, and an
# `int` is much cheaper to build and hash than a tuple.
_ALL_ONES = 0b1
_SIX_COUNT_SHIFT, _SIX_COUNT_MASK = 1, 0b11
_TOTAL_SHIFT = 3


def roll_skill(
    table: Table, skill: int, difficulty: int, unreliable: bool = False
) -> tuple[int, bool]:
    """Return the margin (the game's Outcome), and whether either die showed a 6."""
    if table.stops_at_choices:
        bits = table.roll(_BOTH_DICE)
    else:
        bits = table.sum_parts(*_DICE, join=_join_results)
    bonus, sixes = bits >> _TOTAL_SHIFT, bits >> _SIX_COUNT_SHIFT & _SIX_COUNT_MASK
    margin = skill + bonus - difficulty
    twist = "boxcars" if sixes == 2 else "snake eyes" if bits & _ALL_ONES else "none"
    table.record(hit=margin >= 0, bonus=bonus, margin=margin, twist=twist)
    table.explain(_note_roll, skill, bonus, margin, twist, unreliable)
    return margin, sixes > 0


@cache
def compute_bonus_chance(min_bonus: int) -> float:
    """Return the probability that the dice give at least `min_bonus`."""
    weights, total = _BOTH_DICE.compute_weights()
    return sum(n for bits, n in weights.items() if bits >> _TOTAL_SHIFT >= min_bonus) / total


class _BothDice(RollSpec[int]):
    """The positive die, then the negative, as one roll. The odds need no label for each."""

    def count_missing(self, faces: Faces) -> int:
        return int(len(faces) - faces.count(D6.highest) < 2)

    def read(self, faces: Faces) -> int:
        stop = next(n for n, face in enumerate(faces, 1) if face < D6.highest)
        return _join_results(_encode_total(sum(faces[:stop])), _encode_total(-sum(faces[stop:])))

    def compute_weights(self) -> tuple[dict[int, int], int]:
        """A die's last face is independent of its explosions, so the two are convolved apart."""
        weights, total = _POSITIVE_DIE.compute_weights()
        levels = [(_encode_total(n), _encode_total(-n), weights[n]) for n in weights if n % 6 == 2]
        level_weights: defaultdict[int, int] = defaultdict(int)
        for (up, _, up_weight), (_, down, down_weight) in product(levels, repeat=2):
            level_weights[up + down] += up_weight * down_weight
        ways = defaultdict(int, {0: -(weights[1] ** 2), _ALL_ONES: weights[1] ** 2})
        for (bits, weight), difference in product(level_weights.items(), range(-4, 5)):
            ways[bits + (difference << _TOTAL_SHIFT)] += weight * (5 - abs(difference))
        return ways, total**2

    def find_example_faces(self, answer: int) -> Faces:
        totals, bonus = _POSITIVE_DIE.compute_weights()[0], answer >> _TOTAL_SHIFT
        get_faces = _POSITIVE_DIE.find_example_faces
        rolls = (get_faces(up) + get_faces(up - bonus) for up in totals if up - bonus in totals)
        return next(faces for faces in rolls if self.read(faces) == answer)


def _note_roll(
    table: Table, skill: int, bonus: int, margin: int, twist: str, unreliable: bool
) -> None:
    total = skill + bonus
    table.score_roll(total, total - margin)
    table.note(
        "dice",
        f"Skill {format_number(skill)} with a bonus of {format_signed(bonus)} makes "
        f"{format_number(total)}. "
        f"Against {total - margin}, that is an Outcome of {format_number(margin)}: "
        f"{'a success' if margin >= 0 else 'a failure'}.",
    )
    if margin == 0:
        table.note("dice", "It is a narrow success, so the GM may add a small complication.")
    if twist == "boxcars":
        consequence = "a windfall, or a Setback for the target" if margin >= 0 else "a Setback"
        table.note(
            "boxcars", f"Boxcars! Both dice began with a 6, so the attacker earns {consequence}."
        )
    elif twist == "snake eyes":
        consequence = (
            "unreliable gear causes a mishap" if unreliable else "reliable gear comes to no harm"
        )
        table.note("boxcars", f"Snake eyes! Both dice show 1: {consequence}.")


def _roll_die(table: Table, die: Exploding, sign: int) -> int:
    total = table.roll(die)
    if total > D6.sides:
        table.explain(_note_explosion, die, total)
    return _encode_total(sign * total)


def _encode_total(total: int) -> int:
    """Return the bit field of one die. `total` is negative for the negative die."""
    return total << _TOTAL_SHIFT | (abs(total) > D6.sides) << _SIX_COUNT_SHIFT | (abs(total) == 1)


def _note_explosion(table: Table, die: Exploding, total: int) -> None:
    table.note("dice", f"The {die.label.lower()} explodes on a 6, and comes to {total}.")


def _join_results(first: int, second: int) -> int:
    """Add the totals and the counts of sixes. `_ALL_ONES` stays set only if both have it."""
    return first + second - ((first | second) & _ALL_ONES)


_POSITIVE_DIE, _NEGATIVE_DIE = Exploding("Positive die", D6), Exploding("Negative die", D6)
_DICE = (bind_part(_roll_die, _POSITIVE_DIE, 1), bind_part(_roll_die, _NEGATIVE_DIE, -1))
_BOTH_DICE = _BothDice("Both dice", D6)
