"""Formulas for one query on dice or cards, which replace the dynamic program where they apply."""

from collections.abc import Sequence
from math import comb
from operator import sub
from typing import Any

from rulebook.checkpoints import checkpoint
from rulebook.engine.dice import Faces
from rulebook.engine.pool.queries import Count, Extremes, Hand, LongestRun

_MAX_PREFIX_COUNT = 100_000

_Cell = tuple[int, int, int]
"""The `start` and `stop` of a range of ranks, and the number of a hand's faces in that range."""


def compute_count_weights(
    weights: Sequence[int], is_deck: bool, hand: Hand, query: Count
) -> dict[int, int] | None:
    """Return the weight of each count, or `None` unless `query` splits at most one cell."""
    if not (cells := _list_cells(len(weights), hand)) or not (split := _find_split(cells, query)):
        return None
    (start, stop, size), offset = split
    hit = sum(weights[max(start, query.start) : min(stop, query.stop)])
    miss, counts = sum(weights[start:stop]) - hit, range(size + 1)
    if is_deck:
        return {offset + n: w for n in counts if (w := comb(hit, n) * comb(miss, size - n))}
    return {offset + n: w for n in counts if (w := comb(size, n) * hit**n * miss ** (size - n))}


def compute_extremes_weights(
    weights: Sequence[int], is_deck: bool, hand: Hand, query: Extremes
) -> dict[Faces, int] | None:
    """Take faces from each cell in turn. Return `None` without cells, or for too many answers."""
    cells, step = _list_cells(len(weights), hand), -1 if query.is_highest else 1
    if not cells or comb(len(weights) + query.size, query.size) > _MAX_PREFIX_COUNT:
        return None
    results: list[tuple[Faces, int]] = [((), 1)]
    for start, stop, size in sorted(cells)[::step]:
        if length := min(size, query.size - len(results[0][0])):
            ends = _list_extremes(weights, is_deck, range(start, stop)[::step], size, length)
            results = [(first + end, a * b) for first, a in results for end, b in ends]
    return dict(sorted(results))


def _list_cells(rank_count: int, hand: Hand) -> list[_Cell] | None:
    """Return the cells into which the queries on `hand` divide it, each a pool of its own.

    Return `None` unless every query is a count that cuts at most one cell in two.
    """
    cells = [(0, rank_count, hand.size)]
    for index, query in enumerate(hand.queries):
        if type(query) is not Count or not (split := _find_split(cells, query)):
            return None
        (start, stop, size), offset = split
        count = hand.answers[index] - offset
        if start < query.start < stop and query.stop < stop:
            return None
        if start < query.start < stop:
            cells += (start, query.start, size - count), (query.start, stop, count)
        elif start < query.stop < stop:
            cells += (start, query.stop, count), (query.stop, stop, size - count)
        else:
            continue
        cells.remove(split[0])
    return cells


def _find_split(cells: list[_Cell], query: Count) -> tuple[_Cell, int] | None:
    """Return the cell that `query` covers in part, or else any cell, and its count in the others.

    Return `None` if it covers several cells in part.
    """
    split, offset = None, 0
    for cell in cells:
        start, stop, size = cell
        if query.start <= start and stop <= query.stop:
            offset += size
        elif size and query.start < stop and start < query.stop:
            if split:
                return None
            split = cell
    if split:
        return split, offset
    return cell, offset - size * (query.start <= start and stop <= query.stop)


def _list_extremes(
    weights: Sequence[int], is_deck: bool, ranks: range, size: int, length: int
) -> list[tuple[Faces, int]]:
    """Return each way that the first `length` of `size` faces can fall, with its weight."""
    count_deals: Any = comb if is_deck else pow
    later_weight = sum(map(weights.__getitem__, ranks))
    results: list[tuple[Faces, int]] = []
    # By length, the starts that hold every face of the ranks so far.
    prefixes: list[list[tuple[Faces, int]]] = [[((), 1)], *[[] for _ in range(length - 1)]]
    for rank in ranks:
        weight, later_weight = weights[rank], later_weight - weights[rank]
        for start in reversed(range(length)):
            free_count, starts = size - start, prefixes[start]
            # Once `length` faces are known, the others may have this rank or any later one.
            closing_ways = count_deals(weight + later_weight, free_count)
            closing_ways -= count_deals(later_weight, free_count)
            for count in range(1, length - start + 1) if starts else ():
                ways, target, end = closing_ways, results, (rank,) * count
                if start + count < length:
                    ways = (
                        comb(weight, count) if is_deck else comb(free_count, count) * weight**count
                    )
                    closing_ways -= ways * count_deals(later_weight, free_count - count)
                    target = prefixes[start + count]
                if ways:
                    target += [(prefix + end, share * ways) for prefix, share in starts]
    return results


