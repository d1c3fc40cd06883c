"""The attacks and reactions of the matchup grid."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from math import prod

from rulebook.authoring import (
    MatchupAttack,
    MatchupDefence,
    MatchupGroup,
    MatchupMeasure,
    MatchupPlan,
    Odds,
    compute_mean,
    compute_positive_chance,
    get_character_inputs,
)
from rulebook.games.fatewalker.actions.opposed_inputs import NO_REACTION
from rulebook.games.fatewalker.actions.shooting import get_reaction_options
from rulebook.games.fatewalker.actions.unarmed_inputs import get_attack_options, get_defence_options
from rulebook.games.fatewalker.data import Fatewalker, Weapon
from rulebook.games.fatewalker.entries import (
    Burst,
    CalledBlow,
    Maneuver,
    Shot,
    TwinPistols,
    UnarmedAttack,
)
from rulebook.games.fatewalker.fight.state import Fighter

_MELEE_THREAT = "melee-weapon"
_EMPTY_POOL_INPUTS = {"defender_prowess": 1, "defender_modifier": -12}
"""Leaves a reaction no dice, so that its panel has the odds of no reaction."""


def plan_matchups(data: Fatewalker, attacker: Fighter | None, foe: Fighter | None) -> MatchupPlan:
    inputs = get_character_inputs(attacker, (*data.about.sheet, "melee"))
    inputs |= get_character_inputs(foe, data.about.sheet, "defender_")
    weapon = data.weapons.get(attacker.weapon) if attacker else None
    # A panel has inputs for one damage pool only.
    is_usable = weapon and weapon.rounds and len(weapon.damage.pools) == 1
    return MatchupPlan(
        [_plan_blows(data, inputs), _plan_shots(data, inputs, weapon if is_usable else None)],
        MatchupMeasure("Chance to hit", partial(compute_positive_chance, fact="hit")),
        MatchupMeasure("Mean damage", _compute_mean_damage),
    )


def _compute_mean_damage(odds: Odds) -> Fraction | None:
    """Return `None` if a hit deals no damage, as where the rules leave the amount to the GM."""
    mean = compute_mean(odds, "damage")
    return None if not mean and compute_positive_chance(odds, "hit") else mean


def _plan_blows(data: Fatewalker, inputs: dict[str, object]) -> MatchupGroup:
    attacks = [
        MatchupAttack(action, inputs, defence_keys=frozenset(get_defence_options(data, action)))
        for action in data.actions.values()
        if isinstance(action, UnarmedAttack | CalledBlow)
    ]
    attacks += _plan_melee_weapons(data, inputs)
    used_keys = {key for attack in attacks for key in attack.defence_keys or ()}
    defences = [_plan_defence(data, key) for key in ("none", *data.actions) if key in used_keys]
    note = (
        "Damage is not all that a blow does. The Called Shot is its panel’s example. A weapon’s "
        "cells open the reaction’s panel, with one damage pool of the same mean; for No reaction, "
        "the defender has no dice there."
    )
    return MatchupGroup("Close attacks", attacks, defences, note)


def _plan_melee_weapons(data: Fatewalker, inputs: dict[str, object]) -> list[MatchupAttack]:
    """A melee weapon is no action, so each cell is the panel of the reaction to it."""
    panels: dict[str, tuple[Maneuver, Mapping[str, object]]] = {
        key: (reaction, {"attack": _MELEE_THREAT})
        for key, reaction in data.get_entries(Maneuver).items()
        if _MELEE_THREAT in get_attack_options(data, reaction)
    }
    if not panels:
        return []
    reaction, reaction_inputs = next(iter(panels.values()))
    panels["none"] = reaction, {**reaction_inputs, **_EMPTY_POOL_INPUTS}
    return [
        MatchupAttack(
            reaction,
            inputs | _get_weapon_inputs(weapon),
            (key, weapon.name),
            defence_keys=frozenset(panels),
            panels=panels,
            cost_fact="attacker_ticks",
        )
        for key, weapon in data.weapons.items()
        if weapon.threat == _MELEE_THREAT
    ]


def _get_weapon_inputs(weapon: Weapon) -> dict[str, object]:
    """A panel has inputs for one damage pool, so several become one with the same mean."""
    pools = weapon.damage.pools
    dice_count, points = pools[0] if len(pools) == 1 else (sum(map(prod, pools)), 1)
    return {
        "weapon_ticks": weapon.ticks,
        "damage_dice": dice_count,
        "damage_points": points,
        "damage_tn": weapon.damage.tn,
    }


def _plan_shots(data: Fatewalker, inputs: dict[str, object], weapon: Weapon | None) -> MatchupGroup:
    actions = [action for action in data.actions.values() if isinstance(action, Shot | Burst)]
    if weapon:
        inputs = inputs | _get_weapon_inputs(weapon)
        inputs |= {"projectile": weapon.threat, "rounds": weapon.rounds}
        inputs |= {"recoil": weapon.recoil} if weapon.recoil else {}
        actions = [
            action
            for action in actions
            if (weapon.recoil or not isinstance(action, Burst))
            and (weapon.pistols > 1 or not isinstance(action, TwinPistols))
        ]
    return MatchupGroup(
        "Ranged",
        [MatchupAttack(action, inputs) for action in actions],
        [_plan_defence(data, key) for key in get_reaction_options(data)],
        f"Weapon: {weapon.name if weapon else 'our sample gun'}. "
        "Nobody has aimed, and a burst is in its first mode.",
    )


def _plan_defence(data: Fatewalker, key: str) -> MatchupDefence:
    if key in NO_REACTION:
        return MatchupDefence(key, NO_REACTION[key], {"defense": key})
    action = data.actions[key]
    return MatchupDefence(key, action.name, {"defense": key}, action.cost)
