"""The nodes at which the odds branch: a roll, a convolution of parts, or a solved part.

Weights are integers over a common total, which is many times faster than adding fractions.
"""

import operator
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import chain
from math import gcd, lcm
from types import MappingProxyType
from typing import Any, Protocol

from rulebook.checkpoints import checkpoint
from rulebook.engine.dice import Faces, RollSpec
from rulebook.engine.results import Choice, Decision, Fact, Offer, to_fact

RecordKey = str | Offer
"""A fact's name, or an `Offer` that marks an option as available."""
FactConstraint = tuple[str, Fact | None] | None
"""A fact's name with its required value, or with `None` if it must stay unset."""

_MAX_UNREDUCED_TOTAL = 2**256
_PLAIN_FACT_TYPES = frozenset((bool, int, str))


@dataclass(eq=False, slots=True)
class Distribution:
    """Integer weights by value, over the denominator `total`."""

    weights: Mapping[Any, int]
    total: int
    unset_weight: int = 0
    """For a recorded fact, the weight of the branches that do not set it."""

    def to_chances(self, scale: Fraction | int = 1) -> dict[Any, Fraction]:
        """Return each value's probability, multiplied by `scale`."""
        divisor = gcd(scale.numerator, self.total)
        share, total = scale.numerator // divisor, self.total // divisor * scale.denominator
        # Weights often repeat, and reducing a fraction is the main cost.
        chances = {weight: Fraction(weight * share, total) for weight in set(self.weights.values())}
        return {value: chances[weight] for value, weight in self.weights.items()}

    @property
    def is_complete(self) -> bool:
        return sum(self.weights.values()) == self.total


class Record(Protocol):
    """Maps a key to its value or `None`. A solved part's value may be a `Distribution`."""

    def get(self, key: Any, /) -> Any: ...

    def keys(self) -> Iterable[Any]: ...


class Node(ABC):
    """A point at which a rule branches, with the weight of each answer."""

    records: Mapping[Hashable, Record] = MappingProxyType({})
    """The facts recorded inside this node, by answer."""

    def __init__(self, weights: Mapping[Any, int], total: int) -> None:
        self.weights, self.total = weights, total

    @property
    def distribution(self) -> Distribution:
        return Distribution(self.weights, self.total)

    @abstractmethod
    def find_faces(self, answer: Any, constraint: FactConstraint = None) -> Faces:
        """Return likely faces that give `answer` and satisfy `constraint`."""


class RollNode(Node):
    def __init__(self, roll_spec: RollSpec[Any]) -> None:
        super().__init__(*roll_spec.compute_weights())
        self._roll_spec = roll_spec

    def find_faces(self, answer: Any, constraint: FactConstraint = None) -> Faces:
        return self._roll_spec.find_example_faces(answer)


class WeightedNode(Node):
    """Answers that a rule has merged itself, so that no single set of faces represents them."""

    def find_faces(self, answer: Any, constraint: FactConstraint = None) -> Faces:
        return ()


class DeferredNode(Node):
    """A node whose faces depend on later steps, as those of a pool do on its queries.

    Its `find_faces` takes the node and answer of the branch's last step with the same request.
    """


class ConvolutionNode(Node):
    def __init__(self, first: Node, second: Node, join: Callable[[Any, Any], Any]) -> None:
        weights: defaultdict[Hashable, int] = defaultdict(int)
        pairs = list(second.weights.items())
        for a, weight_a in first.weights.items():
            checkpoint()
            if join is operator.add:  # Nearly every join is, and the call would be a third of it.
                for b, weight_b in pairs:
                    weights[a + b] += weight_a * weight_b
            else:
                for b, weight_b in pairs:
                    weights[join(a, b)] += weight_a * weight_b
        super().__init__(weights, first.total * second.total)
        self._first, self._second, self._join = first, second, join

    def find_faces(self, answer: Any, constraint: FactConstraint = None) -> Faces:
        pairs = (
            (weight_a * weight_b, a, b)
            for a, weight_a in self._first.weights.items()
            for b, weight_b in self._second.weights.items()
            if self._join(a, b) == answer
        )
        _, a, b = max(pairs, key=operator.itemgetter(0))
        return self._first.find_faces(a) + self._second.find_faces(b)


