"""Solves each call of a rule once for its arguments, including calls that depend on themselves.

Calls that depend on each other form a component, which is found as in Tarjan's algorithm. Its
nodes start empty and are solved again until their answers stop changing. If each branch then makes
at most one call in the component, `cycles.py` gives exact odds. Otherwise the iteration continues
until the probability that is missing, the cutoff, is negligible.

Deep calls are solved on an explicit stack of generators, to stay within Python's recursion limit.
"""

from collections.abc import Callable, Generator, Hashable
from dataclasses import dataclass, field
from itertools import islice

from rulebook.engine.calls.cycles import solve_cycle
from rulebook.engine.distributions import Distribution, Node, SolvedNode, list_steps

_MAX_NATIVE_DEPTH = 12
"""From this depth on, a caller is suspended while its callee is solved, and then replayed."""
_MAX_EXACT_DEPTH = 400
_CUTOFF_DEPTHS = (32, 64, 128, 256, 512, 1000)
"""If calls nest deeper than `_MAX_EXACT_DEPTH`, they are cut off at each of these in turn."""
_MAX_CUTOFF = 1e-11
_MAX_STALLED_CUTOFF = 1e-8
_MIN_GAIN = 1e-15
_ROUNDED_TOTAL = 2**128
_EMPTY_NODE = SolvedNode([])
_UNSOLVED_NODE = SolvedNode([])

type _Task = Generator[Hashable]
"""Yields each call that must be solved before it can continue."""


class InlineRequired(BaseException):
    """The call that is being solved cannot be merged by its result, so its caller must play it."""


class _DepthExceeded(BaseException):
    pass


class _CalleeRequired(BaseException):
    def __init__(self, call: Hashable) -> None:
        self.call = call


@dataclass(eq=False, slots=True)
class _OpenCall:
    """A call whose node may still change. `low_index` is the least `index` that it depends on."""

    call: Hashable
    index: int
    low_index: int
    node: SolvedNode = _EMPTY_NODE
    callers: set[_OpenCall] = field(default_factory=set)
    support: frozenset[Hashable] = frozenset()
    is_stale: bool = False
    is_linear: bool = True


