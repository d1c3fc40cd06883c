"""The rolls of Evasive Running and Footwork."""

from rulebook.authoring import PAGE, Modifier, Verdict, format_count
from rulebook.games.fatewalker.data import Fatewalker, Meters, Table
from rulebook.games.fatewalker.entries import Amount, Level, Positive, RolledManeuver
from rulebook.games.fatewalker.inputs import Sheet
from rulebook.games.fatewalker.mechanics.costs import note_listed_cost
from rulebook.games.fatewalker.mechanics.dice import roll_maneuver


class EvasiveRunning(RolledManeuver):
    """Speed × `multiplier` − `slowed` meters. Ranged attacks lose the successes less `wasted`."""

    multiplier: Positive
    slowed: Amount
    wasted: Amount
    melee_divisor: Positive


class Footwork(RolledManeuver):
    lasts: Positive
    most_dice: Level
    room: Meters
    renewal_ticks: Amount


def compute_evasion_penalty(data: Fatewalker, success_count: int, ranged: bool) -> Modifier:
    """Return the attack modifier for a target's Evasive Running with `success_count`."""
    action = data.get_entry("evasive-running", EvasiveRunning)
    dice = max(success_count - action.wasted, 0)
    if ranged:
        return Modifier("The target is weaving", -dice)
    return Modifier("The target is weaving", -(dice // action.melee_divisor), "evasive-running")


def roll_evasive_running(
    table: Table, action: EvasiveRunning, sheet: Sheet, extra_dice: int = 0
) -> tuple[int, int, str]:
    """Return the successes, the meters run, and a description of the attackers' penalty."""
    success_count = roll_maneuver(table, action, sheet, extra_dice)
    meters = max(action.multiplier * sheet.speed - action.slowed, 0)
    ranged = -compute_evasion_penalty(table.data, success_count, ranged=True).amount
    melee = -compute_evasion_penalty(table.data, success_count, ranged=False).amount
    table.note(PAGE, f"Speed {sheet.speed} × {action.multiplier} − {action.slowed} = {meters} m.")
    table.note(
        PAGE,
        f"Ranged attacks lose the successes less {action.wasted}, "
        "in place of the usual penalty for a running target.",
    )
    table.note("evasive-running", "Close attacks lose their share of that, rounded down.")
    table.record(successes=success_count, meters=meters, ticks=note_listed_cost(table, action))
    table.record(ranged_penalty=ranged, melee_penalty=melee)
    penalty = f"shots lose {format_count(ranged, 'die', 'dice')} and close attacks {melee}"
    return success_count, meters, penalty


def roll_footwork(
    table: Table, action: Footwork, sheet: Sheet, renewing: bool, extra_dice: int = 0
) -> tuple[int, int, Verdict]:
    """Return the dice banked, the ticks paid, and the verdict."""
    bank = roll_maneuver(table, action, sheet, extra_dice)
    table.note(
        "footwork",
        f"Each success is a die to spend once on a defence, at most {action.most_dice} at a time, "
        f"within {action.lasts} ticks.",
    )
    if renewing:
        cost = format_count(action.renewal_ticks, "tick")
        table.note(PAGE, f"A renewal is a new roll, for {cost}.")
    ticks = action.renewal_ticks if renewing else note_listed_cost(table, action)
    table.record(bank=bank, ticks=ticks)
    if not bank:
        return bank, ticks, Verdict("no-edge", f"{sheet.name} banks no dice.")
    dice = format_count(bank, "die", "dice")
    return bank, ticks, Verdict("edge", f"{sheet.name} banks {dice} for {action.lasts} ticks.")
