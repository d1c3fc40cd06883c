"""The sparring partner, which chooses moves by fixed priorities."""

from collections.abc import Mapping
from operator import itemgetter

from rulebook.authoring import FightPolicy, Move, Option
from rulebook.games.heroic_action.fight.config import PASS, ROLL, FightConfig, PricedSchtick
from rulebook.games.heroic_action.fight.legality import (
    get_due_kinds,
    list_targets,
    needs_target,
)
from rulebook.games.heroic_action.fight.state import FightState
from rulebook.games.heroic_action.mechanics.attack import get_weapon
from rulebook.games.heroic_action.mechanics.fighter import FighterState
from rulebook.games.heroic_action.mechanics.shots import is_action_lost
from rulebook.games.heroic_action.schticks import Kind, Schtick

PRIORITY_NEVER, PRIORITY_FALLBACK, PRIORITY_PASS, PRIORITY_NORMAL, PRIORITY_HIGHEST = (
    -2,
    -1,
    0,
    1,
    100,
)


class SparringPolicy(FightPolicy[FightConfig, FightState]):
    def choose_move(self, state: FightState, options: Mapping[str, Option]) -> Move:
        """Return the open move of highest priority, on the nearest foe or most injured friend."""
        config, actor = self.config, state.actor
        if actor is None:
            return Move("initiative")
        due = get_due_kinds(state)
        if not due:
            return Move(ROLL)
        plain, plain_priority = PASS, PRIORITY_PASS
        if "basic" in due:
            plain, plain_priority = next(iter(config.full_moves)), PRIORITY_FALLBACK
        move, priority = _find_best_move(
            config, state, actor, options, due, plain, plain_priority - 1
        )
        priority = max(priority, plain_priority)
        if actor.focused and state.mid_round and config.limit_breaks_any_time:
            move, _ = _find_best_move(
                config, state, actor, options, ("limit-break",), move, priority
            )
        return Move(move)


def _find_best_move(
    config: FightConfig,
    state: FightState,
    actor: FighterState,
    options: Mapping[str, Option],
    kinds: tuple[Kind, ...],
    move: str,
    best_priority: int,
) -> tuple[str, int]:
    """Return the first highest-priority open move of `kinds`, if it beats `best_priority`."""
    ranked = [
        (priority, priced)
        for priced in config.list_known(actor, kinds)
        if (priority := _compute_priority(config, state, actor, priced)) > best_priority
    ]
    if len(ranked) > 1:
        ranked.sort(key=itemgetter(0), reverse=True)
    for priority, priced in ranked:
        if priced.key in options:
            return priced.key, priority
    return move, best_priority


def _compute_priority(
    config: FightConfig, state: FightState, actor: FighterState, priced: PricedSchtick
) -> int:
    data, schtick = config.data, priced.schtick
    if schtick.kind == "limit-break" and actor.counter > data.get_shot_cost("basic"):
        return PRIORITY_NEVER
    if schtick.effect == "strike":
        if schtick.breaks_focus and _get_target(config, state, actor, schtick).focused:
            return PRIORITY_HIGHEST
        is_risky = schtick.exposes and actor.hits < actor.max_hits
        skill_bonus = 0 if is_risky else schtick.skill
        damage = get_weapon(data, actor, schtick).add + schtick.damage
        damage += schtick.adds_mind * actor.sheet.mind
        return PRIORITY_NORMAL + max(skill_bonus + damage, 0)
    if schtick.effect == "guard":
        is_last_hit = actor.hits == 1 < actor.max_hits
        should_guard = is_last_hit or not is_action_lost(data, actor, priced.shots)
        return schtick.bonus if should_guard else PRIORITY_NEVER
    if schtick.effect == "finisher":
        assert state.declared
        may_rise = state[state.declared.target].focused
        if may_rise and schtick.leaves == "paralyzed":
            return PRIORITY_HIGHEST
        return PRIORITY_NORMAL if schtick.gives_focus and not actor.focused else PRIORITY_NEVER
    if schtick.effect == "recovery":
        patient = _get_target(config, state, actor, schtick)
        return (
            PRIORITY_HIGHEST if patient.max_hits - patient.hits >= schtick.hits else PRIORITY_NORMAL
        )
    return PRIORITY_NORMAL


def _get_target(
    config: FightConfig, state: FightState, actor: FighterState, schtick: Schtick
) -> FighterState:
    targets = list_targets(config, state, actor, schtick) if needs_target(schtick) else []
    return targets[0] if targets else actor
