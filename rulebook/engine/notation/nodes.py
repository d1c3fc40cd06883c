"""The nodes of the odds that only dice notation needs."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import accumulate, pairwise
from math import prod
from typing import Any

from rulebook.engine.dice import Faces
from rulebook.engine.distributions import Branch, Distribution, FactConstraint, Node, SolvedNode


class MappedNode(Node):
    """The answers of `source`, converted by `convert`."""

    def __init__(self, source: Node, convert: Callable[[Any], Hashable]) -> None:
        weights: defaultdict[Hashable, int] = defaultdict(int)
        for answer, weight in source.weights.items():
            weights[convert(answer)] += weight
        super().__init__(weights, source.total)
        self._source, self._convert = source, convert

    def find_faces(self, answer: Any, constraint: FactConstraint = None) -> Faces:
        return _find_likeliest_faces(self._source, lambda value: self._convert(value) == answer)


class DenseSumNode(Node):
    """The sum of two nodes whose answers are mostly consecutive integers.

    Each is packed into one integer, so that one multiplication convolves them (Kronecker
    substitution).
    """

    def __init__(self, left: Node, right: Node) -> None:
        self._left, self._right = left, right
        total = left.total * right.total
        size = total.bit_length() // 8 + 1
        lowest, product = 0, 1
        for weights in (left.weights, right.weights):
            values = range(min(weights), max(weights) + 1)
            packed = b"".join([weights.get(value, 0).to_bytes(size, "little") for value in values])
            lowest, product = lowest + values.start, product * int.from_bytes(packed, "little")
        packed = product.to_bytes(product.bit_length() // 8 + 1, "little")
        sums = (int.from_bytes(packed[i : i + size], "little") for i in range(0, len(packed), size))
        super().__init__(
            {value: weight for value, weight in enumerate(sums, lowest) if weight}, total
        )

    def find_faces(self, answer: Any, constraint: FactConstraint = None) -> Faces:
        right_weights = self._right.weights
        value, _ = max(
            self._left.weights.items(),
            key=lambda pair: pair[1] * right_weights.get(answer - pair[0], 0),
        )
        return self._left.find_faces(value) + self._right.find_faces(answer - value)


class ExtremeNode(Node):
    """The highest answer of independent `sources`, or the lowest if `is_lowest`."""

    def __init__(self, sources: Sequence[Node], *, is_lowest: bool) -> None:
        values = sorted({value for d in sources for value in d.weights}, reverse=is_lowest)
        # The extreme is within a bound if every source is.
        cumulative = (accumulate([d.weights.get(v, 0) for v in values]) for d in sources)
        bounds = pairwise([0, *map(prod, zip(*cumulative, strict=True))])
        weights = [
            (v, high - low) for v, (low, high) in zip(values, bounds, strict=True) if high > low
        ]
        super().__init__(dict(sorted(weights)), prod(d.total for d in sources))
        self._sources, self._select = sources, min if is_lowest else max

    def find_faces(self, answer: Any, constraint: FactConstraint = None) -> Faces:
        index = next(i for i, s in enumerate(self._sources) if answer in s.weights)
        faces: Faces = ()
        for source_index, source in enumerate(self._sources):
            if source_index == index:
                faces += source.find_faces(answer)
            else:
                faces += _find_likeliest_faces(source, lambda v: self._select(v, answer) == answer)
        return faces


class OutcomeNode(Node):
    """`groups` holds the totals of `source` by outcome. It records them as the fact `fact`."""

    def __init__(self, source: Node, fact: str, groups: Mapping[str, Mapping[int, int]]) -> None:
        weights = {outcome: sum(group.values()) for outcome, group in groups.items()}
        super().__init__(weights, source.total)
        self.records = {
            outcome: {fact: Distribution(group, weights[outcome])}
            for outcome, group in groups.items()
        }
        self._source, self._groups = source, groups

    def find_faces(self, answer: Any, constraint: FactConstraint = None) -> Faces:
        if constraint:
            return self._source.find_faces(constraint[1])
        return _find_likeliest_faces(self._source, self._groups[answer].__contains__)

    def to_solved_node(self) -> SolvedNode:
        """Return the odds of a rule that has one branch for each outcome."""
        total = self.total
        return SolvedNode(
            [
                Branch(
                    outcome, weight, total, (self.records[outcome],), (None, self, outcome, None)
                )
                for outcome, weight in self.weights.items()
            ]
        )


def _find_likeliest_faces(node: Node, is_allowed: Callable[[Any], bool]) -> Faces:
    weights = node.weights
    return node.find_faces(max(filter(is_allowed, weights), key=weights.__getitem__))
