"""Resolves a check: opposed, against a difficulty, or for its numeric result."""

import operator
from collections import Counter, defaultdict
from dataclasses import field
from functools import lru_cache, partial
from itertools import product

from rulebook.authoring import Record, Verdict, format_number
from rulebook.games.sojourner.data import Table
from rulebook.games.sojourner.mechanics.boon_die import UNROLLED, BoonClaim, BoonDie
from rulebook.games.sojourner.mechanics.boons import take_boons
from rulebook.games.sojourner.mechanics.context import RuleContext
from rulebook.games.sojourner.mechanics.dice import Check, PreparedRoll, prepare_roll

Weights = tuple[tuple[int, int], ...]
Result = int | Weights
"""A rolled total or, in a forecast, the weight of each total consistent with the branch."""


class Contest(Record):
    """A resolved check. `outcome` is relative to the context's reader, who may be the defender.

    The odds do not branch on the last three fields, which serve `take_boons` and later steps.
    """

    outcome: str
    success: bool
    great: bool
    actor_claim: BoonClaim = field(compare=False)
    opponent_claim: BoonClaim | None = field(compare=False)
    result: Result = field(compare=False)


class _Comparison(Record):
    success: bool
    great: bool
    result: Result = field(compare=False)


def roll_contest(
    context: RuleContext, check: Check, opposition: Check | int, great_margin: int = 0
) -> Contest:
    """Roll `check` against `opposition`. A margin of `great_margin` is a great success.

    An opposing check without traits only sets the difficulty, and has no d20.
    """
    table, first = context.table, not context.has_rolled
    roll = prepare_roll(context, check)
    against = opposition if isinstance(opposition, int) else prepare_roll(context, opposition)
    defending = check.against == context.reader
    if first:
        readers_roll = against if defending and isinstance(against, PreparedRoll) else roll
        table.record(edge=readers_roll.edge)
    actor_die, opponent_die = BoonDie(context, check), None
    if isinstance(opposition, Check) and opposition.traits:
        opponent_die = BoonDie(context, opposition)
    context.has_rolled = True
    sign = (-1 if defending else 1) if first else 0
    arguments = (roll, against, great_margin, sign, actor_die, opponent_die)
    if table.forecaster:
        contest = _roll_all_dice(table, *arguments)
        table.record_attempt(check.who, contest.success)
        return contest
    return table.solve(_roll_all_dice, *arguments)


def extend_contest(
    context: RuleContext, earlier: Contest, opposition: Check, great_margin: int
) -> Contest:
    """Compare the result of `earlier` with a roll of one more `opposition`."""
    table, against = context.table, prepare_roll(context, opposition)
    compared = _roll_comparison(table, earlier.result, against, great_margin, 0)
    actor_claim = BoonClaim(earlier.actor_claim.die, UNROLLED, compared.success)
    return _resolve_criticals(table, compared, actor_claim, BoonDie(context, opposition))


def roll_attempt(
    context: RuleContext,
    check: Check,
    opposition: Check | int,
    success: tuple[str, str],
    failure: tuple[str, str],
) -> tuple[bool, Verdict]:
    """Resolve a check whose boons cannot alter it.

    `success` and `failure` are each a pair of a basis id and a text.
    """
    rolled = roll_contest(context, check, opposition)
    basis_id, text = success if rolled.success else failure
    context.note(basis_id, text)
    verdict = Verdict(rolled.outcome, text)
    take_boons(context, rolled.actor_claim, verdict)
    return rolled.success, verdict


def roll_number(context: RuleContext, check: Check) -> tuple[int, BoonClaim]:
    """Roll `check` for its total. Call the claim's `record_offers` once the outcome is known."""
    table, prepared_roll, die = context.table, prepare_roll(context, check), BoonDie(context, check)
    if table.forecaster:
        return _roll_total(table, prepared_roll, die)
    return table.solve(_roll_total, prepared_roll, die)


def get_outcome(boon_claim: BoonClaim, opponent_claim: BoonClaim | None = None) -> str:
    if boon_claim.success:
        return "critical" if boon_claim.rescued else "success"
    return "foiled" if opponent_claim and opponent_claim.rescued else "failure"


def _roll_total(table: Table, prepared_roll: PreparedRoll, die: BoonDie) -> tuple[int, BoonClaim]:
    result = prepared_roll.roll_total(table)
    table.record(edge=prepared_roll.edge, roll=result)
    table.score_roll(result)
    return result, die.roll_claim(table)


def _roll_all_dice(
    table: Table,
    prepared_roll: PreparedRoll,
    opposition: PreparedRoll | int,
    great_margin: int,
    sign: int,
    actor_die: BoonDie,
    opponent_die: BoonDie | None,
) -> Contest:
    compared = _roll_comparison(table, prepared_roll, opposition, great_margin, sign)
    final = opponent_die is None or "critical-success" not in opponent_die.boons
    actor_claim = actor_die.roll_claim(table, compared.success, final=final)
    return _resolve_criticals(table, compared, actor_claim, opponent_die)


