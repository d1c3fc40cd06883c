"""Resolves an ability's cost, legality and effect in a fight."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, TypeGuard

from rulebook.authoring import (
    PAGE,
    Action,
    Flag,
    Move,
    RefusedError,
    Values,
    Verdict,
    refuse,
    require,
)
from rulebook.games.sojourner.actions.instants import find_exert_refusal
from rulebook.games.sojourner.data import Sojourner
from rulebook.games.sojourner.entries import Ability, CommandMount, Escape, Influence, Rally
from rulebook.games.sojourner.fight.bonds import (
    can_move,
    can_satisfy,
    check_bonds,
    describe_obligation,
    discharge_bonds,
    get_mandatory_bonds,
    matches_declaration,
)
from rulebook.games.sojourner.fight.context import (
    Effect,
    EffectAndParams,
    MoveContext,
    ParamFilter,
    Params,
)
from rulebook.games.sojourner.fight.errata import (
    BONDS_APPLY_TO_MOUNTS,
    DECLARED_MANEUVER_USES_ACTION,
    JUMP_IN_ANY_MOVE,
)
from rulebook.games.sojourner.fight.moves import (
    athletics,
    attacks,
    influence,
    instants,
    items,
    mounts,
    movement,
    ready_aid_aim,
    stealth,
)
from rulebook.games.sojourner.fight.positions import Layout
from rulebook.games.sojourner.fight.state import AS_ACTION, FREE, AbilityOffer, AbilityUse
from rulebook.games.sojourner.mechanics.attack_declaration import ATTACK_RULES
from rulebook.games.sojourner.mechanics.creature import Bond, Creature
from rulebook.games.sojourner.mechanics.limits import find_refusal

_SPEC_BUILDERS: Mapping[str, Callable[[Layout, AbilityUse[Any]], EffectAndParams]] = {
    **dict.fromkeys(ATTACK_RULES, attacks.prepare_attack),
    "escape": attacks.prepare_escape,
    "off-hand-attack": attacks.prepare_off_hand_attack,
    "influence": influence.prepare_influence,
    "reposition": movement.prepare_reposition,
    "rally": movement.prepare_rally,
    "stand-up": movement.prepare_stand_up,
    "take-cover": movement.prepare_take_cover,
    "hold-ground": movement.prepare_hold_ground,
    "sprint": athletics.prepare_sprint,
    "tumble": athletics.prepare_tumble,
    "jump": athletics.prepare_jump,
    "hide": stealth.prepare_hide,
    "search": stealth.prepare_search,
    "ready": ready_aid_aim.prepare_ready,
    "aid": ready_aid_aim.prepare_aid,
    "aim": ready_aid_aim.prepare_aim,
    "swap-items": items.prepare_swap,
    "grip": items.prepare_grip,
    "drop-item": items.prepare_drop,
    "mount-or-dismount": mounts.prepare_mount,
    "command-mount": mounts.prepare_mount_order,
    "steer-mount": mounts.prepare_mount_order,
    "exert": instants.prepare_exert,
    "speak": instants.prepare_speak,
    "drop-prone": instants.prepare_drop_prone,
    "hold-breath": instants.prepare_hold_breath,
}
"""Builders by rule id. Other abilities respond to a trigger or are part of a route."""
_JUMP_VARIANT_RULES = ("sprint", "take-cover", "hold-ground", "hide", "search")
"""The rules that have a variant ending in a jump. Reposition's variant is Jump itself."""


def iter_move_abilities(data: Sojourner, keys: Iterable[str] | None = None) -> Iterator[Ability]:
    """Yield the abilities that are fight moves, restricted to `keys` if given."""
    actions = data.actions.values() if keys is None else (data.actions[key] for key in keys)
    return filter(is_move_ability, actions)


def is_move_ability(action: Action) -> TypeGuard[Ability]:
    return action.rule in _SPEC_BUILDERS and isinstance(action, Ability)


def has_jump_variant(layout: Layout, action: Ability) -> bool:
    return action.rule in _JUMP_VARIANT_RULES and JUMP_IN_ANY_MOVE.applies_to(layout.revision)


def get_anytime_instants(data: Sojourner) -> tuple[str, ...]:
    """Return the keys of the instants that need neither a trigger nor the user's own turn."""
    return tuple(
        action.key
        for action in iter_move_abilities(data)
        if action.kind == "instant" and not action.trigger and "own-turn" not in action.needs
    )


def prepare_ability(
    layout: Layout, name: str, action: Ability, opening: AbilityOffer | None, jumping: bool = False
) -> tuple[str, Effect, Params, ParamFilter | None]:
    """Return the slot to spend, the effect that spends it, the parameters and their filter.

    Raise `RefusedError` if the ability is illegal.
    """
    creature = layout[name]
    slot = opening.slot if opening else _select_slot(layout, creature, action)
    if slot == "exert":
        refuse(find_exert_refusal(creature, action))
    use = AbilityUse(action, name, slot, opening, jumping)
    if creature.bonds or opening:
        check_bonds(layout, use)
    refuse(find_refusal(creature, action))
    effect, params, narrow = _build_paid_effect(layout, use)
    if isinstance(action, CommandMount):
        _check_mount_obligation(layout, str(creature.riding))
    flag = _build_action_flag(layout, use)
    if flag is None:
        return slot, effect, params, narrow

    def pay_selected_slot(context: MoveContext, move: Move) -> Verdict | None:
        if not move.flag(AS_ACTION):
            return effect(context, move)
        action_effect, *_ = _build_paid_effect(layout, use._replace(slot="action"))
        return action_effect(context, move)

    def narrow_with_flag(values: Values) -> Params:
        return (*(narrow(values) if narrow else params), flag)

    return "action" if flag.default else slot, pay_selected_slot, (*params, flag), narrow_with_flag


