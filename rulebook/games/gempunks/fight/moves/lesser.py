"""Talk, Plug Ears, Deep Inhalation, Drop Item and Draw Item."""

from rulebook.authoring import (
    Move,
    MultiPick,
    RefusedError,
    create_pick,
    format_list,
    format_number,
    remove_first,
    require,
)
from rulebook.games.gempunks.entries import BasicAction, PlugEars
from rulebook.games.gempunks.fight.context import MoveContext, Plan
from rulebook.games.gempunks.fight.errata import NEEDLESS_ACTIONS_ARE_OPEN
from rulebook.games.gempunks.fight.situation import Situation
from rulebook.games.gempunks.fight.state import FighterState
from rulebook.games.gempunks.mechanics.lesser import (
    check_hands,
    check_voice,
    compute_hearing_range,
    note_full_lungs,
    note_plugged_hearing,
)


def plan_talk(situation: Situation, actor: FighterState, action: BasicAction) -> Plan:
    check_voice(actor.concentrating)

    def perform(context: MoveContext, move: Move) -> None:
        hearing, plugs = (
            situation.data.tables.hearing,
            situation.data.get_entry("plug-ears", PlugEars),
        )
        context.table.note("samples", f"On this map a voice carries {format_number(hearing)} m.")
        listeners = [
            other.name
            for other in filter(situation.is_awake, situation.list_present())
            if other.name != actor.name
            if actor.at.measure_distance(other.at)
            <= compute_hearing_range(plugs, hearing, other.ears_plugged)
        ]
        heard, outcome = (format_list(listeners), "heard") if listeners else ("nobody", "unheard")
        context.add_sentence(f"{actor.name} talks, and is heard by {heard}.", outcome)

    return Plan(perform)


def plan_plug_ears(situation: Situation, actor: FighterState, action: PlugEars) -> Plan:
    require(not actor.ears_plugged, "Your ears are already plugged.")
    check_hands(action.hands, situation.count_free_hands(actor), "It")

    def perform(context: MoveContext, move: Move) -> None:
        note_plugged_hearing(context.table, action, situation.data.tables.hearing)
        context.update_fighter(actor.name, ears_plugged=True)
        context.add_sentence(f"{actor.name}’s ears are plugged, until those hands are needed.")

    return Plan(perform)


def plan_deep_inhalation(situation: Situation, actor: FighterState, action: BasicAction) -> Plan:
    if actor.lungs_full and not situation.has_erratum(NEEDLESS_ACTIONS_ARE_OPEN):
        raise RefusedError("Your lungs are already full.")

    def perform(context: MoveContext, move: Move) -> None:
        note_full_lungs(context.table)
        context.update_fighter(actor.name, lungs_full=True)
        context.add_sentence(f"{actor.name} takes a deep breath.")

    return Plan(perform)


def plan_drop_item(situation: Situation, actor: FighterState, action: BasicAction) -> Plan:
    require(actor.held, "Your hands are empty.")
    # A duplicate item's key is suffixed with its 1-based index.
    held = {
        f"{item}-{n + 1}" if item in actor.held[:n] else item: item
        for n, item in enumerate(actor.held)
    }

    def perform(context: MoveContext, move: Move) -> None:
        keys = move.several("items")
        context.drop_items(actor, (held[key] for key in keys))
        context.update_fighter(
            actor.name, held=tuple(item for key, item in held.items() if key not in keys)
        )
        names = (f"the {situation.get_item_name(held[key]).lower()}" for key in keys)
        context.add_sentence(f"{actor.name} drops {format_list(names)}.", "dropped")

    labels = {key: situation.get_item_name(item) for key, item in held.items()}
    items = MultiPick("Drop", "As many as you like.", labels, name="items", default=actor.held[:1])
    return Plan(perform, (items,))


def plan_draw_item(situation: Situation, actor: FighterState, action: BasicAction) -> Plan:
    near = [
        loose_item
        for loose_item in situation.state.loose
        if situation.can_reach(actor, loose_item.at)
    ]
    items, free = (
        [*actor.worn, *(loose_item.item for loose_item in near)],
        situation.count_free_hands(actor),
    )
    require(items, "You wear nothing to draw, and nothing lies loose within reach.")
    check_hands(min(map(situation.count_item_hands, items)), free, "Drawing")

    def perform(context: MoveContext, move: Move) -> None:
        item = move.text("item")
        if item in actor.worn:
            context.update_fighter(actor.name, worn=remove_first(actor.worn, item))
        else:
            loose_item = next(loose_item for loose_item in near if loose_item.item == item)
            context.update_state(loose=remove_first(situation.state.loose, loose_item))
        context.update_fighter(actor.name, held=(*actor.held, item))
        context.add_sentence(
            f"{actor.name} takes the {situation.get_item_name(item).lower()} in hand.", "drawn"
        )

    names = {
        item: situation.get_item_name(item)
        for item in items
        if situation.count_item_hands(item) <= free
    }
    return Plan(perform, (create_pick("item", "Item", "Worn, or loose within reach.", names),))
