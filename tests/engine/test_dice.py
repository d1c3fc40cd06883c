from fractions import Fraction

import pytest

from rulebook.engine.dice import Band, Die, Exploding, Keep, Successes, Sum
from tests.support import assert_reading_matches_weights

D6, D10 = Die(6), Die(10, lowest=0)


@pytest.mark.parametrize(
    "roll_spec",
    [
        Sum("", D6),
        Sum("", D6, 4),
        Sum("", D10, 2),
        Keep("", D6, 1),
        Keep("", Die(8), 3),
        Keep("", Die(4), 4, worst=True),
        Successes("", D10, 0, range(4)),
        Successes("", D10, 3, range(4)),
        Successes("", D10, 2, range(10)),
        Band("", Die(20), (2, 15, 17, 20)),
    ],
    ids=repr,
)
def test_reading_and_weights_agree(roll_spec):
    assert_reading_matches_weights(roll_spec)


def test_an_exploding_die_weighs_each_chain_by_its_length():
    die = Exploding("", D6)
    weights, total = die.compute_weights()
    for answer, weight in weights.items():
        faces = die.find_example_faces(answer)
        assert (die.read(faces), die.count_missing(faces)) == (answer, 0)
        assert Fraction(weight, total) == Fraction(1, 6 ** len(faces))
    assert 0 < 1 - Fraction(sum(weights.values()), total) <= Fraction(1, 10**10)
