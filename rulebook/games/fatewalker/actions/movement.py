"""Panel rules for gaits, sprinting and posture changes."""

from collections.abc import Collection
from fractions import Fraction
from typing import Annotated

from rulebook.authoring import (
    PAGE,
    Inputs,
    Number,
    Pick,
    RefusedError,
    Values,
    Verdict,
    format_count,
    format_number,
    rule,
)
from rulebook.games.fatewalker.data import GaitName, Meters, Table
from rulebook.games.fatewalker.entries import Maneuver
from rulebook.games.fatewalker.inputs import SAMPLE_SPEED, ManeuverInputs, Prone, Speed, Tick
from rulebook.games.fatewalker.mechanics.costs import (
    note_free_movement,
    note_listed_cost,
    pay_ticks,
)
from rulebook.games.fatewalker.mechanics.movement import (
    Posture,
    Sprint,
    check_gait,
    check_posture_change,
    compute_movement_rate,
    compute_travel_ticks,
    format_rate,
    note_distance,
    note_rate,
    roll_sprint,
    toggle_gait,
)


class BeginMovement(Maneuver):
    climbing_reach: Meters


class GaitInputs(Inputs):
    gait: Annotated[GaitName, Pick("Gait", "How you move.")] = "walk"
    speed: Speed = SAMPLE_SPEED
    terrain: Annotated[
        int, Number("Speed lost to terrain", "Mud, ice or a sheer wall.", 0, 10, ours=True)
    ] = 0


class TravelInputs(GaitInputs):
    distance: Annotated[float, Number("Meters to go", "How far off your goal is.", 0, 200, 0.5)] = (
        10
    )


class BeginMovementInputs(TravelInputs):
    prone: Prone = False
    wall: Annotated[
        float, Number("Meters to the wall", "How far off the surface to climb is.", 0, 10, 0.5)
    ] = 0

    @classmethod
    def get_dependent_defaults(cls, inputs: Values, action: object, data: object) -> Values:
        return {"prone": inputs["gait"] == "crawl"}

    def get_unused_inputs(self, action: object, data: object) -> Collection[str]:
        return () if self.gait == "climb" else ("wall",)


class UnderwayInputs(GaitInputs):
    elapsed: Annotated[
        int, Number("Ticks on the move", "Since you last declared your movement.", 1, 6)
    ] = 3


class SprintInputs(ManeuverInputs):
    speed: Speed = SAMPLE_SPEED
    duration: Annotated[int, Number("Ticks spent", "How long you keep sprinting.", 1, 60)] = 6


class PostureInputs(Inputs):
    prone: Prone = False
    speed: Speed = SAMPLE_SPEED
    tick: Tick = 1


@rule
def begin_movement(inputs: BeginMovementInputs, action: BeginMovement, table: Table) -> Verdict:
    check_gait(inputs.gait, inputs.prone)
    if inputs.gait == "climb" and inputs.wall > action.climbing_reach:
        reach = format_number(action.climbing_reach)
        raise RefusedError(f"A climb starts within {reach} m of the wall.")
    table.record(ticks=note_listed_cost(table, action))
    meters = note_rate(table, inputs.gait, inputs.speed, inputs.terrain)
    travel = compute_travel_ticks(table.data, inputs.distance, meters)
    table.note("movement", "The ground is covered evenly, tick by tick, while you do other things.")
    table.record(travel_ticks=travel)
    name, distance = table.data.tables.gaits[inputs.gait].name, format_number(inputs.distance)
    return Verdict("moving", f"{name} {distance} m takes {format_count(travel, 'tick')}.")


@rule
def sprint(inputs: SprintInputs, action: Sprint, table: Table) -> Verdict:
    meters, _ = roll_sprint(table, action, inputs.sheet, inputs.duration, inputs.modifier)
    speed = format_rate(table.data, meters)
    if meters <= compute_movement_rate(table.data, "run", inputs.speed):
        return Verdict("no-gain", f"The sprint is no faster than a run: {speed}.")
    return Verdict("gain", f"The sprint covers {speed}.")


@rule
def posture(inputs: PostureInputs, action: Posture, table: Table) -> Verdict:
    check_posture_change(action, inputs.prone)
    tick = pay_ticks(table, inputs.tick, note_listed_cost(table, action))
    gait: GaitName = "crawl" if action.ends == "prone" else "run"
    rate = format_rate(table.data, note_rate(table, gait, inputs.speed))
    text = f"The character is {action.ends}, acts again on tick {tick}, and can then {gait} {rate}."
    return Verdict(action.ends, text)


@rule
def stop_movement(inputs: UnderwayInputs, action: Maneuver, table: Table) -> Verdict:
    note_free_movement(table, action)
    covered = format_number(_record_distance(table, inputs))
    pose = table.data.tables.gaits[inputs.gait].stops
    table.note("movement" if inputs.gait == "climb" else PAGE, f"Stopping leaves you {pose}.")
    return Verdict("stopped", f"The character stops after {covered} m, and is {pose}.")


@rule
def change_movement(inputs: UnderwayInputs, action: Maneuver, table: Table) -> Verdict:
    gait = toggle_gait(inputs.gait)
    note_free_movement(table, action)
    covered = format_number(_record_distance(table, inputs))
    rate = format_rate(table.data, note_rate(table, gait, inputs.speed, inputs.terrain))
    return Verdict("moving", f"After {covered} m the character changes to a {gait}: {rate}.")


@rule
def continue_movement(inputs: TravelInputs, action: Maneuver, table: Table) -> Verdict:
    note_free_movement(table, action)
    meters = note_rate(table, inputs.gait, inputs.speed, inputs.terrain)
    period = table.data.tables.movement_ticks
    travel = compute_travel_ticks(table.data, inputs.distance, meters)
    table.note(PAGE, f"One declaration keeps the pace for {period} ticks.")
    table.record(covered=min(float(meters), inputs.distance), travel_ticks=travel)
    if travel <= period:
        return Verdict("arrives", f"The character arrives in {format_count(travel, 'tick')}.")
    left = format_number(inputs.distance - meters)
    return Verdict("moving", f"After {period} ticks, {left} m remain. Declare again.")


def _record_distance(table: Table, inputs: UnderwayInputs) -> Fraction:
    meters = note_rate(table, inputs.gait, inputs.speed, inputs.terrain)
    covered = meters * inputs.elapsed / table.data.tables.movement_ticks
    note_distance(table, "movement", inputs.elapsed, covered)
    table.record(covered=covered)
    return covered
