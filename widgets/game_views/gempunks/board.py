"""Gempunks' board: a map in meters with the guarded areas, and cards in initiative order."""

from collections.abc import Iterator
from itertools import combinations
from math import dist
from typing import Any

from markupsafe import Markup

from rulebook.game.loaded_game import Setup
from rulebook.games.gempunks.data import UNARMED, Gempunks
from rulebook.games.gempunks.entries import Guard, MeleeGuard, RangedGuard, Search
from rulebook.games.gempunks.fight.guide import list_turn_resources
from rulebook.games.gempunks.fight.interrupts import TravelTask
from rulebook.games.gempunks.fight.rules import GempunksFightRules
from rulebook.games.gempunks.fight.situation import Situation
from rulebook.games.gempunks.fight.state import FighterState
from rulebook.games.gempunks.geometry import Area, Box, Point
from rulebook.games.gempunks.mechanics.guards import compute_guard_radius, list_trigger_distances
from rulebook.games.gempunks.scenes import SPACING, get_square_box, get_square_name
from rulebook.text import format_count, format_list, format_number
from widgets.game_views.gempunks.board_description import describe_fighter, describe_map
from widgets.views.boards import Board
from widgets.views.fight.cards import CardMeter, FighterCard, format_initial
from widgets.views.fight.maps import BoardMap, Spot, Token, find_last_origins
from widgets.views.rendering import render

_TOKEN_SIZE = 2.5
_TOKEN_GAP = 2.9
"""The minimum meters between the centres of drawn tokens, so that both are legible."""
_SEPARATION_PASS_COUNT = 6
_MAX_UNSCALED_METERS = 20
"""On a larger map, captions are scaled up."""
_SKETCH_RADIUS = 50


def draw(board: Board) -> Markup:
    rules, state = board.fight.rules, board.fight.state
    assert isinstance(rules, GempunksFightRules)
    situation = Situation(rules, state)
    ground = situation.ground
    fighters = [situation.fighters[name] for name in state.order or situation.fighters]
    cards = [_create_card(situation, fighter) for fighter in fighters]
    positions = _separate_positions({f.name: f.at for f in fighters if not f.fallen}, ground.bounds)
    origins = find_last_origins(board, lambda state: {f.name: f.at for f in state.fighters})
    tokens = [
        Token(
            card,
            *positions[card.name],
            _TOKEN_SIZE,
            origins.get(card.name),
            ["prone"] * fighter.prone + ["tied"] * bool(fighter.bonds),
        )
        for fighter, card in zip(fighters, cards, strict=True)
        if not fighter.fallen
    ]
    max_radius = ground.width + ground.height
    return render(
        f"{__package__}:board.html",
        board=board,
        now=situation,
        ground=ground,
        state=state,
        cards=cards,
        resources=list_turn_resources(state),
        layer=BoardMap(ground.width, ground.height, tokens, list(_iter_spots(board, situation))),
        areas=[
            (fighter.sheet.side, _format_outline(situation.get_guarded_area(fighter), max_radius))
            for fighter in fighters
            if fighter.watch
        ],
        grips=[
            (positions[fighter.name], positions[name])
            for fighter in fighters
            for name in fighter.grappling
            if fighter.name in positions and name in positions
        ],
        paths=[task for task in state.agenda if isinstance(task, TravelTask)],
        spacing=SPACING,
        zoom=round(max(1, (max(ground.width, ground.height) + SPACING) / _MAX_UNSCALED_METERS), 2),
        added_walls=[get_square_box(ground.spots[name]) for name in state.added_walls],
        described=describe_map(situation),
    )


def _create_card(situation: Situation, fighter: FighterState) -> FighterCard:
    sheet = fighter.sheet
    return FighterCard(
        fighter.name,
        sheet.side,
        format_initial(fighter.name, list(situation.fighters)),
        [CardMeter("HP", fighter.hp, sheet.hp, ("wounds",), sign=-1, is_harm=False)],
        note=", ".join(map(situation.get_item_name, fighter.held)) or "Empty hands",
        conditions=tuple(_iter_tags(situation, fighter)),
        details=[f"on {get_square_name(fighter.at)}", *["regiment"] * (not sheet.hero)],
        description=describe_fighter(situation, fighter),
        is_out=bool(situation.get_fate(fighter)),
    )


def _iter_spots(board: Board, situation: Situation) -> Iterator[Spot]:
    """Yield the offered squares, doors and caches. A square that needs a run is hollow."""
    ground = situation.ground
    is_moving = board.picking is not None and board.picking.control.name == "to"
    mover = situation.fighters.get(board.fight.actor or "") if is_moving else None
    for key, point in ground.spots.items():
        if key in board.options:
            is_run = mover and mover.at.measure_distance(point) > situation.get_speed(mover)
            marker = "hollow" if is_run else "dot"
            yield Spot(key, board.options[key], *point, SPACING, SPACING, marker)
    features = {key: door.box.centre for key, door in ground.doors.items()}
    for key, point in (features | {key: cache.at for key, cache in ground.caches.items()}).items():
        if key in board.options:
            yield Spot(key, board.options[key], *point, SPACING, SPACING, "ring")


