"""Exact odds for calls that depend on each other linearly, as the states of a Markov chain do.

There is an unknown for each call and answer: its probability. Each branch adds a term to one.
"""

from collections.abc import Container, Hashable, Iterable, Mapping
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple

from rulebook.checkpoints import checkpoint
from rulebook.engine.dice import Faces
from rulebook.engine.distributions import (
    Branch,
    Distribution,
    FactConstraint,
    Node,
    Record,
    RecordKey,
    SolvedNode,
    Step,
    list_steps,
)
from rulebook.engine.results import to_fact

_Row = dict[Any, Fraction]
"""A linear combination. An `int` key is an unknown's index, and a 1-tuple is a constant."""
_CERTAIN = ("certain",)
_UNSET = (None,)


class _Term(NamedTuple):
    """`factor` times the unknown `callee`, which is `None` if the branch calls no other member.

    `earlier_records` precede that call, and `later_records` follow it.
    """

    factor: Fraction
    callee: int | None
    earlier_records: tuple[Record, ...]
    later_records: tuple[Record, ...]


class _CycleNode(Node):
    """Exact weights. Examples come from `unrolled`, which has every answer and fact value."""

    def __init__(
        self, chances: Mapping[Any, Fraction], records: dict[Hashable, Any], unrolled: SolvedNode
    ) -> None:
        distribution = _to_distribution(chances)
        super().__init__(distribution.weights, distribution.total)
        self.records, self._unrolled = records, unrolled

    def find_faces(self, answer: Any, constraint: FactConstraint = None) -> Faces:
        return self._unrolled.find_faces(answer, constraint)


def solve_cycle(nodes: Mapping[Hashable, SolvedNode]) -> dict[Hashable, Node]:
    """Return an exact node for each call in `nodes`, whose weights are only lower bounds."""
    unknowns = [(call, answer) for call, node in nodes.items() for answer in node.weights]
    indices = {unknown: index for index, unknown in enumerate(unknowns)}
    terms: list[list[_Term]] = [[] for _ in unknowns]
    for call, node in nodes.items():
        for branch, step in _merge_branches(node.branches, nodes):
            terms[indices[call, branch.answer]].append(_to_term(branch, step, indices))
    rows = (
        _sum_terms((_CERTAIN if t.callee is None else t.callee, t.factor) for t in row_terms)
        for row_terms in terms
    )
    chances = [row[_CERTAIN] for row in _solve_equations(rows)]
    records: list[dict[RecordKey, Distribution]] = [{} for _ in unknowns]
    for key in dict.fromkeys(key for node in nodes.values() for key in node.get_recorded_keys()):
        for record, chance, row in zip(
            records, chances, _solve_fact(key, terms, chances), strict=True
        ):
            if row:
                record[key] = _to_distribution({value: p / chance for (value,), p in row.items()})
    return {
        call: _CycleNode(
            {answer: chances[indices[call, answer]] for answer in node.weights},
            {answer: records[indices[call, answer]] for answer in node.weights},
            node,
        )
        for call, node in nodes.items()
    }


def _merge_branches(
    branches: list[Branch], calls: Container[Hashable]
) -> Iterable[tuple[Branch, Step | None]]:
    """Merge the branches that give the same term but for its factor, which saves fractions.

    Return each with its step that makes one of `calls`, if it has one.
    """
    merged: dict[Hashable, tuple[Branch, Step | None]] = {}
    for branch in branches:
        steps = [step for step in list_steps(branch.path) if step[2] in calls]
        key = (branch.answer, *steps, *map(id, branch.records))
        if key in merged:
            merged[key][0].weight += branch.weight
        else:
            copy = Branch(branch.answer, branch.weight, branch.total, branch.records)
            merged[key] = copy, steps[0] if steps else None
    return merged.values()


def _to_term(branch: Branch, step: Step | None, indices: Mapping[Any, int]) -> _Term:
    if step is None:
        return _Term(Fraction(branch.weight, branch.total), None, (), branch.records)
    (node, answer, call), records = step, branch.records
    weights, total = node.weights, node.total
    factor = Fraction(branch.weight * total, branch.total * weights[answer])
    index = list(map(id, records)).index(id(node.records[answer]))
    return _Term(factor, indices[call, answer], records[:index], records[index + 1 :])


def _solve_fact(key: RecordKey, terms: list[list[_Term]], chances: list[Fraction]) -> list[_Row]:
    """Return, for each unknown, its joint probability with each value of the fact `key`.

    A value is the last one recorded: after the call, or else in it, or else before it.
    """
    unset_rows, value_rows = [], []
    weighted_terms = [
        [
            (term, _get_chances(term.earlier_records, key), _get_chances(term.later_records, key))
            for term in row_terms
        ]
        for row_terms in terms
    ]
    for row_terms in weighted_terms:
        unset_rows.append(
            _sum_terms(
                (_UNSET if t.callee is None else t.callee, t.factor * later[None] * earlier[None])
                for t, earlier, later in row_terms
            )
        )
    unset_chances = [row.get(_UNSET, 0) for row in _solve_equations(unset_rows)]
    for row_terms in weighted_terms:
        pairs: list[tuple[Any, Fraction]] = []
        for (factor, callee, *_), earlier, later in row_terms:
            chance = factor if callee is None else factor * chances[callee]
            pairs += [((value,), chance * p) for value, p in later.items()]
            if callee is not None:
                pairs.append((callee, factor * later[None]))
                chance = factor * later[None] * unset_chances[callee]
                pairs += [((value,), chance * p) for value, p in earlier.items()]
        value_rows.append(_sum_terms(pair for pair in pairs if pair[0] != _UNSET))
    return _solve_equations(value_rows)


def _get_chances(records: tuple[Record, ...], key: RecordKey) -> dict[Any, Fraction]:
    """Return the probability of each value of `key` after `records`, and of `None`."""
    value = Branch(None, 1, 1, records).get(key)
    if type(value) is Distribution:
        chances = value.to_chances()
    else:
        chances = {} if value is None else {to_fact(value): Fraction(1)}
    return chances | {None: Fraction(1) - sum(chances.values())}


def _sum_terms(pairs: Iterable[tuple[Any, Fraction]]) -> _Row:
    row: _Row = {}
    for key, factor in pairs:
        if factor:
            row[key] = row[key] + factor if key in row else factor
    return row


def _solve_equations(rows: Iterable[_Row]) -> list[_Row]:
    """Solve `unknown[i] = rows[i]` by sparse Gaussian elimination. Only constants remain."""
    solved: list[_Row] = []
    for index, row in enumerate(rows):
        while (first := min((k for k in row if type(k) is int), default=index)) < index:
            _substitute(row, first, solved[first])
        divisor = 1 - row.pop(index, 0)
        solved.append({key: factor / divisor for key, factor in row.items()})
    for row in reversed(solved):
        for unknown in [key for key in row if type(key) is int]:
            _substitute(row, unknown, solved[unknown])
    return solved


def _substitute(row: _Row, unknown: int, replacement: _Row) -> None:
    checkpoint()
    scale = row.pop(unknown)
    for key, factor in replacement.items():
        row[key] = row[key] + scale * factor if key in row else scale * factor


def _to_distribution(chances: Mapping[Any, Fraction]) -> Distribution:
    total = lcm(*(chance.denominator for chance in chances.values()))
    weights = {value: p.numerator * (total // p.denominator) for value, p in chances.items()}
    return Distribution(weights, total, total - sum(weights.values()))