class CallSolver[C: Hashable]:
    """`create_explorer(call)` returns a function that plays every branch of `call`.

    That function gets the nodes of its calls from this solver. If it is called again after an
    exception, it must resume at the branch that raised it.
    """

    def __init__(self, create_explorer: Callable[[C], Callable[[], SolvedNode]]) -> None:
        self._create_explorer: Callable[..., Callable[[], SolvedNode]] = create_explorer
        self.nodes: dict[Hashable, Node | None] = {}
        self._open_calls: dict[Hashable, _OpenCall] = {}
        self._stack: list[_OpenCall] = []
        self._cutoff_depth: int | None = None

    def get_node(self, call: C) -> Node | None:
        """Return the node of `call`, which may have no answers, or `None` if it must be inlined."""
        if (node := self.nodes.get(call, _UNSOLVED_NODE)) is not _UNSOLVED_NODE:
            return node
        if not self._stack:
            return self._solve_outermost(call)
        if call not in self._open_calls:
            if self._cutoff_depth is None and len(self._stack) == _MAX_EXACT_DEPTH:
                raise _DepthExceeded
            if len(self._stack) == self._cutoff_depth:
                return _EMPTY_NODE
            if len(self._stack) >= _MAX_NATIVE_DEPTH:
                raise _CalleeRequired(call)
            self._solve(call)
            if call in self.nodes:
                return self.nodes[call]
        callee, caller = self._open_calls[call], self._stack[-1]
        callee.callers.add(caller)
        caller.low_index = min(caller.low_index, callee.low_index)
        return callee.node

    def _solve_outermost(self, call: C) -> Node | None:
        try:
            self._solve(call)
            return self.nodes[call]
        except _DepthExceeded:
            self._open_calls.clear()
        # Nodes that were cut off are discarded, because another caller may need more depth.
        exact_count = len(self.nodes)
        for self._cutoff_depth in _CUTOFF_DEPTHS:
            self._solve(call)
            node = self.nodes[call]
            while len(self.nodes) > exact_count:
                self.nodes.popitem()
            if node is None or _get_cutoff(node) < _MAX_CUTOFF:
                break
        self.nodes[call], self._cutoff_depth = node, None
        return node

    def _solve(self, call: Hashable) -> None:
        tasks, depth = [self._solve_call(call)], len(self._stack)
        try:
            while tasks:
                if (callee := next(tasks[-1], None)) is None:
                    tasks.pop()
                else:
                    tasks.append(self._solve_call(callee))
        finally:
            del self._stack[depth:]

    def _solve_call(self, call: Hashable) -> _Task:
        index = len(self._open_calls)
        root = self._open_calls[call] = _OpenCall(call, index, index)
        try:
            yield from self._update_node(root)
            if root.low_index == index and root.callers:
                yield from self._solve_component(root)
            elif root.low_index == index:
                self.nodes[call] = root.node
        except InlineRequired:
            self._stack.pop()
            self.nodes[call] = None
        if call in self.nodes:
            while len(self._open_calls) > index:
                self._open_calls.popitem()

    def _solve_component(self, root: _OpenCall) -> _Task:
        """Store the nodes of the component, unless it is part of one that started earlier."""
        previous_cutoff, was_full_round = float("inf"), False
        while True:
            members = list(islice(self._open_calls.values(), root.index, None))
            root.low_index = min(member.low_index for member in members)
            if root.low_index < root.index:
                return
            nodes = {member.call: member.node for member in members}
            stale_members = [member for member in members if member.is_stale]
            if not stale_members and all(member.is_linear for member in members):
                self.nodes.update(solve_cycle(nodes))
                return
            cutoff = sum(map(_get_cutoff, nodes.values()))
            has_stalled = abs(previous_cutoff - cutoff) < _MIN_GAIN and (
                was_full_round or cutoff < _MAX_STALLED_CUTOFF
            )
            if cutoff < _MAX_CUTOFF or has_stalled:
                self.nodes.update(nodes)
                return
            previous_cutoff, was_full_round = cutoff, not stale_members
            for member in reversed(stale_members or members):
                yield from self._update_node(member)

    def _update_node(self, entry: _OpenCall) -> _Task:
        entry.is_stale = False
        self._stack.append(entry)
        explore, node = self._create_explorer(entry.call), None
        while node is None:
            try:
                node = explore()
            except _CalleeRequired as required:
                yield required.call
        self._stack.pop()
        if not entry.callers and entry.low_index == entry.index:
            entry.node = node.share_records().merge_records()
            return
        entry.is_linear = all(
            sum([call in self._open_calls for _, _, call in list_steps(branch.path)]) <= 1
            for branch in node.branches
        )
        if not entry.is_linear and node.total > _ROUNDED_TOTAL**2:
            # Two calls in a branch would double the digits of the total in every round.
            node = node.round_weights(_ROUNDED_TOTAL)
        entry.node = node.share_records(even_if_empty=True).merge_records()
        if (support := _get_support(node)) != entry.support:
            entry.support = support
            for caller in entry.callers:
                caller.is_stale = True


def _get_cutoff(node: Node) -> float:
    total = node.total
    return (total - sum(node.weights.values())) / total


def _get_support(node: Node) -> frozenset[Hashable]:
    """Return each possible answer, alone and with each possible value of each fact."""
    support: set[Hashable] = set()
    for answer, record in node.records.items():
        support.add((answer,))
        for key in record.keys():  # noqa: SIM118 - a record is not iterable.
            value = record.get(key)
            values = [value]
            if type(value) is Distribution:
                values = [*value.weights, *[None] * bool(value.unset_weight)]
            support.update((answer, key, each) for each in values)
    return frozenset(support)
