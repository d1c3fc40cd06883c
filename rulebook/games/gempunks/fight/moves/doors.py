"""Opening and closing doors."""

from rulebook.authoring import Move, create_pick, format_number, require
from rulebook.games.gempunks.actions.doors import (
    DoorDirection,
    can_move_door,
    describe_limit,
    note_capacity,
)
from rulebook.games.gempunks.entries import Door
from rulebook.games.gempunks.fight.context import MoveContext, Plan
from rulebook.games.gempunks.fight.situation import Situation
from rulebook.games.gempunks.fight.state import DoorState, FighterState


def plan_door(situation: Situation, actor: FighterState, action: Door) -> Plan:
    capacity = situation.data.tables.compute_capacity(actor.sheet.muscle)
    labels, reason = {}, "No door is within reach."
    for state in situation.state.doors:
        door = situation.ground.doors[state.key]
        if not situation.can_reach(actor, door.box.clamp_point(actor.at)):
            continue
        name, direction = door.name.lower(), get_door_direction(situation, actor, state)
        if situation.is_broken(state):
            reason = f"The {name} is broken."
        elif state.open and any(door.box.contains(other.at) for other in situation.list_present()):
            reason = f"Somebody stands in the way of the {name}."
        elif can_move_door(action, capacity, direction, door.weight):
            labels[state.key] = f"{direction.title()} the {name} {'shut' if state.open else 'open'}"
        else:
            limit = describe_limit(action, capacity, direction)
            reason = f"The {name} weighs {format_number(door.weight)} kg. {limit}"
    require(labels, reason)

    def perform(context: MoveContext, move: Move) -> None:
        state = situation.get_door(move.text("door"))
        door, verb = situation.ground.doors[state.key], "shuts" if state.open else "opens"
        note_capacity(
            context.table, action, actor.sheet.muscle, get_door_direction(situation, actor, state)
        )
        context.update_door(state.key, open=not state.open)
        context.add_sentence(
            f"{actor.name} {verb} the {format_number(door.weight)} kg {door.name.lower()}.",
            "swings",
        )

    return Plan(perform, (create_pick("door", "Door", "One within reach.", labels, on_board=True),))


def get_door_direction(
    situation: Situation, actor: FighterState, state: DoorState
) -> DoorDirection:
    south = actor.at.y > situation.ground.doors[state.key].box.centre.y
    return "pull" if south == state.open else "push"
