"""Move, Stand Up and Lie Down."""

from rulebook.authoring import Move, Pick, Record, RefusedError, format_number
from rulebook.games.gempunks.entries import BasicAction
from rulebook.games.gempunks.fight.context import MoveContext, Plan
from rulebook.games.gempunks.fight.destinations import DestinationLabels, Destinations
from rulebook.games.gempunks.fight.interrupts import TravelTask
from rulebook.games.gempunks.fight.situation import Situation
from rulebook.games.gempunks.fight.state import FighterState, Task
from rulebook.games.gempunks.geometry import Point
from rulebook.games.gempunks.mechanics.movement import (
    check_prone,
    check_standing,
    drop_prone,
    note_speed,
    note_standing,
)


def create_leg_tasks(
    situation: Situation, actor: FighterState, end: Point, allowed_meters: float = 0
) -> tuple[Task, TravelTask]:
    """Return the tasks of one straight leg, running if needed.

    The unused part of `allowed_meters` remains available for the rest of the turn.
    """
    meters = actor.at.measure_distance(end)
    running = meters > situation.get_speed(actor)
    return BeginLegTask(
        actor.name, running, max(allowed_meters - meters, 0)
    ), TravelTask.from_destination(situation, actor, end, running)


class BeginLegTask(Record):
    who: str
    running: bool
    remaining_meters: float

    def run(self, context: MoveContext) -> None:
        actor = context.fighters[self.who]
        if not context.can_act(actor):
            return
        group_size = len(actor.grappling) + 1
        note_speed(
            context.table,
            actor.sheet.speed,
            running=self.running,
            prone=actor.prone,
            group_size=group_size,
        )
        if context.turn.who == self.who:
            context.update_turn(stride=round(self.remaining_meters, 2))


def _create_destination_pick(destinations: Destinations, meters: float) -> Pick:
    default_key = destinations.find_default()
    if default_key is None:
        raise RefusedError(f"There is nowhere to go within {format_number(meters)} m.")
    labels = DestinationLabels(destinations, {})
    return Pick(
        "Move to", "One straight leg.", labels, name="to", default=default_key, on_board=True
    )


def plan_move(situation: Situation, actor: FighterState, action: BasicAction) -> Plan:
    max_meters = situation.get_speed(actor, running=True)
    destinations = Destinations(situation, actor, max_meters)
    return Plan(
        params=(_create_destination_pick(destinations, max_meters),),
        tasks=lambda move: create_leg_tasks(
            situation, actor, destinations[move.text("to")], situation.get_speed(actor)
        ),
    )


def plan_keep_moving(situation: Situation, actor: FighterState) -> Plan:
    meters = situation.turn.stride
    destinations = Destinations(situation, actor, meters)

    def perform(context: MoveContext, move: Move) -> None:
        context.push_tasks(
            *create_leg_tasks(situation, actor, destinations[move.text("to")], meters)
        )

    return Plan(perform, (_create_destination_pick(destinations, meters),))


def plan_stand_up(situation: Situation, actor: FighterState, action: BasicAction) -> Plan:
    check_prone(actor.prone)

    def perform(context: MoveContext, move: Move) -> None:
        note_standing(context.table)
        context.update_fighter(actor.name, prone=False, felled=False)
        context.add_sentence(f"{actor.name} stands up.", "standing")

    return Plan(perform)


def plan_lie_down(situation: Situation, actor: FighterState, action: BasicAction) -> Plan:
    check_standing(actor.prone)

    def perform(context: MoveContext, move: Move) -> None:
        drop_prone(context.table, actor.sheet.speed)
        context.update_fighter(actor.name, prone=True)
        context.stop_movement(actor.name)
        context.add_sentence(f"{actor.name} lies down.", "prone")

    return Plan(perform)
