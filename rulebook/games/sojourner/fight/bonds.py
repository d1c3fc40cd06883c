"""Checks and discharges bonds: the obligations that Influence responses impose."""

from collections.abc import Mapping

from rulebook.authoring import PAGE, RefusedError, remove_first, require
from rulebook.games.sojourner.entries import Ability, Attack, Escape, Movement, Rally
from rulebook.games.sojourner.fight.context import MoveContext
from rulebook.games.sojourner.fight.errata import (
    BONDS_APPLY_TO_MOUNTS,
    BONDS_LAST,
    BRAWL_IS_ONE_ACTION,
    ESCAPE_SATISFIES_THRASH,
    MOVEMENT_BONDS_PERSIST,
    SAFE_BOUND_MOVES,
)
from rulebook.games.sojourner.fight.grid import Route
from rulebook.games.sojourner.fight.positions import Layout
from rulebook.games.sojourner.fight.state import AbilityUse
from rulebook.games.sojourner.mechanics.creature import Bond, Creature, Square
from rulebook.games.sojourner.mechanics.limits import get_movement_spaces
from rulebook.games.sojourner.mechanics.mounts import find_mount_refusal
from rulebook.games.sojourner.mechanics.movement import triggers_instants

_OBLIGATION_TEMPLATES = {
    "flee": "Flee binds their next maneuver: move safely away from {}.",
    "rile": "Rile binds their next maneuver: move safely toward {}.",
    "relax": "Relax binds their next action to a Rally.",
    "thrash": "Thrash binds their next action to an Attack on {}.",
}


def describe_obligation(bond: Bond) -> str:
    return _OBLIGATION_TEMPLATES[bond.kind].format(bond.other)


def get_mandatory_bonds(creature: Creature) -> list[Bond]:
    """Return the bonds that cannot be broken. Be Obvious can, at a cost in Stress."""
    return [bond for bond in creature.bonds if bond.kind in _OBLIGATION_TEMPLATES]


def can_satisfy(layout: Layout, name: str, bond: Bond, action: Ability) -> bool:
    creature = layout[name]
    match bond.kind:
        case "flee" | "rile":
            return action.rule in (("steer-mount",) if creature.riding else ("reposition", "rally"))
        case "relax":
            return isinstance(action, Rally)
        case "thrash" if isinstance(action, Escape):
            return bond.other in creature.holders and ESCAPE_SATISFIES_THRASH.applies_to(
                layout.revision
            )
        case "thrash":
            return isinstance(action, Attack)
    return True


def can_move(layout: Layout, name: str) -> bool:
    """Return whether a maneuver can move `name`, on foot or by steering its mount."""
    mount = layout[name].riding
    if mount and MOVEMENT_BONDS_PERSIST.applies_to(layout.revision):
        return not (
            layout.find_immobility_reason(mount) or find_mount_refusal(layout[mount], "maneuver")
        )
    return not layout.find_immobility_reason(name)


def get_action_bond(layout: Layout, use: AbilityUse[Ability]) -> Bond | None:
    """Return the bond on the action, if `use` spends the action."""
    if use.slot != "action" or (
        use.opening and not BONDS_APPLY_TO_MOUNTS.applies_to(layout.revision)
    ):
        return None
    return layout[use.who].get_bond("action")


def get_movement_bond(layout: Layout, use: AbilityUse[Ability]) -> Bond | None:
    """Return the Flee or Rile that `use` must satisfy. A mount's precedes its rider's."""
    bond = layout[use.who].get_bond("maneuver")
    if use.opening and use.opening.mandatory:
        bond = bond or layout.list_with_rider(use.who)[-1].get_bond("maneuver")
    return (
        bond if bond and _is_bindable_maneuver(layout, use) and can_move(layout, use.who) else None
    )


def check_bonds(layout: Layout, use: AbilityUse[Ability]) -> None:
    """Raise `RefusedError` if `use` would break a mandatory bond."""
    for bond in (get_action_bond(layout, use), get_movement_bond(layout, use)):
        if bond and not can_satisfy(layout, use.who, bond, use.action):
            raise RefusedError(describe_obligation(bond))


