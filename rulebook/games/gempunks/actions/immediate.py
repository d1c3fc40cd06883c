"""The immediate actions: Grab Ledge, Catch and Foil Search."""

from typing import Annotated

from rulebook.authoring import PAGE, Flag, Inputs, Number, Verdict, format_number, rule
from rulebook.games.gempunks import inputs
from rulebook.games.gempunks.data import Table
from rulebook.games.gempunks.entries import Catch, FoilSearch, Grab
from rulebook.games.gempunks.mechanics.costs import borrow_move, check_debt_limit
from rulebook.games.gempunks.mechanics.dice import roll_attack, roll_check
from rulebook.games.gempunks.mechanics.lesser import check_hands


def roll_grab(table: Table, action: Grab, agility: int) -> bool:
    return roll_check(table, "Agility", agility, action.dc) >= action.dc


def roll_throw(table: Table, action: Catch, accuracy: int) -> bool:
    """Roll a throw, and return whether it is accurate enough to catch."""
    table.note(PAGE, f"A throw can be caught only if it hits AD {action.throw_defense}.")
    return roll_attack(table, accuracy, action.throw_defense) is not None


def roll_foil(table: Table, action: FoilSearch, legerdemain: int) -> int:
    """Roll and return the result that a searcher's Perception must exceed."""
    total = roll_check(table, "Legerdemain", legerdemain)
    result = total // action.divisor
    quotient = f"{format_number(total)} ÷ {action.divisor}"
    table.note("foiling", f"{quotient}, rounded down, is {format_number(result)}.")
    return result


def resolve_foil(table: Table, result: int, perception: int) -> bool:
    foiled = result >= perception
    verb = "foils" if foiled else "does not foil"
    table.note(
        PAGE, f"A result of {format_number(result)} {verb} Perception {format_number(perception)}."
    )
    return foiled


class GrabInputs(Inputs):
    agility: inputs.Agility = 0
    owed: inputs.Owed = 0
    free_hands: inputs.FreeHands = 1


class CatchInputs(GrabInputs):
    thrower_accuracy: Annotated[
        int, Number("Thrower’s Accuracy", "The throw is an attack roll.", -10, 15)
    ] = 0


@rule
def grab_ledge(given: GrabInputs, action: Grab, table: Table) -> Verdict:
    check_hands(1, given.free_hands, action.name)
    borrow_move(table, given.owed)
    if roll_grab(table, action, given.agility):
        return Verdict("holds-on", "You seize the edge and hang on.")
    return Verdict("falls", "You miss the edge and fall, and still owe the move.")


@rule
def catch(given: CatchInputs, action: Catch, table: Table) -> Verdict:
    check_hands(1, given.free_hands, action.name)
    check_debt_limit(table.data, given.owed)
    if not table.solve(roll_throw, action, given.thrower_accuracy):
        table.note("grabbing", "No catch is tried, so no move is owed for it.")
        table.record(owed=given.owed)
        return Verdict("wide", "The throw goes too wide to catch.")
    borrow_move(table, given.owed)
    if roll_grab(table, action, given.agility):
        return Verdict("caught", "You catch it.")
    return Verdict("fumbled", "The throw is good, but it slips through your fingers.")


class FoilSearchInputs(Inputs):
    legerdemain: inputs.Legerdemain = 1
    perception: Annotated[
        int, Number("Searcher’s Perception", "Your halved check must reach it.", -5, 15)
    ] = 2
    owed: inputs.Owed = 0
    in_reach: Annotated[
        bool, Flag("It is within your reach", "You can protect only what you can touch.")
    ] = True


@rule
def foil_search(given: FoilSearchInputs, action: FoilSearch, table: Table) -> Verdict:
    borrow_move(table, given.owed)
    result = roll_foil(table, action, given.legerdemain)
    foiled = given.in_reach and resolve_foil(table, result, given.perception)
    later = result + action.later
    table.note(
        "foiling",
        f"For a round, later searches meet a result of {format_number(later)}, with no new debt.",
    )
    table.record(foiled=foiled, foil_result=result, later_result=later)
    if not given.in_reach:
        return Verdict("not-foiled", "The thing is out of your reach, so you cannot protect it.")
    if not foiled:
        return Verdict("not-foiled", "The searcher is not fooled.")
    if later < given.perception:
        return Verdict("foiled-once", "This search is foiled, but a second one would not be.")
    return Verdict("foiled-for-a-round", "This search is foiled, and so is a second this round.")
