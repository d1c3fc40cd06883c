"""The sparring partner's three levels, which are derived from any game's policy."""

__lazy_modules__ = ["rulebook.game.fight_rules", "rulebook.game.moves"]  # Python 3.14 ignores this.

from collections.abc import Mapping
from random import Random
from typing import Any, Final, Literal, cast

from rulebook.catalogue.schema import SIDES
from rulebook.engine.controls import Pick
from rulebook.engine.results import Choice, Option
from rulebook.errors import look_up
from rulebook.game.fight_rules import FightRules
from rulebook.game.moves import Move

Level = Literal["easy", "normal", "hard"]
EASY: Final = "easy"
NORMAL: Final = "normal"
HARD: Final = "hard"
LEVEL_CONTROL = Pick(
    "Level",
    "How well the sparring partner plays.",
    {EASY: "Easy", NORMAL: "Normal", HARD: "Hard"},
    name="level",
    default=NORMAL,
)
MISTAKE_CHANCE = 0.3
"""The chance that the easy level makes a random move in place of the normal level's.

The policy's second choice would not do, because in some scenes it is better than its first.
"""

SideLevels = Mapping[str, str]
"""The level of each side."""
NORMAL_LEVELS: SideLevels = dict.fromkeys(SIDES, NORMAL)


def read_level(level: object) -> Level:
    return cast("Level", LEVEL_CONTROL.read(level))


def read_side_levels(level: object) -> SideLevels:
    """Parse one level for both sides, or a mapping by side, in which the default is normal."""
    if not isinstance(level, Mapping):
        return dict.fromkeys(SIDES, read_level(level))
    for side in level:
        look_up("side", side, NORMAL_LEVELS)
    return {side: read_level(level.get(side, NORMAL)) for side in SIDES}


def get_actor_level(
    rules: FightRules[Any, Any], state: Any, actor: str | None, levels: SideLevels
) -> str:
    """Return the level of the side of `actor`. The GM has no side, and is always normal."""
    if levels == NORMAL_LEVELS:
        return NORMAL
    return next((levels[f.side] for f in rules.get_fighters(state) if f.name == actor), NORMAL)


def choose_move(
    rules: FightRules[Any, Any],
    state: Any,
    options: Mapping[str, Option],
    level: str,
    mistake_rng: Random | None,
) -> Move:
    """Return the move at `level`. Only the easy level reads `mistake_rng`, which it requires."""
    if level == HARD:
        return rules.policy.suggest_move(state, options).move
    move = rules.policy.choose_move(state, options)
    if level == EASY and mistake_rng and mistake_rng.random() < MISTAKE_CHANCE:
        other_ids = [move_id for move_id in options if move_id != move.id]
        return Move(mistake_rng.choice(other_ids)) if other_ids else move
    return move


def choose_option(
    rules: FightRules[Any, Any], state: Any, choice: Choice, levels: SideLevels
) -> str:
    """Return the id of the answer to `choice`. The easy level answers as the normal one does."""
    if get_actor_level(rules, state, choice.who, levels) == HARD:
        return rules.policy.suggest_option(state, choice).move.id
    return rules.policy.choose_option(state, choice)
