"""Action costs: the two actions of a turn, and the moves owed for immediate actions."""

from typing import NamedTuple

from rulebook.authoring import PAGE, RefusedError, format_count, require
from rulebook.games.gempunks.data import Gempunks, Table
from rulebook.games.gempunks.entries import BasicAction, Delay


def check_debt_limit(data: Gempunks, owed: int) -> None:
    max_owed = data.tables.most_owed
    if owed >= max_owed:
        raise RefusedError(
            f"Nobody may owe more than {format_count(max_owed, 'move')}, "
            "so no further immediate action is allowed until one is paid."
        )


def borrow_move(table: Table, owed: int) -> int:
    """Return the number of moves owed after one more immediate action."""
    check_debt_limit(table.data, owed)
    debt = format_count(owed + 1, "move")
    table.note(PAGE, f"An immediate action is paid for later: {debt} now owed.")
    table.record(owed=owed + 1)
    return owed + 1


def check_full_turn(action: BasicAction, owed: int) -> None:
    if owed:
        raise RefusedError(
            f"{action.name} takes both of your actions, and you must first pay the "
            f"{format_count(owed, 'move')} that you owe."
        )


def note_round_count(table: Table, round_count: int, minute_count: int) -> None:
    rounds, minutes = format_count(round_count, "round"), format_count(minute_count, "minute")
    table.note("round-and-actions", f"{rounds} pass in {minutes}.")


class Actions(NamedTuple):
    """Which of a turn's two actions are available."""

    standard: bool = False
    move: bool = False

    @property
    def remaining_count(self) -> int:
        return self.standard + self.move

    def includes(self, other: Actions) -> bool:
        return self.standard >= other.standard and self.move >= other.move

    def add_actions(self, other: Actions) -> Actions:
        return Actions(self.standard or other.standard, self.move or other.move)

    def subtract_actions(self, other: Actions) -> Actions:
        return Actions(self.standard > other.standard, self.move > other.move)

    def spend_move(self) -> Actions:
        """Spend the move action if it is available, and otherwise the standard action."""
        return Actions(standard=self.standard and self.move)


BOTH = Actions(standard=True, move=True)


def spend_actions(actions: Actions, action: BasicAction, owed: int) -> Actions:
    """Return what remains of `actions` after `action`; raise `RefusedError` if too few.

    The cost of a Delay is the delayer's choice, so it is not deducted here.
    """
    kind, remaining_count = action.kind, actions.remaining_count
    if kind in ("lesser", "immediate") or isinstance(action, Delay):
        return actions
    if not remaining_count:
        raise RefusedError("No action is left this turn.")
    if kind == "combination":
        check_full_turn(action, owed)
        require(actions == BOTH, "It takes both of your actions, and you have only one.")
        return Actions()
    if kind == "standard" and not actions.standard:
        raise RefusedError("You have no standard action, and a move action cannot become one.")
    if remaining_count <= owed:
        debt = format_count(owed, "move")
        raise RefusedError(f"What is left of your turn must pay the {debt} owed.")
    return actions.spend_move() if kind == "move" else Actions(False, actions.move)
