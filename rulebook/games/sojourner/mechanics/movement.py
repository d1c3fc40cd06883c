"""The effects of Rally, Stand Up, Take Cover and Hold Ground, apart from movement."""

from rulebook.authoring import PAGE, Verdict, format_signed
from rulebook.games.sojourner.entries import Ability, Rally, TakeCover
from rulebook.games.sojourner.mechanics.context import RuleContext
from rulebook.games.sojourner.mechanics.creature import Creature

HOLD_GROUND = "hold-ground"
"""The key in `Creature.spent` that marks the Hold Ground Attack as used."""


def apply_rally(context: RuleContext, name: str, action: Rally, as_action: bool) -> Verdict:
    reason = f"{action.name} as {'the action' if as_action else 'a maneuver'}"
    stress = action.action_stress if as_action else action.stress
    removed = context.remove_stress(name, stress, reason)
    context.table.record(removed=removed)
    return Verdict("done", f"{name} sheds {removed} Stress, and has {context[name].stress} left.")


def apply_stand_up(context: RuleContext, name: str) -> Verdict:
    was_prone = context[name].prone
    context.update_creature(name, prone=False)
    context.note(PAGE, f"{name} {'is prone no longer' if was_prone else 'was not prone'}.")
    return Verdict("done", f"{name} {'gets up' if was_prone else 'is already standing'}.")


def apply_take_cover(context: RuleContext, name: str, action: TakeCover, twice: bool) -> Verdict:
    edge = f"{format_signed(action.edge)} edge"
    context.note(
        PAGE, f"Until their next turn starts: {edge} to Hide, and to Dodge across the cover."
    )
    if not twice:
        return Verdict("done", f"{name} crouches behind cover, with {edge} to Dodge and to Hide.")
    context.update_creature(name, sheltered=True)
    context.note(PAGE, "With both the action and the maneuver, no Attack can cross the cover.")
    return Verdict("done", f"{name} is out of reach of every Attack from beyond the cover.")


def start_holding_ground(context: RuleContext, name: str) -> Verdict:
    context.update_creature(name, holding_ground=True)
    context.note(
        PAGE, "Until their next turn starts, a Move from a space in reach earns an Attack."
    )
    return Verdict("done", f"{name} stands ready to hit whoever leaves a space in reach.")


def triggers_instants(action: Ability) -> bool:
    """Return whether movement by `action` triggers Hold Ground."""
    return "move" in action.traits and not isinstance(action, Rally)


def has_free_attack(creature: Creature) -> bool:
    return creature.holding_ground and HOLD_GROUND not in creature.spent
