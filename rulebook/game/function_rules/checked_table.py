"""The table that solves a function rule: it validates facts, logs branches and enforces limits."""

from collections.abc import Callable, Hashable, Iterator
from time import perf_counter
from types import FunctionType
from typing import Any, NamedTuple

from rulebook.checkpoints import checkpoint, get_cpu_seconds
from rulebook.engine.calls.call import RuleCall, get_value_types
from rulebook.engine.controls import Values
from rulebook.engine.dice import CHAIN_CUTOFF_DENOMINATOR
from rulebook.engine.distributions import Branch, Node, SolvedNode
from rulebook.engine.results import ExactFact, Fact
from rulebook.engine.solving import BranchAborted, RunCounter, SolvingTable
from rulebook.engine.table import Part, Table
from rulebook.engine.trace import read_fact
from rulebook.errors import OddsLimitError

MAX_BRANCH_COUNT = 20_000
"""For the rule itself, and for each call of a rule."""
MAX_RUN_COUNT = 100_000
"""The limit on the branches of the rule and of all its calls together."""
TIMEOUT_SECONDS = 3

_MAX_CHECK_INTERVAL = 64
_CHECK_INTERVAL_SECONDS = 0.002
_CPU_CLOCK_INTERVAL_SECONDS = 0.1
_NEGLIGIBLE_CHANCE_DENOMINATOR = CHAIN_CUTOFF_DENOMINATOR * MAX_BRANCH_COUNT

_Play = Callable[[Any], Hashable]


class Run(NamedTuple):
    """One branch of `play(table)`, which is the rule, a solved part, or `call`."""

    play: _Play
    call: RuleCall | None
    branch: Branch


class RunLog(RunCounter):
    """What all the tables that solve `function` share."""

    def __init__(self, function: FunctionType, inputs: Values, has_only_tail_calls: bool) -> None:
        self.run_count, self.next_check_count = 0, 3
        self.tail_function = function if has_only_tail_calls else None
        self.root_call = _create_root_call(function, inputs) if has_only_tail_calls else None
        self.explorations: dict[_Play, tuple[RuleCall | None, list[Branch]]] = {}
        self.fact_types: dict[str, type] = {}
        """The type with which each fact was last found to need no conversion."""
        self.word_facts: set[str] = set()
        self.number_facts: set[str] = set()
        self._local_prefixes: tuple[str, ...] = (f"{function.__qualname__}.<locals>",)
        self._seen_functions: set[object] = {function}
        self._start_time, self._next_clock_seconds = perf_counter(), _CPU_CLOCK_INTERVAL_SECONDS
        self._start_cpu_seconds: float | None = None

    def check_limits(self, branch_count: int) -> None:
        checkpoint()
        count, seconds = self.run_count, perf_counter() - self._start_time
        interval = int(count * _CHECK_INTERVAL_SECONDS / seconds) if seconds else count
        self.next_check_count = count + min(interval, _MAX_CHECK_INTERVAL)
        if branch_count >= MAX_BRANCH_COUNT:
            raise OddsLimitError(f"Its dice can fall in more than {MAX_BRANCH_COUNT:,} ways.")
        if count > MAX_RUN_COUNT:
            raise OddsLimitError(
                f"With the rules that it calls, it has more than {MAX_RUN_COUNT:,} branches."
            )
        # Reading the CPU clock is a system call, which a quick rule need not make.
        if seconds > self._next_clock_seconds:
            self._next_clock_seconds = seconds + _CPU_CLOCK_INTERVAL_SECONDS
            self._check_timeout()

    def _check_timeout(self) -> None:
        if self._start_cpu_seconds is None:
            self._start_cpu_seconds = get_cpu_seconds()
        elif get_cpu_seconds() - self._start_cpu_seconds > TIMEOUT_SECONDS:
            raise OddsLimitError(
                f"It runs once for each way that its dice can fall, and {self.run_count - 1:,} "
                f"runs have taken {TIMEOUT_SECONDS} seconds."
            )

    def iter_runs(self) -> Iterator[Run]:
        for play, (call, branches) in self.explorations.items():
            yield from (Run(play, call, branch) for branch in branches)

    def read_fact(self, name: str, value: object) -> Fact | ExactFact:
        fact = read_fact(name, value)
        (self.word_facts if isinstance(fact, str) else self.number_facts).add(name)
        if isinstance(value, (int, str)):
            self.fact_types[name] = type(value)
        return fact

    def is_local_function(self, function: Callable[..., object]) -> bool:
        """Whether a rule creates `function` on each call, so that a replay cannot compare it."""
        if function in self._seen_functions:
            return False
        name = getattr(function, "__qualname__", "")
        if name.startswith(self._local_prefixes):
            return True
        self._seen_functions.add(function)
        self._local_prefixes += (f"{name}.<locals>",)
        return False


