"""The exact odds of a pool with any chain of modifiers, and an example for each total.

The leading modifiers that treat each die alone give the distribution of one die. Most pools then
sum such dice, or some of them by rank. Any other pool, unless it is an `ExplodingSelection`,
enumerates its sorted dice.
"""

import operator
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from rulebook.engine.dice import CHAIN_CUTOFF_DENOMINATOR, Die, Faces
from rulebook.engine.notation.exploding_selection import ExplodingSelection
from rulebook.engine.notation.limits import Budget
from rulebook.engine.notation.modifiers import (
    Clamp,
    Explode,
    Modifier,
    Reroll,
    Select,
    adds_dice,
    select_ranks,
)
from rulebook.engine.notation.outcomes import STEPS_PER_OUTCOME, Example, Outcomes
from rulebook.engine.notation.sums import (
    compute_rank_sum_weights,
    compute_sum_weights,
    find_rank_sum_values,
    split_sum,
)
from rulebook.engine.notation.target import Target
from rulebook.engine.pools import MAX_POOL_COUNT

_CUTOFF_DENOMINATOR = CHAIN_CUTOFF_DENOMINATOR * MAX_POOL_COUNT * 2
"""A pool is cut off twice: in each die's explosions, and in the highest sums."""
_MAX_ENUMERATED_KEEP_COUNT = 2

_Values = tuple[int, ...]
"""The values of a pool's dice, in ascending order."""


class PoolOdds(NamedTuple):
    weights: Mapping[int, int]
    total: int
    find_example: Callable[[int], Example]


