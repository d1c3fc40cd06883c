"""Action costs in ticks."""

from rulebook.authoring import PAGE, format_count
from rulebook.games.fatewalker.data import Table
from rulebook.games.fatewalker.entries import Maneuver


def note_listed_cost(table: Table, action: Maneuver) -> int:
    table.note(PAGE, f"{action.name} costs {format_count(action.ticks, 'tick')}.")
    return action.ticks


def clamp_cost(table: Table, ticks: int) -> int:
    if ticks < 1:
        table.note("least-cost", "An action takes at least 1 tick.")
    return max(ticks, 1)


def pay_ticks(table: Table, tick: int, ticks: int) -> int:
    """Record a cost of `ticks` paid on `tick`, and return the next action tick."""
    next_tick = tick + ticks
    table.note("dramatic-scenes", f"Tick {tick} + {ticks}: the next action is on tick {next_tick}.")
    table.record(ticks=ticks, next_tick=next_tick)
    return next_tick


def note_caveats(table: Table, action: Maneuver) -> None:
    for ruling in action.caveats:
        table.note(ruling, table.data.rulings[ruling].text)


def note_free_movement(table: Table, action: Maneuver) -> None:
    note_listed_cost(table, action)
    table.note(PAGE, "It needs no priority: all who move declare together, as a tick begins.")
    table.record(ticks=action.ticks)
