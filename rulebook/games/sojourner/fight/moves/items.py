"""Swap Items, Grip and Drop Item in a fight."""

from collections.abc import Sequence
from dataclasses import replace

from rulebook.authoring import (
    Control,
    Flag,
    Move,
    MultiPick,
    Values,
    Verdict,
    format_count,
    remove_first,
    require,
)
from rulebook.games.sojourner.actions.items import (
    drop_held_item,
    exchange_items,
    format_items,
    grip_weapon,
)
from rulebook.games.sojourner.data import Item
from rulebook.games.sojourner.entries import Ability, DropItem, SwapItems
from rulebook.games.sojourner.fight.context import EffectAndParams, MoveContext, Params
from rulebook.games.sojourner.fight.grid import parse_square
from rulebook.games.sojourner.fight.positions import Layout, create_name_pick, create_square_pick
from rulebook.games.sojourner.fight.state import AbilityUse
from rulebook.games.sojourner.mechanics.context import get_reason_if
from rulebook.games.sojourner.mechanics.creature import HAND_COUNT
from rulebook.games.sojourner.mechanics.limits import refuse_ability


def prepare_swap(layout: Layout, use: AbilityUse[SwapItems]) -> EffectAndParams:
    """Prepare Swap Items. The default is the first possible of load, draw and stow."""
    name, creature = use.who, layout[use.who]
    held = creature.held
    unloaded_items = [item for item in held if item.name in creature.unloaded]
    drawable_items = [*creature.carried, *(item for _, item in layout.list_reachable_items(name))]
    drawing = bool(drawable_items and creature.free_hands and not unloaded_items)
    require(held or drawable_items, "There is nothing to stow or to draw.")
    stow_control = _create_item_control(
        "stow", "Stow", "From your hands.", held, not (drawing or unloaded_items)
    )
    draw_control = _create_item_control(
        "draw", "Draw", "From your pack or the ground.", drawable_items, drawing
    )
    load_control = Flag("Load", "Make it ready to shoot again.", name="load", default=True)
    offered = ((stow_control, held), (draw_control, drawable_items), (load_control, unloaded_items))

    def filter_params(values: Values) -> Params:
        """Return controls that require some change, and cap draws at the free hands."""
        must_stow = not (unloaded_items or (drawable_items and len(held) < HAND_COUNT))
        stow = stow_control.read(values.get("stow", stow_control.default))
        if must_stow and not stow:
            stow = (held[0].name,)
        max_draw_count = (
            min(HAND_COUNT - len(held) + len(stow), use.action.most) if drawable_items else 0
        )
        controls: list[Control] = []
        if held:
            text = stow_control.help + " At least 1 item." * must_stow
            controls.append(
                replace(
                    stow_control, help=text, min_count=int(must_stow), max_count=use.action.most
                )
            )
        if max_draw_count:
            min_draw_count, text = (
                int(not (stow or unloaded_items)),
                f"{draw_control.help} Up to {format_count(max_draw_count, 'item')}.",
            )
            default = (drawable_items[0].name,) if min_draw_count else draw_control.default
            controls.append(
                replace(
                    draw_control,
                    help=text,
                    default=default,
                    min_count=min_draw_count,
                    max_count=max_draw_count,
                )
            )
        if unloaded_items and (stow or (max_draw_count and values.get("draw"))):
            controls.append(load_control)
        return tuple(controls)

    def apply_swap(context: MoveContext, move: Move) -> Verdict:
        stow, draw = (move.several(key) if key in move.params else () for key in ("stow", "draw"))
        load = move.params.get("load")
        refuse_ability(
            use.action,
            get_reason_if(not (stow or draw or load), "Pick something to stow or to draw."),
        )
        if load:
            context.update_creature(name, unloaded=frozenset())
            context.note("handling", f"{name} loads {format_items(unloaded_items)}.")
        stowed = [next(item for item in held if item.name == item_name) for item_name in stow]
        drawn = [_retrieve_item(context, name, item_name) for item_name in draw]
        verdict = exchange_items(context, name, use.action, stowed, drawn)
        return verdict if stow or draw else Verdict("done", f"{name} reloads.")

    return apply_swap, tuple(control for control, items in offered if items), filter_params


def _create_item_control(
    name: str, label: str, text: str, items: Sequence[Item], select_first: bool
) -> MultiPick:
    names = {item.name: item.name for item in items}
    return MultiPick(label, text, names, name=name, default=tuple(names)[:select_first])


def _retrieve_item(context: MoveContext, name: str, item_name: str) -> Item:
    carried = context[name].carried
    if item := next((item for item in carried if item.name == item_name), None):
        return item
    ground_item = next(
        ground_item
        for ground_item in context.list_reachable_items(name)
        if ground_item[1].name == item_name
    )
    context.litter = remove_first(context.litter, ground_item)
    context.update_creature(name, carried=(*carried, ground_item[1]))
    context.note("handling", f"{name} picks up {format_items([ground_item[1]])}.")
    return ground_item[1]


def prepare_grip(layout: Layout, use: AbilityUse[Ability]) -> EffectAndParams:
    return lambda context, _: grip_weapon(context, use.who, use.action), ()


def prepare_drop(layout: Layout, use: AbilityUse[DropItem]) -> EffectAndParams:
    held, here, grid = layout[use.who].held, layout[use.who].square, layout.grid
    near = [
        s
        for s in grid.get_neighbors(here)
        if grid.is_passable(s) and grid.get_distance(s, here) <= use.action.spaces
    ]

    def apply_drop(context: MoveContext, move: Move) -> Verdict:
        item = next(item for item in held if item.name == move.text("item"))
        square = parse_square(move.text("to"))
        context.add_ground_item(square, item)
        return drop_held_item(context, use.who, use.action, item, grid.get_distance(square, here))

    names = create_name_pick("item", "Item", (item.name for item in held), on_board=False)
    return apply_drop, (names, create_square_pick([here, *near], here, "Drop it on"))
