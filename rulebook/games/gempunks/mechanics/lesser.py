"""The requirements of lesser actions: timing, reach, free hands and speech."""

from typing import Literal

from rulebook.authoring import PAGE, RefusedError, format_count, format_number
from rulebook.games.gempunks.data import Table
from rulebook.games.gempunks.entries import PlugEars

Timing = Literal["my-turn", "interrupted", "their-turn", "readied"]
REFUSAL_BY_TIMING: dict[Timing, str] = {
    "interrupted": "No lesser action is allowed while somebody is interrupting your turn.",
    "their-turn": "A lesser action is allowed only on your own turn, unless you readied it.",
}


def check_reach(distance: float, reach: float, subject: str) -> None:
    if distance > reach:
        raise RefusedError(
            f"{subject} must be within your reach of {format_number(reach)} m, "
            f"not {format_number(distance)} m away."
        )


def check_hands(required_count: int, free_count: int, subject: str) -> None:
    if free_count < required_count:
        raise RefusedError(
            f"{subject} takes {format_count(required_count, 'free hand')}, "
            f"and you have {max(free_count, 0) or 'none'}."
        )


def check_voice(concentrating: bool) -> None:
    if concentrating:
        raise RefusedError("Concentrating rules out talk until your next turn.")


def compute_hearing_range(action: PlugEars, hearing: float, plugged: bool) -> float:
    return hearing / action.divisor if plugged else hearing


def note_plugged_hearing(table: Table, action: PlugEars, hearing: float) -> float:
    muffled = compute_hearing_range(action, hearing, plugged=True)
    before, after = format_number(hearing), format_number(muffled)
    table.note(PAGE, f"Plugged ears cut hearing from {before} m to {after} m.")
    return muffled


def note_full_lungs(table: Table) -> None:
    table.note(PAGE, "Your lungs fill, which puts off suffocation for as long as can be.")
