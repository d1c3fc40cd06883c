"""Checks an ability's legality: its traits, requirements and per-round limits."""

from collections.abc import Callable, Mapping

from rulebook.authoring import PAGE, RefusedError, format_count
from rulebook.games.sojourner.data import Sojourner
from rulebook.games.sojourner.entries import NEEDS, Ability, Movement, Need
from rulebook.games.sojourner.mechanics.context import RuleContext, find_taxing_refusal
from rulebook.games.sojourner.mechanics.creature import Creature

_REQUIREMENT_PREDICATES: Mapping[Need, Callable[[Creature], object]] = {
    "breath": lambda c: not c.suffocating,
    "free-hand": lambda c: c.free_hands,
    "grappled": lambda c: c.grappled_by,
    "held-item": lambda c: c.held,
    "loose-grip": lambda c: c.free_hands and any(item.hands > 1 for item in c.held),
    "melee-weapon": lambda c: [item for item in c.wielded if item.melee],
    "missile": lambda c: c.missiles,
    "mounted": lambda c: c.riding,
    "own-turn": lambda c: c.acting,
    "prone": lambda c: c.prone,
    "upright": lambda c: not c.prone,
    "wings": lambda c: c.winged,
}


def find_refusal(creature: Creature, ability: Ability) -> str | None:
    """Return why `creature` cannot use `ability`, regardless of the slot, or `None`."""
    for need in ability.needs:
        if not _REQUIREMENT_PREDICATES[need](creature):
            return f"{creature.name} must {NEEDS[need].must}."
    if ability.kind == "instant" and ability.key in creature.spent:
        return "An instant that is not a Reaction can be used only once in a round."
    if "flourish" in ability.traits and "flourish" in creature.spent:
        return f"{creature.name} has used a Flourish this round, and one is the limit."
    return find_taxing_refusal(creature) if "taxing" in ability.traits else None


def refuse_ability(ability: Ability, reason: str | None) -> None:
    if reason:
        raise RefusedError(f"{ability.name} is not possible. {reason}")


def refuse_ability_if(ability: Ability, condition: object, reason: str) -> None:
    if condition:
        refuse_ability(ability, reason)


def use_ability(context: RuleContext, name: str, ability: Ability) -> None:
    """Refuse `ability` if it is illegal, and count an instant against the round's limits."""
    refuse_ability(ability, find_refusal(context[name], ability))
    if ability.kind != "instant":
        return
    if "reaction" in ability.traits:
        context.note(PAGE, f"{ability.name} is a Reaction, so a round sets no limit on it.")
        return
    context.note(
        PAGE, f"{ability.name} is an instant, so it takes no action but works once in a round."
    )
    flourish = {"flourish"}.intersection(ability.traits)
    context.update_creature(name, spent=context[name].spent | {ability.key} | flourish)


def pay_for_ability(context: RuleContext, name: str, ability: Ability, stress: int) -> None:
    """Use `ability`, and add its cost of `stress` before its effect."""
    use_ability(context, name, ability)
    context.add_stress(name, stress, ability.name)


def get_movement_spaces(creature: Creature, action: Movement) -> int:
    return 0 if creature.grappled_by else action.pace.compute_spaces(creature.speed)


def explain_movement(context: RuleContext, name: str, action: Movement) -> int:
    """Return the number of spaces that `action` allows, and add a note that explains it."""
    creature = context[name]
    spaces = get_movement_spaces(creature, action)
    exact = action.pace.speeds * creature.speed % 1 == 0
    if creature.grappled_by:
        context.note("statuses", f"{name} is grappled, and cannot leave the space.")
    elif action.pace.speeds:
        context.note(
            PAGE if exact else "halves",
            f"{action.name} moves up to {action.pace}: "
            f"{format_count(spaces, 'space')} at Speed {creature.speed}.",
        )
    else:
        context.note(PAGE, f"{action.name} moves up to {action.pace}.")
    return spaces


def get_ability_keys(data: Sojourner, *kinds: str) -> tuple[str, ...]:
    """Return the keys of the abilities of the given `kinds`. Jump counts as a maneuver."""
    return tuple(
        key
        for key, action in data.actions.items()
        if ("maneuver" if action.rule == "jump" else action.kind) in kinds
    )
