"""Cure, Repair, and Stop Drop and Roll."""

from collections.abc import Collection
from dataclasses import replace
from typing import Annotated, Literal

from rulebook.authoring import (
    PAGE,
    Controls,
    Flag,
    Inputs,
    Number,
    Pick,
    Verdict,
    format_count,
    format_number,
    rule,
)
from rulebook.games.gempunks import inputs
from rulebook.games.gempunks.data import Table
from rulebook.games.gempunks.entries import BasicAction, Mending, Patient
from rulebook.games.gempunks.mechanics.costs import note_round_count
from rulebook.games.gempunks.mechanics.lesser import check_reach
from rulebook.games.gempunks.mechanics.mending import (
    PATIENTS,
    check_patient,
    get_healing_outcome,
    note_smothering,
    roll_treatment,
)


class MendingInputs(Inputs):
    nature: inputs.Nature = 0
    items: inputs.Items = 0
    duration: Annotated[int, Number("Time spent", "One action is taken each round.", 1, 240)] = 15
    unit: Annotated[
        Literal["rounds", "minutes"], Pick("Counted in", "The unit of the time spent.")
    ] = "minutes"
    menders: Annotated[int, Number("People at work", "They all add to one count.", 1, 6)] = 1
    patient: Annotated[Patient, Pick("Target", "What you are working on.", PATIENTS)] = "creature"
    done: Annotated[int, Number("Actions so far", "Already spent on this target.", 0, 599)] = 0
    wounds: Annotated[int, Number("Wounds", "How many there are to heal.", 0, 30)] = 1
    hp: Annotated[int, Number("HP now", "What the target has left.", -10, 30)] = 0
    distance: inputs.Nearby = 1
    reach: inputs.Reach = 1

    @classmethod
    def select_controls(cls, controls: Controls, action: Mending, data: object) -> Controls:
        del controls["items" if action.skill == "nature" else "nature"]
        return controls | {"patient": replace(controls["patient"], default=action.treats[0])}

    def get_unused_inputs(self, action: object, data: object) -> Collection[str]:
        return ("hp",) if self.patient == "terrain" else ()


@rule
def mend(given: MendingInputs, action: Mending, table: Table) -> Verdict:
    check_patient(table.data, action, given.patient, given.wounds, given.hp)
    check_reach(given.distance, given.reach, "The target")
    rounds = given.duration
    if given.unit == "minutes":
        rounds = given.duration * 60 // table.data.tables.round_seconds
        note_round_count(table, rounds, given.duration)
    if given.menders > 1:
        table.note("mending", f"All {given.menders} add their actions to the same count.")
    actions, bonus = rounds * given.menders, getattr(given, action.skill)
    healed = roll_treatment(table, action, bonus, given.done, actions, given.wounds)
    if (remaining_count := action.every - given.done % action.every - actions) > 0:
        remaining = format_count(remaining_count, "action")
        return Verdict("no-check", f"No roll yet: the next check is {remaining} away.")
    outcome = get_healing_outcome(healed, given.wounds)
    if not healed:
        return Verdict(outcome, "No check passes, so nothing is healed.")
    if given.patient == "terrain":
        side, sections = format_number(action.section), format_count(healed, "section")
        table.note(PAGE, f"Destroyed terrain is restored {side} m by {side} m at a time.")
        return Verdict(outcome, f"You restore {sections} of {side} m by {side} m.")
    return Verdict(outcome, f"You heal {healed} of {format_count(given.wounds, 'wound')}.")


class FireInputs(Inputs):
    burning: Annotated[bool, Flag("You are on fire", "You are within your own reach.")] = True
    others: Annotated[int, Number("Other fires", "Burning creatures or objects.", 0, 3)] = 2
    first: Annotated[float, Number("First fire", "Meters away.", 0, 50, 0.5)] = 1
    second: Annotated[float, Number("Second fire", "Meters away.", 0, 50, 0.5)] = 3
    third: Annotated[float, Number("Third fire", "Meters away.", 0, 50, 0.5)] = 5
    reach: inputs.Reach = 1

    def get_unused_inputs(self, action: object, data: object) -> Collection[str]:
        return ("first", "second", "third")[self.others :]


@rule
def stop_drop_and_roll(given: FireInputs, action: BasicAction, table: Table) -> Verdict:
    fires = [given.first, given.second, given.third][: given.others] + [0] * given.burning
    extinguished_count = sum(distance <= given.reach for distance in fires)
    note_smothering(table, given.reach)
    table.record(put_out=extinguished_count, still_burning=len(fires) - extinguished_count)
    if not extinguished_count:
        return Verdict("none-out", "Nothing within your reach is on fire.")
    if extinguished_count < len(fires):
        return Verdict("some-out", f"You put out {extinguished_count} of the {len(fires)} fires.")
    extinguished = format_count(extinguished_count, "fire")
    return Verdict("all-out", f"You put out {extinguished}, and nothing else is burning.")
