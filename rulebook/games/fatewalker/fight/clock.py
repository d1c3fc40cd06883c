"""Advances the clock between moves: updates positions and expires timed effects."""

from math import copysign

from rulebook.games.fatewalker.fight.context import ActorContext, FightConfig
from rulebook.games.fatewalker.fight.state import FighterState, FightState
from rulebook.games.fatewalker.mechanics.movement import compute_movement_rate


def advance_to_decision(config: FightConfig, state: FightState) -> FightState:
    """Discard obsolete pending actions, then advance the clock until a fighter has a move."""
    if state.over:
        return state._replace(incoming=(), declared=None)
    if state.incoming or state.declared:
        state = _drop_yielded(state)
    while not (state.incoming or state.declared or state.ready or state.due_mover):
        state = _advance_tick(config, state)
    return state


def _drop_yielded(state: FightState) -> FightState:
    if len(state.active) == len(state.fighters):
        return state
    declared = state.declared
    if declared:
        preemptors = tuple(name for name in declared.preemptors if not state[name].out)
        declared = None if state[declared.actor].out else declared._replace(preemptors=preemptors)
    incoming = tuple(each for each in state.incoming if not state[each.attack.target].out)
    return state._replace(incoming=incoming, declared=declared)


def _advance_tick(config: FightConfig, state: FightState) -> FightState:
    """Return the state at the next tick on which anything happens."""
    movers = [each.name for each in state.active if each.motion]
    now = state.now + 1 if movers else min([each.tick for each in state.active])
    state = FightState(
        tuple([_expire_effects(each, now) for each in state.fighters]), now, state.cover
    )
    for name in movers:
        state = state.replace_fighters(_step_motion(ActorContext(config, state, state[name])))
    for name in movers:
        actor = state[name]
        if actor.motion and not ActorContext(config, state, actor).get_goal_distance(
            actor.motion.goal
        ):
            state = state.replace_fighters(
                actor.stop_moving(now)._replace(ran=actor.get_run_up(now))
            )
    return state


def _expire_effects(fighter: FighterState, now: int) -> FighterState:
    if fighter.rush and now >= fighter.rush.until:
        fighter = fighter._replace(rush=None)
    if fighter.ran and now > fighter.ran.until:
        fighter = fighter._replace(ran=None)
    if fighter.covering and now > fighter.covering.until:
        fighter = fighter._replace(covering=None)
    return fighter


def _step_motion(context: ActorContext) -> FighterState:
    data, before, motion = context.data, context.actor, context.actor.motion
    assert motion
    meters = (
        float(compute_movement_rate(data, motion.gait, before.sheet.speed))
        / data.tables.movement_ticks
    )
    after = context.move_toward(motion.goal, meters)
    run_up = motion.run_up + meters if motion.gait == "run" else 0
    direction = motion.direction if after is before else copysign(1, after.at - before.at)
    return after._replace(motion=motion._replace(run_up=run_up, direction=direction))
