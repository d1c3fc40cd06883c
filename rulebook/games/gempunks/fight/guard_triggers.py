"""Triggers a guard when a fighter acts in its area or moves through it."""

from collections.abc import Iterator
from math import dist
from typing import NamedTuple

from rulebook.authoring import PAGE, format_number
from rulebook.games.gempunks.entries import RangedGuard
from rulebook.games.gempunks.fight.context import MoveContext
from rulebook.games.gempunks.fight.state import FighterState
from rulebook.games.gempunks.geometry import Area, Point
from rulebook.games.gempunks.mechanics.guards import can_notice, compute_trigger_meters

TOLERANCE = 0.003
"""Absorbs the rounding of positions, so that a step that ends on a trigger counts."""

Intervals = tuple[tuple[float, float], ...]


class Trigger(NamedTuple):
    """A point, `meters` along a path, at which `who` may interrupt."""

    meters: float
    who: str
    event: str
    readied: bool = False


def trigger_guards(context: MoveContext, actor: FighterState) -> Iterator[str]:
    """Yield the name of each guard that a standard action of `actor` triggers."""
    for guard in context.list_opponents(actor):
        if (
            guard.watch
            and context.get_guarded_area(guard).contains(actor.at)
            and _resolve_noticing(context, guard, actor)
        ):
            if actor.name not in guard.watch.triggered_by:
                _reset_trigger_meters(context, guard, actor, context.get_speed(actor))
            yield guard.name


def find_next_stop(
    context: MoveContext, actor: FighterState, end: Point, speed: float, running: bool
) -> tuple[Point, list[Trigger]]:
    """Return the first point at which the move can be interrupted, and the triggers there."""
    crossings: dict[str, Intervals] = {}
    triggers: list[Trigger] = []
    for other in context.list_opponents(actor):
        if other.readied:
            triggers += _iter_reach_triggers(context, other, actor, end, readied=True)
        if other.watch is None:
            continue
        intervals = context.get_guarded_area(other).clip_segment(actor.at, end)
        if intervals and _resolve_noticing(context, other, actor, running):
            crossings[other.name] = intervals
            triggers += _iter_triggers(context, other, actor, end, intervals)
    stop_meters = min((trigger.meters for trigger in triggers), default=dist(actor.at, end))
    first = {s.who: s for s in triggers if s.meters <= stop_meters + TOLERANCE}
    for name, intervals in crossings.items():
        guard = context.fighters[name]
        if name in first:
            _reset_trigger_meters(context, guard, actor, speed)
        else:
            crossed = sum(max(min(far, stop_meters) - near, 0) for near, far in intervals)
            _set_meters_to_trigger(
                context, guard, actor, _get_meters_to_trigger(context, guard, actor) - crossed
            )
    arrived = stop_meters >= dist(actor.at, end) - TOLERANCE
    return end if arrived else actor.at.move_toward(end, stop_meters), list(first.values())


def _resolve_noticing(
    context: MoveContext, guard: FighterState, actor: FighterState, running: bool = False
) -> bool:
    action, _ = context.get_guard(guard.name)
    stealth = actor.stealth + running * context.data.tables.penalties.running_stealth
    if can_notice(action, guard.perception, stealth):
        return True
    context.note_once(
        PAGE if isinstance(action, RangedGuard) else "melee-guard",
        f"{guard.name}’s Perception of {format_number(guard.perception + action.inside)} is under "
        f"{actor.name}’s Stealth of {format_number(stealth)}, so the guard is not set off.",
    )
    return False


def _iter_triggers(
    context: MoveContext, guard: FighterState, actor: FighterState, end: Point, intervals: Intervals
) -> Iterator[Trigger]:
    due = _get_meters_to_trigger(context, guard, actor)
    for near, far in intervals:
        if far - near >= due - TOLERANCE:
            yield Trigger(near + due, guard.name, "moves in the guarded area")
            break
        due -= far - near
    if not isinstance(context.get_guard(guard.name)[0], RangedGuard):
        yield from _iter_reach_triggers(context, guard, actor, end, readied=False)


def _iter_reach_triggers(
    context: MoveContext, other: FighterState, actor: FighterState, end: Point, readied: bool
) -> Iterator[Trigger]:
    if (
        other.at.measure_distance(actor.at) > other.sheet.reach
        and other.name not in actor.grappling
    ):
        reach = Area(other.at, other.sheet.reach + TOLERANCE, walls=context.walls)
        for near, _ in reach.clip_segment(actor.at, end):
            if near > TOLERANCE:
                yield Trigger(near, other.name, "comes within reach", readied)
            break


def _get_meters_to_trigger(context: MoveContext, guard: FighterState, actor: FighterState) -> float:
    action, watch = context.get_guard(guard.name)
    return dict(watch.due).get(actor.name, compute_trigger_meters(action, 0, was_triggered=False))


def _reset_trigger_meters(
    context: MoveContext, guard: FighterState, actor: FighterState, speed: float
) -> None:
    action, watch = context.get_guard(guard.name)
    context.update_fighter(
        guard.name, watch=watch._replace(triggered_by=watch.triggered_by | {actor.name})
    )
    _set_meters_to_trigger(
        context, guard, actor, compute_trigger_meters(action, speed, was_triggered=True)
    )


def _set_meters_to_trigger(
    context: MoveContext, guard: FighterState, actor: FighterState, meters: float
) -> None:
    _, watch = context.get_guard(guard.name)
    due = dict(watch.due) | {actor.name: round(meters, 3)}
    context.update_fighter(guard.name, watch=watch._replace(due=tuple(due.items())))
