"""The formulas for single queries, against an enumeration of every deal."""

from collections import Counter
from itertools import combinations, product

import pytest

from rulebook.engine.pool.odds import PoolSolver
from rulebook.engine.pool.queries import (
    Count,
    Extremes,
    Hand,
    LargestSet,
    LongestRun,
    evaluate_query,
)


@pytest.mark.parametrize("is_deck", [False, True])
@pytest.mark.parametrize("values", [(4,), (1, 2), (-1, 0, 1, 2), (1, 2, 4, 5)])
def test_formulas_agree_with_enumeration(values, is_deck):
    queries = [LargestSet(), LongestRun(values), Count(0, 1), Count(1, 0), Count(0, len(values))]
    for weight, size in [*product([1, 2], range(1, 5)), (1, 6), *[(3, 7)] * is_deck]:
        ranks = sorted([*range(len(values))] * weight)
        deals = combinations(ranks, size) if is_deck else product(ranks, repeat=size)
        deal_counts = Counter(tuple(sorted(deal)) for deal in deals)
        extremes = [Extremes(n, is_highest) for n in (1, size) for is_highest in (False, True)]
        for query in queries + extremes if deal_counts else ():
            expected = Counter()
            for deal, deal_count in deal_counts.items():
                expected[evaluate_query(query, deal)] += deal_count
            request = ((weight,) * len(values), is_deck, (), Hand(size), query)
            assert PoolSolver().compute_weights(*request) == dict(expected)
