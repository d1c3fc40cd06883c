"""The joint odds of queries on pools, by dynamic programming over the ranks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from math import comb
from typing import Any

from rulebook.checkpoints import checkpoint
from rulebook.engine.dice import Die, Faces, Sum
from rulebook.engine.pool.formulas import (
    compute_count_weights,
    compute_extremes_weights,
    compute_largest_set_weights,
    compute_run_weights,
    find_largest_set_ranks,
)
from rulebook.engine.pool.queries import Count, Extremes, Hand, LargestSet, LongestRun, Query, Total
from rulebook.errors import OddsLimitError

MAX_STEP_COUNT = 3_000_000
MAX_TRANSITION_COUNT = 250_000
MAX_FORMULA_RANK_COUNT = 30
"""The formulas have no step limit, so that for the longest run takes only few ranks."""
MAX_FORMULA_ANSWER_COUNT = 30_000
"""The limit on ranks times dice or cards, in the formulas for a total and the largest set."""

Counts = tuple[int, ...]
"""A number of faces for each hand."""
_State = tuple[Any, ...]
"""The state of each query, hand by hand."""


class PoolSolver:
    """Answers queries. Those that differ only in their earlier answers share one computation."""

    def __init__(self) -> None:
        self._joint_weights: dict[object, dict[_State, dict[Any, int]]] = {}

    def compute_weights(
        self,
        weights: tuple[int, ...],
        is_deck: bool,
        other_hands: Sequence[Hand],
        hand: Hand,
        query: Query,
    ) -> Mapping[Any, int]:
        """Return the weight of each answer to `query` on `hand`, given the earlier answers.

        `weights` holds, by rank, the number of sides with that face, or of such cards in the deck.
        `other_hands` were drawn from the same deck.
        """
        if other_hands:
            other_hands = _merge_hands(other_hands)
        elif formula_weights := _apply_formula(weights, is_deck, hand, query):
            return formula_weights
        key = (weights, is_deck, hand[:2], query, *[each[:2] for each in other_hands])
        if key not in self._joint_weights:
            hands = [*other_hands, Hand(hand.size, (*hand.queries, query), hand.answers)]
            joint_weights = _Program(weights, is_deck, hands).compute_joint_weights()
            by_earlier_answers = self._joint_weights[key] = defaultdict(dict)
            for answers in sorted(joint_weights):
                by_earlier_answers[answers[:-1]][answers[-1]] = joint_weights[answers]
        return self._joint_weights[key][_list_answers((*other_hands, hand))]


def find_ranks(
    weights: tuple[int, ...], is_deck: bool, other_hands: Sequence[Hand], hand: Hand
) -> Faces:
    """Return likely ranks for `hand` that agree with its answers and those of `other_hands`."""
    if len(hand.queries) == 1 and (
        spec := _find_sum_spec(weights, is_deck, hand.size, *hand.queries)
    ):
        return tuple(face - 1 for face in spec.find_example_faces(*hand.answers))
    if hand.queries == (LargestSet(),) and not other_hands and len(set(weights)) == 1:
        return find_largest_set_ranks(len(weights), hand.size, *hand.answers[0])
    return _Program(weights, is_deck, [*_merge_hands(other_hands), hand]).find_ranks()


def _apply_formula(
    weights: tuple[int, ...], is_deck: bool, hand: Hand, query: Query
) -> Mapping[Any, int] | None:
    """Return the weight of each answer on the only queried hand, if there is a formula."""
    if type(query) is Count:
        return compute_count_weights(weights, is_deck, hand, query)
    if type(query) is Extremes:
        return compute_extremes_weights(weights, is_deck, hand, query)
    if hand.queries:
        return None
    if sum_spec := _find_sum_spec(weights, is_deck, hand.size, query):
        return sum_spec.compute_weights()[0]
    if len(set(weights)) > 1:
        return None
    if type(query) is LargestSet and len(weights) * hand.size <= MAX_FORMULA_ANSWER_COUNT:
        return compute_largest_set_weights(len(weights), weights[0], is_deck, hand.size)
    if type(query) is LongestRun and len(weights) <= MAX_FORMULA_RANK_COUNT:
        return compute_run_weights(query, weights[0], is_deck, hand.size)
    return None


def _find_sum_spec(weights: tuple[int, ...], is_deck: bool, size: int, query: Query) -> Sum | None:
    """Return a `Sum` if `query` is the total of ordinary dice."""
    if type(query) is not Total or is_deck or set(weights) != {1}:
        return None
    sides = len(weights)
    if sides * size > MAX_FORMULA_ANSWER_COUNT:
        return None
    return Sum("", Die(sides), size) if query.values == tuple(range(1, sides + 1)) else None


def _merge_hands(hands: Iterable[Hand]) -> tuple[Hand, ...]:
    """Merge hands that constrain the deck as their union does, so that many draws stay cheap.

    That holds for hands with the same single count, and for single cards with the same counts.
    """
    merged: dict[object, Hand] = {}
    for index, hand in enumerate(hands):
        key: object = index
        if all(type(query) is Count for query in hand.queries):
            if len(hand.queries) == 1:
                key = hand.queries
            elif hand.size == 1:
                key = hand
        if earlier := merged.get(key):
            answers = tuple(map(sum, zip(earlier.answers, hand.answers, strict=True)))
            merged[key] = Hand(earlier.size + hand.size, hand.queries, answers)
        else:
            merged[key] = hand
    return tuple(merged.values())


def _list_answers(hands: Iterable[Hand]) -> _State:
    return tuple([answer for hand in hands for answer in hand.answers])


class _Program:
    """Deals the faces of one group of ranks at a time to `hands`, and folds their queries."""

    def __init__(self, weights: tuple[int, ...], is_deck: bool, hands: Sequence[Hand]) -> None:
        self._weights, self._is_deck, self._hands = weights, is_deck, hands
        self._sizes = tuple(hand.size for hand in hands)
        self._queries = [query for hand in hands for query in hand.queries]
        self._hand_indices = [index for index, hand in enumerate(hands) for _ in hand.queries]
        self._initial_state = tuple(query.initial_state for query in self._queries)
        directions = {query.is_highest for query in self._queries if type(query) is Extremes}
        self._is_descending = directions != {False}
        self._step_count = self._transition_count = 0

    def compute_joint_weights(self) -> Mapping[_State, int]:
        """Return the weight of each tuple of answers."""
        layer: dict[Counts, dict[_State, int]] = {self._sizes: {self._initial_state: 1}}
        results: defaultdict[_State, int] = defaultdict(int)
        later_weight, final_lengths = sum(self._weights), self._get_final_lengths()
        groups = list(self._group_ranks())
        self._check_limits(0, self._count_extremes())
        for index, ranks in enumerate(groups, 1):
            earlier_step_count, earlier_transition_count = self._step_count, self._transition_count
            group_weight = sum(self._weights[rank] for rank in ranks)
            later_weight -= group_weight
            next_layer: dict[Counts, dict[_State, int]] = defaultdict(lambda: defaultdict(int))
            transitions_by_counts: dict[Counts, dict[_State, _State]] = defaultdict(dict)
            for missing, states in layer.items():
                self._check_limits()
                for counts, rest, ways in self._iter_deals(missing, group_weight, later_weight):
                    target, transitions = next_layer[rest], transitions_by_counts[counts]
                    self._step_count += len(states)
                    for state, weight in states.items():
                        if (next_state := transitions.get(state)) is None:
                            next_state = self._advance_state(state, ranks[0], counts)
                            transitions[state] = next_state
                        target[next_state] += weight * ways
            if not self._is_deck and not final_lengths:
                # No state is lost, so each later group but the last costs at least as much.
                repeat_count = max(0, len(groups) - index - 1)
                self._check_limits(
                    repeat_count * (self._step_count - earlier_step_count),
                    repeat_count * (self._transition_count - earlier_transition_count),
                )
            layer = next_layer
            for missing, states in layer.items():
                if not any(missing):
                    final_states = list(states)
                elif final_lengths:
                    final_states = [s for s in states if list(map(len, s)) == final_lengths]
                else:
                    continue
                ways = self._count_ways(missing, later_weight)
                for state in final_states:
                    results[state] += states.pop(state) * ways
            layer = {missing: states for missing, states in layer.items() if states}
        joint_weights: defaultdict[_State, int] = defaultdict(int)
        for state, weight in results.items():
            joint_weights[self._get_answers(state)] += weight
        return joint_weights

    def find_ranks(self) -> Faces:
        """Return the likeliest ranks of the last hand, given every hand's answers."""
        answers = _list_answers(self._hands)
        layer: dict[tuple[Counts, _State], tuple[int, Faces]]
        layer = {(self._sizes, self._initial_state): (1, ())}
        later_weight = sum(self._weights)
        for ranks in self._group_ranks():
            checkpoint()
            group_weight = sum(self._weights[rank] for rank in ranks)
            later_weight -= group_weight
            spread_ranks = self._spread_ranks(ranks)
            previous_layer, layer = layer, {}
            for (missing, state), (weight, dealt) in previous_layer.items():
                for counts, rest, ways in self._iter_deals(missing, group_weight, later_weight):
                    key = (rest, self._advance_state(state, ranks[0], counts))
                    is_likelier = weight * ways > layer.get(key, (0,))[0]
                    if is_likelier and self._can_reach(key[1], answers):
                        layer[key] = (weight * ways, dealt + spread_ranks[: counts[-1]])
        matches = [best for (_, s), best in layer.items() if self._get_answers(s) == answers]
        return tuple(sorted(max(matches)[1]))

    def _group_ranks(self) -> Iterable[list[int]]:
        """Return the ranks in dealing order, grouped where no query can distinguish them."""
        ranks = [rank for rank, weight in enumerate(self._weights) if weight]
        if not all(type(query) is Count for query in self._queries):
            return [[rank] for rank in (ranks[::-1] if self._is_descending else ranks)]
        groups = defaultdict(list)
        for rank in ranks:
            groups[tuple([query.add_faces(0, rank, 1) for query in self._queries])].append(rank)
        return groups.values()

    def _get_final_lengths(self) -> list[int] | None:
        """Return the lengths at which no later rank can change the states, if there are any."""
        lengths = [
            query.size
            for query in self._queries
            if type(query) is Extremes and query.is_highest == self._is_descending
        ]
        return lengths if len(lengths) == len(self._queries) else None

    def _iter_deals(
        self, missing: Counts, group_weight: int, later_weight: int
    ) -> Iterator[tuple[Counts, Counts, int]]:
        """Yield each way to deal a group: the counts, the counts still missing, and its weight."""
        if self._is_deck and len(missing) == 1:
            [size] = missing
            for count in range(max(0, size - later_weight), min(size, group_weight) + 1):
                yield (count,), (size - count,), comb(group_weight, count)
        elif self._is_deck:
            for counts in product(*[range(min(n, group_weight) + 1) for n in missing]):
                rest = tuple([n - count for n, count in zip(missing, counts, strict=True)])
                if sum(counts) <= group_weight and sum(rest) <= later_weight:
                    yield counts, rest, _count_deals(group_weight, counts)
        else:
            [size] = missing
            for count in range(0 if later_weight else size, size + 1):
                yield (count,), (size - count,), comb(size, count) * group_weight**count

    def _count_ways(self, missing: Counts, weight: int) -> int:
        return _count_deals(weight, missing) if self._is_deck else int(weight ** missing[0])

    def _advance_state(self, state: _State, rank: int, counts: Counts) -> _State:
        self._transition_count += 1
        if not any(counts):
            return state
        if len(state) == 1 == len(counts):
            return (self._queries[0].add_faces(state[0], rank, counts[0]),)
        return tuple(
            [
                query.add_faces(part, rank, counts[index]) if counts[index] else part
                for query, index, part in zip(self._queries, self._hand_indices, state)  # noqa: B905
            ]
        )

    def _get_answers(self, state: _State) -> _State:
        return tuple([q.get_answer(part) for q, part in zip(self._queries, state, strict=True)])

    def _can_reach(self, state: _State, answers: _State) -> bool:
        """Return `False` if `state` cannot lead to `answers`. This only prunes the search."""
        for query, part, answer in zip(self._queries, state, answers, strict=True):
            if type(query) is Count and part > answer:
                return False
            is_prefix = type(query) is Extremes and query.is_highest == self._is_descending
            if is_prefix and part != answer[: len(part)]:
                return False
        return True

    def _spread_ranks(self, ranks: list[int]) -> Faces:
        """Return enough faces of `ranks` for the last hand, each rank in turn while it lasts."""
        return tuple(
            rank
            for copy_index in range(self._sizes[-1])
            for rank in ranks
            if not self._is_deck or copy_index < self._weights[rank]
        )

    def _count_extremes(self) -> int:
        """Return a lower bound on the number of answers to the last query, if it lists faces."""
        query, rank_count = self._queries[-1], sum(map(bool, self._weights))
        if type(query) is not Extremes:
            return 0
        if self._is_deck:
            return comb(rank_count, query.size) if query.size == self._sizes[-1] else 0
        size = min(query.size, self._sizes[-1])
        return comb(rank_count + size - 1, size)

    def _check_limits(self, later_step_count: int = 0, later_transition_count: int = 0) -> None:
        """Raise if the counts so far, plus lower bounds on those to come, exceed a limit."""
        checkpoint()
        if (
            self._step_count + later_step_count > MAX_STEP_COUNT
            or self._transition_count + later_transition_count > MAX_TRANSITION_COUNT
        ):
            raise OddsLimitError(
                f"Its queries on {sum(self._sizes):,} dice or cards have too many answers together."
            )


def _count_deals(card_count: int, counts: Counts) -> int:
    """Return the number of ways to deal hands of `counts` from `card_count` distinct cards."""
    ways = 1
    for count in counts:
        ways *= comb(card_count, count)
        card_count -= count
    return ways