class PoolSolver:
    """The pool's total is the sum of its dice or, with a `target`, the number that meet it."""

    def __init__(
        self,
        die: Die,
        dice_count: int,
        modifiers: Sequence[Modifier],
        target: Target | None,
        budget: Budget,
    ) -> None:
        self._die, self._dice_count, self._target, self._budget = die, dice_count, target, budget
        self._face_weights = {face: die.faces.count(face) for face in die.faces}
        self._stages = list(enumerate(modifiers, 1))

    def solve_pool(self) -> PoolOdds:
        if not self._dice_count:
            return PoolOdds({0: 1}, 1, lambda _: ())
        die, stages = self._roll_die(0, 0, self._face_weights), self._stages
        while stages and not isinstance(stages[0][1], Select) and not adds_dice(stages[0][1]):
            die, stages = self._modify_die(die, *stages[0]), stages[1:]
        if not stages:
            return self._sum_dice(
                die.map_values(partial(self._compute_score, ())) if self._target else die
            )
        # A clamp preserves the order of the dice, so it can be applied after any selection.
        clamps = [modifier for _, modifier in stages if isinstance(modifier, Clamp)]
        selections = [modifier for _, modifier in stages if isinstance(modifier, Select)]
        score = partial(self._compute_score, clamps)
        if len(clamps) + len(selections) == len(stages):
            return self._sum_selected_dice(die, selections, score)
        stage, modifier = stages[0]
        if isinstance(modifier, Explode) and len(clamps) == len(stages) - 1:
            explode = self._create_explosion(stage, modifier, score, operator.add)
            return self._sum_dice(die.expand_values(explode, self._budget))
        is_only_explosion = stage == 1 and len(clamps) + len(selections) == len(stages) - 1
        if is_only_explosion and isinstance(modifier, Explode) and not modifier.penalty:
            pool = ExplodingSelection(
                self._face_weights, self._dice_count, modifier, selections, score
            )
            # Enumeration is cheaper if many faces explode and few dice are kept.
            is_small = selections[0].is_keep and selections[0].operand <= _MAX_ENUMERATED_KEEP_COUNT
            if pool.is_separable and not is_small:
                weights, total = pool.compute_weights(_CUTOFF_DENOMINATOR, self._budget)
                return PoolOdds(weights, total, pool.find_example)
        totals = self._enumerate_pools(die, stages).map_values(
            lambda values: sum(self._compute_score((), value) for value in values)
        )
        return PoolOdds(
            dict(sorted(totals.weights.items())), totals.total, totals.examples.__getitem__
        )

    def _compute_score(self, clamps: Sequence[Clamp], value: int) -> int:
        for clamp in clamps:
            value = clamp.adjust_value(value)
        return int(self._target.is_met_by(value)) if self._target else value

    @staticmethod
    def _roll_die(stage: int, value: int, face_weights: Mapping[int, int]) -> Outcomes[int]:
        examples: dict[int, Example] = {f: ((stage, value, (f,)),) for f in face_weights}
        return Outcomes(sum(face_weights.values()), dict(face_weights), examples)

    def _modify_die(self, die: Outcomes[int], stage: int, modifier: Modifier) -> Outcomes[int]:
        if isinstance(modifier, Clamp):
            return die.map_values(modifier.adjust_value)
        transition = self._create_transition(stage, modifier)
        if not isinstance(modifier, Reroll):
            return die.expand_values(transition, self._budget)
        rerolled = [value for value in die.weights if modifier.target.is_met_by(value)]
        if not rerolled:
            return die
        # All rerolled values have the same future, so the first stands for them all.
        new_die = transition(rerolled[0])
        result: Outcomes[int] = Outcomes(die.total * new_die.total)
        share, example = sum(map(die.weights.__getitem__, rerolled)), die.examples[rerolled[0]]
        for value, weight in new_die.weights.items():
            result.weights[value] = share * weight
            result.examples[value] = example + new_die.examples[value]
        for value in die.weights.keys() - rerolled:
            result.add_outcome(value, die.weights[value] * new_die.total, die.examples[value])
        return result

    def _create_transition(self, stage: int, modifier: Modifier) -> Callable[[int], Outcomes[int]]:
        """Return a function from a die's value to its distribution after `modifier`."""
        if isinstance(modifier, Clamp):
            return lambda value: Outcomes.from_value(modifier.adjust_value(value))
        if isinstance(modifier, Explode):
            return self._create_explosion(stage, modifier, int, operator.add)
        assert isinstance(modifier, Reroll)
        is_rerolled = modifier.target.is_met_by
        final_weights = {
            face: weight
            for face, weight in self._face_weights.items()
            if not (modifier.repeats and is_rerolled(face))
        }
        return lambda value: (
            self._roll_die(stage, value, final_weights)
            if is_rerolled(value)
            else Outcomes.from_value(value)
        )

    def _create_explosion[V: Hashable](
        self, stage: int, modifier: Explode, convert: Callable[[int], V], join: Callable[[V, V], V]
    ) -> Callable[[int], Outcomes[V]]:
        """Return a function from a die's value to the `join` of it and its extra dice."""
        weights, examples, total = self._follow_explosions(modifier, convert, join)

        def explode_die(value: int) -> Outcomes[V]:
            first = convert(value)
            if not modifier.target.is_met_by(value):
                return Outcomes.from_value(first)
            result: Outcomes[V] = Outcomes(total)
            for extra, weight in weights.items():
                example = ((stage, value, examples[extra]),)
                result.add_outcome(join(first, extra), weight, example)
            return result

        return explode_die

    def _follow_explosions[V: Hashable](
        self, modifier: Explode, convert: Callable[[int], V], join: Callable[[V, V], V]
    ) -> tuple[dict[V, int], dict[V, Faces], int]:
        """Return the weights, example faces and total weight of the extra dice of one explosion."""
        sides, depth = self._die.sides, self._compute_depth(modifier.target)
        rolls = [
            (face, weight, convert(face - modifier.penalty), modifier.target.is_met_by(face))
            for face, weight in self._face_weights.items()
        ]
        weights: dict[V, int] = {}
        examples: dict[V, Faces] = {}
        chains: dict[V | None, tuple[int, Faces]] = {None: (sides**depth, ())}
        for _ in range(depth):
            self._budget.spend_steps(2 * len(chains) * len(rolls))
            previous_chains, chains = chains, {}
            for state, (chain_weight, faces) in previous_chains.items():
                share = chain_weight // sides
                for face, weight, addend, explodes in rolls:
                    result = addend if state is None else join(state, addend)
                    if explodes:
                        earlier_weight, example = chains.get(result) or (0, (*faces, face))
                        chains[result] = (earlier_weight + share * weight, example)
                    elif result in weights:
                        weights[result] += share * weight
                    else:
                        weights[result], examples[result] = share * weight, (*faces, face)
        return weights, examples, sides**depth

    def _compute_depth(self, target: Target) -> int:
        """Return the number of extra rolls after which a longer chain on any die is negligible."""
        exploding_count = sum(map(target.is_met_by, self._die.faces))
        depth, scale = 1, self._dice_count * _CUTOFF_DENOMINATOR
        while exploding_count**depth * scale > self._die.sides**depth:
            depth += 1
        return depth

    def _sum_dice(self, die: Outcomes[int]) -> PoolOdds:
        total = die.total**self._dice_count
        is_cut_off = sum(die.weights.values()) < die.total
        negligible_weight = total // _CUTOFF_DENOMINATOR if is_cut_off else 0

        def find_example(answer: int) -> Example:
            values = split_sum(answer, die.weights, self._dice_count)
            return tuple(draw for value in values for draw in die.examples[value])

        weights = compute_sum_weights(
            die.weights, self._dice_count, negligible_weight, self._budget
        )
        return PoolOdds(weights, total, find_example)

    def _sum_selected_dice(
        self, die: Outcomes[int], selections: Sequence[Select], score: Callable[[int], int]
    ) -> PoolOdds:
        ranks, ascending = select_ranks(selections, self._dice_count), sorted(die.weights)

        def find_example(answer: int) -> Example:
            values = find_rank_sum_values(answer, ascending, self._dice_count, ranks, score)
            return tuple(draw for value in values for draw in die.examples[value])

        scores = [(score(value), die.weights[value]) for value in ascending]
        if not ranks:
            return PoolOdds({0: 1}, 1, find_example)
        weights = compute_rank_sum_weights(scores, self._dice_count, ranks, self._budget)
        return PoolOdds(weights, die.total**self._dice_count, find_example)

    def _enumerate_pools(
        self, die: Outcomes[int], stages: Sequence[tuple[int, Modifier]]
    ) -> Outcomes[_Values]:
        """Return the distribution of the sorted dice after `stages`."""
        stage, modifier = stages[0]
        if isinstance(modifier, Explode):
            stages = stages[1:]
        following = stages[0][1]
        # Keeping the extreme dice commutes with adding dice, and bounds the number of states.
        join = _merge_values
        if isinstance(following, Select) and following.is_keep:
            join = partial(_merge_and_select, following)
        if isinstance(modifier, Explode):
            explode = self._create_explosion(stage, modifier, _wrap_value, join)
            one_die = die.expand_values(explode, self._budget)
        else:
            one_die = die.map_values(_wrap_value)
        pools = self._join_dice([one_die] * self._dice_count, join)
        for stage, modifier in stages:
            pools = self._modify_pools(pools, stage, modifier)
        return pools

    def _modify_pools(
        self, pools: Outcomes[_Values], stage: int, modifier: Modifier
    ) -> Outcomes[_Values]:
        if isinstance(modifier, Select):
            return pools.map_values(lambda values: tuple(modifier.select_items(values)))
        die_values = {value for values in pools.weights for value in values}
        if isinstance(modifier, Explode) and not modifier.compounds:
            explode = self._create_explosion(stage, modifier, _wrap_value, _merge_values)
            dice = {value: explode(value) for value in die_values}
        else:
            transition = self._create_transition(stage, modifier)
            dice = {value: transition(value).map_values(_wrap_value) for value in die_values}
        return pools.expand_values(
            lambda values: self._join_dice([dice[value] for value in values], _merge_values),
            self._budget,
        )

    def _join_dice(
        self, dice: Sequence[Outcomes[_Values]], join: Callable[[_Values, _Values], _Values]
    ) -> Outcomes[_Values]:
        pools: Outcomes[_Values] = Outcomes.from_value(())
        later_value_count = sum(len(die.weights) for die in dice)
        for die in dice:
            # Each later die is joined to at least as many pools.
            self._budget.check_steps(STEPS_PER_OUTCOME * len(pools.weights) * later_value_count)
            pools = pools.join_values(die, join, self._budget)
            later_value_count -= len(die.weights)
        return pools


def group_draws(example: Example) -> defaultdict[tuple[int, int], list[Faces]]:
    """Return the faces of `example` by stage and value."""
    groups = defaultdict(list)
    for stage, value, faces in example:
        groups[stage, value].append(faces)
    return groups


def _wrap_value(value: int) -> _Values:
    return (value,)


def _merge_values(left: _Values, right: _Values) -> _Values:
    return tuple(sorted(left + right))


def _merge_and_select(selection: Select, left: _Values, right: _Values) -> _Values:
    return tuple(selection.select_items(sorted(left + right)))