def find_bond_routes(layout: Layout, use: AbilityUse[Movement]) -> Mapping[Square, Route] | None:
    """Return the routes that Flee or Rile allows for `use`, or `None` if neither applies.

    A Rally's step triggers no instants, so it satisfies the bond when Hold Ground would trigger on
    every other move.
    """
    name, creature = use.who, layout[use.who]
    bond = get_movement_bond(layout, use)
    if bond is None:
        return None
    avoids_attacks = SAFE_BOUND_MOVES.applies_to(layout.revision)
    guarded = layout.get_guarded_squares(name) if avoids_attacks else frozenset()
    direction_sign = 1 if bond.kind == "flee" else -1

    def find_best_routes(key: str) -> tuple[int, dict[Square, Route]]:
        action = layout.data.get_entry(key, Movement)
        dangers = guarded if triggers_instants(action) else frozenset()
        routes = layout.find_safe_routes(name, get_movement_spaces(creature, action), dangers)
        scores = {
            s: direction_sign * layout.grid.get_distance(s, layout[bond.other].square)
            for s in routes
        }
        best_score = max(scores.values())
        return best_score, {
            square: route for square, route in routes.items() if scores[square] == best_score
        }

    (reposition_score, reposition_routes), (rally_score, rally_routes) = (
        find_best_routes("reposition"),
        find_best_routes("rally"),
    )
    if avoids_attacks and rally_score > reposition_score:
        require(
            use.action.rule == "rally", f"{describe_obligation(bond)} Only a Rally's step is safe."
        )
        return rally_routes
    require(use.action.rule == "reposition", describe_obligation(bond))
    return reposition_routes


def discharge_bonds(context: MoveContext, use: AbilityUse[Ability]) -> None:
    """Remove the bonds that `use` satisfies or breaks.

    A rider's Flee or Rile is removed when the mount moves.
    """
    name, creature = use.who, context[use.who]
    movement_bond = get_movement_bond(context, use)
    if action_bond := get_action_bond(context, use):
        _discharge_bond(context, name, action_bond, use.action)
    if movement_bond:
        is_steered = use.opening and use.opening.mandatory
        for mover in context.list_with_rider(name) if is_steered else [creature]:
            if movement_bond in mover.bonds and not creature.riding:
                _discharge_bond(context, mover.name, movement_bond, use.action)
    elif (unmet_bond := creature.get_bond("maneuver")) and _is_bindable_maneuver(context, use):
        if MOVEMENT_BONDS_PERSIST.applies_to(context.revision):
            response = context.data.responses[unmet_bond.kind]
            context.note("bonds", f"{name} cannot move now, so {response.name} waits.")
        else:
            context.update_creature(name, bonds=remove_first(creature.bonds, unmet_bond))


def _is_bindable_maneuver(layout: Layout, use: AbilityUse[Ability]) -> bool:
    """Return whether `use` is the next maneuver. An action with a mandatory bond is not."""
    if not MOVEMENT_BONDS_PERSIST.applies_to(layout.revision):
        return use.slot == "maneuver" and not use.opening
    if use.slot == "action":
        has_action_bond = any(
            bond.slot == "action" for bond in get_mandatory_bonds(layout[use.who])
        )
        return use.action.kind != "action" and not has_action_bond
    return use.slot in ("maneuver", "exert")


def _discharge_bond(context: MoveContext, name: str, bond: Bond, action: Ability) -> None:
    context.update_creature(name, bonds=remove_first(context[name].bonds, bond))
    response = context.data.responses[bond.kind]
    if bond.kind == "be-obvious" and not matches_declaration(context, bond.other, action):
        declared = context.data.get_entry(bond.other, Ability).base_name
        context.add_stress(name, response.amount, f"They had declared {declared}")
    else:
        context.note(PAGE, f"{name} does what {response.name} bound them to.")
    if bond.kind == "thrash" and BONDS_LAST.applies_to(context.revision):
        context.grant_thrash_edge(name, bond, context[name].get_turn_end(0))


def matches_declaration(layout: Layout, key: str, action: Ability) -> bool:
    """Return whether `action` counts as the ability `key`, declared for Be Obvious."""
    if action.key == key or (action.rule == "jump" and key == "reposition"):
        return True
    same = layout.data.get_entry(key, Ability).base_name == action.base_name
    return same and BRAWL_IS_ONE_ACTION.applies_to(layout.revision)
