"""Rules for mounting, dismounting and directing a mount."""

from collections.abc import Collection
from typing import Annotated, Any, Literal

from rulebook.authoring import PAGE, Flag, Inputs, Number, Pick, Verdict, format_count, rule
from rulebook.games.sojourner.data import Sojourner, Table
from rulebook.games.sojourner.entries import Ability, CommandMount, Movement
from rulebook.games.sojourner.inputs import (
    Speed,
    StressInputs,
    create_ability_source,
    create_diceless_creature,
)
from rulebook.games.sojourner.mechanics.context import RuleContext, find_taxing_refusal
from rulebook.games.sojourner.mechanics.limits import (
    explain_movement,
    refuse_ability,
    refuse_ability_if,
    use_ability,
)
from rulebook.games.sojourner.mechanics.mounts import exert_mount, find_mount_refusal, toggle_riding

RIDER, MOUNT = "The rider", "The mount"
MountSpeed = Annotated[int, Number("Mount's Speed", "Its own, not yours.", 1, 20, ours=True)]
Willing = Annotated[bool, Flag("The mount is willing", "An unwilling one takes no guidance.")]
Moved = Annotated[bool, Flag("Mount's maneuver is spent", "It has had its one this turn.")]
GrappledRider = Annotated[bool, Flag("You are grappled", "A grapple holds you in place.")]


def _get_holder(grappled: bool) -> str | None:
    return "a foe" if grappled else None


def _resolve_mount_ability(context: RuleContext, key: str) -> tuple[str, int]:
    """Return the name of the ability `key`, and the number of spaces that it moves the mount."""
    ability = context.data.get_entry(key, Ability)
    context.note(PAGE, f"The rider picks, and the mount uses {ability.name}.")
    if "taxing" in ability.traits:
        refuse_ability(ability, find_taxing_refusal(context[MOUNT]))
    if not isinstance(ability, Movement):
        return ability.name, 0
    if context[RIDER].grappled_by:
        context.note("mounts", "The rider is grappled, so the mount cannot leave the space.")
        return ability.name, 0
    return ability.name, explain_movement(context, MOUNT, ability)


def _create_order_pick(kind: str) -> Pick:
    """Return a `Pick` of the abilities of `kind` that a rider can order a mount to use."""

    def get_options(data: Sojourner) -> dict[str, str]:
        names = create_ability_source(kind)(data).items()
        return {
            key: name for key, name in names if "mount" not in data.get_entry(key, Ability).traits
        }

    return Pick(f"The mount's {kind}", "What you have it do.", source=get_options)


class CommandMountInputs(StressInputs):
    order: Annotated[str, _create_order_pick("action")] = "sprint"
    mount_speed: MountSpeed = 6
    exert: Annotated[bool, Flag("Have it Exert", "For one more maneuver: a Reposition.")] = False
    mount_stamina: Annotated[
        int, Number("Mount's Stamina left", "At 0 it is exhausted.", 0, 20, ours=True)
    ] = 4
    willing: Willing = True
    grappled: GrappledRider = False

    def get_unused_inputs(self, action: Any, data: Any) -> Collection[str]:
        return () if self.exert else tuple(StressInputs.model_fields)


@rule
def command_mount(inputs: CommandMountInputs, action: CommandMount, table: Table) -> Verdict:
    mount = create_diceless_creature(MOUNT, speed=inputs.mount_speed, stamina=inputs.mount_stamina)
    riding, holder = MOUNT if inputs.willing else None, _get_holder(inputs.grappled)
    context = inputs.build_context(table, RIDER, mount, riding=riding, grappled_by=holder)
    use_ability(context, RIDER, action)
    action_text, spaces = _resolve_mount_ability(context, inputs.order)
    if inputs.exert:
        exert_mount(context, RIDER, action)
        maneuver, extra_spaces = _resolve_mount_ability(context, "reposition")
        action_text, spaces = f"{action_text} and {maneuver}", spaces + extra_spaces
    table.record(
        spaces=spaces, stress=context.stress_taken[RIDER], mount_stress=context.stress_taken[MOUNT]
    )
    return _create_ride_verdict(action_text, spaces)


def _create_ride_verdict(action_text: str, spaces: int) -> Verdict:
    carrying = f", carrying its rider up to {format_count(spaces, 'space')}" if spaces else ""
    return Verdict("done", f"{MOUNT} uses {action_text}{carrying}.")


class SteerMountInputs(Inputs):
    order: Annotated[str, _create_order_pick("maneuver")] = "reposition"
    mount_speed: MountSpeed = 6
    moved: Moved = False
    willing: Willing = True
    grappled: GrappledRider = False


@rule
def steer_mount(inputs: SteerMountInputs, action: Ability, table: Table) -> Verdict:
    spent = frozenset(["maneuver"] * inputs.moved)
    mount = create_diceless_creature(MOUNT, speed=inputs.mount_speed, spent=spent)
    riding, holder = MOUNT if inputs.willing else None, _get_holder(inputs.grappled)
    rider = create_diceless_creature(RIDER, riding=riding, grappled_by=holder)
    context = RuleContext(table, [rider, mount])
    use_ability(context, RIDER, action)
    refuse_ability(action, find_mount_refusal(mount, "maneuver"))
    action_text, spaces = _resolve_mount_ability(context, inputs.order)
    table.record(spaces=spaces)
    return _create_ride_verdict(action_text, spaces)


class MountInputs(Inputs):
    direction: Annotated[
        Literal["mount", "dismount"],
        Pick("On or off", "You move before mounting, or after dismounting."),
    ] = "mount"
    speed: Speed = 4
    distance: Annotated[int, Number("Spaces on foot", "To the mount, or away from it.", 0, 20)] = 2
    moved: Moved = False
    willing: Willing = True
    grappled: GrappledRider = False


@rule
def mount_or_dismount(inputs: MountInputs, action: Movement, table: Table) -> Verdict:
    refuse_ability_if(action, not inputs.willing, "The mount must be willing to help.")
    refuse_ability_if(action, inputs.grappled, f"{RIDER} is held in place by a grapple.")
    riding = MOUNT if inputs.direction == "dismount" else None
    rider = create_diceless_creature(RIDER, speed=inputs.speed, riding=riding)
    mount = create_diceless_creature(MOUNT, spent=frozenset(["maneuver"] * inputs.moved))
    context = RuleContext(table, [rider, mount])
    spaces = explain_movement(context, RIDER, action)
    table.record(spaces=spaces)
    if inputs.distance > spaces:
        shortfall = format_count(inputs.distance - spaces, "space")
        return Verdict("short", f"That is {shortfall} too far.")
    return toggle_riding(context, RIDER, MOUNT)
