"""The roll for a jump, its run-up and its length."""

from fractions import Fraction
from math import ceil

from rulebook.authoring import PAGE, Modifier, RefusedError, format_number
from rulebook.games.fatewalker.data import Fatewalker, LeapName, Table
from rulebook.games.fatewalker.entries import RolledManeuver
from rulebook.games.fatewalker.inputs import Sheet
from rulebook.games.fatewalker.mechanics.costs import note_listed_cost
from rulebook.games.fatewalker.mechanics.dice import Attempt, roll_successes


def compute_leap_meters(data: Fatewalker, kind: LeapName, speed: int) -> Fraction:
    entry = data.tables.leaps[kind]
    return Fraction(speed, entry.over) + entry.plus


def measure_leap(table: Table, kind: LeapName, speed: int) -> Fraction:
    entry, meters = table.data.tables.leaps[kind], compute_leap_meters(table.data, kind, speed)
    plus = f" + {entry.plus}" if entry.plus else ""
    table.note(PAGE, f"{entry.name}: {speed} ÷ {entry.over}{plus} = {format_number(meters)} m.")
    return meters


def compute_run_up_penalty(data: Fatewalker, meters: float) -> Modifier:
    if meters <= 0:
        raise RefusedError("A running leap needs a run-up. From a standstill, Jump.")
    needed = data.tables.run_up
    missing = max(round(needed.meters - meters, 6), 0)
    short = ceil(missing)
    dice = short * needed.dice_per_meter_short
    if short == missing:
        return Modifier(f"The run-up is {short} m short", dice)
    label = f"The run-up is {format_number(missing)} m short, counted as {short}"
    return Modifier(label, dice, "jumps")


def roll_jump(
    table: Table, action: RolledManeuver, sheet: Sheet, *modifiers: Modifier, load: int = 0
) -> int:
    """Roll a jump, and return the effective Speed that determines its length."""
    success_count = roll_successes(table, Attempt.from_action(action, sheet, *modifiers))
    table.note(PAGE, f"Each success adds 1 to Speed: {sheet.speed} + {success_count}.")
    speed = max(sheet.speed + success_count - load, 0)
    if load:
        table.note("jumps", f"The load then takes off {load}, which leaves {speed}.")
    table.record(successes=success_count, ticks=note_listed_cost(table, action))
    return speed
