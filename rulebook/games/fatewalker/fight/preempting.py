"""Preempts a declared action, from a hold or by covering fire."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rulebook.authoring import (
    DiceSource,
    FightMove,
    InputError,
    MoreDiceError,
    Move,
    MoveSpec,
    RefusedError,
    RollingTable,
    format_list,
    read_values,
)
from rulebook.games.fatewalker.actions.holding import get_preempt_tick
from rulebook.games.fatewalker.data import Table
from rulebook.games.fatewalker.entries import Maneuver
from rulebook.games.fatewalker.fight.context import ActorContext, FightMoveSpec, MoveResult
from rulebook.games.fatewalker.fight.menu import generate_priority_moves
from rulebook.games.fatewalker.fight.moves.shooting import build_covering_shot_spec, is_covering
from rulebook.games.fatewalker.fight.state import DeclaredAction, FighterState, FightState

_WAITING_MOVE_IDS = ("hold-action", "keep-moving")
"""The moves that cannot be preempted."""


def _can_preempt(context: ActorContext, holder: FighterState, actor: FighterState) -> bool:
    if holder.held_since is None or holder.side == actor.side:
        return False
    return context.now >= get_preempt_tick(
        context.data.get_entry("hold-action", Maneuver), holder.held_since
    )


def list_preemptors(context: ActorContext) -> tuple[str, ...]:
    """Return the names of the fighters who may preempt the actor."""
    actor = context.actor
    if not [f for f in context.state.fighters if f.covering or f.held_since is not None]:
        return ()
    return tuple(
        other.name
        for other in context.others
        if _can_preempt(context, other, actor) or is_covering(context.data, other, actor)
    )


def _validate_move(context: ActorContext, move: Move) -> FightMoveSpec:
    """Return the spec of `move` if its parameters are legal. Rules refuse before they roll."""
    spec = next(c for c in generate_priority_moves(context) if c.id == move.id).build_spec()
    try:
        read_values(spec.params, {c.name: move.params.get(c.name) for c in spec.params})
        spec.play(move, RollingTable(context.data, context.config.rulings, DiceSource()))
    except InputError:
        raise RefusedError("What it was aimed at is no longer there.") from None
    except MoreDiceError:
        pass
    return spec


def defer_move(
    context: ActorContext, listed: FightMove[FightState], preemptors: tuple[str, ...]
) -> FightMove[FightState]:
    """Return `listed` changed to only declare its action, which `preemptors` may preempt."""

    def declare(move: Move, table: Table) -> MoveResult:
        _validate_move(context, move)
        table.note(
            "holding", f"{format_list(preemptors)} may act first, from a hold or by covering fire."
        )
        declared = DeclaredAction(context.actor.name, move, listed.label, preemptors)
        return context.state._replace(declared=declared), context.create_verdict(
            "declared", f"declares {listed.label}."
        )

    if listed.id in _WAITING_MOVE_IDS:
        return listed
    return replace(listed, build_spec=lambda: replace(listed.build_spec(), play=declare))


def generate_preempt_moves(
    context: ActorContext, declared: DeclaredAction
) -> Iterator[FightMove[FightState]]:
    remaining = declared._replace(preemptors=declared.preemptors[1:])
    context = context.switch_actor(context.actor.name, context.state._replace(declared=remaining))

    def let_pass(move: Move, table: Table) -> MoveResult:
        table.note("holding", "Letting an action pass costs nothing.")
        return context.state, context.create_verdict("done", "lets it pass.")

    passing = MoveSpec(let_pass, cost="0 ticks", help="Keep waiting.")
    yield FightMove("let-pass", "Let it pass", lambda: passing, "Cut in?")
    free_shot = partial(build_covering_shot_spec, context, declared.actor)
    yield FightMove("covering-shot", "Covering shot", free_shot, "Cut in?")
    if _can_preempt(context, context.actor, context.state[declared.actor]):
        yield from generate_priority_moves(context)


def generate_resume_moves(context: ActorContext) -> Iterator[FightMove[FightState]]:
    """Yield the declared action, and all priority moves if it has become illegal."""
    declared = context.state.declared
    assert declared
    context = context.switch_actor(context.actor.name, context.state._replace(declared=None))

    def build_resume_spec() -> FightMoveSpec:
        spec = _validate_move(context, declared.move)
        return MoveSpec(lambda _, table: spec.play(declared.move, table), (), spec.cost, spec.help)

    original = next(c for c in generate_priority_moves(context) if c.id == declared.move.id)
    yield FightMove(
        "carry-on", f"Carry on with {declared.label}", build_resume_spec, "", original.action
    )
    try:
        build_resume_spec()
    except RefusedError:
        yield from generate_priority_moves(context)
