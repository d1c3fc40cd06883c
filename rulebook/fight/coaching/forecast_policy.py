"""A policy for any fight whose moves settle at once: it selects the move with the best forecast."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice, product
from math import inf
from typing import Any

from rulebook.engine.controls import Control, Flag, Number, Pick, Value
from rulebook.engine.results import Choice, Option
from rulebook.errors import RefusedError, RuleError
from rulebook.fight.coaching import coach
from rulebook.fight.coaching.position import PendingMove, Position
from rulebook.game.fight_policy import FightPolicy
from rulebook.game.fight_rules import FightRules
from rulebook.game.moves import Hint, Move

END_TURN_ID = "end-turn"

_MAX_VARIANT_COUNT = 24
"""The number of parameter combinations that are forecast for one move."""
_RECOVERY_FACTOR = 0.5
"""Discounts the removal of harm from the actor's side, so that healing does not stall a fight."""
_CACHE_SIZE = 4096


class ForecastPolicy[State](FightPolicy[FightRules[State, Any], State]):
    """Scores a move by its mean meter changes times their weights, and looks one move ahead."""

    def __init__(self, config: FightRules[State, Any]) -> None:
        super().__init__(config)
        self._get_best_move = lru_cache(_CACHE_SIZE)(self._find_best_move)

    def choose_move(self, state: State, options: Mapping[str, Option]) -> Move:
        return self._get_best_move(state)

    def suggest_move(self, state: State, options: Mapping[str, Option]) -> Hint:
        move = self.choose_move(state, options)
        position = Position(self.config, state, PendingMove(move))
        return Hint(move, self._format_reason(position, self._get_actor(state)))

    def suggest_answer(self, choice: Choice, positions: Sequence[Position]) -> Hint:
        """Return the best answer. `positions` holds the position after each of `choice.open`."""
        option, position = max(
            zip(choice.open, positions, strict=True),
            key=lambda pair: self._compute_score(pair[1], choice.who),
        )
        return Hint(Move(option.id), self._format_reason(position, choice.who))

    def _get_actor(self, state: State) -> str:
        actor = self.config.get_turn(state).actor
        assert actor is not None
        return actor

    def _find_best_move(self, state: State) -> Move:
        """Return the first move with the highest score. End the turn only if no other is open."""
        rules, actor = self.config, self._get_actor(state)
        options = [option for option in rules.generate_options(state) if option.closed is None]
        options = [option for option in options if option.id != END_TURN_ID] or options
        return max(
            (move for option in options for move in _generate_variants(option)),
            key=lambda move: self._compute_score(Position(rules, state, PendingMove(move)), actor),
        )

    def _compute_score(self, position: Position, actor: str) -> float:
        rules = self.config
        sides = {fighter.name: fighter.side for fighter in rules.get_fighters(position.state)}
        try:
            means = coach.get_result(position).means
        except RuleError:
            raise
        except RefusedError:  # The move refuses this combination of parameters.
            return -inf
        score = 0.0
        for (name, meter), mean in means.items():
            weight = rules.meter_kinds[meter].weight
            harm = float(mean) * weight
            if sides[name] != sides[actor]:
                score += harm
            else:
                score -= harm * _RECOVERY_FACTOR if mean < 0 < weight else harm
        return score

    def _format_reason(self, position: Position, actor: str) -> str:
        return f"It has the best forecast. {coach.build_forecast(position, actor).text}"


def _generate_variants(option: Option) -> Iterator[Move]:
    """Yield `option` with each combination of values. The first parameter varies fastest."""
    controls = option.params[::-1]
    names = [control.name for control in controls]
    for values in islice(product(*map(_list_values, controls)), _MAX_VARIANT_COUNT):
        yield Move(option.id, dict(zip(names, values, strict=True)))


def _list_values(control: Control) -> list[Value]:
    """Return the default, then the other options, or the limits of a number."""
    values: list[Any] = [control.default]
    match control:
        case Pick():
            values += control.options
        case Flag():
            values += (False, True)
        case Number():
            values += (control.low, control.high)
    return list(dict.fromkeys(values))
