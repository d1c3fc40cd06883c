"""Moves that use or decline a Limit Break."""

from rulebook.authoring import Move, Verdict
from rulebook.games.heroic_action.data import Table
from rulebook.games.heroic_action.fight.attack_stages import declare_attack, suspend_attack
from rulebook.games.heroic_action.fight.config import FightConfig, PricedSchtick
from rulebook.games.heroic_action.fight.context import ActorContext
from rulebook.games.heroic_action.fight.state import DeclaredAttack, FightState, MoveResult
from rulebook.games.heroic_action.mechanics.attack import approach_target, roll_attack
from rulebook.games.heroic_action.mechanics.fighter import FighterState
from rulebook.games.heroic_action.mechanics.focus import FOCUS_LASTS
from rulebook.games.heroic_action.mechanics.limit_breaks import (
    apply_escalation,
    apply_recovery,
    note_missed_finisher,
    pay_limit_break,
    spend_focus,
)
from rulebook.games.heroic_action.mechanics.movement import move_into_reach
from rulebook.games.heroic_action.schticks import Schtick


def play_limit_break(
    context: ActorContext, priced: PricedSchtick, move: Move, table: Table
) -> MoveResult:
    config, state, actor = context
    if state.declared:
        state = suspend_attack(table, state)
    state, verdict = _apply_limit_break(
        table, config, state, spend_focus(table, actor), priced.schtick, move
    )
    named = f"{actor.name} uses the Limit Break {priced.schtick.name}."
    return state, Verdict(verdict.outcome, f"{named} {verdict.text}")


def decline_limit_break(context: ActorContext, move: Move, table: Table) -> MoveResult:
    state, actor = context.state, context.actor
    state = state._replace(responders=state.responders[1:])
    if actor.standing:
        table.note("keeping-focus", FOCUS_LASTS)
        return state, Verdict("passed", f"{actor.name} stays focused.")
    table.note("getting-up", "Whoever stays down loses their focus.")
    beaten = actor._replace(focused=False)
    return state.replace_fighters(beaten), Verdict("passed", f"{actor.name} stays down.")


def _apply_limit_break(
    table: Table,
    config: FightConfig,
    state: FightState,
    actor: FighterState,
    schtick: Schtick,
    move: Move,
) -> MoveResult:
    if schtick.effect == "strike":
        target = state[move.text("target")]
        if state.mid_round:
            return declare_attack(
                table, config, state, actor, DeclaredAttack(actor.name, target.name, schtick, 0)
            )
        blow = roll_attack(table, approach_target(table, actor, target, schtick), target, schtick)
        note_missed_finisher(table, blow)
        state, actor, verdict = state.replace_fighters(blow.target), blow.attacker, blow.verdict
    elif schtick.effect == "escalation":
        actor, verdict = apply_escalation(table, actor, schtick)
    else:
        assert schtick.effect == "recovery"
        if schtick.heals == "self":
            actor, verdict = apply_recovery(table, actor, schtick)
        else:
            patient = state[move.text("target")]
            actor = move_into_reach(table, actor, patient)
            patient, verdict = apply_recovery(table, patient, schtick)
            state = state.replace_fighters(patient)
    return state.replace_fighters(pay_limit_break(table, actor, state.mid_round)), verdict
