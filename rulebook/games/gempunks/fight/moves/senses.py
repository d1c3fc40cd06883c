"""Cower, Sneak, Pay Attention and the two searches."""

from collections.abc import Iterable

from rulebook.authoring import PAGE, Move, Pick, create_pick, format_number, require
from rulebook.games.gempunks.entries import (
    Cower,
    PayAttention,
    Search,
    SearchAction,
    Sneak,
    TactileSearch,
)
from rulebook.games.gempunks.fight.cones import create_direction_pick, read_heading
from rulebook.games.gempunks.fight.context import MoveContext, PerformTask, Plan
from rulebook.games.gempunks.fight.destinations import DestinationLabels, Destinations
from rulebook.games.gempunks.fight.immediate_prompts import queue_reveal
from rulebook.games.gempunks.fight.moves.movement import create_leg_tasks
from rulebook.games.gempunks.fight.situation import Situation
from rulebook.games.gempunks.fight.state import FighterState, Task
from rulebook.games.gempunks.geometry import is_clear
from rulebook.games.gempunks.mechanics.movement import compute_sneak_meters
from rulebook.games.gempunks.mechanics.senses import (
    is_in_search_cone,
    note_grades,
    resolve_detection,
    sum_temporary_bonus,
)
from rulebook.games.gempunks.scenes import Cache


def plan_cower(situation: Situation, actor: FighterState, action: Cower) -> Plan:
    def perform(context: MoveContext, move: Move) -> None:
        _add_stealth(context, actor, action)
        context.table.note(
            PAGE,
            "Until your next action, total cover stops every attack that cannot go through it, "
            f"and no shot from {format_number(action.safe_from)} m or more can hit you.",
        )
        context.update_fighter(actor.name, cowering=True)
        context.stop_movement(actor.name)
        context.add_sentence(f"{actor.name} cowers.")

    return Plan(perform)


def plan_sneak(situation: Situation, actor: FighterState, action: Sneak) -> Plan:
    meters = compute_sneak_meters(action, situation.get_speed(actor))
    destinations = Destinations(situation, actor, meters)

    def perform(context: MoveContext, move: Move) -> None:
        context.table.note(PAGE, f"{action.name} covers up to {format_number(meters)} m.")
        context.add_sentence(
            f"{actor.name} sneaks, "
            f"at Stealth {format_number(_add_stealth(context, actor, action))}."
        )

    def create_tasks(move: Move) -> tuple[Task, ...]:
        to = move.text("to")
        legs = (
            () if to == actor.name else create_leg_tasks(situation, actor, destinations[to], meters)
        )
        return PerformTask(actor.name, action, Move(move.id)), *legs

    labels, first = (
        DestinationLabels(destinations, {actor.name: "Stay here"}),
        destinations.find_default() or actor.name,
    )
    to = Pick("Sneak to", "One straight leg.", labels, name="to", default=first, on_board=True)
    return Plan(perform, (to,), create_tasks)


def _add_stealth(context: MoveContext, actor: FighterState, action: Sneak | Cower) -> int:
    bonus = sum_temporary_bonus(context.table, action.name, action.stealth, "Stealth")
    stealth = context.update_fighter(actor.name, stealth_bonus=actor.stealth_bonus + bonus).stealth
    context.table.record(stealth=stealth)
    return stealth


def plan_pay_attention(situation: Situation, actor: FighterState, action: PayAttention) -> Plan:
    def perform(context: MoveContext, move: Move) -> None:
        bonus = sum_temporary_bonus(context.table, action.name, action.perception, "Perception")
        alert = context.update_fighter(actor.name, perception_bonus=actor.perception_bonus + bonus)
        context.table.record(perception=alert.perception)
        context.add_sentence(
            f"{actor.name} pays attention, at Perception {format_number(alert.perception)}."
        )
        for other in filter(situation.is_awake, situation.list_opponents(actor)):
            in_plain_view, when = resolve_detection(
                context.table, other.stealth, situation.compute_perception(alert, other.at)
            )
            if not in_plain_view:
                context.add_sentence(f"{other.name} is noticed {when}.")

    return Plan(perform)


def plan_search(situation: Situation, actor: FighterState, action: Search) -> Plan:
    caches = _get_unfound_caches(situation, actor)

    def perform(context: MoveContext, move: Move) -> None:
        heading = read_heading(actor, move, {key: cache.at for key, cache in caches.items()})
        context.table.note(PAGE, f"The search covers a cone {format_number(action.length)} m long.")
        covered = (
            key
            for key, cache in caches.items()
            if is_in_search_cone(
                action,
                actor.at.measure_distance(cache.at),
                actor.at.compute_bearing(heading, cache.at),
            )
            if is_clear(actor.at, cache.at, situation.walls)
        )
        _search_caches(context, actor, action, covered)

    targets = {key: f"the {cache.name.lower()}" for key, cache in caches.items()}
    return Plan(perform, (create_direction_pick(targets),))


def plan_tactile_search(situation: Situation, actor: FighterState, action: TactileSearch) -> Plan:
    near = {
        key: c.name
        for key, c in _get_unfound_caches(situation, actor).items()
        if situation.can_reach(actor, c.at)
    }
    require(near, "No hiding place is within reach.")
    return Plan(
        lambda context, move: _search_caches(context, actor, action, [move.text("patch")]),
        (create_pick("patch", "Feel through", "One patch within reach.", near, on_board=True),),
    )


def _search_caches(
    context: MoveContext, actor: FighterState, action: SearchAction, covered: Iterable[str]
) -> None:
    note_grades(context.table, action)
    caches = context.ground.caches
    queue_reveal(context, actor, [key for key in covered if caches[key].hidden in action.finds])


def _get_unfound_caches(situation: Situation, actor: FighterState) -> dict[str, Cache]:
    caches = sorted(
        situation.ground.caches.items(), key=lambda pair: actor.at.measure_distance(pair[1].at)
    )
    return {key: cache for key, cache in caches if key not in situation.state.found}
