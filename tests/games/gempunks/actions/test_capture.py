from collections import Counter
from fractions import Fraction

import pytest
from icepool import d6

import rulebook
from tests.games.gempunks.attack_odds import build_damage_die


def test_knots_of_five_need_eight():
    fast = rulebook.roll("gempunks/tie-up", captive_legerdemain=1, dice=[4, 3, 5])
    assert (fast.outcome, fast.facts["escape_dc"]) == ("tied-fast", 8)
    tries = (
        rulebook.roll("gempunks/tie-up", captive_legerdemain=3, dice=[4, 3, 5, face]).outcome
        for face in range(1, 7)
    )
    assert Counter(tries) == {"tied": 4, "escaped": 2}


def test_tying_and_three_escapes_match_icepool():
    odds = rulebook.odds("gempunks/tie-up", captive_legerdemain=2, turns=3)
    gripped = (build_damage_die(1, 3, 1) >= 4).probability(True)
    slips = (d6.highest(3) + 2 >= d6 + 3).probability(True)
    assert abs(odds.outcomes["escaped"] - gripped * slips) < Fraction(1, 10**9)


@pytest.mark.parametrize(("lacking", "word"), [("grappling", "grapple"), ("rope", "rope or chain")])
def test_tie_up_needs_a_grapple_and_a_rope(lacking, word):
    with pytest.raises(rulebook.RefusedError, match=word):
        rulebook.roll("gempunks/tie-up", **{lacking: False})
