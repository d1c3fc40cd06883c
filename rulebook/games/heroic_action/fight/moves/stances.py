"""Moves that take or decline a stance between rounds."""

from rulebook.authoring import PAGE, Move, Verdict, format_list
from rulebook.games.heroic_action.actions.stances import take_stance
from rulebook.games.heroic_action.data import Table
from rulebook.games.heroic_action.fight.config import PricedSchtick
from rulebook.games.heroic_action.fight.context import ActorContext
from rulebook.games.heroic_action.fight.state import MoveResult


def play_stance(
    context: ActorContext, priced: PricedSchtick, move: Move, table: Table
) -> MoveResult:
    state, actor = context.state, context.actor
    stance = priced.schtick
    assert stance.effect == "stance"
    verdict = Verdict("stance", f"{actor.name} settles into {stance.name}.")
    return state.replace_fighters(take_stance(table, actor, stance)), verdict


def decline_stance(context: ActorContext, move: Move, table: Table) -> MoveResult:
    state, actor = context.state, context.actor
    held = format_list(stance.name for stance in actor.stances) if actor.stances else "no stance"
    table.note(PAGE, "Once initiative is rolled, it is too late for a stance.")
    verdict = Verdict("passed", f"{actor.name} goes into the round with {held}.")
    return state._replace(responders=state.responders[1:]), verdict
