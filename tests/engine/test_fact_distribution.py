from fractions import Fraction

import icepool
import pytest

import rulebook


def get_total(notation):
    return rulebook.odds(notation).get_distribution("total")


@pytest.mark.parametrize(
    ("notation", "die"),
    [
        ("8d6", 8 @ icepool.d6),
        ("4d6kh3", icepool.d6.highest(4, 3)),
        ("d6*10-d4", icepool.d6 * 10 - icepool.d4),
        ("d20", icepool.d20),
    ],
)
def test_statistics_match_icepool(notation, die):
    total = get_total(notation)
    assert (total.mean, total.variance) == (die.mean(), die.variance())
    assert total.standard_deviation == pytest.approx(die.standard_deviation())
    assert total.median == die.median_low()
    for value in range(die.min_outcome() - 1, die.max_outcome() + 2):
        assert total.get_chance(value) == die.probability(value)
        assert total.get_chance_at_least(value) == die.probability(">=", value)
        assert total.get_chance_at_most(value) == die.probability("<=", value)
    for percent in range(0, 101, 5):
        assert total.get_quantile(percent / 100) == die.quantile_low(percent)
    assert total.get_chance_to_beat(get_total("3d12")) == (die > 3 @ icepool.d12).probability(True)


def test_rows_are_floats():
    assert get_total("2d2").to_rows() == [
        {"value": 2, "chance": 0.25, "at_least": 1.0, "at_most": 0.25},
        {"value": 3, "chance": 0.5, "at_least": 0.75, "at_most": 0.75},
        {"value": 4, "chance": 0.25, "at_least": 0.25, "at_most": 1.0},
    ]


def test_a_cutoff_does_not_shift_the_statistics():
    total = get_total("d6!+1000000")
    assert (total.median, total.get_quantile(1)) == (1_000_003, total.values[-1])
    assert total.get_chance_at_least(1_000_007) + total.cutoff == Fraction(1, 6)
    assert total.variance == pytest.approx(10.64)


def test_floats_and_fractions_are_interchangeable():
    @rulebook.rule
    def divide(table):
        face = table.roll("d10")
        table.record(exact=Fraction(face, 10), inexact=face / 10, is_high=face > 7)
        return "done"

    odds = rulebook.odds(divide)
    for fact in ("exact", "inexact"):
        for value in (0.1, Fraction(1, 10)):
            assert odds.get_distribution(fact).get_chance_at_least(value) == 1
            assert odds.get_distribution(fact).get_chance_at_most(value) == Fraction(1, 10)
    assert odds.get_distribution("is_high").mean == Fraction(3, 10)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda odds: odds.get_distribution("totl"), "Did you mean 'total'"),
        (lambda odds: odds.get_distribution("outcome"), "not numbers"),
        (lambda odds: odds.get_distribution("total").get_quantile(90), "from 0 to 1; got 90"),
        (lambda odds: odds.get_distribution("total").get_chance_at_least("7"), "must be a number"),
        (lambda odds: odds.get_distribution("total").get_chance(float("nan")), "must be a number"),
        (lambda odds: odds.get_distribution("total").get_chance_to_beat(odds), "other must be"),
    ],
)
def test_invalid_arguments_are_named(call, message):
    with pytest.raises(rulebook.InputError, match=message):
        call(rulebook.odds("2d6"))


def test_the_standard_deviation_of_huge_values_does_not_overflow():
    chances = dict.fromkeys((0, 2 * 10**200), Fraction(1, 2))
    assert rulebook.FactDistribution("x", "X", chances).standard_deviation == 1e200
