"""A refusal for slow odds shows a form that works, and that gives the same rolls."""

import pytest

import rulebook
from rulebook.game.function_rules import checked_table
from rulebook.game.function_rules.loop_rewriting import rewrite_loop


def reroll_ties(table):
    while True:
        mine, theirs = table.roll("d6"), table.roll("d6")
        if mine != theirs:
            return mine > theirs


def save_against_death(table):
    successes = failures = 0
    while successes < 3 and failures < 3:
        face = table.roll("d20")
        if face == 20:
            return "revived"
        if face >= 10:
            successes += 1
            continue
        failures += 2 if face == 1 else 1
    return "stable" if successes == 3 else "dead"


def play_craps(table):
    point = table.roll("2d6")
    if point in (2, 3, 7, 11, 12):
        return point in (7, 11)
    while True:
        total = table.roll("2d6")
        if total in (7, point):
            break
    return total == point


def fight_battle(table, attackers: int = 3, defenders: int = 2):
    while attackers and defenders:
        attack = sorted((table.roll("d6") for _ in range(min(3, attackers))), reverse=True)
        defence = sorted([table.roll("d6") for _ in range(min(2, defenders))], reverse=True)
        for high, low in zip(attack, defence, strict=False):
            if high > low:
                defenders -= 1
            else:
                attackers -= 1
    return attackers > 0


def wear_down(table, hit_points: int = 20):
    for _ in range(6):
        if table.roll("d20") >= 11:
            hit_points -= table.roll("d6")
    return hit_points <= 0


@pytest.mark.parametrize(
    "function", [reroll_ties, save_against_death, play_craps, fight_battle, wear_down]
)
def test_a_loop_is_shown_as_a_rule_that_calls_itself(function, monkeypatch):
    original = rulebook.rule(function)
    with monkeypatch.context() as patch:
        patch.setattr(checked_table, "MAX_BRANCH_COUNT", 500)
        with pytest.raises(rulebook.OddsLimitError, match="calls itself") as caught:
            rulebook.odds(original)
    message, namespace = str(caught.value), {"rulebook": rulebook}
    exec(message[message.index("@rulebook.rule") : message.index("If one round")], namespace)
    rewritten = namespace[function.__name__]
    assert rulebook.odds(rewritten).cutoff == 0
    for seed in range(30):
        expected = rulebook.roll(original, seed=seed)
        assert rulebook.roll(rewritten, dice=expected.dice).outcome == expected.outcome


def test_a_rewritten_loop_does_not_shadow_a_parameter():
    def add_dice(table, round_count: int = 2):
        total = 0
        for _ in range(2):
            total += table.roll("d2")
        return str(total + round_count)

    namespace = {"rulebook": rulebook}
    exec(rewrite_loop(add_dice), namespace)
    assert rulebook.odds(namespace["add_dice"]).outcomes == {"4": 0.25, "5": 0.5, "6": 0.25}


def test_a_loop_whose_variable_is_read_afterwards_is_not_rewritten():
    def find_first_one(table):
        for index in range(3):  # noqa: B007
            if table.roll("d3") == 1:
                break
        return str(index)

    assert rewrite_loop(find_first_one) is None
