"""Delay, Ready and Concentrate."""

from rulebook.authoring import PAGE, Move, create_pick, format_count, require
from rulebook.games.gempunks.actions.waiting import (
    READIABLE_KINDS,
    SAVED_ACTIONS,
    SAVED_LABELS,
    can_delay,
    count_concentration,
    hold_ready,
)
from rulebook.games.gempunks.entries import AttackAction, BasicAction, Delay
from rulebook.games.gempunks.fight.context import MoveContext, Plan
from rulebook.games.gempunks.fight.situation import Situation
from rulebook.games.gempunks.fight.state import FighterState
from rulebook.games.gempunks.mechanics.costs import Actions


def plan_delay(situation: Situation, actor: FighterState, action: Delay) -> Plan:
    actions = situation.turn.actions
    labels: dict[str, str] = {
        key: label
        for key, label in SAVED_LABELS.items()
        if can_delay(SAVED_ACTIONS[key], actions, actor.owed)
    }
    require(labels, "No action is free to be delayed.")

    def perform(context: MoveContext, move: Move) -> None:
        saved = SAVED_ACTIONS[move.text("saved")]
        context.update_turn(actions=actions.subtract_actions(saved))
        context.update_fighter(actor.name, delayed=(actor.delayed or Actions()).add_actions(saved))
        context.table.note(
            PAGE, "You may step in after any turn, until your own comes round again."
        )
        context.add_sentence(
            f"{actor.name} delays {format_count(saved.remaining_count, 'action')}."
        )

    return Plan(
        perform, (create_pick("saved", "What you delay", "You get back only these.", labels),)
    )


def plan_ready(situation: Situation, actor: FighterState, action: BasicAction) -> Plan:
    def perform(context: MoveContext, move: Move) -> None:
        readied = situation.data.actions[move.text("readied")]
        hold_ready(context.table, readied)
        context.update_fighter(actor.name, readied=readied.key)
        context.add_sentence(f"{actor.name} holds {readied.name} ready.")

    attacks_first = sorted(
        situation.data.actions.values(), key=lambda a: not isinstance(a, AttackAction)
    )
    names = {entry.key: entry.name for entry in attacks_first if entry.kind in READIABLE_KINDS}
    return Plan(
        perform, (create_pick("readied", "Action to ready", "You pick its target later.", names),)
    )


def plan_concentrate(situation: Situation, actor: FighterState, action: BasicAction) -> Plan:
    def perform(context: MoveContext, move: Move) -> None:
        rounds = count_concentration(context.table, actor.concentrated)
        context.update_fighter(actor.name, concentrating=True, concentrated=rounds)
        context.add_sentence(
            f"{actor.name} has concentrated for {format_count(rounds, 'round')}.", "under-way"
        )

    return Plan(perform)
