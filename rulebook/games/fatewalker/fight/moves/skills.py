"""Moves whose duration the GM estimates. They delegate to the panel rules."""

from dataclasses import replace

from rulebook.authoring import Move, MoveSpec
from rulebook.games.fatewalker.actions.skills import (
    Improvised,
    UseSkill,
    UseSkillInputs,
    other_acrobatics,
    use_skill,
)
from rulebook.games.fatewalker.data import Table
from rulebook.games.fatewalker.fight.context import ActorContext, FightMoveSpec, MoveResult

_SKILL_CONTROLS = UseSkillInputs.build_controls(None)


def build_improvised_spec(context: ActorContext, action: Improvised) -> FightMoveSpec:
    rolled = isinstance(action, UseSkill)

    def play(move: Move, table: Table) -> MoveResult:
        inputs = UseSkillInputs.model_validate({**move.params, "tick": context.start_tick})
        if isinstance(action, UseSkill):
            verdict = use_skill(inputs, action, table)
        else:
            verdict = other_acrobatics(inputs, action, table)
        return context.spend_ticks(
            context.actor, inputs.estimate + action.overhead
        ), context.create_attempt_verdict(action, verdict)

    context.require_no_grapple()
    roll = (
        _SKILL_CONTROLS["attribute"],
        _SKILL_CONTROLS["skill"],
        replace(_SKILL_CONTROLS["in_combat"], default=True),
    )
    return MoveSpec(play, (_SKILL_CONTROLS["estimate"], *(roll if rolled else ())))
