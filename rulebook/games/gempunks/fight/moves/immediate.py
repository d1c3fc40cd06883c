"""The immediate actions on a fighter's own turn, and the throw that Catch needs."""

from rulebook.authoring import Move, RefusedError, create_pick, list_allies, remove_first, require
from rulebook.games.gempunks.actions.immediate import roll_throw
from rulebook.games.gempunks.entries import Aim, BasicAction, Catch
from rulebook.games.gempunks.fight.context import MoveContext, Plan
from rulebook.games.gempunks.fight.immediate_prompts import CatchPrompt
from rulebook.games.gempunks.fight.situation import Situation
from rulebook.games.gempunks.fight.state import FighterState
from rulebook.games.gempunks.geometry import is_clear
from rulebook.games.gempunks.mechanics.attacks import get_aim_bonus
from rulebook.games.gempunks.mechanics.costs import check_debt_limit

_TRIGGER_DESCRIPTIONS = {
    "grab-ledge": "you are about to fall",
    "catch": "a friend’s throw comes near you",
    "foil-search": "an opponent is about to find something within your reach",
}


def plan_unprompted(situation: Situation, actor: FighterState, action: BasicAction) -> Plan:
    """Refuse an immediate action outside a prompt, and say when it is offered."""
    check_debt_limit(situation.data, actor.owed)
    raise RefusedError(
        f"It is offered, on anybody’s turn, when {_TRIGGER_DESCRIPTIONS[action.rule]}."
    )


def plan_throw(situation: Situation, actor: FighterState, action: Catch) -> Plan:
    """Plan a throw, which the rules page does not list but Catch requires."""
    require(actor.held, "Your hands are empty.")
    friends = {
        other.name: other.name
        for other in list_allies(actor, situation.list_present())
        if is_clear(actor.at, other.at, situation.walls)
    }
    require(friends, "No friend is in sight.")

    def perform(context: MoveContext, move: Move) -> None:
        table, friend, item = (
            context.table,
            situation.fighters[move.text("target")],
            move.text("item"),
        )
        table.note("grabbing", "A throw to a friend takes a standard action.")
        context.update_fighter(actor.name, held=remove_first(actor.held, item), aimed=False)
        context.add_sentence(
            f"{actor.name} throws the {situation.get_item_name(item).lower()} to {friend.name}."
        )
        aim = [get_aim_bonus(situation.data.get_entry("aim", Aim), heavy=False)] * actor.aimed
        accuracy = actor.sheet.accuracy + table.sum_modifiers(aim, "Accuracy")
        is_on_target = roll_throw(table, action, accuracy)
        table.record_attempt(actor.name, is_on_target)
        if is_on_target:
            context.push_tasks(CatchPrompt(friend.name, item))
        else:
            context.drop_items(friend, [item])
            context.add_sentence("It is too wide to catch, and drops nearby.", "wide")

    target = create_pick("target", "Throw to", "They may try to Catch it.", friends, on_board=True)
    item = create_pick(
        "item", "Item", "Something you hold.", {i: situation.get_item_name(i) for i in actor.held}
    )
    return Plan(perform, (target, item))