def _iter_tags(situation: Situation, fighter: FighterState) -> Iterator[str]:
    if fighter.owed:
        yield f"Owes {fighter.owed} of {format_count(situation.data.tables.most_owed, 'move')}"
    if not situation.can_take_turn(fighter):
        yield (situation.get_fate(fighter) or "safe").capitalize()
        return
    if fighter.watch:
        _, watch = situation.get_guard(fighter.name)
        yield f"Guard: {format_count(watch.attacks, 'attack')}"
    if fighter.readied:
        yield f"Ready: {situation.data.actions[fighter.readied].name}"
    if fighter.delayed:
        yield f"Delaying {format_count(fighter.delayed.remaining_count, 'action')}"
    if fighter.grappling:
        yield f"Grappling {format_list(fighter.grappling)}"
    if fighter.bonds:
        held = f"{fighter.bonds.turns} of {situation.ground.turns_held} turns"
        yield f"Tied: {format_number(fighter.bonds.escape)} to escape, held {held}"
    if fighter.foil:
        yield f"Foils Perception {format_number(fighter.foil.result)}"
    states = {
        "Prone": fighter.prone,
        "On fire": fighter.heat is not None,
        "Aiming": fighter.aimed,
        "Cowering": fighter.cowering,
        "Concentrating": fighter.concentrating,
        "Ears plugged": fighter.ears_plugged,
        "Full lungs": fighter.lungs_full,
        f"Stealth {format_number(fighter.stealth)}": fighter.stealth_bonus,
        f"Perception {format_number(fighter.perception)}": fighter.perception_bonus,
        f"Care: {fighter.treated}": fighter.treated,
    }
    yield from (label for label, is_active in states.items() if is_active)


def _separate_positions(positions: dict[str, Point], bounds: Box) -> dict[str, Point]:
    """Return `positions`, moved so that their tokens are apart and within `bounds`."""
    radius = _TOKEN_GAP / 2
    for _ in range(_SEPARATION_PASS_COUNT):
        for first, second in combinations(positions, 2):
            a, b = positions[first], positions[second]
            if (overlap := _TOKEN_GAP - dist(a, b)) > 0:
                heading = a.compute_heading(b)
                positions[first] = a.move_along(heading, -overlap / 2)
                positions[second] = b.move_along(heading, overlap / 2)
        positions = {
            name: Point(
                min(max(x, bounds.left + radius), bounds.right - radius),
                min(max(y, bounds.top + radius), bounds.bottom - radius),
            )
            for name, (x, y) in positions.items()
        }
    return positions


def _format_outline(area: Area, max_radius: float) -> str:
    """Return the SVG polygon points of `area`, excluding what its walls occlude."""
    centre, radius, first = area.centre, min(area.radius, max_radius), area.heading - area.width / 2
    corners = (
        centre.compute_heading(corner) - first for wall in area.walls for corner in wall.corners
    )
    angles = {(angle + offset) % 360 for angle in corners for offset in (-0.3, 0.3)}
    angles |= {area.width * n / 90 for n in range(91)}
    points = [centre] if area.width < 360 else []
    for angle in sorted(angle for angle in angles if angle <= area.width):
        end = centre.move_along(first + angle, radius)
        fractions = (wall.find_entry(centre, end) for wall in area.walls)
        fraction = min((fraction for fraction in fractions if fraction is not None), default=1)
        points.append(centre.move_toward(end, radius * fraction))
    return " ".join(f"{x:.2f},{y:.2f}" for x, y in points)


def sketch(setup: Setup) -> Markup:
    """Draw the area of a guard or a search to scale, with a guard's trigger distances."""
    action, data = setup.action, setup.game.data
    given: Any = setup.inputs
    assert isinstance(data, Gempunks)
    if isinstance(action, RangedGuard):
        radius, width = max(data.weapons[given["weapon"]].ranges), action.cone
    elif isinstance(action, MeleeGuard):
        radius, width = compute_guard_radius(given["reach"], given["speed"]), 360
    elif isinstance(action, Search):
        radius, width = action.length, action.cone
    else:
        return Markup()
    distance, centre = given["distance"], Point(0, 0)
    scale = _SKETCH_RADIUS / max(distance, min(radius, 2 * distance) if width < 360 else radius, 1)
    area = Area(centre, radius * scale, 90, width)
    weapons = 0 if given.get("weapon") == UNARMED else given.get("weapons", 0)
    acted = bool(given.get("acts_first") and given["their_actions"])
    triggers, max_attack_count = [], 0
    if isinstance(action, Guard):
        triggers = list_trigger_distances(action, given["moved"], given["their_speed"], acted)
        max_attack_count = action.compute_attack_count(weapons)
    length = f"{format_number(radius)} m"
    return render(
        f"{__package__}:sketch.html",
        area=_format_outline(area, 4 * _SKETCH_RADIUS),
        target=centre.move_along(90 - given.get("bearing", 0), distance * scale),
        shape=f"{width}° cone, {length} long" if width < 360 else f"{length} radius",
        distance=distance,
        moved=given.get("moved"),
        triggers=triggers,
        cap=max_attack_count,
    )
