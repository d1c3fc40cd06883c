"""A fight's position without its log, and the sparring partner's move from it."""

from collections.abc import Mapping
from random import Random
from typing import Any, NamedTuple

from rulebook.engine.controls import Control, Value, get_defaults, read_values
from rulebook.engine.dice import Faces
from rulebook.fight.coaching.levels import NORMAL, choose_move
from rulebook.game.fight_rules import FightRules
from rulebook.game.moves import Move, MoveSpec, OpenOptions


class PendingMove(NamedTuple):
    """A move with all its parameters, and the faces and choices that it has used so far."""

    move: Move
    faces: Faces = ()
    choices: tuple[str, ...] = ()


class Position(NamedTuple):
    """A state, and the move that is in progress in it, if any."""

    rules: FightRules[Any, Any]
    state: Any
    pending_move: PendingMove | None = None


def read_params(
    controls: tuple[Control, ...], raw_values: Mapping[str, object]
) -> dict[str, Value]:
    defaults = get_defaults(controls)
    return defaults | read_values(controls, raw_values, "parameter") if raw_values else defaults


def choose_partner_move(
    rules: FightRules[Any, Any],
    state: Any,
    actor: str,
    level: str = NORMAL,
    mistake_rng: Random | None = None,
) -> tuple[str, Move, MoveSpec[Any]]:
    """Return the label, the move with all its parameters, and its spec."""
    options = OpenOptions(rules, state, actor)
    move = choose_move(rules, state, options, level, mistake_rng)
    fight_move, spec = options.get_open_move(move.id)
    if spec.params or move.params:
        move = Move(move.id, read_params(spec.params, move.params))
    return fight_move.label, move, spec
