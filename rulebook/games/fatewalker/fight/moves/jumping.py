"""Moves that jump from a standstill, or leap from a run."""

from rulebook.authoring import Modifier, Move, MoveSpec
from rulebook.games.fatewalker.data import LeapName, Table
from rulebook.games.fatewalker.entries import RolledManeuver
from rulebook.games.fatewalker.fight.context import ActorContext, FightMoveSpec, MoveResult
from rulebook.games.fatewalker.fight.moves.movement import travel_toward
from rulebook.games.fatewalker.mechanics.jumping import (
    compute_run_up_penalty,
    measure_leap,
    roll_jump,
)


def build_jump_spec(context: ActorContext, action: RolledManeuver) -> FightMoveSpec:
    context.require_upright()

    def play(move: Move, table: Table) -> MoveResult:
        return _play_jump(context, table, action, "standing", move.text("toward"))

    return MoveSpec(play, (context.build_goal_pick(),))


def build_leap_spec(context: ActorContext, action: RolledManeuver) -> FightMoveSpec:
    context.require_upright()
    motion, run_up = context.actor.motion, context.actor.get_run_up(context.now)
    penalty = compute_run_up_penalty(context.data, run_up.meters if run_up else 0)
    assert run_up

    def play(move: Move, table: Table) -> MoveResult:
        goal = motion.goal if motion else move.text("toward")
        return _play_jump(context, table, action, "running", goal, penalty)

    return MoveSpec(play, () if motion else (context.build_goal_pick(run_up.direction),))


def _play_jump(
    context: ActorContext,
    table: Table,
    action: RolledManeuver,
    kind: LeapName,
    goal: str,
    *extra_modifiers: Modifier,
) -> MoveResult:
    meters = measure_leap(
        table, kind, roll_jump(table, action, context.actor.sheet, *extra_modifiers)
    )
    actor, how = travel_toward(context, goal, float(meters))
    return context.pay_ticks(table, action.ticks, actor), context.create_verdict(
        "moving", f"jumps {how}."
    )
