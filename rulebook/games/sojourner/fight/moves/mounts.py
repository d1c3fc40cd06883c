"""Mounting, dismounting and directing a mount in a fight."""

from rulebook.authoring import PAGE, Flag, Move, Verdict, refuse, require
from rulebook.games.sojourner.entries import Ability, CommandMount, Exert, Movement
from rulebook.games.sojourner.fight.bonds import get_movement_bond
from rulebook.games.sojourner.fight.context import EffectAndParams, MoveContext
from rulebook.games.sojourner.fight.errata import DISMOUNT_TRIGGERS_HOLD_GROUND
from rulebook.games.sojourner.fight.grid import parse_square
from rulebook.games.sojourner.fight.positions import Layout, create_name_pick, create_square_pick
from rulebook.games.sojourner.fight.state import AbilityOffer, AbilityUse, AfterMoving, Walk
from rulebook.games.sojourner.mechanics.limits import (
    explain_movement,
    find_refusal,
    get_ability_keys,
    get_movement_spaces,
)
from rulebook.games.sojourner.mechanics.mounts import exert_mount, find_mount_refusal, toggle_riding


def prepare_mount(layout: Layout, use: AbilityUse[Movement]) -> EffectAndParams:
    name, creature = use.who, layout[use.who]
    require(not creature.grappled_by, f"{name} is held in place by a grapple.")
    require(not creature.aloft, f"{name} is hanging in midair.")
    require(not creature.steed, f"{name} is a mount.")
    if creature.riding:
        return _prepare_dismount(layout, use, creature.riding)
    ridden, spaces = (
        {c.riding for c in layout.undefeated},
        get_movement_spaces(creature, use.action),
    )
    routes = {
        ally.name: route
        for ally in layout.list_allies(name)
        if ally.steed and ally.name not in ridden and not find_mount_refusal(ally, "maneuver")
        if (route := layout.find_approach_route(name, ally.square, spaces))
    }
    require(routes, "No willing mount with a maneuver to spare is near enough.")

    def approach_mount(context: MoveContext, move: Move) -> None:
        explain_movement(context, name, use.action)
        context.start_walk(Walk(name, routes[move.text("mount")].path))
        context.enqueue_tasks(AfterMoving(_finish_mounting, use, move))

    return approach_mount, (create_name_pick("mount", "Mount", routes),)


def _finish_mounting(context: MoveContext, use: AbilityUse[Movement], move: Move) -> Verdict:
    name, mount = use.who, context[move.text("mount")]
    if context.get_distance(name, mount.name) > 1 or mount.defeated or context[name].grappled_by:
        return Verdict("short", f"{name} does not reach the saddle.")
    verdict = toggle_riding(context, name, mount.name)
    if context[name].riding:
        context.set_position(name, mount.square)
    return verdict


def _prepare_dismount(layout: Layout, use: AbilityUse[Movement], mount: str) -> EffectAndParams:
    name, start = use.who, layout[use.who].square
    refuse(find_mount_refusal(layout[mount], "maneuver"))
    spaces = max(get_movement_spaces(layout[name], use.action), 1)
    routes = layout.grid.find_routes(start, spaces, layout.get_blocked_squares(name))
    squares = [square for square in routes if square != start]
    require(squares, "There is no room to get down.")

    def apply_dismount(context: MoveContext, move: Move) -> Verdict:
        explain_movement(context, name, use.action)
        path = routes[parse_square(move.text("to"))].path
        triggers = DISMOUNT_TRIGGERS_HOLD_GROUND.applies_to(context.revision)
        context.start_walk(Walk(name, path, dismounted_from=mount if triggers else None))
        return toggle_riding(context, name, mount)

    return apply_dismount, (create_square_pick(squares, start, "Dismount to"),)


def prepare_mount_order(layout: Layout, use: AbilityUse[Ability]) -> EffectAndParams:
    """Prepare Command Mount or Steer Mount, which give the mount an action or a maneuver."""
    action, name, slot = use.action, use.who, use.action.kind
    mount = str(layout[name].riding)
    refuse(find_mount_refusal(layout[mount], slot))
    mandatory = get_movement_bond(layout, use) is not None

    def apply_order(context: MoveContext, move: Move) -> Verdict:
        context.note(PAGE, f"{name} chooses the {slot} of {mount}.")
        keys = get_ability_keys(context.data, slot, "maneuver")
        context.enqueue_tasks(
            AbilityOffer(mount, f"{name} chooses its {slot}.", keys, slot, mandatory=mandatory)
        )
        if isinstance(action, CommandMount) and move.params.get("exert"):
            exert_mount(context, name, action)
            reason = f"{name} chooses the maneuver that its Exert has bought."
            context.enqueue_tasks(
                AbilityOffer(mount, reason, get_ability_keys(context.data, "maneuver"), "exert")
            )
        return Verdict("done", f"{name} takes the reins of {mount}.")

    exert = layout.data.get_entry("exert", Exert)
    if not isinstance(action, CommandMount) or find_refusal(layout[mount], exert):
        return apply_order, ()
    text = f"It costs you {action.stress} Stress, and the mount its own."
    return apply_order, (Flag("Have it Exert too", text, name="exert"),)
