"""Detects hidden state in a function rule, by playing its branches again."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import count
from typing import Any

from rulebook.checkpoints import get_cpu_seconds
from rulebook.engine.calls.call import RuleCall
from rulebook.engine.calls.solver import InlineRequired
from rulebook.engine.distributions import Node, Record, list_steps
from rulebook.engine.solving import BranchAborted, PendingChoice
from rulebook.game.function_rules.checked_table import CheckedTable, Run

_TARGET_REPLAY_COUNT = 400
_REPLAY_BUDGET_SECONDS = 0.1
_MAX_NESTED_REPLAY_COUNT = 2000
_MAX_NESTED_REPLAY_DEPTH = 8
_MAX_REPLAYS_PER_CALL = 16


def find_unrepeatable_run(table: CheckedTable, runs: list[Run]) -> Run | None:
    """Replay each of the `runs` of `table` at least once, and return one that differs.

    The first pass is in reverse, so that cyclic state cannot stay in phase.
    """
    runs_by_call: defaultdict[RuleCall | None, list[Run]] = defaultdict(list)
    for run in runs:
        runs_by_call[run.call].append(run)
    replay_count, start_seconds, nested_counts = 0, get_cpu_seconds(), count()
    while runs and replay_count < _TARGET_REPLAY_COUNT:
        runs = runs[::-1]
        for run in runs:
            if not _ReplayTable(table, run, runs_by_call, nested_counts).is_repeatable():
                return run
        replay_count += len(runs)
        if get_cpu_seconds() - start_seconds > _REPLAY_BUDGET_SECONDS:
            break
    return None


class _ReplayTable(CheckedTable):
    """Looks up every node as `parent` did, and gives it the answer that it had in `run`.

    It also replays each called rule at its call, to detect state that the caller sets for it.
    """

    def __init__(
        self,
        parent: CheckedTable,
        run: Run,
        runs_by_call: dict[RuleCall | None, list[Run]],
        nested_counts: Iterator[int],
        depth: int = 0,
    ) -> None:
        super().__init__(parent.data, parent.rulings, parent._node_cache, parent._counter)
        self._shared, self._run, self._depth = parent._shared, run, depth
        self._runs_by_call, self._nested_counts = runs_by_call, nested_counts
        self._steps = list_steps(run.branch.path)[::-1]

    def is_repeatable(self) -> bool:
        play, _, branch = self._run
        try:
            answer = play(self)
        except PendingChoice as stop:
            answer = stop.partial_verdict.outcome
        except BranchAborted, InlineRequired:
            return False
        has_same_facts = _merge_facts(self._records) == _merge_facts(branch.records)
        return answer == branch.answer and has_same_facts and not self._steps

    def _take_answer(self, node: Node, request: Hashable = None, divisor: int = 1) -> Any:
        if not self._steps or self._steps[-1][0] is not node:
            raise BranchAborted
        _, answer, _ = self._steps.pop()
        self._path = (self._path, node, answer, request)
        if node.records:
            self._records += (node.records[answer],)
        return answer

    def _get_call_node(self, call: RuleCall) -> Node | None:
        if not self._steps or self._steps[-1][2] != call:
            return None
        runs = self._runs_by_call[call] if self._depth < _MAX_NESTED_REPLAY_DEPTH else []
        for run in runs[:: len(runs) // _MAX_REPLAYS_PER_CALL + 1]:
            if next(self._nested_counts) >= _MAX_NESTED_REPLAY_COUNT:
                break
            inner = _ReplayTable(
                self, run, self._runs_by_call, self._nested_counts, self._depth + 1
            )
            if not inner.is_repeatable():
                raise BranchAborted
        return self._steps[-1][0]


def _merge_facts(records: Iterable[Record]) -> dict[str, object]:
    return {key: value for each in records if type(each) is dict for key, value in each.items()}
