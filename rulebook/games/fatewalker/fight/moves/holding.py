"""Moves that hold an action, and break the hold."""

from rulebook.authoring import PAGE, Move, MoveSpec, Number, require
from rulebook.games.fatewalker.actions.holding import get_preempt_tick
from rulebook.games.fatewalker.data import Table
from rulebook.games.fatewalker.entries import Maneuver
from rulebook.games.fatewalker.fight.context import ActorContext, FightMoveSpec, MoveResult
from rulebook.games.fatewalker.mechanics.movement import check_stationary


def build_hold_action_spec(context: ActorContext, action: Maneuver) -> FightMoveSpec:
    actor = context.actor
    check_stationary(action, actor.motion is not None)
    context.require_no_tick_debt()
    require(
        not context.state.declared or context.state.declared.actor == actor.name,
        "You are holding already.",
    )

    def play(move: Move, table: Table) -> MoveResult:
        since, until = actor.held_since or context.now, context.start_tick + move.number("wait")
        table.note(PAGE, f"Preempting is possible from tick {get_preempt_tick(action, since)}.")
        table.note("holding", f"If nothing happens by tick {until}, the choice comes round again.")
        state = context.state.replace_fighters(
            actor._replace(tick=until, held_since=since, aiming=None)
        )
        return state, context.create_verdict("ready", f"holds, until tick {until} at the latest.")

    wait = Number(
        "Wait at most", "In ticks.", 1, action.ticks + 30, name="wait", default=action.ticks + 10
    )
    return MoveSpec(play, (wait,))


def build_break_hold_spec(context: ActorContext) -> FightMoveSpec:
    require(context.actor.held_since != context.now, "The hold has only just begun.")

    def play(move: Move, table: Table) -> MoveResult:
        table.note(PAGE, "A hold can always be broken for an ordinary action.")
        state = context.state.replace_fighters(
            context.actor._replace(tick=context.now, held_since=None)
        )
        return state._replace(first=context.actor.name), context.create_verdict(
            "ready", "stops waiting."
        )

    return MoveSpec(play, cost="0 ticks", help="Act now.")
