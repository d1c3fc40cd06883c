"""Shows how to write a rule whose exact odds would take too long, with the same meaning."""

import re
from collections import Counter
from collections.abc import Sequence
from types import FunctionType

from rulebook.engine.distributions import Branch, Node, list_steps
from rulebook.engine.pool.nodes import QueryNode
from rulebook.game.function_rules.loop_rewriting import rewrite_loop

_SINGLE_DIE = re.compile(r"1?d(\d+|%|f)", re.IGNORECASE)
_QUERY_ADVICE = (
    "ask it only for what the rule needs: pool.get_highest(1), pool.count(6), "
    "pool.get_largest_set() or pool.get_total()."
)
_ROUND_ADVICE = (
    "If one round has many results, also move its dice into a rule that returns only what changes."
)
_RECURSION_TEMPLATE = """\
@rulebook.rule
def play_round(table, score: int = 0):
    score += ...  # One round of the loop.
    return outcome if is_over else play_round(table, score)"""


def format_advice(function: FunctionType, branches: Sequence[Branch]) -> str:
    """Return advice for `function`, given the `branches` that were played before its refusal."""
    estimate = f"For an estimate, call rulebook.estimate_odds({function.__name__})."
    paths = [list_steps(branch.path) for branch in branches]
    sequences = {tuple(_get_text(request) for *_, request in steps) for steps in paths}
    if pool_advice := _format_pool_advice(sequences):
        return f"{pool_advice} {estimate}"
    if not paths or any(_asks_for_all_faces(node) for steps in paths for node, *_ in steps):
        return f"Use a smaller pool, or do not iterate over it: {_QUERY_ADVICE} {estimate}"
    recursion_advice = (
        "Write its loop as a rule that calls itself, which is solved once for each set of arguments"
    )
    if source := rewrite_loop(function):
        return f"{recursion_advice}. This means the same:\n\n{source}\n\n{_ROUND_ADVICE} {estimate}"
    if len(sequences) > 1:
        return f"{recursion_advice}:\n\n{_RECURSION_TEMPLATE}\n\n{_ROUND_ADVICE} {estimate}"
    return (
        "Move each stage into a rule of its own that returns only what the rest needs, and roll "
        f'only for what matters: table.roll("d20+5>=15") has two results. {estimate}'
    )


def _format_pool_advice(sequences: set[tuple[str | None, ...]]) -> str | None:
    """Return advice if every branch rolls the same single die several times, and little else."""
    if len(sequences) != 1:
        return None
    [sequence] = sequences
    for text, dice_count in Counter(sequence).most_common(1):
        if text and dice_count > 2 and (match := _SINGLE_DIE.fullmatch(text)):
            return (
                f'Unless their order matters, roll the dice together: pool = table.roll_pool("'
                f'{dice_count}d{match[1]}") holds the same faces, in ascending order. '
                f"Iterate over it or, faster, {_QUERY_ADVICE}"
            )
    return None


def _get_text(request: object) -> str | None:
    return request.strip() if isinstance(request, str) else None


def _asks_for_all_faces(node: Node) -> bool:
    return isinstance(node, QueryNode) and node.listed_face_count > 4
