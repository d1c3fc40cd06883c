from fractions import Fraction

import pytest

from rulebook.games.gempunks.mechanics.dice import D6, Attempt, Confirmations, Damage
from tests.support import assert_reading_matches_weights


@pytest.mark.parametrize("dice", range(4))
@pytest.mark.parametrize("bonus", [-7, -2, 0, 3])
def test_damage_readings_match_its_weights(dice, bonus):
    assert_reading_matches_weights(Damage("Damage", D6, dice, bonus))


@pytest.mark.parametrize("min_face", range(1, 7))
def test_roll_spec_readings_match_their_weights(min_face):
    assert_reading_matches_weights(Attempt("Attempt", D6, min_face=min_face))
    chain = Confirmations("Confirm", D6, min_face)
    weights, total = chain.compute_weights()
    assert Fraction(weights.get(0, 0), total) == Fraction(min_face - 1, 6)
    for answer in weights:
        faces = chain.find_example_faces(answer)
        assert (chain.count_missing(faces), chain.read(faces)) == (0, answer)
