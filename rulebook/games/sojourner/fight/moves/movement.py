"""The maneuvers that move across the map without a roll."""

from rulebook.authoring import Move, Verdict, require
from rulebook.games.sojourner.entries import Movement, Rally, TakeCover
from rulebook.games.sojourner.fight.bonds import find_bond_routes
from rulebook.games.sojourner.fight.context import EffectAndParams, MoveContext
from rulebook.games.sojourner.fight.errata import NO_UNLISTED_REQUIREMENTS
from rulebook.games.sojourner.fight.grid import parse_square
from rulebook.games.sojourner.fight.moves.travel import (
    DestinationFilter,
    exclude_current_square,
    prepare_travel,
    prepare_walk,
)
from rulebook.games.sojourner.fight.positions import Layout
from rulebook.games.sojourner.fight.state import AbilityUse
from rulebook.games.sojourner.mechanics.movement import (
    apply_rally,
    apply_stand_up,
    apply_take_cover,
    start_holding_ground,
)


def prepare_reposition(layout: Layout, use: AbilityUse[Movement]) -> EffectAndParams:
    if routes := find_bond_routes(layout, use):
        return prepare_walk(layout, use, _finish_reposition, routes)
    return prepare_travel(layout, use, _finish_reposition, exclude_current_square(layout[use.who]))


def _finish_reposition(
    context: MoveContext, use: AbilityUse[Movement], move: Move
) -> Verdict | None:
    if parse_square(move.text("to")) == context[use.who].square and not context.verdicts:
        return Verdict("nothing", f"{use.who} can find no better place, and stays.")
    return None


def prepare_rally(layout: Layout, use: AbilityUse[Rally]) -> EffectAndParams:
    if routes := find_bond_routes(layout, use):
        return prepare_walk(layout, use, _finish_rally, routes)
    return prepare_travel(layout, use, _finish_rally)


def _finish_rally(context: MoveContext, use: AbilityUse[Rally], move: Move) -> Verdict:
    return apply_rally(context, use.who, use.action, use.slot == "action")


def prepare_stand_up(layout: Layout, use: AbilityUse[Movement]) -> EffectAndParams:
    if not NO_UNLISTED_REQUIREMENTS.applies_to(layout.revision):
        require(layout[use.who].prone, f"{use.who} is not prone.")
    return prepare_travel(layout, use, _finish_stand_up)


def _finish_stand_up(context: MoveContext, use: AbilityUse[Movement], move: Move) -> Verdict:
    return apply_stand_up(context, use.who)


def prepare_take_cover(layout: Layout, use: AbilityUse[TakeCover]) -> EffectAndParams:
    beside_cover = DestinationFilter(
        layout.grid.get_adjacent_cover, "No square beside cover is near enough."
    )
    return prepare_travel(layout, use, _finish_take_cover, beside_cover)


def _finish_take_cover(context: MoveContext, use: AbilityUse[TakeCover], move: Move) -> Verdict:
    name, grid = use.who, context.grid
    cover = frozenset().union(*map(grid.find_region, grid.get_adjacent_cover(context[name].square)))
    if not cover:
        return Verdict("short", f"{name} does not reach the cover.")
    spent = context[name].spent | {f"cover by {use.slot}"}
    context.update_creature(name, in_cover=True, cover=cover, spent=spent)
    twice = "cover by action" in spent and bool({"cover by maneuver", "cover by exert"} & spent)
    return apply_take_cover(context, name, use.action, twice)


def prepare_hold_ground(layout: Layout, use: AbilityUse[Movement]) -> EffectAndParams:
    return prepare_travel(layout, use, _finish_hold_ground)


def _finish_hold_ground(context: MoveContext, use: AbilityUse[Movement], move: Move) -> Verdict:
    return start_holding_ground(context, use.who)
