"""Gempunks' pictures: the attack die, wounds, a turn's actions, action debt and a guard's cone."""

from math import cos, radians, sin
from typing import Any

from rulebook.games.gempunks.data import Gempunks
from rulebook.games.gempunks.entries import RangedGuard
from rulebook.games.gempunks.mechanics.costs import BOTH
from rulebook.games.gempunks.mechanics.dice import D6, SIX
from rulebook.text import format_count, format_list, format_number, format_signed
from widgets.views.pictures import Picture
from widgets.views.rendering import environment

_CONE_LENGTH = 110


def draw_attack(data: Gempunks, *, accuracy: int = 1, defense: int = 4) -> Picture:
    six = data.tables.six_counts_as
    totals = {face: (six if face == SIX else face) + accuracy for face in D6.faces}
    hits = [face for face, total in totals.items() if total >= defense]
    description = (
        f"With Accuracy {accuracy} against Avoid Defense {defense}, you hit on a roll of "
        f"{format_list(hits, 'or')}. A {SIX} counts as {six}, for a total of {totals[SIX]}."
    )
    return Picture(_get_macros().attack(totals, accuracy, hits), 80, description)


def draw_wounds(_: Gempunks, *, damage: int = 11, toughness: int = 4) -> Picture:
    dealt, lost = divmod(damage, toughness)
    description = (
        f"A hit for {damage} damage against Toughness {toughness} deals "
        f"{format_count(dealt, 'wound')}. The {lost} left over are lost."
    )
    return Picture(_get_macros().wounds(damage, toughness), 58, description)


def draw_turn(data: Gempunks) -> Picture:
    kinds = data.about.kinds
    standard, move, both = kinds["standard"], kinds["move"], kinds["combination"]
    description = (
        "A turn holds a standard and a move action in either order, or two move actions, or one "
        "combination action. Lesser actions are free."
    )
    return Picture(_get_macros().turn(standard, move, both), 100, description)


def draw_debt(data: Gempunks) -> Picture:
    max_owed, actions_by_debt = data.tables.most_owed, [BOTH]
    while len(actions_by_debt) <= max_owed and actions_by_debt[-1].remaining_count:
        actions_by_debt.append(actions_by_debt[-1].spend_move())
    description = (
        "Each immediate action leaves you owing a move action. One takes half of your next turn"
        f"{', and two take it all' if max_owed > 1 else ''}. You may owe {max_owed} at most."
    )
    return Picture(_get_macros().debt(actions_by_debt), 18 + 32 * len(actions_by_debt), description)


def draw_cone(data: Gempunks) -> Picture:
    guard = data.get_entry("ranged-guard", RangedGuard)
    half = radians(guard.cone / 2)
    inside, outside = format_signed(guard.inside), format_signed(guard.outside)
    description = (
        f"A {guard.name} watches a {guard.cone}° cone, with Perception {inside} inside and "
        f"{outside} outside. If that reaches a mover’s Stealth, the guard may shoot after "
        f"{format_number(guard.first_meters)} m, "
        f"and again after each 1/{guard.shares} of their speed."
    )
    edge = round(_CONE_LENGTH * sin(half), 1), round(_CONE_LENGTH * cos(half), 1)
    shapes = _get_macros().cone(guard.cone, _CONE_LENGTH, *edge, inside, outside)
    return Picture(shapes, _CONE_LENGTH + 14, description)


def _get_macros() -> Any:
    return environment.get_template(f"{__package__}:pictures.html").module


PICTURES = {
    "attack": draw_attack,
    "wounds": draw_wounds,
    "turn": draw_turn,
    "debt": draw_debt,
    "cone": draw_cone,
}
