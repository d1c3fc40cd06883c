"""Perception against Stealth, and what a search covers."""

from rulebook.authoring import PAGE, Modifier, format_list, format_number
from rulebook.games.gempunks.data import Table
from rulebook.games.gempunks.entries import Search, SearchAction


def is_in_cone(width: int, bearing: float) -> bool:
    return bearing <= width / 2


def sum_temporary_bonus(table: Table, name: str, bonus: int, stat: str, times: int = 1) -> int:
    """Return `bonus` applied `times` times, with steps. It lasts until the next turn."""
    again = Modifier(f"{name} again", bonus * (times - 1), "stacking")
    return table.sum_modifiers([Modifier(f"{name}, until your next turn", bonus), again], stat)


def resolve_detection(table: Table, stealth: int, perception: int) -> tuple[bool, str]:
    """Return whether the hider is in plain view, and text that says when they are noticed."""
    bands, margin = table.data.tables.detection, stealth - perception
    band = max((min_margin for min_margin in bands if min_margin <= margin), default=min(bands))
    when = bands[band][:1].lower() + bands[band][1:]
    contest = f"Stealth {format_number(stealth)} against Perception {format_number(perception)}"
    table.note("detection", f"{contest}: noticed {when}.")
    return band == min(bands), when


def is_in_search_cone(action: Search, distance: float, bearing: float) -> bool:
    return distance <= action.length and is_in_cone(action.cone, bearing)


def note_grades(table: Table, action: SearchAction) -> None:
    grades = format_list(action.finds)
    table.note(PAGE, f"{action.name} finds {grades} hidden things, with no roll.")
