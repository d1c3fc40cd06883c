"""Builds and caches forecasts and reviews from a fight's positions."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached

from rulebook.errors import RulebookError
from rulebook.fight.coaching import forecast_text
from rulebook.fight.coaching.forecast import Forecast, ForecastResult, Transition, solve_position
from rulebook.fight.coaching.position import PendingMove, Position, read_params
from rulebook.fight.coaching.review import (
    Review,
    ReviewedAction,
    ReviewTotals,
    Surplus,
    build_review,
    sum_surpluses,
)
from rulebook.game.fight_rules import GM, FightRules
from rulebook.game.meters import diff_meters
from rulebook.game.moves import LogEntry, Move
from rulebook.text import to_sentence_case

AnyFightRules = FightRules[Any, Any]

_TRANSITIONS_CACHE_SIZE = 20
"""The transitions from one state count as this many forecasts, to bound the cache's memory."""
_cache: LRUCache[Any, Any] = LRUCache(
    2000,
    getsizeof=lambda cached_value: (
        1 if isinstance(cached_value[0], ForecastResult) else _TRANSITIONS_CACHE_SIZE
    ),
)
_cache_lock = Lock()


def build_position(
    rules: AnyFightRules, initial_state: Any, log: Sequence[LogEntry], move: Move | None = None
) -> Position:
    """Return the position after `log`, with `move` pending or answering the pending choice."""
    state = log[-1].state if log else initial_state
    if not (log and log[-1].resolution.pending):
        return Position(rules, state, PendingMove(move) if move else None)
    resolution = log[-1].resolution
    assert resolution.pending
    answer = move.id if move else rules.policy.choose_option(state, resolution.pending)
    return Position(
        rules,
        state,
        PendingMove(log[-1].original_move, resolution.dice, (*resolution.choices, answer)),
    )


def build_forecast(position: Position, actor: str) -> Forecast:
    rules, result = position.rules, get_result(position)
    if result.veiled:
        return Forecast(forecast_text.SECRET_ROLL_TEXT, {}, {}, Fraction())
    distributions = {
        name: {meter: result.compute_distribution(name, meter) for meter in meters}
        for name, meters in rules.read_meters(position.state).items()
    }
    chances = _format_preparation(position, actor) or _format_summary(position, actor)
    text = f"{chances[0].upper()}{chances[1:]}." if chances else forecast_text.NO_CHANGE_TEXT
    success_chance = result.success_chance
    if success_chance is None and result.outcomes and not rules.guide.records_attempts:
        success_chance = _compute_benefit_chance(position, actor)
    outcomes = _label_outcomes(rules, result)
    return Forecast(text, distributions, outcomes, result.cutoff, success_chance, result.means)


def _compute_benefit_chance(position: Position, actor: str) -> Fraction | None:
    """Return the chance that a meter changes in favour of `actor`, or `None` if none can."""
    rules = position.rules
    sides = {fighter.name: fighter.side for fighter in rules.get_fighters(position.state)}

    def is_benefit(name: str, meter: str, points: int) -> bool:
        harm = points * rules.meter_kinds[meter].weight
        return harm < 0 if sides.get(name) == sides.get(actor) else harm > 0

    chance = get_result(position).sum_chances(
        lambda change: any(is_benefit(*key, points) for key, points in change.items())
    )
    return chance or None


def review_log(rules: AnyFightRules, initial_state: Any, log: Sequence[LogEntry]) -> Review:
    totals = ReviewTotals(0, {}, ())
    for action in iter_reviewed_actions(rules, initial_state, log):
        totals = totals.add_action(action, rules.meter_kinds)
    return build_review(totals, rules.meter_kinds)


def iter_reviewed_actions(
    rules: AnyFightRules, initial_state: Any, log: Sequence[LogEntry], start: int = 0
) -> Iterator[ReviewedAction]:
    for end, entry in enumerate(log[start:], start + 1):
        if end == len(log) or (rules.is_settled(entry.state) and not entry.resolution.pending):
            rolled = (n for n in range(start, end) if log[n].rolls)
            surplus = sum_surpluses(
                _compute_surplus(rules, initial_state, log[: n + 1]) for n in rolled
            )
            yield ReviewedAction(start, end, log[start].actor, log[start].label, surplus)
            start = end


