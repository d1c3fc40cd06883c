"""Each mechanic of `mechanics.py` in icepool and, where it can be written, in dyce.

Every call builds new dice, so that neither library can reuse a result.
"""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import icepool
from dyce import H, P, expand

from tests.benchmark import mechanics


class Case(NamedTuple):
    name: str
    rule: Callable
    inputs: dict
    in_icepool: Callable
    in_dyce: Callable | None = None
    fact: str = "value"


def create_die(side_count):
    return icepool.Die(range(1, side_count + 1))


def to_outcome(is_success):
    return "success" if is_success else "failure"


def map_rolls(pool, function, *selectors):
    """Return dyce's histogram of `function` over the sorted rolls of `pool`."""
    rolls = pool.rolls_with_counts(*selectors)
    return H.from_counts(*({function(roll): count} for roll, count in rolls))


def read_action(second, highest):
    if second == 6:
        return "critical"
    return "full" if highest == 6 else "partial" if highest >= 4 else "failure"


def take_action_in_icepool(dice_count):
    return create_die(6).pool(dice_count).highest(2).expand().map(read_action, star=True)


def take_action_in_dyce(dice_count):
    return map_rolls(dice_count @ P(6), lambda roll: read_action(*roll), slice(-2, None))


def find_longest_run(roll):
    faces = set(roll)
    return max(next(n for n in range(99) if face + n not in faces) for face in faces)


