"""Solves a function rule, or raises `RuleError` if its odds would be wrong or too slow."""

from collections.abc import Mapping, Sequence
from types import FunctionType

from rulebook.engine.controls import Values
from rulebook.engine.distributions import SolvedNode, list_steps
from rulebook.errors import OddsLimitError, RuleError
from rulebook.game.function_rules.checked_table import CheckedTable, RunLog
from rulebook.game.function_rules.execution import (
    EXTENDED_RECURSION_LIMIT,
    bind_inputs,
    create_hidden_state_error,
    create_mixed_fact_error,
    forbid_random,
    format_context,
)
from rulebook.game.function_rules.purity import analyze_function
from rulebook.game.function_rules.replay import find_unrepeatable_run

MAX_OUTCOME_COUNT = 100

_MAX_CUTOFF_DENOMINATOR = 10**6


def solve_function(
    function: FunctionType,
    inputs: Values,
    data: object,
    rulings: Mapping[str, str],
    choices: Sequence[str] = (),
) -> SolvedNode:
    """Solve `function` for `inputs`. Unless its code can reach no state, replay it as a check."""
    name, analysis = function.__name__, analyze_function(function)
    log = RunLog(function, inputs, analysis.has_only_tail_calls)
    table = CheckedTable(data, rulings, {}, log)
    with EXTENDED_RECURSION_LIMIT:
        try:
            solved = table.solve_outcomes(bind_inputs(function, inputs), choices)
        except OddsLimitError as error:
            # Lazy: only a refusal needs the modules that read source code.
            from rulebook.game.function_rules.advice import format_advice

            advice = format_advice(function, [run.branch for run in log.iter_runs()])
            raise OddsLimitError(
                f"The odds of {name} would take too long. {error} {advice}"
            ) from None
        if not analysis.is_stateless:
            with forbid_random(function):
                if run := find_unrepeatable_run(table, list(log.iter_runs())):
                    rolls = [(text, total) for _, total, text in list_steps(run.branch.path)]
                    raise create_hidden_state_error(name, format_context(inputs, rolls))
    _check_outcomes(name, solved)
    if mixed_facts := log.word_facts & log.number_facts:
        raise create_mixed_fact_error(name, min(mixed_facts))
    return solved


def _check_outcomes(name: str, solved: SolvedNode) -> None:
    total = solved.total
    if (total - sum(solved.weights.values())) * _MAX_CUTOFF_DENOMINATOR > total:
        raise RuleError(
            f"The rule {name} may never stop rolling or calling itself. "
            "Give it an end that every path can reach."
        )
    if len(solved.weights) > MAX_OUTCOME_COUNT:
        raise RuleError(
            f"The rule {name} has more than {MAX_OUTCOME_COUNT} outcomes. Return a few "
            "words, and put numbers in table.record(total=...)."
        )
