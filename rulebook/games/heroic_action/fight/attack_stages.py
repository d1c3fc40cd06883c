"""The stages of an attack: declaration, reflexes, roll, follow-up and payment."""

from rulebook.authoring import PAGE, Verdict, list_opponents
from rulebook.games.heroic_action.data import Table
from rulebook.games.heroic_action.fight.config import FightConfig
from rulebook.games.heroic_action.fight.legality import has_open_schtick
from rulebook.games.heroic_action.fight.state import (
    DeclaredAttack,
    FightState,
    MoveResult,
    SuspendedAttack,
)
from rulebook.games.heroic_action.fight.turns import skip_responders
from rulebook.games.heroic_action.mechanics.attack import approach_target, roll_attack
from rulebook.games.heroic_action.mechanics.fighter import FighterState
from rulebook.games.heroic_action.mechanics.limit_breaks import pay_limit_break
from rulebook.games.heroic_action.mechanics.shots import pay_shots, sort_by_tie_break


def declare_attack(
    table: Table,
    config: FightConfig,
    state: FightState,
    attacker: FighterState,
    declared: DeclaredAttack,
) -> MoveResult:
    target = state[declared.target]
    attacker = approach_target(table, attacker, target, declared.strike)
    foes = sort_by_tie_break(list_opponents(attacker, state.fighters))
    responders = tuple([foe.name for foe in foes])
    state = state.replace_fighters(attacker, declared=declared, responders=responders)
    state = skip_responders(config, state, *config.response_kinds)
    if not state.responders:
        return roll_declared(table, config, state)
    table.note(PAGE, "Reflex actions come before the attack that triggers them.")
    how = f" with {declared.strike.name}" if declared.strike.source else ""
    text = f"{attacker.name} declares an attack on {target.mid_sentence_name}{how}."
    return state, Verdict("declared", text)


def offer_reflexes(config: FightConfig, state: FightState, names: tuple[str, ...]) -> FightState:
    """Offer the declared attack to the first of `names` who can respond to it."""
    return skip_responders(config, state._replace(responders=names), *config.response_kinds)


def roll_declared(table: Table, config: FightConfig, state: FightState) -> MoveResult:
    declared = state.declared
    assert declared
    blow = roll_attack(table, state[declared.attacker], state[declared.target], declared.strike)
    state = state.replace_fighters(
        blow.attacker, blow.target, declared=declared._replace(blow=blow)
    )
    if has_open_schtick(config, state, blow.attacker, "finishing", "focus"):
        return state, blow.verdict
    return pay_declared(table, state), blow.verdict


def pay_declared(table: Table, state: FightState) -> FightState:
    declared = state.declared
    assert declared
    attacker = state[declared.attacker]
    if declared.strike.kind == "limit-break":
        attacker = pay_limit_break(table, attacker, mid_round=True)
    else:
        attacker = pay_shots(table, attacker, declared.shots, "The attack")
    return state.replace_fighters(attacker, declared=None)


def suspend_attack(table: Table, state: FightState) -> FightState:
    """Suspend the declared attack for a Limit Break."""
    assert state.declared
    table.note("cutting-in", f"The attack on {state.declared.target} waits for a Limit Break.")
    waiting = SuspendedAttack(state.declared, state.responders[1:])
    return state._replace(declared=None, responders=(), interrupted=(*state.interrupted, waiting))


def resume_attack(table: Table, config: FightConfig, state: FightState) -> FightState:
    """Resume the suspended attack once the Limit Break is resolved."""
    while state.interrupted and not state.declared:
        waiting = state.interrupted[-1]
        state, attack = state._replace(interrupted=state.interrupted[:-1]), waiting.declared
        if state[attack.attacker].standing and state[attack.target].standing:
            return offer_reflexes(config, state._replace(declared=attack), waiting.responders)
        table.note("cutting-in", f"The attack by {attack.attacker} on {attack.target} is lost.")
    return state
