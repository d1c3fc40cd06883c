"""Moves that change position or posture."""

from math import copysign

from rulebook.authoring import (
    PAGE,
    Move,
    MoveSpec,
    Number,
    RefusedError,
    create_pick,
    format_number,
    require,
)
from rulebook.games.fatewalker.data import GaitName, Table
from rulebook.games.fatewalker.entries import Maneuver
from rulebook.games.fatewalker.fight.context import ActorContext, FightMoveSpec, MoveResult
from rulebook.games.fatewalker.fight.state import FighterState, FightState, Motion, RunUp, Rush
from rulebook.games.fatewalker.mechanics.costs import note_free_movement, note_listed_cost
from rulebook.games.fatewalker.mechanics.movement import (
    Posture,
    Sprint,
    check_posture_change,
    is_gait_allowed,
    note_rate,
    roll_sprint,
    toggle_gait,
)

_MAX_SPRINT_TICKS = 60
_GAITS: tuple[GaitName, ...] = ("run", "walk", "crawl")


def build_begin_movement_spec(context: ActorContext, action: Maneuver) -> FightMoveSpec:
    context.require_no_grapple()
    actor, tables = context.actor, context.data.tables
    require(not actor.motion, "You are already moving.")
    gaits: dict[str, GaitName] = {
        gait: gait for gait in _GAITS if is_gait_allowed(gait, actor.prone)
    }

    def play(move: Move, table: Table) -> MoveResult:
        gait, goal = gaits[move.text("gait")], move.text("toward")
        ticks = note_listed_cost(table, action)
        note_rate(table, gait, actor.sheet.speed)
        motion = Motion(gait, goal, context.now, context.now + move.number("ticks"))
        state = context.pay_ticks(table, ticks, actor.move_to(actor.at)._replace(motion=motion))
        return state, context.create_verdict(
            "moving", f"starts to {gait} toward {context.format_goal(goal)}."
        )

    names = {key: tables.gaits[gait].name for key, gait in gaits.items()}
    gait = create_pick("gait", "Gait", "You can act as you go.", names)
    return MoveSpec(play, (context.build_goal_pick(), gait, _build_interval_control(context)))


def build_keep_moving_spec(context: ActorContext) -> FightMoveSpec:
    motion = _require_motion(context)
    context.require_no_tick_debt()

    def play(move: Move, table: Table) -> MoveResult:
        table.note("movement", f"No action until you stop, or until tick {motion.due}.")
        state = context.pay_ticks(table, motion.due - context.start_tick)
        actor = state[context.actor.name]._replace(motion=motion._replace(idle=True))
        return state.replace_fighters(actor), context.create_verdict("moving", "just keeps moving.")

    return MoveSpec(play, cost=f"until tick {motion.due}", help="Do nothing else until you arrive.")


def build_stop_movement_spec(context: ActorContext, action: Maneuver) -> FightMoveSpec:
    _require_declarable_motion(context)

    def play(move: Move, table: Table) -> MoveResult:
        note_free_movement(table, action)
        return context.state.replace_fighters(
            context.actor.stop_moving(context.now)
        ), context.create_verdict("stopped", "stops.")

    return MoveSpec(play)


def build_change_movement_spec(context: ActorContext, action: Maneuver) -> FightMoveSpec:
    motion = _require_declarable_motion(context)
    gait = toggle_gait(motion.gait)
    return _build_redeclare_spec(
        context, action, motion._replace(gait=gait, run_up=0), f"changes to a {gait}."
    )


def build_continue_movement_spec(context: ActorContext, action: Maneuver) -> FightMoveSpec:
    motion = _require_declarable_motion(context)
    return _build_redeclare_spec(
        context, action, motion, f"carries on toward {context.format_goal(motion.goal)}."
    )


def build_declare_sooner_spec(context: ActorContext) -> FightMoveSpec:
    """Let a mover stop or change gait on a tick that the clock would otherwise skip."""
    motion, soonest = _require_motion(context), context.now + 1
    require(soonest < motion.due, f"You declare again on tick {motion.due} anyway.")

    def play(move: Move, table: Table) -> MoveResult:
        due = move.number("tick")
        table.note(PAGE, "Movement can be stopped or changed as any tick begins.")
        actor = context.actor._replace(motion=motion._replace(due=due))
        return context.state.replace_fighters(actor), context.create_verdict(
            "moving", f"will declare again on tick {due}."
        )

    tick = Number("On tick", "", soonest, motion.due - 1, name="tick", default=soonest)
    return MoveSpec(
        play, (tick,), "0 ticks", "Have the clock wait for you on a tick that you name."
    )