def is_open(
    layout: Layout, name: str, action: Ability, opening: AbilityOffer | None = None
) -> bool:
    for jumping in (False, True) if has_jump_variant(layout, action) else (False,):
        with suppress(RefusedError):
            prepare_ability(layout, name, action, opening, jumping)
            return True
    return False


def find_unmet_obligation(layout: Layout, name: str) -> str | None:
    """Describe a bond that `name` can still satisfy this turn, which blocks ending the turn."""
    for bond in get_mandatory_bonds(layout[name]):
        if bond.slot in layout[name].spent:
            continue
        if (bond.slot == "action" or can_move(layout, name)) and _is_satisfiable(
            layout, name, bond
        ):
            return describe_obligation(bond)
    return None


def _is_satisfiable(
    layout: Layout, name: str, bond: Bond, opening: AbilityOffer | None = None
) -> bool:
    """Return whether a legal ability of the creature `name` satisfies `bond`."""
    return any(
        can_satisfy(layout, name, bond, action) and is_open(layout, name, action, opening)
        for action in iter_move_abilities(layout.data)
    )


def _check_mount_obligation(layout: Layout, mount: str) -> None:
    """Refuse Command Mount if a bond restricts the action of `mount` to illegal abilities."""
    if not BONDS_APPLY_TO_MOUNTS.applies_to(layout.revision):
        return
    opening = AbilityOffer(mount, "", (), "action")
    for bond in get_mandatory_bonds(layout[mount]):
        if bond.slot == "action" and not _is_satisfiable(layout, mount, bond, opening):
            raise RefusedError(f"{mount} has no action open. {describe_obligation(bond)}")


def _build_paid_effect(
    layout: Layout, use: AbilityUse[Ability]
) -> tuple[Effect, Params, ParamFilter | None]:
    effect, params, *narrow = _SPEC_BUILDERS[use.action.rule](layout, use)
    return partial(_pay_and_use, use, effect), params, narrow[0] if narrow else None


def _build_action_flag(layout: Layout, use: AbilityUse[Ability]) -> Flag | None:
    """Return the flag that pays with the action instead of the maneuver, where that matters."""
    action, creature = use.action, layout[use.who]
    if use.opening or use.slot != "maneuver" or "action" in creature.spent:
        return None
    if creature.bonds and not DECLARED_MANEUVER_USES_ACTION.applies_to(layout.revision):
        return None
    bond = creature.get_bond("action")
    if bond and not can_satisfy(layout, use.who, bond, action):
        return None
    help_texts, is_declared = [], False
    if isinstance(action, Rally):
        help_texts.append(f"It then removes {action.action_stress} Stress.")
    if bond and bond.kind == "be-obvious":
        if is_declared := matches_declaration(layout, bond.other, action):
            help_texts.append("This is the action that you declared.")
    elif bond and isinstance(action, Escape):
        help_texts.append(f"It is then the Attack on {bond.other} that Thrash demands.")
    if not help_texts:
        return None
    return Flag("Spend the action", " ".join(help_texts), name=AS_ACTION, default=is_declared)


def _select_slot(layout: Layout, creature: Creature, action: Ability) -> str:
    """Return the slot that pays for `action`, preferring the maneuver to the action."""
    if action.kind == "instant":
        return "instant"
    action_bond, maneuver_bond = creature.get_bond("action"), creature.get_bond("maneuver")
    has_action, has_maneuver = "action" not in creature.spent, "maneuver" not in creature.spent
    if maneuver_bond and has_maneuver and can_move(layout, creature.name):
        if action.kind != "action":
            return "maneuver"
        has_maneuver = False
    bantering = creature.banter and isinstance(action, Influence)
    relaxing = has_action and action_bond and action_bond.kind == "relax" and action.rule == "rally"
    if (action.kind != "action" or bantering) and has_maneuver and not relaxing:
        return "maneuver"
    both_spent_message = "The maneuver and the action are both spent."
    require(has_action, "The action is spent." if action.kind == "action" else both_spent_message)
    return "action"


def _pay_and_use(
    use: AbilityUse[Ability], effect: Effect, context: MoveContext, move: Move
) -> Verdict | None:
    action, name, slot, creature = use.action, use.who, use.slot, context[use.who]
    if slot not in (FREE, "instant"):
        context.update_creature(name, spent=creature.spent | {slot})
    if slot == "action" and action.kind != "action":
        context.note(PAGE, f"{name} spends the action on a maneuver.")
    if creature.bonds or use.opening:
        discharge_bonds(context, use)
    if creature.acting and not use.opening:
        context.swing = None
    verdict = effect(context, move)
    if action.rule != "rally":
        context.enqueue_custom_interrupts(name)
    return verdict
