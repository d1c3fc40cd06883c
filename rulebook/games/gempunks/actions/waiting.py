"""Delay, Ready and Concentrate."""

from collections.abc import Collection, Mapping
from typing import Annotated, Literal

from rulebook.authoring import (
    PAGE,
    Flag,
    Inputs,
    Number,
    Pick,
    RefusedError,
    Sum,
    Verdict,
    format_count,
    get_names,
    rule,
)
from rulebook.games.gempunks import inputs
from rulebook.games.gempunks.data import Gempunks, Table
from rulebook.games.gempunks.entries import BasicAction, Delay
from rulebook.games.gempunks.mechanics.costs import BOTH, Actions, check_full_turn, note_round_count
from rulebook.games.gempunks.mechanics.dice import D6, format_addition, resolve_initiative_order
from rulebook.games.gempunks.mechanics.lesser import check_voice

Saved = Literal["both", "standard", "move"]
SAVED_LABELS: dict[Saved, str] = {
    "both": "Both actions",
    "standard": "The standard action",
    "move": "The move action",
}
SAVED_ACTIONS = {"both": BOTH, "standard": Actions(standard=True), "move": Actions(move=True)}
READIABLE_KINDS = ("standard", "move", "lesser")


def can_delay(saved: Actions, actions: Actions, owed: int) -> bool:
    """Return whether `actions` include `saved` and leave enough to pay `owed`."""
    return actions.includes(saved) and actions.remaining_count - saved.remaining_count >= owed


def roll_delay_order(table: Table, agilities: Mapping[str, int]) -> list[str]:
    """Roll the order of fighters who stop delaying at the same moment."""
    table.note(PAGE, "Those who stop delaying together roll initiative for who is first.")
    totals = {}
    for name, agility in agilities.items():
        face = table.roll(Sum(f"Initiative for {name}", D6))
        table.note(PAGE, f"Initiative for {name}, with Agility: {format_addition(face, agility)}.")
        totals[name] = face + agility
    return resolve_initiative_order(table, totals)


def hold_ready(table: Table, readied: BasicAction) -> None:
    if readied.kind not in READIABLE_KINDS:
        raise RefusedError(
            f"Only a standard, move or lesser action can be readied, and {readied.name} is not one."
        )
    table.note(PAGE, f"Both actions go to hold {readied.name} ready until your next turn.")
    table.note("readying", "You name no trigger, use it once, and owe nothing for it.")


def count_concentration(table: Table, done: int) -> int:
    table.note(PAGE, "Concentrating does nothing of itself, and rules out talk.")
    table.note("concentrating", f"It counts as round {done + 1} for any rule that asks for it.")
    return done + 1


InTime = Annotated[
    bool, Flag("Used before your next turn", "What you held back is lost when it begins.")
]


class DelayInputs(Inputs):
    saved: Annotated[Saved, Pick("What you delay", "You get back only these.", SAVED_LABELS)] = (
        "both"
    )
    rival: Annotated[
        bool, Flag("A rival steps in too", "Somebody else stops delaying at the same moment.")
    ] = True
    agility: inputs.Agility = 1
    rival_agility: Annotated[int, Number("Rival’s Agility", "Added to their die.", -5, 10)] = 0
    in_time: InTime = True
    owed: inputs.Owed = 0

    def get_unused_inputs(self, action: object, data: object) -> Collection[str]:
        if not self.in_time:
            return ("rival", "agility", "rival_agility")
        return () if self.rival else ("agility", "rival_agility")


@rule
def delay(given: DelayInputs, action: Delay, table: Table) -> Verdict:
    saved = SAVED_ACTIONS[given.saved].remaining_count
    if not can_delay(SAVED_ACTIONS[given.saved], BOTH, given.owed):
        raise RefusedError(
            f"With {format_count(given.owed, 'move')} owed, you cannot set aside "
            f"{format_count(saved, 'action')}: the debt is paid first."
        )
    table.record(actions=saved * given.in_time)
    if not given.in_time:
        table.note(PAGE, "Delayed actions last only until your next turn comes up.")
        return Verdict("wasted", "Your next turn comes first, and the delayed actions are lost.")
    table.note(PAGE, "When any turn ends, you may step in and take that place in the order.")
    table.note(PAGE, "Nothing that happens as a turn begins or ends applies to this one.")
    turn = SAVED_LABELS[given.saved].lower()
    rivals = {"you": given.agility, "the rival": given.rival_agility}
    if given.rival and roll_delay_order(table, rivals)[0] != "you":
        return Verdict("second", f"The rival goes first, and then you take {turn}.")
    return Verdict("first", f"You step in at once, and take {turn}.")


def _get_action_names(data: Gempunks) -> dict[str, str]:
    return get_names(data.actions)


class ReadyInputs(Inputs):
    readied: Annotated[
        str,
        Pick("Action to ready", "Name it now; choose the moment later.", source=_get_action_names),
    ] = "heavy-attack"
    in_time: InTime = True
    owed: inputs.Owed = 0


@rule
def ready(given: ReadyInputs, action: BasicAction, table: Table) -> Verdict:
    check_full_turn(action, given.owed)
    readied = table.data.actions[given.readied]
    hold_ready(table, readied)
    table.record(actions=int(given.in_time), usual_cost=readied.cost)
    if not given.in_time:
        return Verdict("wasted", f"Your next turn begins, and the readied {readied.name} is lost.")
    return Verdict("interrupts", f"You cut in with {readied.name}, ahead of what was happening.")


class ConcentrateInputs(Inputs):
    minutes: Annotated[
        int, Number("Minutes needed", "Set by the rule that asks for it.", 1, 600, ours=True)
    ] = 30
    done: Annotated[int, Number("Rounds so far", "Already spent concentrating.", 0, 2400)] = 0
    talking: Annotated[bool, Flag("You want to talk", "You cannot do both.")] = False
    owed: inputs.Owed = 0


@rule
def concentrate(given: ConcentrateInputs, action: BasicAction, table: Table) -> Verdict:
    check_full_turn(action, given.owed)
    check_voice(given.talking)
    required_rounds = -(-given.minutes * 60 // table.data.tables.round_seconds)
    note_round_count(table, required_rounds, given.minutes)
    remaining_rounds = max(required_rounds - count_concentration(table, given.done), 0)
    table.record(rounds_left=remaining_rounds)
    if remaining_rounds:
        remaining = format_count(remaining_rounds, "more round")
        return Verdict("under-way", f"You must concentrate for {remaining}.")
    return Verdict("finished", "You have concentrated for long enough.")