def build_sprint_spec(context: ActorContext, action: Sprint) -> FightMoveSpec:
    context.require_upright()

    def play(move: Move, table: Table) -> MoveResult:
        ticks = move.number("duration")
        _, covered = roll_sprint(table, action, context.actor.sheet, ticks)
        state, description = rush_toward(context, table, move.text("toward"), covered, ticks)
        return state, context.create_verdict("moving", f"sprints {description}.")

    min_ticks = max(action.ticks, 1)
    max_ticks = max(min_ticks, _MAX_SPRINT_TICKS)
    duration = Number(
        "Ticks spent",
        "How long you sprint.",
        min_ticks,
        max_ticks,
        name="duration",
        default=min_ticks,
    )
    return MoveSpec(play, (context.build_goal_pick(), duration))


def build_posture_spec(context: ActorContext, action: Posture) -> FightMoveSpec:
    context.require_no_grapple()
    check_posture_change(action, context.actor.prone)

    def play(move: Move, table: Table) -> MoveResult:
        down = action.ends == "prone"
        actor = (
            context.actor.fall_prone(context.now)
            if down
            else context.actor.stop_moving(context.now)._replace(prone=False)
        )
        state = context.pay_ticks(table, note_listed_cost(table, action), actor)
        return state, context.create_verdict(action.ends, "drops prone." if down else "stands up.")

    return MoveSpec(play)


def travel_toward(context: ActorContext, goal: str, meters: float) -> tuple[FighterState, str]:
    """Return the actor moved `meters` toward `goal`, and a description of the movement."""
    actor = context.move_toward(goal, meters)
    return (
        actor,
        f"{format_number(actor.get_distance(context.actor.at))} m toward "
        f"{context.format_goal(goal)}",
    )


def rush_toward(
    context: ActorContext,
    table: Table,
    goal: str,
    meters: float,
    ticks: int,
    weave: int | None = None,
) -> tuple[FightState, str]:
    """Pay for a sprint or Evasive Running. The distance extends a same-direction run-up."""
    actor, description = travel_toward(context, goal, meters)
    direction, earlier = (
        copysign(1, actor.at - context.actor.at),
        context.actor.get_run_up(context.now),
    )
    run = actor.get_distance(context.actor.at) + (
        earlier.meters if earlier and earlier.direction == direction else 0
    )
    state = context.pay_ticks(
        table, ticks, actor._replace(motion=None, rush=Rush(context.now + ticks, weave))
    )
    actor = state[actor.name]
    return state.replace_fighters(
        actor._replace(ran=RunUp(run, direction, actor.tick))
    ), description


def _build_interval_control(context: ActorContext) -> Number:
    max_ticks, help_text = (
        context.data.tables.movement_ticks,
        "Fewer ticks let you stop or change sooner.",
    )
    return Number("Declare again in", help_text, 1, max_ticks, name="ticks", default=max_ticks)


def _require_motion(context: ActorContext) -> Motion:
    if context.actor.motion is None:
        raise RefusedError("You are not moving.")
    return context.actor.motion


def _require_declarable_motion(context: ActorContext) -> Motion:
    motion = _require_motion(context)
    require(not context.state.acted, "Movement is declared as a tick begins, before anybody acts.")
    require(motion.since != context.now, "You have declared your movement for this tick.")
    return motion


def _build_redeclare_spec(
    context: ActorContext, action: Maneuver, motion: Motion, text: str
) -> FightMoveSpec:
    def play(move: Move, table: Table) -> MoveResult:
        note_free_movement(table, action)
        note_rate(table, motion.gait, context.actor.sheet.speed)
        now = context.now
        renewed = motion._replace(since=now, due=now + move.number("ticks"), idle=False)
        actor = context.actor.stop_moving(now)._replace(motion=renewed)
        return context.state.replace_fighters(actor), context.create_verdict("moving", text)

    return MoveSpec(play, (_build_interval_control(context),))
