"""The nodes at which the odds deal a pool, and branch on a query.

A node and one of its answers identify all that a branch knows of a die or deck. They are therefore
the key of the next node, which all branches and all pools of the same dice share.
"""

from abc import abstractmethod
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rulebook.engine.dice import Faces
from rulebook.engine.distributions import DeferredNode, FactConstraint, Node
from rulebook.engine.pool.faces import FaceSet, subtract_ranks
from rulebook.engine.pool.odds import PoolSolver, find_ranks
from rulebook.engine.pool.queries import Count, Extremes, Hand, LongestRun, Query, evaluate_query


@dataclass(slots=True)
class Deal:
    """The `hands` of one die or deck. A deck's `weights` exclude the hands with known ranks."""

    face_set: FaceSet
    weights: tuple[int, ...]
    hands: tuple[Hand, ...]

    def list_other_hands(self, index: int) -> list[Hand]:
        """Return the hands, except that at `index`, whose answers constrain the deck."""
        others = self.hands[:index] + self.hands[index + 1 :]
        return [hand for hand in others if hand.queries and hand.ranks is None]

    def replace_hand(self, index: int, hand: Hand) -> Deal:
        face_set, weights, hands = self.face_set, self.weights, self.hands
        if hand.ranks and face_set.is_deck:
            weights = subtract_ranks(weights, hand.ranks)
        return Deal(face_set, weights, (*hands[:index], hand, *hands[index + 1 :]))

    def find_example_faces(self) -> list[Faces]:
        """Return, for each hand, the codes of likely faces that agree with every answer."""
        deal = self
        for index, hand in enumerate(self.hands):
            if hand.ranks is None:
                other_hands = deal.list_other_hands(index)
                ranks = find_ranks(deal.weights, deal.face_set.is_deck, other_hands, hand)
                deal = deal.replace_hand(index, Hand(hand.size, ranks=ranks))
        codes = self.face_set.codes
        return [tuple(codes[rank] for rank in hand.ranks or ()) for hand in deal.hands]


class PoolNode(Node):
    @abstractmethod
    def get_deal(self, answer: Any) -> Deal:
        """Return what is known after `answer`."""

    def find_hand_faces(self, answer: Any) -> list[Faces]:
        if answer not in self._hand_faces:
            self._hand_faces[answer] = self.get_deal(answer).find_example_faces()
        return self._hand_faces[answer]

    @cached_property
    def _hand_faces(self) -> dict[Any, list[Faces]]:
        return {}


PoolStep = tuple[PoolNode, Any]
"""A node and its answer."""


class DealNode(PoolNode, DeferredNode):
    """Adds a hand of `size` to `deal`. Its one answer is the index of that hand."""

    def __init__(self, deal: Deal, size: int) -> None:
        super().__init__({len(deal.hands): 1}, 1)
        hand = Hand(size, (), (), None if size else ())
        self._deal = Deal(deal.face_set, deal.weights, (*deal.hands, hand))

    def get_deal(self, answer: Any) -> Deal:
        return self._deal

    def find_faces(self, answer: PoolStep, constraint: FactConstraint = None) -> Faces:
        last_node, last_answer = answer
        return last_node.find_hand_faces(last_answer)[len(self._deal.hands) - 1]


class QueryNode(PoolNode):
    """The answers to `query` on the hand at `index`, given the earlier answers in `deal`.

    If `is_known`, it has one answer, which adds nothing to `deal`.
    """

    def __init__(self, deal: Deal, index: int, query: Query, solver: PoolSolver) -> None:
        self._deal, self._index, self._query = deal, index, query
        hand, is_shared = deal.hands[index], len(deal.hands) > 1
        weights: Mapping[Any, int]
        self.is_known = True
        if hand.ranks is not None:
            weights = {evaluate_query(query, hand.ranks): 1}
        elif type(query) is Extremes and not query.size:
            weights = {(): 1}
        elif query in hand.queries:
            weights = {hand.answers[hand.queries.index(query)]: 1}
        else:
            other_hands, is_deck = (
                deal.list_other_hands(index) if is_shared else (),
                deal.face_set.is_deck,
            )
            weights = solver.compute_weights(deal.weights, is_deck, other_hands, hand, query)
            self.is_known = False
        self.weights, self.total = weights, sum(weights.values())
        self.is_conditional = is_shared or bool(hand.queries)

    @property
    def listed_face_count(self) -> int:
        """The size of the hand if the query asks for all of its faces, or else 0."""
        size, query = self._deal.hands[self._index].size, self._query
        return size if type(query) is Extremes and query.size == size else 0

    def get_deal(self, answer: Any) -> Deal:
        query, (size, queries, answers, ranks) = self._query, self._deal.hands[self._index]
        if type(query) is Extremes and query.size == size:
            ranks = tuple(sorted(answer))
        elif size == 1 and type(query) not in (Count, LongestRun):
            # The answer identifies the face, and a known card makes later queries cheaper.
            faces = ((rank,) for rank in range(len(self._deal.weights)))
            ranks = next(each for each in faces if evaluate_query(query, each) == answer)
        hand = Hand(size, (*queries, query), (*answers, answer), ranks)
        return self._deal.replace_hand(self._index, hand)

    def find_faces(self, answer: Any, constraint: FactConstraint = None) -> Faces:
        return ()


class PoolNodes:
    """The nodes of all the pools of one solution."""

    def __init__(self) -> None:
        self._solver = PoolSolver()
        self._nodes: dict[Hashable, Any] = {}

    def get_deal_node(
        self, last_step: PoolStep | None, face_set: FaceSet, weights: tuple[int, ...], size: int
    ) -> DealNode:
        key = (last_step or (face_set.labels, face_set.is_deck, weights), size)
        node: DealNode | None = self._nodes.get(key)
        if node is None:
            deal = last_step[0].get_deal(last_step[1]) if last_step else Deal(face_set, weights, ())
            node = self._nodes[key] = DealNode(deal, size)
        return node

    def get_query_node(self, last_step: PoolStep, index: int, query: Query) -> QueryNode:
        key = (last_step, index, query)
        node: QueryNode | None = self._nodes.get(key)
        if node is None:
            deal = last_step[0].get_deal(last_step[1])
            node = self._nodes[key] = QueryNode(deal, index, query, self._solver)
        return node
