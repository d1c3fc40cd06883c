"""The sparring partner, which chooses moves from a fixed priority list."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from rulebook.authoring import FightPolicy, Move, Option
from rulebook.games.fatewalker.fight.context import ActorContext, FightConfig
from rulebook.games.fatewalker.fight.state import FightState
from rulebook.games.fatewalker.fight.training import (
    compute_mean_successes,
    find_untrained_keys,
    list_defence_pools,
    rank_blows,
)
from rulebook.games.fatewalker.inputs import Sheet

_OPENING_TICKS = 20
"""The last tick on which it grapples or disarms. Without a limit, fights would not end."""
_MAX_DEBT_TICKS = 8
"""It does not react if its next action is more than this many ticks away."""
_SUCCESSES_PER_TICK = 0.2
"""The value of one tick, in successes, when comparing reactions."""


class SparringPolicy(FightPolicy[FightConfig, FightState]):
    def choose_move(self, state: FightState, options: Mapping[str, Option]) -> Move:
        context = ActorContext(self.config, state, state.actor)
        for candidate in _list_reactions(context) if state.incoming else _iter_actions(context):
            if not isinstance(candidate, str):
                if candidate.id in options:
                    return candidate
            elif candidate in options:
                return Move(candidate)
        return Move(next(iter(options)))


def _list_reactions(context: ActorContext) -> list[str]:
    (attack, rolled), actor = context.state.incoming[0], context.actor
    success_count = compute_mean_successes(attack.attempt) if rolled is None else rolled
    if context.start_tick - context.now > _MAX_DEBT_TICKS or success_count < 1:
        return ["no-reaction"]
    return _rank_reactions(
        context.config, actor.sheet, actor.hand_full, attack.kinds, attack.surprise, success_count
    )


@lru_cache(512)
def _rank_reactions(
    config: FightConfig,
    sheet: Sheet,
    hand_full: bool,
    kinds: tuple[str, ...],
    surprise: int,
    success_count: float,
) -> list[str]:
    """Return the reactions that are likely to succeed, by descending value, then no reaction."""
    values = {
        action.key: min(defence_count, success_count + 1) - _SUCCESSES_PER_TICK * action.ticks
        for action, attempt in list_defence_pools(config, sheet, hand_full, kinds, surprise)
        if (defence_count := compute_mean_successes(attempt)) + 0.5 >= success_count
    }
    return [*sorted(values, key=values.__getitem__, reverse=True), "no-reaction"]


def _iter_actions(context: ActorContext) -> Iterator[str | Move]:
    """Yield candidates by priority. Omit those known to be closed, because lookup is slow."""
    actor, declared = context.actor, context.state.declared
    if declared:
        yield "carry-on"
        yield "covering-shot" if actor.side != context.state[declared.actor].side else "let-pass"
    if actor.motion and actor.motion.due <= context.now:
        yield "continue-movement"
    if actor.prone and not actor.clinch:
        yield "stand-up"
    untrained_keys = find_untrained_keys(context.config, actor.sheet)
    yield from [key for key in _iter_advanced_actions(context) if key not in untrained_keys]
    if actor.weapon and not actor.clinch:
        yield from ("shoot", "swing", "reload") if actor.armed else ("draw-weapon",)
    yield from rank_blows(context.config, actor.sheet, actor.prone or actor.clinch is not None)
    yield from ("slip", "keep-moving")
    goal = (
        "weapon"
        if actor.weapon_down and context.get_goal_distance("weapon")
        else context.foes[0].name
    )
    if context.get_goal_distance(goal):
        yield Move("begin-movement", {"toward": goal})
    yield from ("let-pass", "hold-action")


def _iter_advanced_actions(context: ActorContext) -> Iterator[str]:
    actor = context.actor
    if actor.clinch:
        yield from ("sweep", "slip") if actor.prone else ("slip",)
        return
    if actor.weapon and not actor.armed:
        yield "quick-draw"
    elif actor.weapon and actor.weapon.rounds:
        if actor.weapon.pistols == 2:
            yield "twin-pistols"
        yield from ("marksman-shot", "short-burst") if actor.weapon.recoil else ("marksman-shot",)
        if not actor.rounds:
            yield "quick-reload"
        elif not actor.aiming and context.foes[0].cover:
            yield "aim"
    if context.now <= _OPENING_TICKS:
        yield "disarm"
        if actor.sheet.strength > actor.sheet.agility:
            yield "grapple"
