"""The costs that a mount pays when its rider mounts or directs it."""

from rulebook.authoring import PAGE, Verdict
from rulebook.games.sojourner.entries import CommandMount, Exert
from rulebook.games.sojourner.mechanics.context import RuleContext, get_reason_if
from rulebook.games.sojourner.mechanics.creature import Creature
from rulebook.games.sojourner.mechanics.limits import find_refusal, pay_for_ability, refuse_ability


def find_mount_refusal(mount: Creature, slot: str) -> str | None:
    return get_reason_if(slot in mount.spent, f"{mount.name} has no {slot} left this round.")


def exert_mount(context: RuleContext, rider: str, action: CommandMount) -> None:
    """Make the mount of `rider` Exert, at a cost in Stress to both."""
    mount, exert = str(context[rider].riding), context.data.get_entry("exert", Exert)
    refuse_ability(exert, find_refusal(context[mount], exert))
    context.add_stress(rider, action.stress, "Urging the mount on")
    context.note("mounts", f"{mount} pays for its own Exert as well.")
    pay_for_ability(context, mount, exert, exert.stress)


def toggle_riding(context: RuleContext, rider: str, mount: str) -> Verdict:
    """Mount, or dismount if `rider` is already riding. This spends the maneuver of `mount`."""
    if refusal_reason := find_mount_refusal(context[mount], "maneuver"):
        context.note(PAGE, f"The mount must help with a maneuver. {refusal_reason}")
        return Verdict("failure", f"{mount} cannot help, so the attempt fails.")
    mounting = context[rider].riding is None
    context.update_creature(mount, spent=context[mount].spent | {"maneuver"})
    context.update_creature(rider, riding=mount if mounting else None)
    context.note(PAGE, f"{mount} spends its own maneuver to help.")
    direction = "onto" if mounting else "off"
    return Verdict("done", f"{rider} climbs {direction} {context[mount].mid_sentence_name}.")