def _resolve_criticals(
    table: Table, compared: _Comparison, actor_claim: BoonClaim, die: BoonDie | None
) -> Contest:
    """Roll the opponent's d20, and apply either side's Critical Success."""
    opponent_claim = die.roll_claim(table, not actor_claim.success) if die else None
    if opponent_claim and actor_claim.is_critical and opponent_claim.is_critical:
        table.note("critical", "Both sides have Critical Success, so the skill dice decide.")
    elif actor_claim.is_critical and not actor_claim.success:
        actor_claim = actor_claim.apply_rescue(table)
        opponent_claim = opponent_claim and opponent_claim._replace(success=False)
    elif opponent_claim and opponent_claim.is_critical and actor_claim.success:
        actor_claim = actor_claim._replace(success=False)
        opponent_claim = opponent_claim.apply_rescue(table)
    actor_claim.record_offers(table)
    if opponent_claim:
        opponent_claim.record_offers(table)
    is_great = compared.great and actor_claim.success
    if opponent_claim and opponent_claim.die.is_readers:
        outcome = "routed" if is_great else get_outcome(opponent_claim, actor_claim)
    else:
        outcome = "great" if is_great else get_outcome(actor_claim, opponent_claim)
    return Contest(
        outcome, actor_claim.success, is_great, actor_claim, opponent_claim, compared.result
    )


def _roll_comparison(
    table: Table,
    actor_roll: PreparedRoll | Result,
    opposition: PreparedRoll | int,
    great_margin: int,
    sign: int,
) -> _Comparison:
    if forecaster := table.forecaster:
        arguments = (actor_roll, opposition, great_margin, _is_tie_failure(table, opposition))
        return forecaster.branch(arguments, partial(_weigh_comparisons, *arguments))
    assert isinstance(actor_roll, PreparedRoll | int)
    return table.solve(_compare_totals, actor_roll, opposition, great_margin, sign)


@lru_cache(1024)
def _weigh_comparisons(
    actor_roll: PreparedRoll | Result,
    opposition: PreparedRoll | int,
    great_margin: int,
    ties_fail: bool,
) -> dict[_Comparison, int]:
    """Return each comparison's weight. Each retains its totals for Mass Influence to reuse."""
    results: defaultdict[tuple[bool, bool], Counter[int]] = defaultdict(Counter)
    pairs = product(_get_weights(actor_roll), _get_weights(opposition))
    for (result, weight), (difficulty, other) in pairs:
        flags = _classify_margin(result - difficulty, great_margin, ties_fail)
        results[flags][result] += weight * other
    return {
        _Comparison(*flags, tuple(found.items())): found.total() for flags, found in results.items()
    }


def _get_weights(roll: PreparedRoll | Result) -> Weights:
    if isinstance(roll, PreparedRoll):
        return tuple((face + roll.bonus, n) for face, n in roll.dice.compute_weights()[0].items())
    return ((roll, 1),) if isinstance(roll, int) else roll


def _is_tie_failure(table: Table, opposition: PreparedRoll | int) -> bool:
    return isinstance(opposition, PreparedRoll) and table.rulings["ties"] == "defender"


def _classify_margin(margin: int, great_margin: int, ties_fail: bool) -> tuple[bool, bool]:
    """Return whether `margin` is a success, and whether it is a great success."""
    return margin > 0 or (margin == 0 and not ties_fail), 0 < great_margin <= margin


def _compare_totals(
    table: Table,
    prepared_roll: PreparedRoll | int,
    opposition: PreparedRoll | int,
    great_margin: int,
    sign: int,
) -> _Comparison:
    """Roll and compare. `sign` converts the margin to the reader's, or is 0 to not record it."""
    result, difficulty = _roll_totals(table, prepared_roll, opposition)
    opposed = isinstance(opposition, PreparedRoll)
    margin = result - difficulty
    if sign:
        table.record(margin=sign * margin)
    success, is_great = _classify_margin(margin, great_margin, _is_tie_failure(table, opposition))
    table.explain(_explain_comparison, result, difficulty, opposed, success)
    table.explain(_score_comparison, prepared_roll, opposition, result, difficulty)
    return _Comparison(success, is_great, result)


def _roll_totals(
    table: Table, roll: PreparedRoll | int, opposition: PreparedRoll | int
) -> tuple[int, int]:
    if (
        table.stops_at_choices
        and isinstance(roll, PreparedRoll)
        and isinstance(opposition, PreparedRoll)
    ):
        # Until the first choice, only the difference of the totals is read.
        difference = table.sum_parts(roll.dice, opposition.dice, join=operator.sub)
        return difference + roll.bonus, opposition.bonus
    result = roll if isinstance(roll, int) else roll.roll_total(table)
    return result, opposition if isinstance(opposition, int) else opposition.roll_total(table)


def _score_comparison(
    table: Table,
    roll: PreparedRoll | int,
    opposition: PreparedRoll | int,
    result: int,
    difficulty: int,
) -> None:
    if isinstance(opposition, PreparedRoll) and opposition.bonus:
        table.score_roll(difficulty, label=opposition.dice.label)
    if isinstance(roll, PreparedRoll):
        min_total = difficulty + _is_tie_failure(table, opposition)
        table.score_roll(result, min_total, label=roll.dice.label)


def _explain_comparison(
    table: Table, result: int, difficulty: int, opposed: bool, success: bool
) -> None:
    versus = f"{format_number(result)} against {format_number(difficulty)}"
    verdict = f"{'the acting side' if opposed else 'the roll'} {'succeeds' if success else 'fails'}"
    if opposed and result == difficulty:
        table.note("ties", f"{versus} is a tie, so {verdict}.")
    else:
        table.note("difficulty", f"{versus}: {verdict} by {abs(result - difficulty)}.")
