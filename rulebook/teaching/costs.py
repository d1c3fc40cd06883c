"""Formats a fight move's cost, before and after the move is played."""

from rulebook.engine.rolling import get_open_option
from rulebook.fight.fight import Fight
from rulebook.game.moves import LogEntry
from rulebook.text import format_count


def format_move_cost(fight: Fight, move_id: str) -> str:
    """Return the option's cost. A bare symbol or word is expanded from the action's entry."""
    option = get_open_option(move_id, fight.options())
    entry = fight.game.data.actions.get((option.action or "").partition("/")[2])
    is_short = entry is not None and entry.cost.lower().partition(" ")[0] == option.cost
    return entry.cost if entry and is_short else option.cost


def format_paid_cost(before: Fight, log_entry: LogEntry) -> str:
    """Return the actual cost, which differs from the menu's if dice or a choice decide it."""
    fact = before.game.data.about.cost_fact
    paid = log_entry.resolution.facts.get(fact or "")
    if fact and isinstance(paid, int):
        return format_count(paid, fact.removesuffix("s"))
    return format_move_cost(before, log_entry.move.id)
