"""How far a move goes, and lying down and standing up."""

from rulebook.authoring import PAGE, RefusedError, format_number, format_signed
from rulebook.games.gempunks.data import Table, Tables
from rulebook.games.gempunks.entries import Sneak


def compute_speed(
    tables: Tables, speed: float, running: bool, prone: bool, group_size: int
) -> float:
    """Return the meters of one move. `group_size` counts everybody in the mover's grapple."""
    multiplier = tables.run_multiplier if running else 1
    divisor = tables.prone_divisor if prone else 1
    return speed * multiplier / (divisor * group_size)


def note_speed(
    table: Table, speed: float, *, running: bool = False, prone: bool = False, group_size: int = 1
) -> float:
    """Return `compute_speed`, and add a step for each modifier."""
    tables = table.data.tables
    if running:
        table.note(
            "older-edition",
            f"Running multiplies speed by {tables.run_multiplier}, in a straight line and at "
            f"{format_signed(tables.penalties.running_stealth)} Stealth.",
        )
    if prone:
        table.note("status-effects", f"Lying prone divides speed by {tables.prone_divisor}.")
    if group_size > 1:
        text = f"A grapple of {group_size} moves together, at 1/{group_size} of the speed."
        table.note("status-effects", text)
    meters = compute_speed(tables, speed, running, prone, group_size)
    table.note(PAGE, f"A full move covers up to {format_number(meters)} m.")
    return meters


def note_standing(table: Table) -> None:
    table.note(PAGE, "You are no longer prone.")
    table.note(
        "status-effects", "Full speed and melee Accuracy return, and the cover from shots ends."
    )


def check_prone(prone: bool) -> None:
    if not prone:
        raise RefusedError("You are already on your feet.")


def check_standing(prone: bool) -> None:
    if prone:
        raise RefusedError("You are already prone.")


def drop_prone(table: Table, speed: int) -> float:
    """Add the steps for lying down, and return the prone speed."""
    penalty = format_signed(table.data.tables.penalties.prone_melee)
    table.note(PAGE, "You become prone.")
    table.note("status-effects", f"That is cover against shots, and {penalty} to your melee.")
    return note_speed(table, speed, prone=True)


def compute_sneak_meters(action: Sneak, speed: float) -> float:
    return speed / action.divisor
