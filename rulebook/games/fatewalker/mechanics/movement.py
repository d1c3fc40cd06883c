"""Movement rates, sprinting, and posture restrictions."""

from fractions import Fraction
from math import ceil
from typing import Literal

from rulebook.authoring import PAGE, RefusedError, format_count, format_number
from rulebook.games.fatewalker.data import Fatewalker, GaitName, Table
from rulebook.games.fatewalker.entries import Maneuver, Positive, RolledManeuver
from rulebook.games.fatewalker.inputs import Sheet
from rulebook.games.fatewalker.mechanics.dice import roll_maneuver


class Sprint(RolledManeuver):
    multiplier: Positive


class Posture(Maneuver):
    ends: Literal["prone", "standing"]


def compute_movement_rate(data: Fatewalker, gait: GaitName, speed: int) -> Fraction:
    """Return the meters covered in one movement period."""
    entry = data.tables.gaits[gait]
    meters = Fraction(speed * entry.times, entry.over)
    return Fraction(ceil(meters)) if entry.round_up else meters


def format_rate_formula(data: Fatewalker, gait: GaitName, speed: str = "Speed") -> str:
    entry = data.tables.gaits[gait]
    times = f" × {entry.times}" if entry.times != 1 else ""
    over = f" ÷ {entry.over}" if entry.over != 1 else ""
    return f"{speed}{times}{over}{', rounded up' if entry.round_up else ''}"


def format_rate(data: Fatewalker, meters: int | Fraction) -> str:
    return f"{format_number(meters)} m per {data.tables.movement_ticks} ticks"


def note_rate(table: Table, gait: GaitName, speed: int, terrain: int = 0) -> Fraction:
    if terrain >= speed:
        raise RefusedError(f"Terrain that costs {terrain} Speed leaves none to move with.")
    if terrain:
        table.note("terrain", f"The terrain brings Speed {speed} down to {speed - terrain}.")
    data = table.data
    meters = compute_movement_rate(data, gait, speed - terrain)
    formula = format_rate_formula(data, gait, f"Speed {speed - terrain}")
    table.note(
        PAGE, f"{data.tables.gaits[gait].name} is {formula}, so {format_rate(data, meters)}."
    )
    table.record(meters=meters)
    return meters


def compute_travel_ticks(data: Fatewalker, distance: float, meters: Fraction) -> int:
    return ceil(round(distance * data.tables.movement_ticks / meters, 6))


def is_gait_allowed(gait: GaitName, prone: bool) -> bool:
    return prone == (gait == "crawl")


def check_gait(gait: GaitName, prone: bool) -> None:
    if not is_gait_allowed(gait, prone):
        raise RefusedError(
            "A prone character can only crawl. Stand Up first."
            if prone
            else "Crawling starts from the ground. Go Prone first."
        )


def toggle_gait(gait: GaitName) -> GaitName:
    if gait not in ("walk", "run"):
        raise RefusedError("Only a walk and a run can be changed, each for the other.")
    return "run" if gait == "walk" else "walk"


def check_posture_change(action: Posture, prone: bool) -> None:
    if prone == (action.ends == "prone"):
        raise RefusedError(f"{action.name} changes nothing for somebody already {action.ends}.")


def roll_sprint(
    table: Table, action: Sprint, sheet: Sheet, ticks: int, extra_dice: int = 0
) -> tuple[int, float]:
    """Return the sprint's rate, and the meters that it covers in `ticks`."""
    if ticks < action.ticks:
        raise RefusedError(f"{action.name} takes at least {format_count(action.ticks, 'tick')}.")
    success_count = roll_maneuver(table, action, sheet, extra_dice)
    meters = action.multiplier * (sheet.speed + success_count)
    period = table.data.tables.movement_ticks
    covered = meters * ticks / period
    table.note(
        PAGE,
        f"(Speed {sheet.speed} + {success_count}) × {action.multiplier} = "
        f"{meters} m per {period} ticks, with no other action meanwhile.",
    )
    table.explain(note_distance, "sprint-time", ticks, covered)
    table.record(successes=success_count, meters=meters, covered=covered, ticks=ticks)
    return meters, covered


def note_distance(table: Table, basis_id: str, ticks: int, covered: float | Fraction) -> None:
    duration = format_count(ticks, "tick")
    table.note(basis_id, f"In {duration} that covers {format_number(covered)} m.")


def check_stationary(action: Maneuver, moving: bool) -> None:
    if moving:
        raise RefusedError(f"{action.name} is not possible on the move. Stop first: that is free.")
