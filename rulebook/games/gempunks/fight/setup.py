"""Validates the cast and places it on the map."""

from collections.abc import Mapping

from rulebook.authoring import (
    RefusedError,
    format_count,
    quote_value,
)
from rulebook.games.gempunks.entries import Guard
from rulebook.games.gempunks.fight.character import COMPASS, EMPTY, Fighter
from rulebook.games.gempunks.fight.ending import describe_ending
from rulebook.games.gempunks.fight.moves.attacks import NEAR_ENOUGH
from rulebook.games.gempunks.fight.moves.guards import create_guard_state
from rulebook.games.gempunks.fight.situation import FightConfig, Situation
from rulebook.games.gempunks.fight.state import DoorState, FighterState, FightState
from rulebook.games.gempunks.geometry import Point
from rulebook.games.gempunks.scenes import OCCUPANCY_RADIUS, MapScene, get_square_name


def create_initial_state(config: FightConfig, cast: tuple[Fighter, ...]) -> FightState:
    doors = tuple(DoorState(key, door.hp) for key, door in config.scene.doors.items())
    situation = Situation(config, FightState((), doors))
    for sheet in cast:
        situation = Situation(config, situation.state.add_fighter(create_fighter(situation, sheet)))
    if situation.is_over():
        raise RefusedError(
            f"This fight would be over before it began. {describe_ending(situation)}"
        )
    return situation.state


def create_fighter(situation: Situation, sheet: Fighter) -> FighterState:
    """Return the initial state for `sheet`. Refuse an invalid sheet or start position."""
    fighter = _build_fighter_state(sheet)
    if error := find_position_error(situation, fighter.at):
        raise RefusedError(f"{fighter.name} cannot begin {error}.")
    check_sheet(situation, fighter)
    return apply_start_conditions(situation, fighter)


def list_free_spots(ground: MapScene, newcomer: Fighter, cast: tuple[Fighter, ...]) -> list[Point]:
    """Return the free grid points, the nearest to a fighter of `newcomer`'s side first."""
    friend = next((other for other in cast if other.side == newcomer.side), newcomer)
    spots = (point for point in ground.spots.values() if not ground.is_in_goal(point))
    taken = {other.name: _get_start_position(other) for other in cast}
    free = (point for point in spots if _find_map_conflict(ground, point, taken) is None)
    return sorted(free, key=_get_start_position(friend).measure_distance)


def _get_start_position(sheet: Fighter) -> Point:
    return Point(sheet.x, sheet.y)


def _build_fighter_state(sheet: Fighter) -> FighterState:
    held = tuple(item for item in (sheet.main_hand, sheet.off_hand) if item != EMPTY)
    hp, heat = sheet.hp - sheet.wounds, 0 if sheet.burning else None
    return FighterState(
        sheet.name,
        sheet.side,
        sheet,
        _get_start_position(sheet),
        hp,
        held,
        sheet.worn,
        sheet.implants,
        sheet.treated,
        heat,
    )


def _find_map_conflict(ground: MapScene, at: Point, others: Mapping[str, Point]) -> str | None:
    if not ground.bounds.contains(at):
        return f"off the map, which is {ground.width} m wide and {ground.height} m long"
    if feature := ground.find_feature(at):
        return f"inside the {feature.name.lower()}, on {get_square_name(at)}"
    near = (name for name, other in others.items() if at.measure_distance(other) < OCCUPANCY_RADIUS)
    return next((f"where {name} stands" for name in near), None)


def find_position_error(situation: Situation, at: Point) -> str | None:
    """Return why `at` is unavailable, worded to follow "cannot begin", or `None`."""
    error = _find_map_conflict(
        situation.ground, at, {other.name: other.at for other in situation.list_present()}
    )
    if error is None and get_square_name(at) in situation.state.added_walls:
        return f"inside the wall on {get_square_name(at)}"
    return error


def check_sheet(situation: Situation, fighter: FighterState) -> None:
    ground = situation.ground
    if fighter.name in {*ground.spots, *ground.doors, *ground.caches, *COMPASS, NEAR_ENOUGH}:
        raise RefusedError(
            f"{quote_value(fighter.name)} is a place on this map; pick another name."
        )
    if situation.count_free_hands(fighter) < 0:
        raise RefusedError(
            f"{fighter.name} holds more than {format_count(fighter.sheet.hands, 'hand')} can."
        )


def apply_start_conditions(situation: Situation, fighter: FighterState) -> FighterState:
    if not situation.is_awake(fighter):
        return fighter._replace(prone=True)
    action = situation.data.actions.get(fighter.sheet.post)
    if not isinstance(action, Guard):
        return fighter
    if not situation.list_guard_weapons(fighter, action):
        raise RefusedError(
            f"{fighter.name} cannot begin on {action.name} without a non-heavy ranged "
            "weapon in hand."
        )
    return fighter._replace(
        watch=create_guard_state(situation, fighter, action, COMPASS[fighter.sheet.facing])
    )
