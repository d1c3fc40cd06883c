"""Exact odds: plays a rule down every branch, and merges the branches of its parts.

Each run of a rule repeats the run before it, up to the last node that has an unvisited answer.
Until then the table only pops `_pending`, the results that it gave before. Nodes are looked up,
weights multiplied and facts stored only after that, so once for each edge of the tree.
"""

import operator
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import partial, reduce
from math import gcd
from sys import maxsize
from typing import Any, Concatenate

from rulebook.checkpoints import checkpoint, get_monitor
from rulebook.engine.calls.call import SCALAR_TYPES, CallAnswer, RuleCall, get_value_types
from rulebook.engine.calls.solver import CallSolver, InlineRequired
from rulebook.engine.dice import RollSpec
from rulebook.engine.distributions import (
    Branch,
    ConvolutionNode,
    DependentNode,
    Node,
    OfferRecord,
    Path,
    Record,
    RollNode,
    SolvedNode,
    list_steps,
)
from rulebook.engine.notation.notation import Notation, solve_notation
from rulebook.engine.pool.faces import Face, FaceSource, read_deck, read_pool_roll
from rulebook.engine.pool.nodes import PoolNodes, PoolStep
from rulebook.engine.pool.pool import Deck, Pool
from rulebook.engine.pool.queries import Query
from rulebook.engine.results import Choice, Decision, ExactFact, Fact, Verdict
from rulebook.engine.rolling import create_unused_choice_error, get_open_option
from rulebook.engine.table import Part, Table, bind_part, read_notation
from rulebook.engine.trace import check_roll_count

_MIN_CHECKED_DEPTH = 20
_INERT_TYPES = (str, list, dict, tuple)
"""Reading any other iterable may roll dice, so a repeated run must read it again."""


class BranchAborted(BaseException):
    """Adds a branch to the cutoff. An author's `except Exception` does not catch it."""


class PendingChoice(BaseException):
    """Ends a branch at its first choice."""

    def __init__(self, partial_verdict: Verdict) -> None:
        self.partial_verdict = partial_verdict


class RunCounter:
    """Counts the runs of a rule, its calls and its parts."""

    def __init__(self) -> None:
        self.run_count, self.next_check_count = 0, 0 if get_monitor() else maxsize

    def check_limits(self, branch_count: int) -> None:
        """Precedes each run from `next_check_count` on. Its call has `branch_count` so far."""
        checkpoint()


class _SharedState:
    """What the table of a rule shares with the tables of the rules that it calls."""

    def __init__(self, create_explorer: Callable[[RuleCall], Callable[[], SolvedNode]]) -> None:
        self.call_solver = CallSolver(create_explorer)
        self.choices: Sequence[str] = ()
        self.decisions: dict[tuple[str, str], Decision] = {}
        """The first decision that was assumed for each prompt and option."""
        self.used_choice_count = 0


