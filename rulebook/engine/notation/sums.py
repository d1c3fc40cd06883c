"""The distributions of sums over identical independent dice that have arbitrary weights."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import reduce
from math import comb, sumprod
from operator import mul, or_

from rulebook.engine.notation.limits import Budget

_BATCH_SIZE = 32
"""The number of sums whose steps are spent at once."""
_MAX_PACKED_BIT_COUNT = 8000
_STEPS_PER_SHARE = 20
_BITS_PER_EXTRA_STEP = 4000


def compute_sum_weights(
    weights: Mapping[int, int], dice_count: int, negligible_weight: int, budget: Budget
) -> dict[int, int]:
    """Return the weight of each sum, omitting the highest sums up to `negligible_weight` in all.

    They are the coefficients of a polynomial's power. Differentiating it gives each coefficient
    from the preceding ones (J. C. P. Miller's recurrence).
    """
    if dice_count == 1:
        return dict(sorted(weights.items()))
    lowest = min(weights)
    budget.spend_steps(max(weights) - lowest)
    first, *rest = (weights.get(value, 0) for value in range(lowest, max(weights) + 1))
    weight, total = first**dice_count, sum(weights.values()) ** dice_count
    width = total.bit_length()
    if not negligible_weight and width * dice_count * len(rest) < _MAX_PACKED_BIT_COUNT:
        # A small polynomial is faster as one integer, with a field of `width` bits for each weight.
        packed = sum([w << width * (value - lowest) for value, w in weights.items()]) ** dice_count
        fields, mask = range(dice_count * len(rest) + 1), 2**width - 1
        return {lowest * dice_count + n: w for n in fields if (w := packed >> width * n & mask)}
    remaining_weight = total - weight
    sums, preceding = {lowest * dice_count: weight}, deque[int](maxlen=len(rest))
    offset, stride = 0, dice_count + 1
    steps_per_product = 1 + remaining_weight.bit_length() // _BITS_PER_EXTRA_STEP
    batch_step_count = _BATCH_SIZE * len(rest) * steps_per_product
    # The recurrence must pass the mean.
    mean_offset = dice_count * int(sumprod(range(1, len(rest) + 1), rest)) // (first + sum(rest))
    budget.check_steps(mean_offset // _BATCH_SIZE * batch_step_count)
    while remaining_weight > negligible_weight:
        if not offset % _BATCH_SIZE:
            budget.spend_steps(batch_step_count)
        offset += 1
        preceding.appendleft(weight)
        factors = map(
            mul, range(stride - offset, dice_count * offset + 1, stride), rest, strict=False
        )
        weight = int(sumprod(factors, preceding)) // (offset * first)
        if weight:
            sums[lowest * dice_count + offset] = weight
            remaining_weight -= weight
    return sums


def compute_rank_sum_weights(
    scores: Sequence[tuple[int, int]], dice_count: int, ranks: range, budget: Budget
) -> dict[int, int]:
    """Return the weight of each sum of scores over the sorted dice whose indices are in `ranks`.

    `scores` has a (score, weight) pair for each value of the die, in ascending order of the value.
    """
    if ranks.stop > dice_count - ranks.start:  # Start from the end that passes `ranks` sooner.
        scores, ranks = scores[::-1], range(dice_count - ranks.stop, dice_count - ranks.start)
    later_weight = sum(weight for _, weight in scores)
    total_weight = later_weight**dice_count
    # The partial sums, by the number of dice that show one of the values visited so far.
    layers: list[defaultdict[int, int]] = [defaultdict(int) for _ in range(ranks.stop + 1)]
    layers[0][0] = 1
    for index, (score, weight) in enumerate(scores):
        later_weight -= weight
        steps_per_stop = sum(map(len, layers[:-1])) + _STEPS_PER_SHARE * ranks.stop
        step_count = ranks.stop * steps_per_stop // 2
        budget.check_steps(step_count * (len(scores) - index), total_weight)  # Layers only grow.
        budget.spend_steps(step_count, total_weight)
        for start in reversed(range(ranks.stop)):
            sums, free_count = layers[start].items(), dice_count - start
            # Once `ranks` are filled, the other dice may show this value or any later one.
            closing_share = (weight + later_weight) ** free_count - later_weight**free_count
            for stop in range(start + 1, ranks.stop + 1):
                share = closing_share
                if stop < ranks.stop:
                    share = comb(free_count, stop - start) * weight ** (stop - start)
                    closing_share -= share * later_weight ** (dice_count - stop)
                gain, layer = score * max(0, stop - max(start, ranks.start)), layers[stop]
                for partial_sum, partial_weight in sums:
                    layer[partial_sum + gain] += partial_weight * share
    return dict(sorted(layers[-1].items()))


def find_rank_sum_values(
    total: int, ascending: Sequence[int], dice_count: int, ranks: range, score: Callable[[int], int]
) -> list[int]:
    """Return `dice_count` values of `ascending`, whose scores at `ranks` add up to `total`."""
    if not ranks:
        return [ascending[0]] * dice_count
    values_by_score = {score(value): value for value in reversed(ascending)}
    selected = [values_by_score[s] for s in split_sum(total, values_by_score, len(ranks))]
    return [ascending[0]] * ranks.start + selected + [max(selected)] * (dice_count - ranks.stop)


def split_sum(total: int, values: Collection[int], term_count: int) -> list[int]:
    """Return `term_count` of `values`, as equal as possible, that add up to `total`."""
    lowest = min(values)
    # Bit n of `reachable[k]` is set if k values can exceed k * lowest by n.
    reachable = [1]
    for _ in range(term_count - 1):
        reachable.append(reduce(or_, (reachable[-1] << value - lowest for value in values)))
    terms = []
    for rest_count in reversed(range(term_count)):
        excess = total - rest_count * lowest
        _, term = min(
            (abs(value * (rest_count + 1) - total), value)
            for value in values
            if value <= excess and reachable[rest_count] >> excess - value & 1
        )
        terms.append(term)
        total -= term
    return terms
