"""Heuristic values, in damage points, by which hints rank moves. Never displayed as odds."""

from functools import cache, lru_cache
from math import comb

from rulebook.games.fatewalker.entries import UnarmedAttack
from rulebook.games.fatewalker.fight.context import ActorContext, FightConfig
from rulebook.games.fatewalker.fight.moves.reactions import count_usable_footwork
from rulebook.games.fatewalker.fight.state import FighterState
from rulebook.games.fatewalker.fight.training import list_defence_pools, rank_blows
from rulebook.games.fatewalker.inputs import Sheet
from rulebook.games.fatewalker.mechanics.blows import Blow
from rulebook.games.fatewalker.mechanics.dice import Attempt, get_target_number
from rulebook.games.fatewalker.mechanics.exchange import Attack, is_hit

_HARM_PER_TICK = 0.35
"""The approximate harm dealt per tick, and so the cost of a tick spent on defence."""
_LANDED_FRACTION = 2 / 3
"""The fraction of unopposed harm that is dealt against a defending target."""
_EFFECT_HARM = 2.0
"""The harm equivalent to being thrown, grappled or disarmed."""
_YIELD_HARM = 4.0
"""The bonus, in addition to the damage, for making a fighter yield."""


def estimate_harm(attack: Attack, target: FighterState) -> float:
    """Return the value of `attack` if it hits `target`."""
    points = _compute_mean_damage(attack)
    finishing = min(max(points - target.remaining_points + 2, 0) / 4, 1) if points else 0
    return (
        min(points, target.remaining_points)
        + _YIELD_HARM * finishing
        + _EFFECT_HARM * bool(attack.effect)
    )


def estimate_reaction_losses(
    context: ActorContext, attack: Attack, success_count: int | None
) -> dict[str, float]:
    """Return the actor's expected loss, in harm and ticks, for each reaction to `attack`."""
    actor, config = context.actor, context.config
    rolls = (
        _compute_success_chances(config, attack.attempt)
        if success_count is None
        else ((success_count, 1.0),)
    )
    harm, footwork_dice = estimate_harm(attack, actor), count_usable_footwork(context)
    tick_value = (
        _HARM_PER_TICK if actor.weapon else _estimate_unarmed_tick_value(config, actor.sheet)
    )
    losses = {"no-reaction": harm * _compute_hit_chance(config, rolls, ((0, 1.0),))}
    for action, attempt in list_defence_pools(
        config, actor.sheet, actor.hand_full, attack.kinds, attack.surprise
    ):
        if attempt.dice + footwork_dice > 0 and not (actor.clinch and action.kind == "evasion"):
            chance = _compute_hit_chance(
                config, rolls, _compute_success_chances(config, attempt, footwork_dice)
            )
            losses[action.key] = harm * chance + tick_value * action.ticks
    return losses


def estimate_attack_value(context: ActorContext, attack: Attack) -> float:
    """Return the target's expected loss, given its best reaction."""
    target = context.switch_actor(attack.target)
    return sum(
        chance * min(estimate_reaction_losses(target, attack, success_count).values())
        for success_count, chance in _compute_success_chances(context.config, attack.attempt)
        if success_count
    )


@lru_cache
def _estimate_unarmed_tick_value(config: FightConfig, sheet: Sheet) -> float:
    """Return the harm per tick of the best blow. A low value favours defending."""
    action = config.data.get_entry(rank_blows(config, sheet, False)[0], UnarmedAttack)
    attack = Blow(action, sheet, "").attack
    lands = _compute_hit_chance(
        config, _compute_success_chances(config, attack.attempt), ((0, 1.0),)
    )
    return min(
        _LANDED_FRACTION * lands * _compute_mean_damage(attack) / max(action.ticks, 1),
        _HARM_PER_TICK,
    )


def _compute_mean_damage(attack: Attack) -> float:
    bonus_total = sum(bonus.amount for bonus in attack.all_bonuses)
    return (attack.damage.average if attack.damage else 0) + bonus_total


Chances = tuple[tuple[int, float], ...]


def _compute_success_chances(config: FightConfig, attempt: Attempt, extra: int = 0) -> Chances:
    return _compute_binomial(
        max(attempt.dice + extra, 0), get_target_number(config.data, attempt.level)
    )


@cache
def _compute_binomial(dice: int, tn: int) -> Chances:
    p = (tn + 1) / 10
    return tuple((n, comb(dice, n) * p**n * (1 - p) ** (dice - n)) for n in range(dice + 1))


@lru_cache(maxsize=1024)
def _compute_hit_chance(config: FightConfig, attack: Chances, defence: Chances) -> float:
    data, ruling = config.data, config.rulings["hit"]
    return sum(
        p * q
        for success_count, p in attack
        for defence_count, q in defence
        if is_hit(data, ruling, success_count, defence_count)
    )