def _create_root_call(function: FunctionType, inputs: Values) -> RuleCall | None:
    """Return the call that passes `inputs` by position, or `None` if some need a keyword."""
    names = function.__code__.co_varnames[1 : function.__code__.co_argcount]
    args = tuple(map(inputs.get, names))
    return (function, args, (), 0, get_value_types(args)) if len(args) == len(inputs) else None


class CheckedTable(SolvingTable):
    """Reports each branch to its `RunLog`, and aborts a chain of rolls once it is negligible."""

    _counter: RunLog
    _retries: list[Branch] | None = None
    """The branches that only start this table's call again, and so do not change its odds."""
    roll_dependent = Table.roll_dependent  # A replay can compare only cached nodes.

    def record(self, /, **facts: Fact | ExactFact) -> None:
        if not self._pending:
            log = self._counter
            for name in facts:
                if type(facts[name]) is not log.fact_types.get(name):
                    facts[name] = log.read_fact(name, facts[name])
            self._records += (facts,)

    def _explore(self, play: _Play) -> SolvedNode:
        self._counter.explorations[play] = self._call, self._branches
        solved = super()._explore(play)
        return solved.exclude_branches(SolvedNode(self._retries)) if self._retries else solved

    def _check_depth(self) -> None:
        if self._weight * _NEGLIGIBLE_CHANCE_DENOMINATOR < self._total:
            raise BranchAborted
        super()._check_depth()

    def _get_call_node(self, call: RuleCall) -> Node | None:
        (function, args, items, _, types), log = call, self._counter
        is_retry = function is log.tail_function and call == (self._call or log.root_call)
        if is_retry and not self._records:
            self._retries = self._retries or []
            self._retries.append(Branch(None, self._weight, self._total, ()))
            raise BranchAborted
        # A local function may use the caller's pools, so a call that runs or passes one is inlined.
        values = (*args, *dict(items).values()) if types and FunctionType in types else ()
        for value in (function, *values):
            if type(value) is FunctionType and log.is_local_function(value):
                return None
        return super()._get_call_node(call)

    def _take_call_answer(self, node: Node, call: RuleCall) -> Any:  # type: ignore[override]
        if call[0] is not self._counter.tail_function or not self._call or not node.weights:
            return self._take_answer(node, call)
        # The rule returns each answer of a tail call as it is, so one run stands for them all.
        for _ in self._visit_answers(node, call, 1):
            answer = self._results[0]
            self._branches.append(
                Branch(answer, self._weight, self._total, self._records, self._path)
            )
        self._counter.run_count += len(node.weights) - 1
        return self._branches.pop().answer

    def _create_part_table(self) -> SolvingTable:
        return CheckedTable(self.data, self.rulings, self._node_cache, self._counter)

    def _solve_part(self, part: Part[Any]) -> Node:
        if self._counter.is_local_function(part.play):
            raise TypeError(f"{part.play.__name__} is solved, so define it outside the rule.")
        return super()._solve_part(part)
