"""Panel rules for the evasions that are not opposed by a single attack."""

from dataclasses import replace
from typing import Annotated, Any

from rulebook.authoring import (
    Controls,
    Flag,
    Modifier,
    Number,
    RefusedError,
    Verdict,
    format_count,
    format_number,
    rule,
)
from rulebook.games.fatewalker.data import Fatewalker, Table
from rulebook.games.fatewalker.entries import Amount, Positive, RolledManeuver
from rulebook.games.fatewalker.inputs import SAMPLE_SPEED, ManeuverInputs, Speed
from rulebook.games.fatewalker.mechanics.costs import note_listed_cost
from rulebook.games.fatewalker.mechanics.dice import Attempt, create_gm_modifier, roll_successes
from rulebook.games.fatewalker.mechanics.evasion import (
    EvasiveRunning,
    Footwork,
    roll_evasive_running,
    roll_footwork,
)
from rulebook.games.fatewalker.mechanics.movement import check_stationary

FootworkDice = Annotated[int, Number("Footwork dice", "Dice spent from your Footwork bank.", 0, 2)]


class EvadeAoe(RolledManeuver):
    meters_per_success: Positive
    dive_meters: Amount
    dive_ticks: Amount


class EvadeAoeInputs(ManeuverInputs):
    dive: Annotated[bool, Flag("Dive prone", "Slower, but it gains ground for sure.")] = False
    distance: Annotated[
        float, Number("Meters from the impact", "Where you stand as it lands.", 0, 50, 0.5)
    ] = 1
    radius: Annotated[
        float, Number("Blast radius", "You are clear at this many meters.", 1, 50, 0.5, ours=True)
    ] = 3
    footwork: FootworkDice = 0

    @classmethod
    def select_controls(cls, controls: Controls, action: Any, data: Any) -> Controls:
        return cap_footwork(super().select_controls(controls, action, data), data)


class EvasiveRunningInputs(ManeuverInputs):
    speed: Speed = SAMPLE_SPEED


class FootworkInputs(ManeuverInputs):
    renewing: Annotated[bool, Flag("Renewing", "Your last Footwork has just run out.")] = False
    moving: Annotated[bool, Flag("Moving", "You are using some other kind of movement.")] = False
    room: Annotated[
        float, Number("Clear floor", "The side of the free square, in meters.", 0, 20, 0.5)
    ] = 3


def cap_footwork(controls: Controls, data: Fatewalker) -> Controls:
    control = controls["footwork"]
    assert isinstance(control, Number)
    max_dice = data.get_entry("footwork", Footwork).most_dice
    return controls | {"footwork": replace(control, high=max_dice)}


@rule
def evade_aoe(inputs: EvadeAoeInputs, action: EvadeAoe, table: Table) -> Verdict:
    modifiers = Modifier("Footwork", inputs.footwork), create_gm_modifier(inputs.modifier)
    success_count = roll_successes(table, Attempt.from_action(action, inputs.sheet, *modifiers))
    label = f"For {format_count(success_count, 'success')}"
    earned = Modifier(label, success_count * action.meters_per_success)
    dive = Modifier("Diving prone", action.dive_meters * inputs.dive)
    gained = table.sum_modifiers([earned, dive], "m")
    slower = Modifier("The dive", action.dive_ticks * inputs.dive)
    ticks = note_listed_cost(table, action) + table.sum_modifiers([slower], "tick", "ticks")
    table.record(successes=success_count, gained=gained, ticks=ticks, prone=inputs.dive)
    away = inputs.distance + gained
    outcome, where = ("clear", "clear of") if away >= inputs.radius else ("caught", "still inside")
    return Verdict(outcome, f"The character ends {format_number(away)} m away, {where} the blast.")


@rule
def evasive_running(inputs: EvasiveRunningInputs, action: EvasiveRunning, table: Table) -> Verdict:
    success_count, meters, lost = roll_evasive_running(table, action, inputs.sheet, inputs.modifier)
    outcome = "edge" if success_count > action.wasted else "no-edge"
    return Verdict(outcome, f"The character runs {meters} m, while {lost}.")


@rule
def footwork(inputs: FootworkInputs, action: Footwork, table: Table) -> Verdict:
    check_stationary(action, inputs.moving)
    if inputs.room < action.room:
        side = format_number(action.room)
        raise RefusedError(f"{action.name} needs about {side} by {side} m of clear floor.")
    return roll_footwork(table, action, inputs.sheet, inputs.renewing, inputs.modifier)[-1]
