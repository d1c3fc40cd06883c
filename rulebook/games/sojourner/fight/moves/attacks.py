"""The Attacks in a fight, the defences that answer them, and the Off-Hand Attack."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from rulebook.authoring import Control, Move, RefusedError, Values, Verdict, format_count, require
from rulebook.games.sojourner.data import Item
from rulebook.games.sojourner.entries import (
    Attack,
    Defend,
    Escape,
    OffHandAttack,
    Shoot,
    Wrestle,
    format_skills,
)
from rulebook.games.sojourner.fight.bonds import get_action_bond
from rulebook.games.sojourner.fight.context import EffectAndParams, MoveContext, Params
from rulebook.games.sojourner.fight.positions import Layout, create_name_pick
from rulebook.games.sojourner.fight.state import (
    FREE,
    AbilityOffer,
    AbilityUse,
    LastAttack,
    PendingAttack,
)
from rulebook.games.sojourner.inputs import CLEVER
from rulebook.games.sojourner.mechanics.attack import resolve_attack
from rulebook.games.sojourner.mechanics.attack_declaration import (
    declare_attack,
    get_attack_keys,
    get_weapon_ranges,
)
from rulebook.games.sojourner.mechanics.creature import Creature
from rulebook.games.sojourner.mechanics.limits import pay_for_ability

_CLEVER = replace(CLEVER, name="clever")


def prepare_attack(layout: Layout, use: AbilityUse[Attack]) -> EffectAndParams:
    weapons = _get_usable_weapons(layout[use.who], use)
    require(weapons, "It needs a weapon other than the one just used.")
    max_range, forced_target = max(weapons.values()), _get_forced_target(layout, use)
    targets = [
        t
        for t in layout.list_targets(use.who, max_range, attack=True)
        if forced_target in (None, t)
    ]
    if not targets:
        raise RefusedError(format_range_error(max_range, forced_target))

    def build_params(distance: int) -> Params:
        controls: list[Control] = [create_name_pick("target", "Target", targets)]
        if len(weapons) > 1:
            names = (
                weapon.name for weapon, spaces in weapons.items() if weapon and distance <= spaces
            )
            controls.append(create_name_pick("weapon", "Weapon", names, on_board=False))
        if isinstance(use.action, Wrestle):
            controls.append(_CLEVER)
        return tuple(controls)

    def filter_params(values: Values) -> Params:
        return build_params(layout.get_distance(use.who, str(values.get("target", targets[0]))))

    return partial(_start_attack, use, weapons), build_params(0), filter_params


def prepare_escape(layout: Layout, use: AbilityUse[Escape]) -> EffectAndParams:
    taunter = _get_forced_target(layout, use)
    holders = (taunter,) if taunter else layout[use.who].holders

    def start_escape(context: MoveContext, move: Move) -> Verdict:
        holder = str(move.params.get("target", holders[0]))
        require(holder in holders, f"Thrash binds their action to an Attack on {taunter}.")
        if use.slot == "action" and not use.opening:
            context.swing = LastAttack(None)
        declared = declare_attack(context, use.action, use.who, holder)
        context.enqueue_with_interrupts(use.who, "attacks", PendingAttack(declared, 1))
        return Verdict("waiting", f"{use.who} struggles against {holder}.")

    return start_escape, (create_name_pick("target", "Break free of", holders),) if holders[
        1:
    ] else ()


def prepare_off_hand_attack(layout: Layout, use: AbilityUse[OffHandAttack]) -> EffectAndParams:
    action, name = use.action, use.who
    if layout.swing is None:
        raise RefusedError("It must come straight after an action spent on an Attack.")
    opening = AbilityOffer(
        name,
        f"Choose the {action.name}.",
        get_attack_keys(layout.data),
        modifiers=(action.penalty,),
        used_weapon=layout.swing.weapon,
    )
    second_attacks = (
        AbilityUse(layout.data.get_entry(k, Attack), name, FREE, opening) for k in opening.keys
    )
    max_range = max(
        (
            n
            for attack_use in second_attacks
            for n in _get_usable_weapons(layout[name], attack_use).values()
        ),
        default=-1,
    )
    targets = layout.list_targets(name, max_range, attack=True)
    require(targets, "No enemy is in reach of another weapon, or of an empty hand.")

    def offer_second_attack(context: MoveContext, move: Move) -> Verdict:
        context.enqueue_tasks(opening)
        pay_for_ability(context, name, action, action.stress)
        return Verdict(
            "done", f"{name} pays {action.stress} Stress to follow up with the other hand."
        )

    return offer_second_attack, ()


def describe_defense(creature: Creature, defend: Defend, key: str) -> str:
    """Return the help text of Dodge or of Guard."""
    skills, effect = defend.dodge_skills, "avoid all of it"
    if key == "guard":
        skills = defend.guard_skills
        effect = (
            f"take {defend.guard_stress} Stress, Block {defend.block}, "
            "and tire an attacker in reach"
        )
    return f"{format_skills(skills)} d{creature.get_best_die(skills)}: {effect}."


def resolve_defense(task: PendingAttack, context: MoveContext, move: Move) -> Verdict:
    context.reader = task.declared.attacker
    return resolve_attack(context, task.declared, move.id)


def format_range_error(spaces: int, target: str | None = None) -> str:
    who = target or "Every enemy"
    return (
        f"{who} is more than {format_count(spaces, 'space')} away, hidden, or sheltered by cover."
    )


def _start_attack(
    use: AbilityUse[Attack], weapons: Mapping[Item | None, int], context: MoveContext, move: Move
) -> Verdict:
    action, name, target = use.action, use.who, move.text("target")
    weapon_name = move.params.get("weapon")
    [weapon, *_] = [item for item in weapons if item is None or weapon_name in (None, item.name)]
    shooting = isinstance(action, Shoot)
    declared = declare_attack(
        context,
        action,
        name,
        target,
        weapon,
        crowded=shooting
        and any(context.get_distance(name, e.name) <= 1 for e in context.list_enemies(name)),
        clever=bool(move.params.get("clever")),
        penalties=use.opening.modifiers if use.opening else (),
    )
    if weapon and shooting:
        _spend_missile(context, name, weapon, target)
    if use.slot == "action" and not use.opening:
        context.swing = LastAttack(weapon)
    context.reveal_creature(name)
    context.enqueue_with_interrupts(name, "attacks", PendingAttack(declared, weapons[weapon]))
    weapon_text = f" with the {weapon.name.lower()}" if weapon else ""
    return Verdict("waiting", f"{name} uses {action.name} on {target}{weapon_text}.")


def _get_usable_weapons(creature: Creature, use: AbilityUse[Attack]) -> dict[Item | None, int]:
    """Return each weapon's range, longest first, so that the default reaches every target."""
    weapons = get_weapon_ranges(creature, use.action)
    used = use.opening.used_weapon if use.opening else None
    if used and used.kind != "thrown" and creature.held.count(used) == 1:
        weapons.pop(used, None)
    if len(weapons) < 2:
        return weapons
    return dict(sorted(weapons.items(), key=lambda pair: -pair[1]))


def _get_forced_target(layout: Layout, use: AbilityUse[Attack]) -> str | None:
    bond = get_action_bond(layout, use)
    if bond and bond.kind == "thrash":
        return bond.other
    return use.opening.target if use.opening else None


def _spend_missile(context: MoveContext, name: str, weapon: Item, target: str) -> None:
    if weapon.kind == "thrown":
        context.release_item(name, weapon)
        context.add_ground_item(context[target].square, weapon)
        context.note("handling", f"The {weapon.name.lower()} will land at the feet of {target}.")
    elif weapon.reloads:
        context.update_creature(name, unloaded=context[name].unloaded | {weapon.name})
        context.note("handling", f"The {weapon.name.lower()} now needs loading.")
