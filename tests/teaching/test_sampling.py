from collections import Counter
from fractions import Fraction
from math import sqrt

import rulebook
from rulebook.teaching.budget import Budget
from rulebook.teaching.sampling import Sample

BOOK = rulebook.load()

DRAW = BOOK.set_up("fatewalker/quick-draw", {"prowess": 3, "agility": 3})

DIE_FAILURE_CHANCE = Fraction(6, 10)


def test_a_sample_counts_real_rolls_however_it_is_batched():
    batched = Sample(seed=5).add_rolls(DRAW, ["outcome"], 60, Budget(60))
    assert batched.counts["outcome"] == Counter(batched.roll(DRAW, n).outcome for n in range(1, 61))
    incremental = Sample(seed=5)
    while incremental.rolls < 60:
        incremental = incremental.add_rolls(DRAW, ["outcome"], 60, Budget(0))
    assert incremental == batched


def test_a_sample_converges_to_the_odds():
    roll_count, chance = 4000, float(DIE_FAILURE_CHANCE**3)
    sample = Sample(seed=1).add_rolls(DRAW, ["outcome"], roll_count, Budget(60))
    deviation = sqrt(roll_count * chance * (1 - chance))
    assert abs(sample.count_rolls("outcome", ["dropped"]) - roll_count * chance) < 4 * deviation
