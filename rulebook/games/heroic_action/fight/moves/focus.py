"""Moves after the actor's attack roll: a focus action, a finishing action, or neither."""

from rulebook.authoring import Move, Verdict
from rulebook.games.heroic_action.data import Table
from rulebook.games.heroic_action.fight.attack_stages import pay_declared
from rulebook.games.heroic_action.fight.config import PricedSchtick
from rulebook.games.heroic_action.fight.context import ActorContext
from rulebook.games.heroic_action.fight.state import MoveResult
from rulebook.games.heroic_action.mechanics.focus import apply_finisher, take_focus


def play_follow_up(
    context: ActorContext, priced: PricedSchtick, move: Move, table: Table
) -> MoveResult:
    state, actor = context.state, context.actor
    schtick = priced.schtick
    if schtick.effect == "focus":
        state = state.replace_fighters(take_focus(table, actor, schtick))
        return pay_declared(table, state), Verdict("focused", f"{actor.name} is focused.")
    assert state.declared
    assert schtick.effect == "finisher"
    actor, foe, verdict = apply_finisher(
        table, actor, state[state.declared.target], schtick, priced.shots
    )
    return pay_declared(table, state.replace_fighters(actor, foe)), verdict


def decline_follow_up(context: ActorContext, move: Move, table: Table) -> MoveResult:
    state, actor = context.state, context.actor
    return pay_declared(table, state), Verdict("passed", f"{actor.name} lets the moment pass.")
