"""Determines whether a fighter may use a schtick in the current state, and on whom."""

from collections.abc import Mapping

from rulebook.games.heroic_action.actions.reflexes import (
    NO_SHOTS_BETWEEN_ROUNDS,
    find_first_strike_refusal,
    find_guard_refusal,
    find_reflex_refusal,
)
from rulebook.games.heroic_action.actions.stances import (
    TOO_LATE_FOR_A_STANCE,
    find_stance_refusal,
)
from rulebook.games.heroic_action.fight.config import FightConfig
from rulebook.games.heroic_action.fight.state import FightState
from rulebook.games.heroic_action.mechanics.attack import find_strike_refusal
from rulebook.games.heroic_action.mechanics.fighter import FighterState
from rulebook.games.heroic_action.mechanics.focus import (
    find_finisher_refusal,
    find_focus_condition_refusal,
    find_focus_refusal,
)
from rulebook.games.heroic_action.mechanics.limit_breaks import (
    find_escalation_refusal,
    find_limit_break_refusal,
    find_recovery_refusal,
)
from rulebook.games.heroic_action.schticks import Kind, Schtick

_TIMING_REFUSALS: Mapping[Kind, str] = {
    "basic": "A basic action waits for your own shot.",
    "reflex": "A reflex needs a trigger: a foe must be about to attack.",
    "finishing": "A finishing action needs a knock-out by your own attack.",
    "focus": "A focus action follows the roll of your own attack.",
    "stance": TOO_LATE_FOR_A_STANCE,
}


def get_due_kinds(state: FightState) -> tuple[Kind, ...]:
    """Return the kinds of action that `state` is waiting for."""
    if state.declared is None:
        if state.mid_round:
            return ("basic",)
        return ("stance",) if state.phase == "stances" else ("limit-break",)
    if state.declared.blow:
        return ("finishing", "focus")
    return ("reflex",) if state.responders else ()


def has_open_schtick(
    config: FightConfig, state: FightState, fighter: FighterState, *kinds: Kind
) -> bool:
    for priced in config.list_known(fighter, kinds):
        if find_refusal(config, state, fighter, priced.schtick) is None:
            return True
    return False


def find_refusal(
    config: FightConfig, state: FightState, fighter: FighterState, schtick: Schtick
) -> str | None:
    """Return the reason that `schtick` is closed, or `None` if it is open."""
    if untimely := find_timing_refusal(config, state, fighter, schtick):
        return untimely
    if not needs_target(schtick):
        return _find_untargeted_refusal(config, state, fighter, schtick)
    nearest = None
    for other in _list_candidates(state, fighter, schtick):
        if (reason := _find_target_refusal(config, fighter, other, schtick)) is None:
            return None
        nearest = nearest or reason
    return nearest or "There is nobody to use it on."


def needs_target(schtick: Schtick) -> bool:
    if schtick.effect == "strike":
        return schtick.kind != "reflex"
    return schtick.effect == "recovery" and schtick.heals == "another"


def list_targets(
    config: FightConfig, state: FightState, fighter: FighterState, schtick: Schtick
) -> list[FighterState]:
    """Return the legal targets: the nearest foe, or the most injured friend, first."""
    candidates = _list_candidates(state, fighter, schtick)
    return [each for each in candidates if not _find_target_refusal(config, fighter, each, schtick)]


def _list_candidates(
    state: FightState, fighter: FighterState, schtick: Schtick
) -> list[FighterState]:
    return state.list_foes(fighter) if schtick.effect == "strike" else state.list_friends(fighter)


def _find_target_refusal(
    config: FightConfig, fighter: FighterState, target: FighterState, schtick: Schtick
) -> str | None:
    if schtick.effect == "strike":
        return find_strike_refusal(config.data, fighter, target, schtick)
    return find_recovery_refusal(config.data, fighter, target)


def find_timing_refusal(
    config: FightConfig, state: FightState, fighter: FighterState, schtick: Schtick
) -> str | None:
    kind = schtick.kind
    if kind == "limit-break":
        closed = find_limit_break_refusal(config.rulings, fighter, schtick, state.mid_round)
        if state.declared and not state.responders:
            return closed or "The attack must be settled first."
        return closed or ("Its moment has passed." if state.phase == "stances" else None)
    if kind in get_due_kinds(state):
        return find_reflex_refusal(fighter, "basic") if state.declared else None
    if state.mid_round or kind == "basic":
        return _TIMING_REFUSALS[kind]
    return "Stances come after Limit Breaks." if kind == "stance" else NO_SHOTS_BETWEEN_ROUNDS


def _find_untargeted_refusal(
    config: FightConfig, state: FightState, fighter: FighterState, schtick: Schtick
) -> str | None:
    """Return the reason, other than timing, that a schtick without a target is closed."""
    data, declared = config.data, state.declared
    if schtick.effect == "guard":
        assert declared
        if fighter.name != declared.target:
            return f"The attack is aimed at {declared.target}."
        return find_guard_refusal(fighter, schtick)
    if schtick.effect == "recovery":
        return find_recovery_refusal(data, fighter, fighter)
    if schtick.effect == "escalation":
        return find_escalation_refusal(fighter, schtick)
    if schtick.effect == "stance":
        return find_stance_refusal(config.rulings, fighter, schtick)
    assert declared
    if schtick.effect == "strike":
        return find_first_strike_refusal(data, fighter, state[declared.attacker], schtick)
    assert declared.blow
    if schtick.effect == "finisher":
        return find_finisher_refusal(state[declared.target], declared.blow.unarmed, schtick)
    return find_focus_refusal(fighter) or find_focus_condition_refusal(declared.blow, schtick)
