"""Evasive Running and Footwork."""

from rulebook.authoring import Move, MoveSpec, format_count, require
from rulebook.games.fatewalker.data import Table
from rulebook.games.fatewalker.fight.context import ActorContext, FightMoveSpec, MoveResult
from rulebook.games.fatewalker.fight.moves.movement import rush_toward
from rulebook.games.fatewalker.fight.state import FootworkBank
from rulebook.games.fatewalker.mechanics.evasion import (
    EvasiveRunning,
    Footwork,
    roll_evasive_running,
    roll_footwork,
)
from rulebook.games.fatewalker.mechanics.movement import check_stationary


def build_evasive_running_spec(context: ActorContext, action: EvasiveRunning) -> FightMoveSpec:
    context.require_upright()

    def play(move: Move, table: Table) -> MoveResult:
        success_count, meters, lost = roll_evasive_running(table, action, context.actor.sheet)
        state, how = rush_toward(
            context, table, move.text("toward"), meters, action.ticks, success_count
        )
        return state, context.create_verdict("moving", f"weaves {how}: {lost}.")

    return MoveSpec(play, (context.build_goal_pick(),))


def build_footwork_spec(context: ActorContext, action: Footwork) -> FightMoveSpec:
    context.require_upright()
    bank = context.actor.bank
    check_stationary(action, context.actor.motion is not None)
    renewing = bank is not None and context.now >= bank.until

    def play(move: Move, table: Table) -> MoveResult:
        dice, ticks, verdict = roll_footwork(table, action, context.actor.sheet, renewing)
        actor = context.actor._replace(bank=FootworkBank(dice, context.now + action.lasts), cover=0)
        return context.pay_ticks(table, ticks, actor), verdict

    if bank:
        require(renewing, f"Your Footwork runs until tick {bank.until}.")
    return MoveSpec(
        play, cost=format_count(action.renewal_ticks if renewing else action.ticks, "tick")
    )
