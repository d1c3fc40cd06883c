"""Determines a declared Attack's weapon, range, skills and edge."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from rulebook.authoring import PAGE, Modifier, format_count
from rulebook.games.sojourner.data import Item, Sojourner
from rulebook.games.sojourner.entries import Attack, Shoot, Skill, format_skills
from rulebook.games.sojourner.mechanics.context import RuleContext
from rulebook.games.sojourner.mechanics.creature import Creature
from rulebook.games.sojourner.mechanics.dice import Check
from rulebook.games.sojourner.mechanics.limits import (
    find_refusal,
    refuse_ability,
    refuse_ability_if,
)

MELEE_RULES = ("strike", "jab", "wrestle")
ATTACK_RULES = (*MELEE_RULES, "shoot")


class DeclaredAttack(NamedTuple):
    """An Attack that has been declared and not yet rolled."""

    action: Attack
    attacker: str
    target: str
    skills: tuple[Skill, ...]
    modifiers: tuple[Modifier, ...] = ()

    @property
    def check(self) -> Check:
        traits: tuple[str, ...] = self.action.traits
        # Every effect that applies to the Ranged trait also applies to Shoot.
        if isinstance(self.action, Shoot):
            traits += ("ranged",)
        return Check(self.attacker, self.skills, traits, self.modifiers, self.target)


def get_attack_keys(data: Sojourner, *, melee: bool = False) -> tuple[str, ...]:
    """Return the keys of the basic Attack actions."""
    return data.get_action_keys(MELEE_RULES if melee else ATTACK_RULES)


def get_weapon_range(action: Attack, weapon: Item | None) -> int:
    if weapon is None:
        return 1
    return weapon.increment * action.increments if isinstance(action, Shoot) else weapon.reach


def get_weapon_ranges(creature: Creature, action: Attack) -> dict[Item | None, int]:
    """Return the range of `action` with each usable weapon; the key `None` is a bare hand."""
    if find_refusal(creature, action):
        return {}
    if isinstance(action, Shoot):
        return {item: get_weapon_range(action, item) for item in creature.missiles}
    if "melee-weapon" in action.needs:
        return {item: get_weapon_range(action, item) for item in creature.wielded if item.melee}
    return {None: 1}


def iter_attacks_in_range(data: Sojourner, creature: Creature, distance: int) -> Iterator[Attack]:
    """Yield the basic Attack actions that `creature` can make at `distance`."""
    for key in get_attack_keys(data):
        action = data.get_entry(key, Attack)
        weapon_ranges = get_weapon_ranges(creature, action).values()
        if weapon_ranges and distance <= max(weapon_ranges):
            yield action


def declare_attack(
    context: RuleContext,
    action: Attack,
    attacker: str,
    target: str,
    weapon: Item | None = None,
    *,
    crowded: bool = False,
    clever: bool = False,
    penalties: tuple[Modifier, ...] = (),
) -> DeclaredAttack:
    """Declare an Attack, refusing a target out of range. `crowded` means an enemy is adjacent."""
    distance, spaces = context.get_distance(attacker, target), get_weapon_range(action, weapon)
    skills, modifiers = action.skills, penalties
    if clever:
        context.note(PAGE, f"A clever trick lifts the penalty on {action.name}.")
    else:
        modifiers = (Modifier(action.name, action.edge), *modifiers)
    if weapon and isinstance(action, Shoot):
        reason = f"The weapon carries {action.increments} increments, which is {spaces} spaces."
        refuse_ability_if(action, distance > spaces, reason)
        crowded = crowded or distance <= 1
        modifiers += compute_range_modifiers(action, distance, weapon.increment, crowded)
    elif weapon and weapon.kind in ("light", "heavy", "flex"):
        if distance > spaces:
            refuse_ability(action, f"The weapon reaches only {format_count(spaces, 'space')}.")
        skills = context.data.tables.weapon_skills[weapon.kind]
        context.note(PAGE, f"A {weapon.kind.title()} weapon uses {format_skills(skills)}.")
    return DeclaredAttack(action, attacker, target, skills, modifiers)


def compute_range_modifiers(
    action: Shoot, distance: int, increment: int, crowded: bool
) -> tuple[Modifier, ...]:
    extra_increments = max(ceil(distance / increment) - 1, 0)
    label = f"{format_count(extra_increments, 'increment')} past the first"
    return (
        Modifier(label, extra_increments * action.edge_per_increment),
        Modifier("An enemy is adjacent", crowded * action.crowded_edge),
    )
