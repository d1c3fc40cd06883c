"""Moves that take cover, pick a weapon up or put it down."""

from rulebook.authoring import Move, MoveSpec, create_pick, format_count, require
from rulebook.games.fatewalker.data import Table
from rulebook.games.fatewalker.fight.context import ActorContext, FightMoveSpec, MoveResult
from rulebook.games.fatewalker.fight.errata import PICKED_UP_IS_NOT_READY
from rulebook.games.fatewalker.fight.moves.draw_and_reload import require_drawable_weapon
from rulebook.games.fatewalker.mechanics.costs import note_listed_cost
from rulebook.games.fatewalker.mechanics.cover_and_objects import (
    LANDINGS,
    Height,
    PickUp,
    PutDown,
    TakeCover,
    check_cover_in_reach,
    note_cover_cost,
    note_pick_up_cost,
)


def build_take_cover_spec(context: ActorContext, action: TakeCover) -> FightMoveSpec:
    context.require_no_grapple()
    require(context.state.cover, "There is no cover here. Go Prone instead.")
    gaps = {cover: context.actor.get_distance(cover.at) for cover in context.state.cover}
    check_cover_in_reach(action, min(gaps.values()))
    best = max(gaps, key=lambda cover: (gaps[cover] <= action.within, cover.percent))
    levels = {
        str(percent): f"{percent}%, {format_count(ticks, 'tick')}"
        for percent, ticks in sorted(action.levels.items(), reverse=True)
        if context.actor.cover < percent <= best.percent
    }
    require(levels, "You have all the cover that there is here.")

    def play(move: Move, table: Table) -> MoveResult:
        percent = int(move.text("cover"))
        actor = context.actor.stop_moving(context.now)._replace(cover=percent, bank=None)
        state = context.pay_ticks(table, note_cover_cost(table, action, percent), actor)
        return state, context.create_verdict(
            "done", f"takes {percent}% cover behind {best.name.lower()}."
        )

    return MoveSpec(play, (create_pick("cover", "Cover", "How much of you is hidden.", levels),))


def build_pick_up_object_spec(context: ActorContext, action: PickUp) -> FightMoveSpec:
    weapon, _ = require_drawable_weapon(context)
    require(context.actor.weapon_down, "You have put nothing down.")
    height: Height = "low" if context.actor.grip == "dropped" else "chest"
    corrected = context.config.has_erratum(PICKED_UP_IS_NOT_READY)
    two_handed = corrected and weapon.size == "extra-large"

    def play(move: Move, table: Table) -> MoveResult:
        ticks = note_pick_up_cost(table, action, height, two_handed)
        if corrected:
            table.note("picked-up-weapon", "It must still be readied, from hand level.")
        actor = context.actor._replace(grip="held" if corrected else "ready")
        verdict = context.create_verdict("done", f"picks up the {weapon.name.lower()}.")
        return context.pay_ticks(table, ticks, actor), verdict

    cost = format_count(action.heights[height] + action.two_hands * two_handed, "tick")
    help_text = "Take your weapon along without readying it. To use it, Draw Weapon is quicker."
    return MoveSpec(play, cost=cost, help=help_text if corrected else "")


def build_put_down_spec(context: ActorContext, action: PutDown) -> FightMoveSpec:
    weapon = context.require_weapon(ready=context.actor.grip != "held")

    def play(move: Move, table: Table) -> MoveResult:
        meters = context.data.tables.samples.toss_meters if action.lands == "away" else 0
        actor = context.actor.drop_weapon(
            context.get_position_ahead(meters), "placed" if action.lands == "reach" else "dropped"
        )
        state = context.pay_ticks(table, note_listed_cost(table, action), actor)
        where = LANDINGS[action.lands]
        return state, context.create_verdict("done", f"leaves the {weapon.name.lower()} {where}.")

    return MoveSpec(play)
