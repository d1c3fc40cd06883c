"""Tie Up."""

from rulebook.authoring import create_pick
from rulebook.games.gempunks.actions.capture import check_hold
from rulebook.games.gempunks.entries import TieUp
from rulebook.games.gempunks.fight.context import Plan
from rulebook.games.gempunks.fight.hits import DeclaredAttack
from rulebook.games.gempunks.fight.interrupts import AttackTask
from rulebook.games.gempunks.fight.situation import Situation
from rulebook.games.gempunks.fight.state import FighterState


def plan_tie_up(situation: Situation, actor: FighterState, action: TieUp) -> Plan:
    others = situation.list_opponents(actor) if actor.grappling else []
    held = {o.name: o.name for o in others if o.name in actor.grappling and o.bonds is None}
    check_hold(action, bool(held), situation.find_rope(actor) is not None)
    return Plan(
        params=(create_pick("target", "Target", "Somebody in your grapple.", held, on_board=True),),
        tasks=lambda move: (
            AttackTask(DeclaredAttack(actor.name, action, move.text("target"), "tie")),
        ),
    )
