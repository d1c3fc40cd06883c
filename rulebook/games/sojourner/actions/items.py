"""Rules for held items: Swap Items, Grip and Drop Item."""

from collections.abc import Sequence
from typing import Annotated, Literal

from rulebook.authoring import (
    PAGE,
    Inputs,
    Number,
    Pick,
    Verdict,
    format_count,
    format_list,
    remove_first,
    rule,
)
from rulebook.games.sojourner.data import Item, Table
from rulebook.games.sojourner.entries import Ability, DropItem, SwapItems
from rulebook.games.sojourner.inputs import Used, build_spent_keys, create_diceless_creature
from rulebook.games.sojourner.mechanics.context import RuleContext
from rulebook.games.sojourner.mechanics.creature import HAND_COUNT
from rulebook.games.sojourner.mechanics.limits import (
    find_refusal,
    refuse_ability,
    refuse_ability_if,
    use_ability,
)


def format_items(items: Sequence[Item]) -> str:
    return format_list(f"the {item.name.lower()}" for item in items)


def exchange_items(
    context: RuleContext,
    name: str,
    action: SwapItems,
    stowed: Sequence[Item],
    drawn: Sequence[Item],
) -> Verdict:
    """Move `stowed` from held to carried, and `drawn` from carried to held."""
    reason = f"It moves {format_count(action.most, 'item')} each way."
    refuse_ability_if(action, max(len(stowed), len(drawn)) > action.most, reason)
    held, carried = context[name].held, context[name].carried
    for item in stowed:
        held, carried = remove_first(held, item), (*carried, item)
    for item in drawn:
        held, carried = (*held, item), remove_first(carried, item)
    reason = f"That is {len(held)} items for {HAND_COUNT} hands."
    refuse_ability_if(action, len(held) > HAND_COUNT, reason)
    if stowed or drawn:
        context.note(PAGE, f"{name} stows {format_items(stowed)}, and draws {format_items(drawn)}.")
    holds_only_two_handed = len(held) == 1 and held[0].hands > 1
    gripping = holds_only_two_handed and (held[0] in drawn or context[name].gripping)
    context.update_creature(name, held=held, carried=carried, gripping=gripping)
    return _report_held_items(context, name)


def _report_held_items(context: RuleContext, name: str) -> Verdict:
    holder = context[name]
    if unwielded := [item for item in holder.held if item not in holder.wielded]:
        context.note(PAGE, f"One hand can hold {format_items(unwielded)}, but cannot wield it.")
    context.table.record(free_hands=holder.free_hands)
    grip = " in both hands" if holder.gripping else ""
    return Verdict("done", f"{name} now holds {format_items(holder.held)}{grip}.")


def grip_weapon(context: RuleContext, name: str, action: Ability) -> Verdict:
    use_ability(context, name, action)
    context.update_creature(name, gripping=True)
    context.note(PAGE, "With both hands on it, the weapon counts as wielded.")
    return _report_held_items(context, name)


def drop_held_item(
    context: RuleContext, name: str, action: DropItem, item: Item, distance: int
) -> Verdict:
    refusal_reason = f"The item can land at most {format_count(action.spaces, 'space')} away."
    refuse_ability_if(action, distance > action.spaces, refusal_reason)
    use_ability(context, name, action)
    context.release_item(name, item)
    position_text = f"{format_count(distance, 'space')} away" if distance else "at their feet"
    context.note(PAGE, f"{name} drops {format_items([item])} {position_text}.")
    return _report_held_items(context, name)


HOLDER = "The holder"
_SWORD = Item(name="Sword", kind="flex")
_TORCH = Item(name="Torch")
_GREAT_AXE = Item(name="Great axe", kind="heavy", hands=2)
_LOADOUTS = {
    "nothing": (),
    "sword": (_SWORD,),
    "sword-and-torch": (_SWORD, _TORCH),
    "great-axe": (_GREAT_AXE,),
    "great-axe-and-torch": (_GREAT_AXE, _TORCH),
}
LoadoutId = Literal["nothing", "sword", "sword-and-torch", "great-axe", "great-axe-and-torch"]
Holding = Annotated[LoadoutId, Pick("In your hands", "Sample items. The axe is two-handed.")]


class SwapInputs(Inputs):
    holding: Holding = "sword"
    stow: Annotated[int, Number("Items to stow", "Taken from your hands, last first.", 0, 2)] = 1
    draw: Annotated[LoadoutId, Pick("Items to draw", "What you take out of your pack.")] = (
        "great-axe"
    )


@rule
def swap_items(inputs: SwapInputs, action: SwapItems, table: Table) -> Verdict:
    held, drawn = _LOADOUTS[inputs.holding], _LOADOUTS[inputs.draw]
    reason = f"The hands hold {format_count(len(held), 'item')}."
    refuse_ability_if(action, inputs.stow > len(held), reason)
    refuse_ability_if(action, not (inputs.stow or drawn), "Nothing is stowed and nothing is drawn.")
    context = RuleContext(table, [create_diceless_creature(HOLDER, held=held, carried=drawn)])
    return exchange_items(context, HOLDER, action, held[len(held) - inputs.stow :], drawn)


class GripInputs(Inputs):
    holding: Holding = "great-axe"
    used: Used = False


@rule
def grip(inputs: GripInputs, action: Ability, table: Table) -> Verdict:
    spent = build_spent_keys(action, inputs.used)
    holder = create_diceless_creature(HOLDER, held=_LOADOUTS[inputs.holding], spent=spent)
    return grip_weapon(RuleContext(table, [holder]), HOLDER, action)


class DropItemInputs(Inputs):
    holding: Holding = "sword-and-torch"
    distance: Annotated[int, Number("Spaces away", "0 is your own space.", 0, 5)] = 0
    used: Used = False


@rule
def drop_item(inputs: DropItemInputs, action: DropItem, table: Table) -> Verdict:
    held, spent = _LOADOUTS[inputs.holding], build_spent_keys(action, inputs.used)
    holder = create_diceless_creature(HOLDER, held=held, spent=spent)
    refuse_ability(action, find_refusal(holder, action))
    return drop_held_item(RuleContext(table, [holder]), HOLDER, action, held[-1], inputs.distance)
