import pytest

import rulebook
from rulebook.games.fatewalker.mechanics.dice import D10, Pool
from tests.support import assert_reading_matches_weights, join_steps


def test_the_authors_example_is_a_dramatic_failure():
    result = rulebook.roll("fatewalker/quick-draw", prowess=6, agility=1, dice=[3, 5, 8, 9])
    assert "degree of failure is 2: a dramatic failure" in join_steps(result)


def test_the_larger_shortfall_counts_not_the_sum():
    result = rulebook.roll("fatewalker/quick-draw", prowess=4, agility=2, ranged=1, dice=[2, 3])
    assert result.facts["successes"] == 1


@pytest.mark.parametrize(("dice", "tn"), [(1, 0), (3, 3), (4, 8)])
def test_a_pool_reading_matches_its_weights(dice, tn):
    assert_reading_matches_weights(Pool("Pool", D10, dice, tn))