def compute_largest_set_weights(
    rank_count: int, weight: int, is_deck: bool, size: int
) -> dict[tuple[int, int], int]:
    """Return the weight of each `(count, rank)`, if every rank has the same `weight`."""
    weights = {}
    # The ways to give `k` of `n` faces one rank. The order of dice counts, and that of cards not.
    ways_by_size = [
        [comb(weight, k) if is_deck else comb(n, k) * weight**k for k in range(n + 1)]
        for n in range(size + 1)
    ]
    for count in range(-(-size // rank_count), min(size, weight if is_deck else size) + 1):
        checkpoint()
        ways_by_tie_count, tied_ways, rest = [], 1, size
        for other_count in range(rank_count - 1, max(0, rank_count - size // count) - 1, -1):
            tied_ways, rest = tied_ways * ways_by_size[rest][count], rest - count
            if rest < count:
                total = other_count * weight
                rest_ways = comb(total, rest) if is_deck else total**rest
            else:
                rest_ways = _count_capped_deals(ways_by_size, other_count, rest, count - 1)
            ways_by_tie_count.append(tied_ways * rest_ways)
        # The other tied ranks are lower than `rank`. Pascal's rule counts the ways to pick them.
        for rank in range(rank_count):
            if ways_by_tie_count[0]:
                weights[count, rank] = ways_by_tie_count[0]
            for index in range(len(ways_by_tie_count) - 1):
                ways_by_tie_count[index] += ways_by_tie_count[index + 1]
    return weights


def find_largest_set_ranks(rank_count: int, size: int, set_size: int, set_rank: int) -> Faces:
    """Return `size` ranks whose largest set is `set_size` of `set_rank`, the rest spread evenly."""
    other_ranks = [
        rank
        for count in range(1, set_size + 1)
        for rank in range(rank_count if count < set_size else set_rank)
        if rank != set_rank
    ]
    return tuple(sorted([set_rank] * set_size + other_ranks[: size - set_size]))


def _count_capped_deals(
    ways_by_size: list[list[int]], rank_count: int, size: int, max_count: int
) -> int:
    """Return the number of deals with at most `max_count` faces of any rank.

    It is a coefficient of a polynomial's power, from J. C. P. Miller's recurrence.
    """
    if size > rank_count * max_count:
        return 0
    deal_counts, stride = [1], rank_count + 1
    for n in range(1, size + 1):
        ways, total = ways_by_size[n], 0
        for k in range(1, min(n, max_count) + 1):
            total += (stride * k - n) * ways[k] * deal_counts[n - k]
        deal_counts.append(total // n)
    return deal_counts[size]


def compute_run_weights(query: LongestRun, weight: int, is_deck: bool, size: int) -> dict[int, int]:
    """Return the weight of each length, if every rank has the same `weight`.

    The length depends only on the set of ranks that appear.
    """
    values = query.values
    counts = range(min(size, len(values)) + 1)
    # By inclusion and exclusion, the deals in which exactly a given set of `n` ranks appears.
    differences = [comb(n * weight, size) if is_deck else (n * weight) ** size for n in counts]
    exact_totals = []
    while differences:
        exact_totals.append(differences[0])
        differences = list(map(sub, differences[1:], differences, strict=False))
    # An integer holds a number of sets for each size of set, in a field of `width` bits.
    width, weights, shorter_weight = len(values) + 1, {}, 0
    for length in counts[1:]:
        by_last_run, previous_value = [1], None  # The sets with no run longer than `length`.
        for value in values:
            total = sum(by_last_run)
            extended = by_last_run[:length] if value - 1 == previous_value else [total]
            by_last_run, previous_value = [total, *[sets << width for sets in extended]], value
        packed, mask = sum(by_last_run), 2**width - 1
        bounded_weight = sum([(packed >> width * n & mask) * exact_totals[n] for n in counts])
        if bounded_weight > shorter_weight:
            weights[length], shorter_weight = bounded_weight - shorter_weight, bounded_weight
    return weights
