"""Hide and Search in a fight."""

from rulebook.authoring import Move, Verdict
from rulebook.games.sojourner.actions.stealth import roll_hide, roll_search
from rulebook.games.sojourner.entries import Hide, Search
from rulebook.games.sojourner.fight.context import EffectAndParams, MoveContext
from rulebook.games.sojourner.fight.moves.travel import DestinationFilter, prepare_travel
from rulebook.games.sojourner.fight.positions import Layout
from rulebook.games.sojourner.fight.state import AbilityUse


def prepare_hide(layout: Layout, use: AbilityUse[Hide]) -> EffectAndParams:
    enemies = layout.list_enemies(use.who)
    screened = DestinationFilter(
        lambda square: any(layout.grid.is_screened(square, enemy.square) for enemy in enemies),
        "No square near enough has cover between it and an enemy.",
    )
    return prepare_travel(layout, use, _finish_hide, screened)


def _finish_hide(context: MoveContext, use: AbilityUse[Hide], move: Move) -> Verdict:
    observers = [
        e.name for e in context.list_enemies(use.who) if context.is_screened(use.who, e.name)
    ]
    context.note("hidden", "The roll is made against each enemy beyond the cover.")
    return roll_hide(context, use.who, use.action, observers)


def prepare_search(layout: Layout, use: AbilityUse[Search]) -> EffectAndParams:
    return prepare_travel(layout, use, _finish_search)


def _finish_search(context: MoveContext, use: AbilityUse[Search], move: Move) -> Verdict:
    return roll_search(context, use.who, use.action)
