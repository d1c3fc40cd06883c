"""Door actions, whose cost depends on the door's weight and on carrying capacity."""

from typing import Annotated, Literal

from rulebook.authoring import PAGE, Controls, Number, Pick, Verdict, format_number, rule
from rulebook.games.gempunks import inputs
from rulebook.games.gempunks.actions.lesser import LesserInputs
from rulebook.games.gempunks.data import Table
from rulebook.games.gempunks.entries import Door

DoorDirection = Literal["pull", "push"]


def compute_door_limit(action: Door, capacity: float, direction: DoorDirection) -> float:
    return capacity * (action.pull if direction == "pull" else action.push)


def can_move_door(action: Door, capacity: float, direction: DoorDirection, weight: float) -> bool:
    limit = compute_door_limit(action, capacity, direction)
    return weight < limit if action.under else weight <= limit


def describe_limit(action: Door, capacity: float, direction: DoorDirection) -> str:
    comparison = "under" if action.under else "up to"
    limit = format_number(compute_door_limit(action, capacity, direction))
    return f"{action.name} can {direction} a door of {comparison} {limit} kg."


def note_capacity(table: Table, action: Door, muscle: int, direction: DoorDirection) -> float:
    """Return the carrying capacity, and add steps that give the door weight limit."""
    capacity = table.data.tables.compute_capacity(muscle)
    table.note("muscle", f"Muscle {format_number(muscle)} can carry {format_number(capacity)} kg.")
    table.note(PAGE, describe_limit(action, capacity, direction))
    return capacity


class DoorInputs(LesserInputs):
    weight: Annotated[float, Number("Door’s weight", "In kilograms.", 0, 5000, 1.0)] = 25
    way: Annotated[DoorDirection, Pick("Pull or push", "You can push more than you can pull.")] = (
        "pull"
    )
    muscle: inputs.Muscle = 0

    @classmethod
    def select_controls(cls, controls: Controls, action: Door, data: object) -> Controls:
        return {n: c for n, c in controls.items() if n != "moment" or action.kind == "lesser"}


@rule
def door(given: DoorInputs, action: Door, table: Table) -> Verdict:
    if action.kind == "lesser":
        given.check_moment(table)
    capacity = note_capacity(table, action, given.muscle, given.way)
    table.record(capacity=capacity, limit=compute_door_limit(action, capacity, given.way))
    sufficient_actions = [
        entry
        for entry in table.data.list_door_actions()
        if can_move_door(entry, capacity, given.way, given.weight)
    ]
    subject = f"The {format_number(given.weight)} kg door"
    if not sufficient_actions:
        return Verdict("stuck", f"{subject} is too heavy for you to {given.way}.")
    cheapest = sufficient_actions[0]
    if action not in sufficient_actions:
        return Verdict("too-heavy", f"{subject} takes more effort: use {cheapest.name}.")
    remark = f", though a {cheapest.cost.lower()} would do" if cheapest.price < action.price else ""
    return Verdict("swings", f"{subject} swings for a {action.cost.lower()}{remark}.")
