"""The attacks and reactions that a panel can pair, and the inputs that each reads."""

from collections.abc import Mapping

from rulebook.games.fatewalker.actions.opposed_inputs import (
    NO_REACTION,
    WEAPON_INPUTS,
    get_defence_inputs,
)
from rulebook.games.fatewalker.data import Fatewalker
from rulebook.games.fatewalker.entries import (
    CalledBlow,
    FriendlyFire,
    Maneuver,
    Reaction,
    TwoWay,
    UnarmedAttack,
)
from rulebook.games.fatewalker.mechanics.blows import get_threat_kinds

_SHARED_INPUTS = {"attack", "defense", "prowess", "unarmed", "agility"} | {
    f"defender_{stat}" for stat in ("prowess", "agility", "observe", "unarmed")
}
"""Inputs that every exchange accepts, so that one pair of fighters works on any panel."""


def is_attacking(action: Maneuver, role: object) -> bool:
    return isinstance(action, UnarmedAttack | CalledBlow) and role != "reaction"


def get_exchange_keys(action: Maneuver, values: Mapping[str, object]) -> tuple[str, str]:
    """Return the keys of the attack and the reaction."""
    if not is_attacking(action, values.get("role")):
        return str(values["attack"]), action.key
    attack = values["attack"] if isinstance(action, CalledBlow) else action.key
    return str(attack), str(values["defense"])


def get_reaction_parts(data: Fatewalker, key: str, dodge: str) -> list[Maneuver]:
    """Return the reaction `key`, preceded by its base `dodge` if it is Friendly Fire."""
    if key == "none":
        return []
    action = data.get_entry(key, Maneuver)
    if isinstance(action, FriendlyFire):
        return [data.get_entry(dodge, Maneuver), action]
    return [action]


def _can_answer(data: Fatewalker, action: Maneuver, kinds: tuple[str, ...]) -> bool:
    if isinstance(action, FriendlyFire):
        dodges = (data.get_entry(key, Reaction) for key in action.modifies)
        return any(_can_answer(data, dodge, kinds) for dodge in dodges)
    return isinstance(action, Reaction) and action.get_dice_against(kinds) is not None


def get_attack_options(data: Fatewalker, action: Maneuver) -> dict[str, str]:
    unarmed = data.get_entries(UnarmedAttack)
    if isinstance(action, CalledBlow):
        return {key: blow.name for key, blow in unarmed.items() if action.tag in blow.tags}
    every = [(key, blow.name, blow.kinds) for key, blow in unarmed.items()]
    every += [(key, t.name, get_threat_kinds(data, key)) for key, t in data.tables.threats.items()]
    return {key: name for key, name, kinds in every if _can_answer(data, action, kinds)}


def get_defence_options(data: Fatewalker, action: Maneuver) -> dict[str, str]:
    if isinstance(action, CalledBlow):
        attack_keys = get_attack_options(data, action)
        kinds = [data.get_entry(key, UnarmedAttack).kinds for key in attack_keys]
    elif isinstance(action, UnarmedAttack):
        kinds = [action.kinds]
    else:
        return {}
    return NO_REACTION | {
        key: other.name
        for key, other in data.get_entries(Maneuver).items()
        if any(_can_answer(data, other, each) for each in kinds)
    }


def get_reachable_inputs(
    data: Fatewalker, action: Maneuver, attacks: list[str], defences: list[str]
) -> set[str]:
    """Return the inputs that any combination of `attacks` and `defences` reads."""
    used = get_action_inputs(action) | _SHARED_INPUTS
    for key in attacks:
        if key in data.tables.threats or isinstance(data.actions[key], UnarmedAttack):
            used |= get_attack_inputs(data, key)
    for key in defences:
        entry = data.actions.get(key)
        if isinstance(entry, FriendlyFire):
            dodges = [data.get_entry(dodge_key, Reaction) for dodge_key in entry.modifies]
            used |= get_reaction_inputs([*dodges, entry])
        elif isinstance(entry, Reaction):
            used |= get_reaction_inputs([entry])
    return used


def get_action_inputs(action: Maneuver) -> set[str]:
    used = {"modifier", "evasive"} | ({"role"} if isinstance(action, TwoWay) else set())
    if isinstance(action, CalledBlow):
        used |= {"attack", "location", *action.stats}
    return used


def get_reaction_inputs(parts: list[Maneuver]) -> set[str]:
    used = get_defence_inputs(*parts)
    if any(isinstance(part, Reaction) and part.leaps for part in parts):
        used |= {"leap", "run_up", "defender_speed"}
    if any(isinstance(part, FriendlyFire) for part in parts):
        used |= {"dodge", "out_of_line", "trait_damage"}
        used |= {"bystander_defense", "bystander_prowess", "bystander_agility"}
    return used


def get_attack_inputs(data: Fatewalker, key: str) -> set[str]:
    if threat := data.tables.threats.get(key):
        weapon_inputs = ("weapon_ticks",) if threat.harmless else WEAPON_INPUTS
        return {threat.roll.attribute, threat.roll.skill, *weapon_inputs}
    action = data.get_entry(key, UnarmedAttack)
    used = action.stats | ({"distance", "speed"} if action.run or action.leap_divisor else set())
    used |= {"special_damage"} if action.damage == "special" else set()
    return used | ({"one_hand"} if action.one_handed else set())
