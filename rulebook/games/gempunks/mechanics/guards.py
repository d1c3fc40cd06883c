"""Whom a guard notices, and how often a mover triggers it."""

from math import floor

from rulebook.games.gempunks.data import Weapon
from rulebook.games.gempunks.entries import Guard, RangedGuard


def is_guard_weapon(action: Guard, weapon: Weapon) -> bool:
    return bool(weapon.ranges) == isinstance(action, RangedGuard) and not weapon.heavy


def get_perception_modifier(action: Guard, inside: bool) -> int:
    return action.inside if inside else action.outside


def can_notice(action: Guard, perception: int, stealth: int) -> bool:
    """Return whether a guard notices a fighter in its area in time to attack."""
    return perception + action.inside >= stealth


def compute_guard_radius(reach: float, speed: float) -> float:
    return reach + speed


def compute_trigger_meters(action: Guard, speed: float, was_triggered: bool) -> float:
    """Return `first_meters`, or `speed / shares` once anything has triggered the guard."""
    return speed / action.shares if was_triggered else action.first_meters


def list_trigger_distances(
    action: Guard, moved: float, speed: float, was_triggered: bool
) -> list[float]:
    """Return the distance of each trigger from the start of the move, in meters."""
    first, gap = (compute_trigger_meters(action, speed, before) for before in (was_triggered, True))
    return [first + n * gap for n in range(floor(round((moved - first) / gap, 9)) + 1)]
