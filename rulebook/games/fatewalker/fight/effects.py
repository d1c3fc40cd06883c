"""Applies the result of an exchange: damage, falls, grapples and yielding."""

from rulebook.authoring import Verdict
from rulebook.games.fatewalker.data import Table
from rulebook.games.fatewalker.entries import Effect
from rulebook.games.fatewalker.fight.context import MoveResult
from rulebook.games.fatewalker.fight.state import FighterState, FightState
from rulebook.games.fatewalker.mechanics.exchange import Aftermath, Attack


def apply_aftermath(
    state: FightState, table: Table, attack: Attack, after: Aftermath
) -> MoveResult:
    attacker, target, before = attack.attacker, attack.target, state
    table.record_attempt(attacker, after.hit)
    if after.hit:
        state = state.replace_fighters(_apply_damage(state[target], after.damage, attack.stun))
        state = _apply_effect(state, attack.effect, attacker, target)
    if after.fell:
        state = state.replace_fighters(state[target].fall_prone(state.now))
    if after.counter_damage:
        state = state.replace_fighters(
            _apply_damage(state[attacker], after.counter_damage, stun=True)
        )
    state = _apply_effect(state, after.counter, target, attacker)
    if state is before:
        return state, after.verdict
    outcome, text = after.verdict
    for name in (attacker, target):
        if state[name].out and not before[name].out:
            table.note("yielding", f"{name} has taken {state[name].fighter.limit} or more.")
            state = state.apply_yield(name)
            text += f" {name} yields."
    return state, Verdict(outcome, text)


def _apply_damage(victim: FighterState, points: int, stun: bool) -> FighterState:
    if stun:
        return victim._replace(stun=victim.stun + points)
    return victim._replace(damage=victim.damage + points)


def _apply_effect(state: FightState, effect: Effect | None, source: str, target: str) -> FightState:
    match effect:
        case "prone":
            return state.replace_fighters(state[target].fall_prone(state.now)).end_grapple(target)
        case "grappled" | "locked":
            return state.start_grapple(source, target, locked=effect == "locked")
        case "grounded":
            state = state.replace_fighters(state[source].fall_prone(state.now))
            return state.replace_fighters(state[target].fall_prone(state.now)).start_grapple(
                source, target
            )
        case "freed":
            return state.end_grapple(source)
        case "risen":
            return state.replace_fighters(state[source]._replace(prone=False)).end_grapple(source)
        case "disarmed" if state[target].hand_full:
            return state.replace_fighters(state[target].drop_weapon(state[target].at))
    return state
