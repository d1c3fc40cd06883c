"""A fight's position without its hidden fighters, from which forms and forecasts are computed."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from rulebook.engine.dice_source import DiceSource
from rulebook.errors import RulebookError
from rulebook.fight.fight import Fight
from rulebook.game.fight_rules import FightRules, Turn

BLOCKED_MESSAGE = "Something unseen prevents that."


@dataclass(frozen=True, kw_only=True)
class _KnownFight(Fight):
    """The turn is that of the actual fight, which continues even if all enemies are hidden."""

    actual_turn: Turn

    @cached_property
    def turn(self) -> Turn:
        return self.actual_turn


def can_hide_fighters(fight: Fight) -> bool:
    """Return whether the game has hidden fighters at all, which reveals nothing about `fight`."""
    return type(fight.rules).get_hidden_fighters is not FightRules.get_hidden_fighters


def build_known_fight(fight: Fight, hidden_names: frozenset[str]) -> Fight | None:
    """Remove `hidden_names` from the last settled state, and replay the current action on it.

    Return `None` if the game cannot remove them, or if that action depends on one of them.
    """
    if not hidden_names:
        return fight
    start = fight
    while start.log and not start.settled:
        start = start.undo()
    state = fight.rules.remove_hidden_fighters(start.state, hidden_names)
    if state is None:
        return None
    known = Fight(fight.game, fight.rules, fight.scene_id, fight.cast, state)
    try:
        for entry in fight.log[len(start.log) :]:
            if entry.actor not in hidden_names:
                dice_source = DiceSource(tuple(chain(*entry.rolls)))
                known = known.play(entry.move.id, entry.move.params, dice_source)
    except RulebookError:
        return None
    if not fight.settled and known.actor != fight.actor:
        return None
    return _KnownFight(
        fight.game,
        fight.rules,
        fight.scene_id,
        fight.cast,
        state,
        known.log,
        actual_turn=fight.turn,
    )
