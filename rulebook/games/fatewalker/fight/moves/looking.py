"""Looking and searching moves, which delegate to the panel rules."""

from typing import Any

from rulebook.authoring import Move, MoveSpec, Number
from rulebook.games.fatewalker.actions.looking import (
    LookInputs,
    QuickLook,
    Study,
    StudyInputs,
    get_study_ticks,
    quick_look,
    study,
)
from rulebook.games.fatewalker.data import Table
from rulebook.games.fatewalker.entries import Maneuver
from rulebook.games.fatewalker.fight.context import ActorContext, FightMoveSpec, MoveResult


def build_quick_look_spec(context: ActorContext, action: QuickLook) -> FightMoveSpec:
    def play(move: Move, table: Table) -> MoveResult:
        verdict = quick_look(LookInputs(**_get_stats(context, action)), action, table)
        return context.pay_ticks(table, action.ticks), context.create_attempt_verdict(
            action, verdict
        )

    return MoveSpec(play)


def build_study_spec(context: ActorContext, action: Study) -> FightMoveSpec:
    def play(move: Move, table: Table) -> MoveResult:
        inputs = StudyInputs(**_get_stats(context, action) | dict(move.params))
        verdict = study(inputs, action, table)
        return context.pay_ticks(
            table, get_study_ticks(inputs, action)
        ), context.create_attempt_verdict(action, verdict)

    if not action.most_ticks:
        return MoveSpec(play)
    min_ticks, max_ticks = sorted((action.ticks, action.most_ticks))
    default_ticks = min(max(StudyInputs.model_fields["duration"].default, min_ticks), max_ticks)
    span = Number(
        "Ticks spent",
        "How long you watch.",
        min_ticks,
        max_ticks,
        name="duration",
        default=default_ticks,
    )
    return MoveSpec(play, (span,))


def _get_stats(context: ActorContext, action: Maneuver) -> dict[str, Any]:
    return {stat: getattr(context.actor.sheet, stat) for stat in action.stats}
