"""Responses to a declared attack: a guard, a first strike, or none."""

from rulebook.authoring import PAGE, Move, Verdict
from rulebook.games.heroic_action.actions.reflexes import pay_first_strike, raise_guard
from rulebook.games.heroic_action.data import Table
from rulebook.games.heroic_action.fight.attack_stages import offer_reflexes, roll_declared
from rulebook.games.heroic_action.fight.config import FightConfig, PricedSchtick
from rulebook.games.heroic_action.fight.context import ActorContext
from rulebook.games.heroic_action.fight.state import FightState, MoveResult
from rulebook.games.heroic_action.mechanics.attack import approach_target, roll_attack
from rulebook.games.heroic_action.mechanics.fighter import FighterState
from rulebook.games.heroic_action.schticks import Strike


def play_reflex(
    context: ActorContext, priced: PricedSchtick, move: Move, table: Table
) -> MoveResult:
    config, state, actor = context
    schtick = priced.schtick
    if schtick.effect == "strike":
        return _play_first_strike(table, config, state, actor, schtick, priced.shots)
    assert schtick.effect == "guard"
    state = state.replace_fighters(raise_guard(table, actor, schtick, priced.shots))
    state, used = (
        offer_reflexes(config, state, state.responders[1:]),
        f"{actor.name} uses {schtick.name}.",
    )
    if state.responders:
        return state, Verdict("guarded", used)
    state, verdict = roll_declared(table, config, state)
    return state, Verdict(verdict.outcome, f"{used} {verdict.text}")


def decline_reflex(context: ActorContext, move: Move, table: Table) -> MoveResult:
    config, state, actor = context
    table.note(PAGE, f"{actor.name} takes no reflex, and so spends no shot.")
    state = offer_reflexes(config, state, state.responders[1:])
    if state.responders:
        return state, Verdict("passed", f"{actor.name} lets the attack come.")
    return roll_declared(table, config, state)


def _play_first_strike(
    table: Table,
    config: FightConfig,
    state: FightState,
    shooter: FighterState,
    strike: Strike,
    shots: int,
) -> MoveResult:
    assert state.declared
    foe = state[state.declared.attacker]
    blow = roll_attack(table, approach_target(table, shooter, foe, strike), foe, strike)
    blow = pay_first_strike(table, blow, shots)
    state = state.replace_fighters(blow.attacker, blow.target)
    if blow.target.standing:
        return offer_reflexes(config, state, state.responders[1:]), blow.verdict
    return state._replace(declared=None, responders=()), blow.verdict
