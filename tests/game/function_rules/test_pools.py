"""Pools and decks: their odds against enumeration, examples, and the reader's own dice."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import count, groupby, permutations, product
from math import comb, perm

import pytest

import rulebook
from rulebook.engine.dice_source import DiceSource
from rulebook.engine.notation.parser import parse_notation
from rulebook.engine.pool import odds as pool_odds
from rulebook.engine.pool.faces import read_pool_roll


def get_longest_run(faces):
    runs = groupby(enumerate(sorted(set(faces))), lambda pair: pair[1] - pair[0])
    return max(len(list(run)) for _, run in runs)


QUERIES = {
    "count": (lambda pool: pool.count(2), lambda faces: faces.count(2)),
    "at least": (lambda pool: pool.count_at_least(3), lambda faces: sum(f >= 3 for f in faces)),
    "at most": (lambda pool: pool.count_at_most(3), lambda faces: sum(f <= 3 for f in faces)),
    "total": (lambda pool: pool.get_total(), sum),
    "highest": (lambda pool: pool.get_highest(2), lambda faces: tuple(sorted(faces)[::-1][:2])),
    "lowest": (lambda pool: pool.get_lowest(2), lambda faces: tuple(sorted(faces)[:2])),
    "set": (lambda pool: pool.get_largest_set(), lambda fs: max((fs.count(f), f) for f in fs)),
    "run": (lambda pool: pool.get_longest_run(), get_longest_run),
    "faces": (list, sorted),
}
FACES = [0, 1, 2, 2, 4, 5]


def assert_matches_enumeration(rule, results):
    counts = Counter(map(str, results))
    expected = {value: Fraction(count, counts.total()) for value, count in counts.items()}
    assert rulebook.odds(rule).facts["answers"] == expected
    setup = rulebook.load().set_up(rule, {})
    for value in (min(expected), max(expected)):
        assert (
            setup.resolve(DiceSource(setup.find_faces("answers", value))).facts["answers"] == value
        )


@pytest.mark.parametrize("first", QUERIES)
def test_two_queries_on_one_pool_have_their_joint_odds(first):
    for second in QUERIES:
        (ask_first, read_first), (ask_second, read_second) = QUERIES[first], QUERIES[second]
        rule = create_dice_rule(ask_first, ask_second)
        results = [(read_first(fs), read_second(fs)) for fs in product(FACES, repeat=3)]
        assert_matches_enumeration(rule, results)


@pytest.mark.parametrize("is_deck", [False, True])
@pytest.mark.parametrize("last", ["count", "at least", "highest", "lowest"])
def test_a_query_after_several_counts_has_their_joint_odds(last, is_deck):
    ask_last, read_last = QUERIES[last]
    deals = list(permutations(FACES, 3) if is_deck else product(FACES, repeat=3))
    for first, second in [(0, 4), (5, 1), (1, 2), (3, 0), (5, 9)]:

        @rulebook.rule
        def ask_pool(table, first: int = first, second: int = second):
            pool = table.shuffle_deck(FACES).draw_cards(3) if is_deck else table.roll_pool(FACES, 3)
            answers = pool.count(first), pool.count_at_least(second), ask_last(pool)
            table.record(answers=str(answers))
            return "asked"

        results = [(fs.count(first), sum(f >= second for f in fs), read_last(fs)) for fs in deals]
        assert_matches_enumeration(ask_pool, results)


def test_a_deck_may_be_made_of_a_pool_or_of_rolls():
    @rulebook.rule
    def draw_rolled_face(table):
        first = table.shuffle_deck(table.roll_pool("2d3")).draw_cards(1)
        second = table.roll_pool((table.roll("d3") for _ in range(2)), 1)
        return first[0] + second[0] == 6

    assert rulebook.odds(draw_rolled_face).outcomes["success"] == Fraction(1, 9)


def test_a_rule_may_catch_an_error_of_a_pool():
    @rulebook.rule
    def count_hits(table):
        pool = table.roll_pool(["miss", "hit"], 2)
        with suppress(ValueError):
            pool.count("critical")
        return pool.count("hit") + table.roll("d2") == 4

    assert rulebook.odds(count_hits).outcomes["success"] == Fraction(1, 8)


@pytest.mark.parametrize("text", ["d1", "0d6", "07d10", "99d59", "3d50", "200d6", "9d1000"])
def test_small_pools_are_read_as_notation_is(text):
    roll = read_pool_roll(text, None)
    assert (roll.dice_count, roll.die) == parse_notation(text).plain_dice


@pytest.mark.parametrize("person_count", [10, 23, 30])
def test_the_birthday_problem_has_exact_odds_and_examples(person_count):
    @rulebook.rule
    def share_birthday(table):
        size, _ = table.roll_pool(f"{person_count}d365").get_largest_set()
        table.record(size=size)
        return size > 1

    expected = Fraction(perm(365, person_count), 365**person_count)
    assert rulebook.odds(share_birthday).outcomes["failure"] == expected
    setup = rulebook.load().set_up(share_birthday, {})
    for size in (1, 2, 3, person_count):
        assert setup.resolve(DiceSource(setup.find_faces("size", size))).facts["size"] == size


@pytest.mark.parametrize(
    ("dice", "query"),
    [("30d20", list), ("20d100", QUERIES["run"][0]), ("200d1000", QUERIES["total"][0])],
)
def test_a_pool_far_over_a_limit_is_refused_early(monkeypatch, dice, query):
    advance_state, calls = pool_odds._Program._advance_state, count()

    def count_transition(*args):
        next(calls)
        return advance_state(*args)

    monkeypatch.setattr(pool_odds._Program, "_advance_state", count_transition)
    with pytest.raises(rulebook.OddsLimitError):
        rulebook.odds(rulebook.rule(lambda table: bool(query(table.roll_pool(dice)))))
    assert next(calls) < pool_odds.MAX_TRANSITION_COUNT / 4


def create_dice_rule(ask_first, ask_second):
    @rulebook.rule
    def ask_pool(table):
        pool = table.roll_pool(FACES, dice_count=3)
        table.record(answers=str((ask_first(pool), ask_second(pool))))
        return "asked"

    return ask_pool


def create_deck_rule(ask_first, ask_second):
    @rulebook.rule
    def ask_hands(table):
        deck = table.shuffle_deck(FACES)
        first, _, second = deck.draw_cards(2), deck.draw_cards(1), deck.draw_cards(2)
        table.record(answers=str((ask_second(second), ask_first(first), ask_first(second))))
        return "asked"

    return ask_hands


@pytest.mark.parametrize("first", QUERIES)
def test_queries_on_hands_from_one_deck_have_their_joint_odds(first):
    for second in ("count", "total", "lowest", "faces"):
        (ask_first, read_first), (ask_second, read_second) = QUERIES[first], QUERIES[second]
        results = [
            (read_second(cards[2:]), read_first(cards[:2]), read_first(cards[2:]))
            for cards in permutations(FACES, 4)
        ]
        assert_matches_enumeration(create_deck_rule(ask_first, ask_second), results)


def test_drawing_until_an_ace_branches_once_for_each_card():
    @rulebook.rule
    def draw_until_ace(table):
        deck = table.shuffle_deck(dict.fromkeys(range(1, 14), 4))
        while 1 not in deck.draw_cards(1):
            pass
        table.record(card_count=52 - len(deck))
        return "ace"

    assert rulebook.odds(draw_until_ace).facts["card_count"] == {
        n: Fraction(comb(52 - n, 3), comb(52, 4)) for n in range(1, 50)
    }
    setup = rulebook.load().set_up(draw_until_ace, {})
    assert setup.resolve(DiceSource(setup.find_faces("card_count", 49))).facts["card_count"] == 49


@rulebook.rule
def attack_target(table, dice_count: int = 3):
    pool = table.roll_pool(["miss", "hit", "hit", "double hit"], dice_count=dice_count)
    table.record(hit_count=pool.count_at_least("hit"))
    return pool.get_highest(1)[0] if pool else "miss"


@rulebook.rule
def draw_twice(table):
    deck = table.shuffle_deck({"ace": 1, "other": 3})
    return "ace" in deck.draw_cards(2) or "ace" in deck.draw_cards(1)


@pytest.mark.parametrize(
    "dice", [["miss", "double hit", "Hit"], "miss, double hit, HIT", "miss double hit hit", "132"]
)
def test_word_faces_can_be_entered(dice):
    result = rulebook.roll(attack_target, dice=dice)
    assert (result.outcome, result.facts) == ("double hit", {"hit_count": 2})
    assert result.rolls[0].face_labels == ("miss", "double hit", "hit")
    assert result.steps[0].text == "Of 3 dice, 2 show hit or higher."


def test_an_empty_pool_rolls_nothing():
    assert rulebook.odds(attack_target, dice_count=0).outcomes == {"miss": 1}
    assert rulebook.roll(attack_target, dice_count=0).dice == ()


def test_entered_cards_must_be_in_the_deck():
    assert rulebook.roll(draw_twice, dice="other other ace").outcome == "success"
    with pytest.raises(rulebook.DiceError, match="no more of 'ace'"):
        rulebook.roll(draw_twice, dice="ace ace")
    with pytest.raises(rulebook.DiceError, match="cannot show 'king': it shows ace or other"):
        rulebook.roll(draw_twice, dice="king ace")
    with pytest.raises(rulebook.MoreDiceError, match=r"1 card \(ace or other\)"):
        rulebook.roll(draw_twice, dice="other other")


def test_random_draws_follow_the_odds():
    low, high = rulebook.estimate_odds(draw_twice, sample_count=1000).get_interval("success")
    assert rulebook.odds(draw_twice).outcomes["success"] == Fraction(3, 4)
    assert 0.7 < low < 0.75 < high < 0.8


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda table: table.roll_pool("4d6kh3"), "one kind with no modifier"),
        (lambda table: table.roll_pool("d6", 999), "at most 200"),
        (lambda table: table.roll_pool([], 2), "at least one face"),
        (lambda table: table.roll_pool([1.5], 2), "a whole number or a word"),
        (lambda table: table.roll_pool(["hit"], -1), "dice_count must be a whole number"),
        (lambda table: table.roll_pool(["hit", "miss"], 2).count("hits"), "not a face"),
        (lambda table: table.roll_pool(["hit", "miss"], 2).get_total(), "faces that are numbers"),
        (lambda table: table.shuffle_deck({"ace": 4}).draw_cards(5), "but 4 are left"),
        (lambda table: len(list(table.roll_pool("30d20"))) > 0, "do not iterate"),
    ],
)
def test_misuse_of_a_pool_is_named(function, message):
    with pytest.raises(rulebook.RuleError, match=message):
        rulebook.odds(rulebook.rule(function))


def test_state_that_only_changes_a_query_is_refused():
    faces = iter(range(1000))
    with pytest.raises(rulebook.RuleError, match="keeps state"):
        rulebook.odds(rulebook.rule(lambda t: t.roll_pool("3d6").count(next(faces) % 5 + 1) > 0))


def test_comparing_a_pool_with_a_face_is_refused():
    @rulebook.rule
    def draw_ace(table):
        return table.shuffle_deck({"ace": 4, "other": 48}).draw_cards(1) == "ace"

    with pytest.raises(rulebook.RuleError, match=r"never equals .ace.\. Write pool\[0\]"):
        rulebook.odds(draw_ace)
