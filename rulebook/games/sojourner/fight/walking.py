"""Resolves movement square by square, with its triggers and terrain effects."""

from itertools import pairwise

from rulebook.authoring import PAGE, Verdict, format_count
from rulebook.games.sojourner.actions.hazards import roll_resist
from rulebook.games.sojourner.entries import Rolled
from rulebook.games.sojourner.fight.context import MoveContext
from rulebook.games.sojourner.fight.errata import (
    HOLD_GROUND_TRIGGERS_PER_SPACE,
    MOUNT_MOVE_REVEALS_RIDER,
)
from rulebook.games.sojourner.fight.grid import format_square
from rulebook.games.sojourner.fight.state import AbilityOffer, Fall, Walk
from rulebook.games.sojourner.mechanics.attack_declaration import get_attack_keys
from rulebook.games.sojourner.mechanics.creature import Creature, Square
from rulebook.games.sojourner.mechanics.movement import HOLD_GROUND, has_free_attack

_VERBS = {"walk": "moves", "jump": "leaps", "push": "is forced", "drift": "drifts"}


def resolve_walk(context: MoveContext, walk: Walk) -> Verdict | None:
    name, path = walk.who, walk.path
    if not path[1:]:
        return None
    held = walk.gait != "push" and context.find_grappled(name)
    if held or context[name].square != path[0] or path[-1] in context.get_blocked_squares(name):
        _cancel_dismount(context, walk)
        return Verdict("short", f"{name} is stopped at {format_square(context[name].square)}.")
    altitude = context.get_altitude(name)
    for n, (start, end) in enumerate(pairwise(path)):
        if sentry := _find_sentry(context, walk):
            reason = f"{name} is leaving your reach, and Hold Ground gives an Attack first."
            keys = get_attack_keys(context.data, melee=True)
            remaining_walk = walk._replace(path=path[n:], passed=walk.passed | {sentry.name})
            context.enqueue_tasks(
                AbilityOffer(sentry.name, reason, keys, HOLD_GROUND, name), remaining_walk
            )
            return Verdict(
                "waiting", f"{name} tries to leave {format_square(start)}, beside {sentry.name}."
            )
        context.set_position(name, end)
        if walk.passed and HOLD_GROUND_TRIGGERS_PER_SPACE.applies_to(context.revision):
            walk = walk._replace(passed=frozenset())
        if context[name].aloft:
            context.update_creature(name, aloft=max(altitude - context.get_ground_height(name), 0))
        if walk.gait == "walk":
            _note_terrain_cost(context, name, start, end)
        if end not in walk.through and (walk.gait != "jump" or end == path[-1]):
            _resolve_toxin(context, name, end)
    if walk.gait in ("jump", "push") and (height := altitude - context.get_altitude(name)) > 0:
        context.enqueue_tasks(Fall(name, height))
    includes_rider = MOUNT_MOVE_REVEALS_RIDER.applies_to(context.revision)
    for mover in context.list_with_rider(name) if includes_rider else [context[name]]:
        _update_hidden_from(context, mover.name)
    return Verdict("done", f"{name} {_VERBS[walk.gait]} to {format_square(context[name].square)}.")


def _cancel_dismount(context: MoveContext, walk: Walk) -> None:
    """Restore `riding` if `walk` is stopped on the square of the mount that it was to leave."""
    mount = walk.dismounted_from
    if mount and not context.get_distance(walk.who, mount):
        context.update_creature(walk.who, riding=mount)
        context.note("mounts", f"{walk.who} cannot leave the space, and stays on {mount}.")


def _find_sentry(context: MoveContext, walk: Walk) -> Creature | None:
    """Return the enemy whose Hold Ground triggers before `walk` leaves its square, if any."""
    mover = context[walk.who]
    sentries = [enemy for enemy in context.list_enemies(mover.name) if has_free_attack(enemy)]
    airborne = walk.gait == "jump" and mover.square != walk.path[0]
    if not sentries or not walk.provokes or airborne:
        return None
    occupant_count = sum(
        creature.square == mover.square and creature.name != walk.dismounted_from
        for creature in context.undefeated
    )
    if occupant_count > len(context.list_with_rider(mover.name)):
        return None
    eligible_sentries = (
        sentry
        for sentry in sentries
        if sentry.name not in walk.passed
        and mover.name in context.list_targets(sentry.name, sentry.reach, attack=True)
    )
    return next(eligible_sentries, None)


def _note_terrain_cost(context: MoveContext, name: str, start: Square, end: Square) -> None:
    terrain, cost = context.grid.terrain[end], context.grid.get_step_cost(start, end)
    if climb := abs(context.grid.get_descent(start, end)):
        context.note(PAGE, f"{name} climbs {format_count(climb, 'space')}, for {cost} movement.")
    elif terrain.water:
        context.note(PAGE, f"{name} swims into {format_square(end)}, for {cost} movement.")
    elif terrain.difficult:
        context.note(PAGE, f"{format_square(end)} is difficult terrain, and costs {cost} movement.")


def _resolve_toxin(context: MoveContext, name: str, square: Square) -> None:
    terrain = context.grid.terrain[square]
    if terrain.toxin is None or context[name].aloft:
        for creature in context.list_with_rider(name):
            if creature.suffocating:
                context.update_creature(creature.name, suffocating=False)
                context.note("breath", f"{creature.name} reaches clear air, and stops suffocating.")
        return
    toxin_name, resist = f"the {terrain.name.lower()}", context.data.get_entry("resist", Rolled)
    for creature in context.list_with_rider(name):
        if creature.breathless:
            context.note(
                "breath", f"{creature.name} is not breathing, and is safe from {toxin_name}."
            )
            continue
        resisted, verdict = roll_resist(
            context, creature.name, resist, toxin_name, terrain.toxin.difficulty
        )
        if not resisted:
            context.add_stress(creature.name, terrain.toxin.stress, terrain.name, "samples")
        context.add_verdict(verdict)


def _update_hidden_from(context: MoveContext, name: str) -> None:
    creature = context[name]
    if not creature.hiding:
        return
    screened = {
        enemy.name for enemy in context.list_enemies(name) if context.is_screened(name, enemy.name)
    }
    context.update_creature(name, hidden_from=creature.hidden_from & screened)
    if not screened:
        context.reveal_creature(name)