def _compute_surplus(rules: AnyFightRules, initial_state: Any, log: Sequence[LogEntry]) -> Surplus:
    """Return the expected meter changes after the last move's dice, minus those before them."""
    before = build_position(rules, initial_state, log[:-1], log[-1].move)
    after = build_position(rules, initial_state, log)
    if log[-1].resolution.veiled or _is_initiative(before):
        return {}
    sides = {fighter.name: fighter.side for fighter in rules.get_fighters(before.state)}
    actual_changes = diff_meters(rules.read_meters(before.state), rules.read_meters(after.state))
    signed_changes = (
        (actual_changes, 1),
        (get_result(after).means, 1),
        (get_result(before).means, -1),
    )
    return sum_surpluses(
        {(sides[name], meter): Fraction(sign * points)}
        for amounts, sign in signed_changes
        for (name, meter), points in amounts.items()
    )


def _get_cache_key(position: Position) -> tuple[Any, ...]:
    """Return a key that is equal for fights of one scene, even with distinct `rules` objects."""
    rules, state, pending_move = position
    return (
        id(rules.data),
        id(rules.scene),
        *rules.rulings.values(),
        rules.revision,
        state,
        pending_move,
    )


@cached(_cache, key=lambda start: (*_get_cache_key(start), "steps"), lock=_cache_lock)
def _get_shared_transitions(start: Position) -> tuple[dict[Any, Transition], AnyFightRules]:
    return {}, start.rules


@cached(_cache, key=_get_cache_key, lock=_cache_lock)
def _get_cached_result(position: Position) -> tuple[ForecastResult, AnyFightRules]:
    """The key uses `id(rules.data)`, so the entry holds `rules` to prevent id reuse."""
    transitions, _ = _get_shared_transitions(position._replace(pending_move=None))
    return solve_position(position, transitions), position.rules


def get_result(position: Position) -> ForecastResult:
    if _is_initiative(position):
        return ForecastResult({(): Fraction(1)}, {}, {}, veiled=False)
    return _get_cached_result(position)[0]


def _is_initiative(position: Position) -> bool:
    """Initiative is not solved: it changes no meter, and has up to 46,656 branches."""
    return position.rules.get_turn(position.state).actor == GM


def _label_outcomes(rules: AnyFightRules, result: ForecastResult) -> dict[str, Fraction]:
    labels = rules.data.results.outcomes
    return {
        labels.get(key, to_sentence_case(key)): chance for key, chance in result.outcomes.items()
    }


def _format_summary(position: Position, actor: str, with_assumption: bool = True) -> str:
    rules, result = position.rules, get_result(position)
    if _is_initiative(position):
        return "the dice decide only the order of play"
    chances = forecast_text.format_summary(
        result, rules.meter_kinds, _label_outcomes(rules, result), actor
    )
    return chances and chances + (
        forecast_text.format_assumption(result, actor) if with_assumption else ""
    )


def forecast_prepared_attack(position: Position, actor: str) -> tuple[str, Forecast] | None:
    """Return the label and the forecast of the attack that the pending move prepares, if any."""
    prepared = next(_iter_attack_positions(position), None)
    return prepared and (prepared[0], build_forecast(prepared[1], actor))


def _format_preparation(position: Position, actor: str) -> str:
    """Describe the next attack with and without the move that prepares it, or return ""."""
    return ". ".join(
        prefix.format(label)
        + _format_summary(attack_position, actor, with_assumption=False).partition(";")[0]
        for prefix, (label, attack_position) in zip(
            ("then {}: ", "Without it: "), _iter_attack_positions(position), strict=False
        )
    )


def _iter_attack_positions(position: Position) -> Iterator[tuple[str, Position]]:
    """Yield the prepared attack's label and position with the pending move, then without it."""
    rules, state, pending_move = position
    if not pending_move or pending_move.choices:
        return
    if prepared := rules.get_prepared_attack(state, pending_move.move):
        prepared_state, attack = prepared
        with suppress(RulebookError):
            for start in (prepared_state, state):
                fight_move, spec = rules.get_open_move(start, attack.id)
                move = Move(attack.id, read_params(spec.params, attack.params))
                attack_position = Position(rules, start, PendingMove(move))
                get_result(attack_position)  # Raises if the attack is refused while it resolves.
                yield fight_move.label, attack_position
