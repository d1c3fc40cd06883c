"""Cached queries of a fighter's trained maneuvers and the reactions to each attack."""

from functools import lru_cache

from rulebook.games.fatewalker.entries import (
    Damage,
    FriendlyFire,
    Maneuver,
    Reaction,
    UnarmedAttack,
)
from rulebook.games.fatewalker.fight.context import FightConfig
from rulebook.games.fatewalker.inputs import Sheet
from rulebook.games.fatewalker.mechanics.dice import Attempt, compute_requisite_penalty
from rulebook.games.fatewalker.mechanics.exchange import Defence, get_one_hand_penalty

UNTRAINED_GROUP = "Beyond your training, with fewer dice"


@lru_cache
def find_untrained_keys(config: FightConfig, sheet: Sheet) -> frozenset[str]:
    """Return the keys of the maneuvers whose requisites `sheet` does not meet."""
    maneuvers = config.data.get_entries(Maneuver).items()
    return frozenset(
        key for key, action in maneuvers if compute_requisite_penalty(sheet, action).amount
    )


@lru_cache
def find_reactions(config: FightConfig, kinds: tuple[str, ...]) -> tuple[Reaction, ...]:
    reactions = config.data.get_entries(Reaction).values()
    return tuple(action for action in reactions if action.get_dice_against(kinds) is not None)


@lru_cache(512)
def get_base_defence(
    config: FightConfig,
    sheet: Sheet,
    hand_full: bool,
    action: Reaction,
    friendly_fire: FriendlyFire | None = None,
) -> Defence:
    """Return the defence without parameters. It is shared, because it caches its rolls."""
    modifiers = (get_one_hand_penalty(action, hand_full),)
    return Defence(sheet, action, modifiers, friendly_fire=friendly_fire)


@lru_cache
def list_defence_pools(
    config: FightConfig, sheet: Sheet, hand_full: bool, kinds: tuple[str, ...], surprise: int
) -> list[tuple[Reaction, Attempt]]:
    """Return each reaction to an attack of `kinds`, with its roll before Footwork."""
    defences = (
        get_base_defence(config, sheet, hand_full, r) for r in find_reactions(config, kinds)
    )
    return [
        (each.action, each.build_attempt_against("attack", kinds, surprise)) for each in defences
    ]


def compute_mean_successes(attempt: Attempt) -> float:
    return attempt.dice * (attempt.level + 1) / 10


@lru_cache
def rank_blows(config: FightConfig, sheet: Sheet, close_quarters: bool) -> list[str]:
    """Return the keys of the usable blows, by descending estimated damage per tick."""
    values = {}
    for key, action in config.data.get_entries(UnarmedAttack).items():
        if isinstance(action.damage, Damage) and (action.close_quarters or not close_quarters):
            attempt = Attempt.from_action(action, sheet)
            if attempt.dice > 1 or key == "strike":
                values[key] = (
                    compute_mean_successes(attempt) ** 2
                    * action.damage.average
                    / max(action.ticks, 1)
                )
    return sorted(values, key=values.__getitem__, reverse=True)