class SolvingTable(Table[Any]):
    stops_at_choices = True

    def __init__(
        self,
        data: object,
        rulings: Mapping[str, str],
        node_cache: dict[Hashable, Any] | None = None,
        counter: RunCounter | None = None,
    ) -> None:
        super().__init__(data, rulings)
        self._node_cache = {} if node_cache is None else node_cache
        self._counter = counter or RunCounter()
        self._shared: _SharedState | None = None
        self._call_nodes: Mapping[Hashable, Node | None] = {}
        """The calls that are already solved."""
        self._call: RuleCall | None = None
        """The call that this table solves, if any."""
        self._is_root = False
        self._branches: list[Branch] = []
        # For each node of the current branch, a generator that moves the branch to its next answer.
        self._forks: list[Iterator[bool]] = []
        # The current branch.
        self._weight = self._total = 1
        self._records: tuple[Record, ...] = ()
        self._path: Path = None
        self._results: tuple[Any, ...] = ()
        """What the table has returned on this branch, the latest first."""
        # The current run.
        self._pending: list[Any] = []
        self._choice_count = 0
        """The number of the given `choices` that the run has used."""

    def solve_rule(
        self, rule: Callable[[Table[Any]], Verdict], choices: Sequence[str] = ()
    ) -> SolvedNode:
        """Return the branches of `rule`, merged by outcome.

        Each branch answers its calls of `choose_option` with `choices`, then with the first option.
        """
        return self.solve_outcomes(lambda table: rule(table).outcome, choices)

    def solve_outcomes(
        self, play: Callable[[Table[Any]], str], choices: Sequence[str]
    ) -> SolvedNode:
        """As `solve_rule`, for a function that returns only the outcome."""
        self._is_root = True
        if choices:
            self._get_shared().choices = choices
        solved = self._explore(play)
        if shared := self._shared:
            if shared.used_choice_count < len(choices):
                raise create_unused_choice_error(choices[shared.used_choice_count])
            solved.assumed_choices = tuple(shared.decisions.values())
        return solved

    def roll[A: Hashable = int](self, notation: str | RollSpec[A]) -> A:
        if self._pending:
            return self._pending.pop()  # type: ignore[no-any-return]
        if not isinstance(notation, str) and isinstance(notation, RollSpec):
            return self._take_answer(self._get_part_node(notation))  # type: ignore[no-any-return]
        node = self._node_cache.get(notation)
        if node is None:
            node = self._node_cache[notation] = read_notation(notation).solve_result()
        return self._take_answer(node, notation)  # type: ignore[no-any-return]

    def roll_notation(self, notation: Notation) -> int:
        if self._pending:
            return self._pending.pop()  # type: ignore[no-any-return]
        if notation not in self._node_cache:
            self._node_cache[notation] = solve_notation(notation)
        return self._take_answer(self._node_cache[notation])  # type: ignore[no-any-return]

    def list_rolls(self) -> Sequence[tuple[object, Any]]:
        return [(request, answer) for _, answer, request in list_steps(self._path)]

    def solve[**P, A: Hashable](
        self, play: Callable[Concatenate[Any, P], A], *args: P.args, **keywords: P.kwargs
    ) -> A:
        if self._pending:
            return self._pending.pop()  # type: ignore[no-any-return]
        node = self._get_part_node(Part(play, args, tuple(keywords.items())))
        return self._take_answer(node)  # type: ignore[no-any-return]

    def sum_parts[A: Hashable](
        self, *parts: Part[A] | RollSpec[A], join: Callable[[A, A], A] = operator.add
    ) -> A:
        if self._pending:
            return self._pending.pop()  # type: ignore[no-any-return]
        node = self._node_cache.get((parts, join))
        if node is None:
            node = reduce(partial(ConvolutionNode, join=join), map(self._get_part_node, parts))
            self._node_cache[parts, join] = node
        return self._take_answer(node)  # type: ignore[no-any-return]

    def roll_dependent[**P, B: Hashable, A: Hashable](
        self,
        lead: Callable[Concatenate[Any, P], B],
        create_spec: Callable[Concatenate[B, P], RollSpec[A]],
        *args: P.args,
        **keywords: P.kwargs,
    ) -> A:
        if self._pending:
            return self._pending.pop()  # type: ignore[no-any-return]
        first = self._get_part_node(bind_part(lead, *args, **keywords))
        node = DependentNode(first, lambda led: create_spec(led, *args, **keywords))
        return self._take_answer(node)  # type: ignore[no-any-return]

    def roll_pool(self, faces: str | Iterable[Face], dice_count: int | None = None) -> Pool:
        if not (self._pending and type(faces) in _INERT_TYPES):
            roll = read_pool_roll(faces, dice_count)
            if not self._pending:
                source = FaceSource(roll.face_set, roll.weights)
                return self._deal_pool(source, roll.weights, roll.dice_count, None)
        return self._pending.pop()  # type: ignore[no-any-return]

    def shuffle_deck(self, cards: Mapping[Face, int] | Iterable[Face]) -> Deck:
        if not (self._pending and type(cards) in _INERT_TYPES):
            source = FaceSource(*read_deck(cards))
            if not self._pending:
                return Deck(self, self._add_result(source))
        return Deck(self, self._pending.pop())

    def draw_pool(self, deck: Deck, card_count: int) -> Pool:
        if self._pending:
            return self._pending.pop()  # type: ignore[no-any-return]
        last_step = self._find_last_step(deck.source)
        return self._deal_pool(deck.source, deck.weights, card_count, last_step)

    def query_pool(self, source: FaceSource, hand_index: int, query: Query) -> Any:
        if self._pending:
            return self._pending.pop()
        last_step = self._find_last_step(source)
        assert last_step, "a pool belongs to the rule that rolled it"
        node = self._node_cache[PoolNodes].get_query_node(last_step, hand_index, query)
        if node.is_known:
            return self._add_result(next(iter(node.weights)))
        # The node's total is a factor of the weight of the earlier answers, so it cancels.
        divisor = gcd(self._weight, node.total) if node.is_conditional else 1
        return self._take_answer(node, source, divisor)

    def solve_call(
        self, function: Callable[..., Any], args: tuple[Any, ...], keywords: Mapping[str, Any]
    ) -> CallAnswer | None:
        answer: CallAnswer | None
        if self._pending:
            answer = self._pending.pop()
        else:
            types = get_value_types((*args, *keywords.values()) if keywords else args)
            items = tuple(keywords.items()) if keywords else ()
            call = (function, args, items, self._choice_count, types)
            is_hashable = types is not None
            node = is_hashable and (self._call_nodes.get(call) or self._get_call_node(call))
            answer = self._take_call_answer(node, call) if node else self._add_result(None)
        if answer:
            self._choice_count = answer[1]
        return answer

    def record(self, /, **facts: Fact | ExactFact) -> None:
        if not self._pending:
            self._records += (facts,)

    def choose(self, choice: Choice, partial_verdict: Verdict) -> str | None:
        if not choice.open:
            return None
        self.record_offers(choice)
        raise PendingChoice(partial_verdict)

    def record_offers(self, choice: Choice) -> None:
        if not self._pending:
            self._records += (OfferRecord(choice),)

    def stop_odds(self, partial_verdict: Verdict) -> None:
        raise PendingChoice(partial_verdict)

    def _explore(self, play: Callable[[Any], Hashable]) -> SolvedNode:
        """Play the remaining branches. After an exception, it resumes at the current one."""
        branches, forks, pending, counter = (
            self._branches,
            self._forks,
            self._pending,
            self._counter,
        )
        while True:
            counter.run_count += 1
            if counter.run_count >= counter.next_check_count:
                counter.check_limits(len(branches))
            pending[:], self._choice_count = self._results, 0
            try:
                try:
                    answer = play(self)
                except PendingChoice as stop:
                    if self._call:
                        raise InlineRequired from None
                    if not self._is_root:
                        raise
                    answer = stop.partial_verdict.outcome
                branches.append(
                    Branch(answer, self._weight, self._total, self._records, self._path)
                )
            except BranchAborted:
                pass
            while forks and not next(forks[-1], False):
                forks.pop()
            if not forks:
                return SolvedNode(branches)

    def _take_answer(self, node: Node, request: Hashable = None, divisor: int = 1) -> Any:
        """Extend the branch with the first answer of `node`. Later runs take the others.

        `divisor` divides both the branch's weight and the node's total.
        """
        if len(self._forks) >= _MIN_CHECKED_DEPTH:
            self._check_depth()
        fork = self._visit_answers(node, request, divisor)
        if not next(fork, False):
            raise BranchAborted
        self._forks.append(fork)
        return self._results[0]

    def _visit_answers(self, node: Node, request: Hashable, divisor: int) -> Iterator[bool]:
        weight, total = self._weight // divisor, self._total * node.total // divisor
        records, path, results = self._records, self._path, self._results
        node_records = node.records
        for answer, answer_weight in node.weights.items():
            self._weight, self._total = weight * answer_weight, total
            self._records = (*records, node_records[answer]) if node_records else records
            self._path = (path, node, answer, request)
            self._results = (answer,) + results  # noqa: RUF005 - unpacking takes twice as long.
            yield True

    def _add_result[T](self, result: T) -> T:
        """Return `result`, which does not branch, and store it for the runs that repeat it."""
        self._results = (result, *self._results)
        return result

    def _check_depth(self) -> None:
        check_roll_count(len(self._forks))

    def _deal_pool(
        self, source: FaceSource, weights: tuple[int, ...], size: int, last_step: PoolStep | None
    ) -> Pool:
        if PoolNodes not in self._node_cache:
            self._node_cache[PoolNodes] = PoolNodes()
        node = self._node_cache[PoolNodes].get_deal_node(last_step, source.face_set, weights, size)
        pool = Pool(self, source, size, self._take_answer(node, source), None, "", self._pending)
        self._results = (pool, *self._results[1:])
        return pool

    def _find_last_step(self, source: FaceSource) -> PoolStep | None:
        """Return the branch's last node on the die or deck `source`, with its answer."""
        path = self._path
        while path and path[3] is not source:
            path = path[0]
        return path and path[1:3]  # type: ignore[return-value]

    def _get_shared(self) -> _SharedState:
        if self._shared is None:
            self._shared = _SharedState(self._create_explorer)
            self._call_nodes = self._shared.call_solver.nodes
        return self._shared

    def _select_option(self, choice: Choice) -> str:
        shared, option = self._get_shared(), choice.options[0]
        if self._choice_count < len(shared.choices):
            option = get_open_option(shared.choices[self._choice_count], choice.options)
            self._choice_count += 1
            shared.used_choice_count = max(shared.used_choice_count, self._choice_count)
        shared.decisions.setdefault((choice.prompt, option.id), Decision(choice, option))
        return option.id

    def _get_call_node(self, call: RuleCall) -> Node | None:
        """Return the node of `call`, or `None` to inline it."""
        return self._get_shared().call_solver.get_node(call)

    _take_call_answer = _take_answer

    def _create_explorer(self, call: RuleCall) -> Callable[[], SolvedNode]:
        inner = self._create_call_table()
        inner._shared, inner._call_nodes, inner._call = self._shared, self._call_nodes, call
        function, args, items, choice_count, _ = call
        if items:
            function = partial(function, **dict(items))

        def play_call(table: SolvingTable) -> CallAnswer:
            table._choice_count = choice_count
            result = function(table, *args)
            if (kind := type(result)) in SCALAR_TYPES:
                return result, table._choice_count, kind
            if (types := get_value_types(result if kind is tuple else (result,))) is None:
                raise InlineRequired
            return result, table._choice_count, types

        return partial(inner._explore, play_call)

    def _create_call_table(self) -> SolvingTable:
        return self._create_part_table()

    def _create_part_table(self) -> SolvingTable:
        return type(self)(self.data, self.rulings, self._node_cache)

    def _get_part_node(self, part: Part[Any] | RollSpec[Any]) -> Node:
        node: Node | None = self._node_cache.get(part)
        if node is None:
            node = self._solve_part(part) if isinstance(part, Part) else RollNode(part)
            self._node_cache[part] = node
        return node

    def _solve_part(self, part: Part[Any]) -> Node:
        inner, (play, args, keywords) = self._create_part_table(), part
        try:
            solved = inner._explore(part.__call__ if keywords else lambda table: play(table, *args))
        except PendingChoice:
            solved = None
        if solved is None or (inner._shared and inner._shared.decisions):
            raise TypeError(f"{part.play.__name__} is solved, so it cannot choose.")
        return solved.share_records()
