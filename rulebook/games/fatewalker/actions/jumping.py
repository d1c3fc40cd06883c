"""Panel rules for standing jumps and running leaps."""

from fractions import Fraction
from typing import Annotated

from rulebook.authoring import PAGE, Number, Verdict, format_number, rule
from rulebook.games.fatewalker.data import Table
from rulebook.games.fatewalker.entries import RolledManeuver
from rulebook.games.fatewalker.inputs import SAMPLE_SPEED, ManeuverInputs, Speed
from rulebook.games.fatewalker.mechanics.dice import create_gm_modifier
from rulebook.games.fatewalker.mechanics.jumping import (
    compute_run_up_penalty,
    measure_leap,
    roll_jump,
)

RunUpMeters = Annotated[
    float, Number("Run-up", "The meters you run before you take off.", 0, 20, 0.5)
]


class JumpInputs(ManeuverInputs):
    speed: Speed = SAMPLE_SPEED
    gap: Annotated[float, Number("Gap", "The meters that you need to clear.", 0, 20, 0.5)] = 2
    load: Annotated[
        int, Number("Speed lost to load", "The GM's penalty for encumbrance.", 0, 10, ours=True)
    ] = 0


class LeapInputs(JumpInputs):
    run_up: RunUpMeters = 5


@rule
def jump(inputs: JumpInputs, action: RolledManeuver, table: Table) -> Verdict:
    modifier = create_gm_modifier(inputs.modifier)
    speed = roll_jump(table, action, inputs.sheet, modifier, load=inputs.load)
    height = 100 * measure_leap(table, "up", speed)
    table.record(height_cm=height)
    meters = measure_leap(table, "standing", speed)
    return _resolve_landing(table, inputs, meters, f"rises {format_number(height)} cm, or carries")


@rule
def leap(inputs: LeapInputs, action: RolledManeuver, table: Table) -> Verdict:
    run_up = compute_run_up_penalty(table.data, inputs.run_up)
    modifier = create_gm_modifier(inputs.modifier)
    speed = roll_jump(table, action, inputs.sheet, run_up, modifier, load=inputs.load)
    table.note(PAGE, "The time spent on the run-up is extra.")
    return _resolve_landing(table, inputs, measure_leap(table, "running", speed), "carries")


def _resolve_landing(table: Table, inputs: JumpInputs, meters: Fraction, verb: str) -> Verdict:
    table.record(leap_meters=meters)
    outcome, end = ("clears", "enough") if meters >= inputs.gap else ("short", "too little")
    length, gap = format_number(meters), format_number(inputs.gap)
    return Verdict(outcome, f"The jump {verb} {length} m: {end} for a gap of {gap} m.")
