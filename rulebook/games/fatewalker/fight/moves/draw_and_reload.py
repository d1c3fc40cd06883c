"""Moves that ready a weapon or load it."""

from rulebook.authoring import Move, MoveSpec, format_count, format_number, require
from rulebook.games.fatewalker.actions.draw_and_reload import ReloadInputs
from rulebook.games.fatewalker.data import Table, Weapon
from rulebook.games.fatewalker.entries import Maneuver
from rulebook.games.fatewalker.fight.context import ActorContext, FightMoveSpec, MoveResult
from rulebook.games.fatewalker.mechanics.costs import clamp_cost
from rulebook.games.fatewalker.mechanics.draw_and_reload import (
    QuickDraw,
    Reload,
    UndrawnWeapon,
    check_encumbrance,
    check_feed,
    note_draw_cost,
    roll_quick_draw,
    roll_reload,
)

_EXTRA_TICKS = ReloadInputs.build_controls(None)["extra_ticks"]


def build_draw_weapon_spec(context: ActorContext, action: Maneuver) -> FightMoveSpec:
    weapon, undrawn = require_drawable_weapon(context)

    def play(move: Move, table: Table) -> MoveResult:
        ticks = clamp_cost(table, note_draw_cost(table, undrawn))
        state = context.pay_ticks(table, ticks, context.actor._replace(grip="ready"))
        return state, context.create_verdict("done", f"readies the {weapon.name.lower()}.")

    return MoveSpec(play, cost=format_count(max(undrawn.compute_ticks(context.data), 1), "tick"))


def build_quick_draw_spec(context: ActorContext, action: QuickDraw) -> FightMoveSpec:
    _, undrawn = require_drawable_weapon(context)
    check_encumbrance(action, context.actor.fighter.encumbrance)

    def play(move: Move, table: Table) -> MoveResult:
        ticks, flung, verdict = roll_quick_draw(table, action, context.actor.sheet, undrawn)
        actor = (
            context.actor.drop_weapon(context.get_position_ahead(flung))
            if flung
            else context.actor._replace(grip="ready")
        )
        return context.pay_ticks(table, ticks, actor), context.create_attempt_verdict(
            action, verdict
        )

    return MoveSpec(
        play, cost=f"about {format_count(max(undrawn.compute_ticks(context.data), 1), 'tick')}"
    )


def build_reload_spec(context: ActorContext, action: Reload) -> FightMoveSpec:
    weapon = context.require_weapon()
    require(weapon.rounds, "Your weapon takes no ammunition.")
    check_feed(action, weapon.feed)
    require(context.actor.rounds < weapon.rounds, "Your weapon is full.")

    def play(move: Move, table: Table) -> MoveResult:
        extra_ticks = move.number("extra_ticks") if action.ticks_per_die else 0
        ticks, verdict = roll_reload(
            table, action, context.actor.sheet, weapon.reload_ticks, extra_ticks
        )
        actor = (
            context.actor
            if verdict.outcome == "dropped"
            else context.actor._replace(rounds=weapon.rounds)
        )
        return context.pay_ticks(table, ticks, actor), context.create_attempt_verdict(
            action, verdict
        )

    params = (_EXTRA_TICKS,) if action.ticks_per_die else ()
    return MoveSpec(play, params, f"about {format_count(weapon.reload_ticks, 'tick')}")


def require_drawable_weapon(context: ActorContext) -> tuple[Weapon, UndrawnWeapon]:
    """Return the actor's weapon. Refuse if it is already ready or out of reach."""
    actor, weapon = context.actor, context.require_weapon(ready=False)
    require(not actor.armed, "Your weapon is in your hand already.")
    if actor.weapon_down:
        gap = actor.get_distance(actor.weapon_at)
        require(gap <= context.reach, f"Your weapon lies {format_number(gap)} m away.")
    return weapon, UndrawnWeapon(
        weapon.size, "at-hand" if actor.grip in ("placed", "held") else "sheathed"
    )
