"""Tie Up, and the captive's escape attempts."""

from typing import Annotated

from rulebook.authoring import (
    PAGE,
    Flag,
    Inputs,
    Number,
    RefusedError,
    Verdict,
    format_count,
    format_number,
    rule,
)
from rulebook.games.gempunks import inputs
from rulebook.games.gempunks.data import UNARMED, Table
from rulebook.games.gempunks.entries import TieUp
from rulebook.games.gempunks.mechanics.attacks import Attack, SummedAttack, roll_wounds, sum_attack
from rulebook.games.gempunks.mechanics.dice import SIX, roll_check


def check_hold(action: TieUp, grappling: bool, rope: bool) -> None:
    if not grappling:
        raise RefusedError(f"{action.name} needs an opponent who is in a grapple with you.")
    if not rope:
        raise RefusedError(f"{action.name} needs rope or chain in one of your hands.")


def roll_knots(table: Table, action: TieUp, items: int) -> int:
    """Roll the Items check, and return the DC of an escape."""
    table.note("tying", "The attack would wound, so the knots are tied instead.")
    escape_dc = roll_check(table, "Items", items) + action.escape_margin
    margin = format_number(action.escape_margin)
    table.note(PAGE, f"An escape needs {margin} more than that: {format_number(escape_dc)}.")
    return escape_dc


def roll_escape(table: Table, legerdemain: int, escape_dc: int) -> bool:
    return roll_check(table, "Legerdemain", legerdemain, escape_dc) >= escape_dc


class TieUpInputs(Inputs):
    accuracy: inputs.Accuracy = 1
    muscle: inputs.Muscle = 2
    items: inputs.Items = 0
    grab_defense: Annotated[
        int, Number("Target’s GD", "Grab Defense: the total that a hold must reach.", 0, 25)
    ] = 3
    toughness: inputs.TargetToughness = 4
    captive_legerdemain: Annotated[
        int, Number("Target’s Legerdemain", "Their skill at slipping a knot.", -5, 15)
    ] = 1
    turns: Annotated[
        int, Number("Turns to struggle", "The captive tries to escape once in each.", 0, 20)
    ] = 1
    aimed: inputs.Aimed = False
    prone: inputs.Prone = False
    modifier: inputs.GmModifier = 0
    grappling: Annotated[bool, Flag("In a grapple", "You and the target are grappling.")] = True
    rope: Annotated[bool, Flag("Rope or chain in hand", "You need one or the other.")] = True


@rule
def tie_up(given: TieUpInputs, action: TieUp, table: Table) -> Verdict:
    check_hold(action, given.grappling, given.rope)
    attack = Attack(
        action,
        table.data.weapons[UNARMED],
        given.accuracy,
        given.muscle,
        given.grab_defense,
        given.toughness,
        "tie",
        aimed=given.aimed,
        prone=given.prone,
        modifier=given.modifier,
    )
    table.record(escape_dc=0)
    grip = table.solve(_roll_grip, table.solve(sum_attack, attack))
    if grip is None:
        return Verdict("miss", "The target twists away from the rope.")
    if not grip:
        return Verdict("too-weak", "You get a grip, but not enough to tie the knots.")
    escape_dc = table.solve(roll_knots, action, given.items)
    table.record(escape_dc=escape_dc)
    tied = f"The target is tied, and needs {format_number(escape_dc)} to escape"
    if given.captive_legerdemain + SIX < escape_dc:
        return Verdict("tied-fast", f"{tied}, which no roll can reach.")
    for turn in range(1, given.turns + 1):
        if table.solve(roll_escape, given.captive_legerdemain, escape_dc):
            return Verdict("escaped", f"The target is tied, but slips free on turn {turn}.")
    after = f"; the knots hold for {format_count(given.turns, 'turn')}" if given.turns else ""
    return Verdict("tied", f"{tied}{after}.")


def _roll_grip(table: Table, summed: SummedAttack | None) -> bool | None:
    """Return whether the attack would wound, or `None` for a miss."""
    wounds = roll_wounds(table, summed)
    return None if wounds is None else wounds > 0