def pair_tens_in_icepool(dice_count):
    die = create_die(10).map(lambda face: icepool.Vector((int(face >= 6), int(face == 10))))
    return (dice_count @ die).map(lambda hits, tens: hits + tens // 2 * 2, star=True)


def pair_tens_in_dyce(dice_count):
    total = dice_count @ H({0: 5, 1: 4, 101: 1})
    return total.apply(lambda packed: packed % 100 + packed // 200 * 2)


def read_glitch(hit_count, one_count, dice_count):
    if 2 * one_count > dice_count:
        return "glitch" if hit_count else "critical glitch"
    return "hit" if hit_count else "miss"


def check_glitch_in_icepool(dice_count):
    die = create_die(6).map(lambda face: icepool.Vector((int(face >= 5), int(face == 1))))
    return (dice_count @ die).map(lambda hits, ones: read_glitch(hits, ones, dice_count), star=True)


def check_glitch_in_dyce(dice_count):
    total = dice_count @ H({0: 3, 1: 2, 100: 1})
    return total.apply(lambda packed: read_glitch(packed % 100, packed // 100, dice_count))


def push_roll_in_icepool(dice_count):
    d6 = create_die(6)
    die, six = d6.map(lambda face: icepool.Vector((int(face == 6), int(face == 1)))), d6 == 6
    return (dice_count @ die).map(lambda sixes, ones: sixes or (dice_count - ones) @ six, star=True)


def push_roll_in_dyce(dice_count):
    def push(result):
        one_count, six_count = divmod(result.outcome, 100)
        if six_count or one_count == dice_count:
            return six_count
        return (dice_count - one_count) @ H({0: 5, 1: 1})

    return expand(push, dice_count @ H({0: 4, 1: 1, 100: 1}), min_path_probability=Fraction(0))


def oppose_pools_in_icepool(dice_count):
    hit = create_die(6) >= 5
    return dice_count @ hit - (dice_count - 1) @ hit


def fight_battle_in_icepool(attacker_count, defender_count):
    d6 = create_die(6)

    @cache
    def fight_round(attack_count, defence_count):
        pair_count = min(attack_count, defence_count)
        attack, defence = (d6.pool(n).highest(pair_count) for n in (attack_count, defence_count))
        return (
            attack.sort_pair(">", defence)
            .size()
            .map(lambda kill_count: (pair_count - kill_count, kill_count))
        )

    def step(attackers, defenders):
        if not attackers or not defenders:
            return attackers, defenders
        losses = fight_round(min(3, attackers), min(2, defenders))
        return losses.map(lambda lost, killed: (attackers - lost, defenders - killed), star=True)

    end = icepool.Die([(attacker_count, defender_count)]).map(step, star=True, repeat="inf")
    return end.map(lambda attackers, _: to_outcome(attackers), star=True)


def save_against_death_in_icepool():
    def step(state, face):
        successes, failures = state
        if successes >= 3 or failures >= 3:
            return state
        if face == 20:
            return 4, 0
        return (successes + 1, failures) if face >= 10 else (successes, failures + 1 + (face == 1))

    end = icepool.map(step, (0, 0), create_die(20), star=False, repeat=5)
    return end.map(lambda s, _: {4: "revived", 3: "stable"}.get(s, "dead"), star=True)


def play_craps_in_icepool():
    total = 2 @ create_die(6)

    def come_out(point):
        if point in (2, 3, 7, 11, 12):
            return point in (7, 11)
        return total.reroll(lambda t: t not in (7, point), depth="inf") == point

    return total.map(come_out).map(to_outcome)


def play_craps_in_dyce():
    total = 2 @ H(6)

    def come_out(result):
        if (point := result.outcome) in (2, 3, 7, 11, 12):
            return to_outcome(point in (7, 11))
        return H({"success": total[point], "failure": total[7]})

    return expand(come_out, total)


def reroll_ties_in_icepool():
    margin = create_die(20) + 1 - create_die(20)
    return (margin.reroll([0], depth="inf") > 0).map(to_outcome)


def reroll_ties_in_dyce():
    margin = H(20) + 1 - H(20)
    return expand(lambda r: to_outcome(r.outcome > 0) if r.outcome else H({}), margin)


def wear_down_in_icepool(hit_points, attack_count):
    damage = (create_die(20) + 5 >= 14).if_else(create_die(8) + 3, 0)
    return (attack_count @ damage >= hit_points).map(to_outcome)


def wear_down_in_dyce(hit_points, attack_count):
    damage = expand(lambda r: H(8) + 3 if r.outcome else 0, (H(20) + 5).ge(14))
    return (attack_count @ damage).ge(hit_points).apply(to_outcome)


def create_cases(name, rule, sizes, in_icepool, in_dyce=None, fact="value"):
    """Return a case for each of `sizes`, which are the rule's inputs."""
    return [
        Case(
            f"{name}, {', '.join(map(str, inputs.values()))}".rstrip(", "),
            rule,
            inputs,
            in_icepool,
            in_dyce,
            fact,
        )
        for inputs in sizes
    ]


def list_sizes(*counts, name="dice_count"):
    return [{name: count} for count in counts]


MECHANICS_CASES = [
    *create_cases(
        "Highest die and criticals",
        mechanics.take_action,
        list_sizes(2, 10),
        take_action_in_icepool,
        take_action_in_dyce,
        "outcome",
    ),
    *create_cases(
        "Matched sets",
        mechanics.match_sets,
        list_sizes(5),
        lambda dice_count: create_die(10).pool(dice_count).largest_count(),
        lambda dice_count: map_rolls(dice_count @ P(10), lambda roll: max(Counter(roll).values())),
    ),
    *create_cases(
        "Matched sets",
        mechanics.match_sets,
        list_sizes(30),
        lambda dice_count: create_die(10).pool(dice_count).largest_count(),
    ),
    *create_cases(
        "Straights",
        mechanics.find_straight,
        [{"dice_count": 5, "side_count": 6}],
        lambda dice_count, side_count: create_die(side_count).pool(dice_count).largest_straight(),
        lambda dice_count, side_count: map_rolls(dice_count @ P(side_count), find_longest_run),
    ),
    *create_cases(
        "Straights",
        mechanics.find_straight,
        [{"dice_count": 15, "side_count": 12}],
        lambda dice_count, side_count: create_die(side_count).pool(dice_count).largest_straight(),
    ),
    *create_cases(
        "Paired tens",
        mechanics.pair_tens,
        list_sizes(5, 20),
        pair_tens_in_icepool,
        pair_tens_in_dyce,
    ),
    *create_cases(
        "Glitches",
        mechanics.check_glitch,
        list_sizes(6, 24),
        check_glitch_in_icepool,
        check_glitch_in_dyce,
        "outcome",
    ),
    *create_cases(
        "Pushed roll",
        mechanics.push_roll,
        list_sizes(5, 15),
        push_roll_in_icepool,
        push_roll_in_dyce,
    ),
    *create_cases(
        "Opposed pools",
        mechanics.oppose_pools,
        list_sizes(5, 20),
        oppose_pools_in_icepool,
        lambda dice_count: dice_count @ H(6).ge(5) - (dice_count - 1) @ H(6).ge(5),
    ),
    *create_cases(
        "Symbol dice",
        mechanics.roll_symbols,
        list_sizes(3, 12),
        lambda dice_count: icepool.Die({"blank": 2, "focus": 2, "hit": 3, "critical": 1}).count(
            dice_count, {"hit", "critical"}
        ),
    ),
    *create_cases(
        "Two highest",
        mechanics.keep_highest,
        list_sizes(4, 12),
        lambda dice_count: create_die(8).highest(dice_count, 2),
        lambda dice_count: (dice_count @ P(8)).at(slice(-2, None)),
    ),
    *create_cases(
        "Risk",
        mechanics.fight_battle,
        [{"attacker_count": count, "defender_count": count} for count in (5, 20)],
        fight_battle_in_icepool,
        fact="outcome",
    ),
    *create_cases(
        "Death saves",
        mechanics.save_against_death,
        [{}],
        save_against_death_in_icepool,
        fact="outcome",
    ),
    *create_cases(
        "Craps", mechanics.play_craps, [{}], play_craps_in_icepool, play_craps_in_dyce, "outcome"
    ),
    *create_cases(
        "Rerolled ties",
        mechanics.reroll_ties,
        [{}],
        reroll_ties_in_icepool,
        reroll_ties_in_dyce,
        "outcome",
    ),
    *create_cases(
        "Poker sets",
        mechanics.deal_poker_hand,
        list_sizes(5, 13, name="card_count"),
        lambda card_count: icepool.Deck(mechanics.RANKS).deal(card_count).largest_count(),
    ),
    *create_cases(
        "Lands in hand",
        mechanics.draw_lands,
        list_sizes(7, 20, name="card_count"),
        lambda card_count: icepool.Deck({0: 36, 1: 24}).deal(card_count).sum(),
    ),
    *create_cases(
        "Hit points",
        mechanics.wear_down,
        [{"hit_points": 15, "attack_count": 3}, {"hit_points": 60, "attack_count": 10}],
        wear_down_in_icepool,
        wear_down_in_dyce,
        "outcome",
    ),
]