class DependentNode(Node):
    def __init__(self, lead: Node, create_spec: Callable[[Any], RollSpec[Any]]) -> None:
        roll_nodes = {first: RollNode(create_spec(first)) for first in lead.weights}
        scale = lcm(*(node.total for node in roll_nodes.values()))
        weights: defaultdict[Hashable, int] = defaultdict(int)
        self._shares = {}
        for first, node in roll_nodes.items():
            checkpoint()
            share = self._shares[first] = lead.weights[first] * (scale // node.total)
            for answer, weight in node.weights.items():
                weights[answer] += share * weight
        super().__init__(weights, lead.total * scale)
        self._lead, self._roll_nodes = lead, roll_nodes

    def find_faces(self, answer: Any, constraint: FactConstraint = None) -> Faces:
        first = max(
            self._roll_nodes,
            key=lambda a: self._shares[a] * self._roll_nodes[a].weights.get(answer, 0),
        )
        return self._lead.find_faces(first) + self._roll_nodes[first].find_faces(answer)


Step = tuple[Node, Any, Hashable]
"""A node, its answer, and the request: notation, a call, the source of a pool, or `None`."""
type Path = tuple[Path, Node, Any, Hashable] | None
"""The earlier path, then the fields of the last `Step`. Branches share their common start."""


def list_steps(path: Path) -> list[Step]:
    steps = []
    while path:
        steps.append(path[1:])
        path = path[0]
    return steps[::-1]


@dataclass(eq=False, slots=True)
class Branch:
    """One path through a rule.

    `records` are chronological, and a later one overrides an earlier.
    """

    answer: Hashable
    weight: int
    total: int
    records: tuple[Record, ...]
    path: Path = None

    def get(self, key: RecordKey) -> Any:
        for record in self.records[::-1]:
            if (value := record.get(key)) is not None:
                if type(value) is Distribution and value.unset_weight:
                    return self._fill_unset(key, value, record)
                return value
        return None

    def _fill_unset(self, key: RecordKey, distribution: Distribution, record: Record) -> Any:
        """Give the branches of a part that leave `key` unset the value from before that part."""
        index = max(index for index, each in enumerate(self.records) if each is record)
        earlier_value = Branch(None, 1, 1, self.records[:index]).get(key)
        if earlier_value is None:
            return distribution
        set_weight = distribution.total - distribution.unset_weight
        return _merge_values(
            {
                Distribution(distribution.weights, set_weight): set_weight,
                earlier_value: distribution.unset_weight,
            },
            distribution.total,
        )

    def keys(self) -> Iterable[RecordKey]:
        return chain.from_iterable([record.keys() for record in self.records])


_weight: Callable[[Branch], int] = operator.attrgetter("weight")
_records: Callable[[Branch], tuple[Record, ...]] = operator.attrgetter("records")


class OfferRecord:
    """Records that the open options of a choice are available."""

    def __init__(self, choice: Choice) -> None:
        self._choice = choice

    def get(self, key: RecordKey) -> bool | None:
        return True if type(key) is Offer and key in self._offers else None

    def keys(self) -> Iterable[RecordKey]:
        return self._offers

    @cached_property
    def _offers(self) -> dict[Offer, None]:
        return {Offer(option.id, option.label, option.group): None for option in self._choice.open}


class MergedRecord:
    """The records of several branches, given that one is taken. Keys are merged lazily."""

    __slots__ = ("_keys", "_values", "branches")

    def __init__(self, branches: list[Branch]) -> None:
        self.branches = branches
        self._values: dict[RecordKey, Hashable] = {}
        self._keys: dict[RecordKey, None] | None = None

    def get(self, key: RecordKey) -> Hashable:
        """Return the `Distribution` of `key`, or its value if that is constant."""
        if key not in self._values:
            shares: dict[Hashable, int] = {}
            for branch in self.branches:
                # Most facts are a plain value in the last record, which needs no search.
                value = branch.records[-1].get(key) if branch.records else None
                if type(value) not in _PLAIN_FACT_TYPES:
                    value = branch.get(key)
                shares[value] = shares.get(value, 0) + branch.weight
            total = sum(shares.values())
            shares.pop(None, None)
            self._values[key] = _merge_values(shares, total) if shares else None
        return self._values[key]

    def keys(self) -> Iterable[RecordKey]:
        if self._keys is None:
            self._keys = dict.fromkeys(chain.from_iterable(map(Branch.keys, self.branches)))
        return self._keys


class SolvedNode(Node):
    """A rule or part, with its branches scaled to one total and merged by answer."""

    assumed_choices: tuple[Decision, ...] = ()
    """For a whole rule, the answers that it assumed for `choose_option`."""

    def __init__(self, branches: list[Branch]) -> None:
        total = lcm(*{branch.total for branch in branches})
        weights: dict[Hashable, int] = {}
        for branch in branches:
            if branch.total != total:
                branch.weight, branch.total = branch.weight * (total // branch.total), total
            weights[branch.answer] = weights.get(branch.answer, 0) + branch.weight
        self.weights, self.total, self.branches = weights, total, branches

    def share_records(self, *, even_if_empty: bool = False) -> SolvedNode:
        """Expose the records to the calling rule, conditional on each answer."""
        if even_if_empty or any(map(_records, self.branches)):
            by_answer: defaultdict[Hashable, list[Branch]] = defaultdict(list)
            for branch in self.branches:
                by_answer[branch.answer].append(branch)
            self.records = {
                answer: MergedRecord(group) if len(group) > 1 else group[0]
                for answer, group in by_answer.items()
            }
        return self

    def merge_records(self) -> SolvedNode:
        """Merge the shared records now, so that reading one never recurses through nested calls."""
        if self.records:
            self.records = {
                answer: {key: record.get(key) for key in record.keys()}  # noqa: SIM118
                for answer, record in self.records.items()
            }
        return self

    def round_weights(self, total: int) -> SolvedNode:
        """Round each branch down to a weight over `total`. What is lost joins the cutoff."""
        for branch in self.branches:
            branch.weight, branch.total = branch.weight * total // branch.total, total
        return SolvedNode([branch for branch in self.branches if branch.weight])

    def exclude_branches(self, excluded: SolvedNode) -> SolvedNode:
        """Return the odds given that no branch of `excluded`, which this node lacks, is taken."""
        remaining_weight = excluded.total - sum(excluded.weights.values())
        divisor = gcd(self.total, excluded.total)
        for branch in self.branches:
            branch.weight *= excluded.total // divisor
            branch.total = self.total // divisor * remaining_weight
        return SolvedNode(self.branches)

    def get_recorded_keys(self) -> Iterable[RecordKey]:
        return MergedRecord(self.branches).keys()

    def get_recorded(self, key: RecordKey) -> Distribution | None:
        """Return the distribution of `key`, or `None` if no branch recorded it."""
        value: Any = MergedRecord(self.branches).get(key)
        if value is None or type(value) is Distribution:
            return value
        return Distribution({to_fact(value): 1}, 1)

    def find_faces(self, answer: Any, constraint: FactConstraint = None) -> Faces:
        return _collect_faces([(self, answer, constraint)])

    def find_faces_for_fact(self, fact: str, value: Fact) -> Faces | None:
        branches = [branch for branch in self.branches if _can_satisfy(branch, (fact, value))]
        if not branches:
            return None
        return _collect_faces(_list_goals(max(branches, key=_weight), (fact, value)))


_Goal = tuple[Node, Hashable, FactConstraint]


def _collect_faces(goals: list[_Goal]) -> Faces:
    """Return likely faces for `goals`. Calls may nest deeply, so this does not recurse."""
    faces: list[int] = []
    stack = goals[::-1]
    while stack:
        node, answer, constraint = stack.pop()
        if isinstance(node, SolvedNode):
            branches = [
                branch
                for branch in node.branches
                if branch.answer == answer and (not constraint or _can_satisfy(branch, constraint))
            ]
            stack += reversed(_list_goals(max(branches, key=_weight), constraint))
        else:
            faces += node.find_faces(answer, constraint)
    return tuple(faces)


def _list_goals(branch: Branch, constraint: FactConstraint) -> list[_Goal]:
    goals: list[_Goal] = []
    steps = list_steps(branch.path)
    last_steps = {request: (node, answer) for node, answer, request in steps}
    for node, answer, request in steps:
        inner_constraint = None
        if constraint is not None and node.records:
            # A part that cannot give the value must leave it as it is, if it can.
            candidates = (constraint, (constraint[0], None))
            record = node.records[answer]
            inner_constraint = next((c for c in candidates if _can_satisfy(record, c)), None)
        is_deferred = isinstance(node, DeferredNode)
        goals.append((node, last_steps[request] if is_deferred else answer, inner_constraint))
    return goals


def _merge_values(shares: Mapping[Any, int], total: int) -> Hashable:
    if len(shares) == 1:
        ((value, share),) = shares.items()
        if share == total:
            return value  # type: ignore[no-any-return]
    if _PLAIN_FACT_TYPES.issuperset(map(type, shares)):
        return Distribution(shares, total, total - sum(shares.values()))
    scale = lcm(*[value.total for value in shares if type(value) is Distribution])
    weights: defaultdict[Hashable, int] = defaultdict(int)
    for value, share in shares.items():
        if type(value) is Distribution:
            factor = share * (scale // value.total)
            for inner, weight in value.weights.items():
                weights[inner] += weight * factor
        else:
            weights[to_fact(value)] += share * scale
    total *= scale
    if scale > _MAX_UNREDUCED_TOTAL:
        # Without this, the total's digit count is quadratic in the depth of a recursion.
        divisor = gcd(total, *weights.values())
        total //= divisor
        for value in weights:
            weights[value] //= divisor
    return Distribution(weights, total, total - sum(weights.values()))


def _can_satisfy(record: Record, constraint: tuple[str, Fact | None]) -> bool:
    fact, value = constraint
    recorded_value = record.get(fact)
    if type(recorded_value) is Distribution:
        return (
            bool(recorded_value.unset_weight) if value is None else value in recorded_value.weights
        )
    return value == (None if recorded_value is None else to_fact(recorded_value))
