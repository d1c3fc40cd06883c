"""Text descriptions of Gempunks' board, for a screen reader."""

from collections.abc import Iterator

from rulebook.games.gempunks.fight.character import COMPASS
from rulebook.games.gempunks.fight.situation import Situation
from rulebook.games.gempunks.fight.state import FighterState
from rulebook.games.gempunks.geometry import EDGE_TOLERANCE, Box, Point, is_clear
from rulebook.games.gempunks.scenes import SPACING, get_square_name
from rulebook.text import format_list, format_number


def describe_map(situation: Situation) -> str:
    return " ".join(_describe_features(situation))


def describe_fighter(situation: Situation, fighter: FighterState) -> str:
    """Describe `fighter`'s square, guarded area, reach and cover."""
    sentences = [f"on {get_square_name(fighter.at)}."]
    if not situation.can_take_turn(fighter):
        return sentences[0]
    others = [other for other in situation.list_opponents(fighter) if situation.can_act(other)]
    if fighter.watch:
        area = situation.get_guarded_area(fighter)
        direction = min(
            COMPASS, key=lambda name: abs((COMPASS[name] - area.heading + 180) % 360 - 180)
        )
        shape = f"a {area.width}° cone to the {direction}" if area.width < 360 else "a circle"
        inside = [other.name for other in others if area.contains(other.at)]
        sentences.append(
            f"Guards {shape}, out to {format_number(area.radius)} m, "
            f"with {format_list(inside) if inside else 'nobody'} in it."
        )
    if near := [other.name for other in others if situation.can_touch(fighter, other)]:
        sentences.append(f"Can reach {format_list(near)}.")
    walls = situation.walls
    if hidden := [other.name for other in others if not is_clear(fighter.at, other.at, walls)]:
        sentences.append(f"Has total cover from {format_list(hidden)}.")
    return " ".join(sentences)


def _describe_features(situation: Situation) -> Iterator[str]:
    ground, extent = situation.ground, _format_square_range(situation.ground.bounds)
    yield f"Squares of {SPACING} m run from {extent}, with A1 in the north-west."
    if goal := ground.goal:
        yield f"The {goal.side}’ goal is the {goal.name.lower()}, {_format_square_range(goal.box)}."
    walls = [f"{wall.name.lower()}, {_format_square_range(wall.box)}" for wall in ground.walls]
    walls += [f"wall, {name}" for name in situation.state.added_walls]
    if walls:
        yield f"These block the way and give total cover: {'; '.join(walls)}."
    for pit in ground.pits:
        yield f"{pit.name}, a drop: {_format_square_range(pit.box)}."
    for state in situation.state.doors:
        door = ground.doors[state.key]
        condition = "broken" if situation.is_broken(state) else "open" if state.open else "shut"
        squares = _format_square_range(door.box)
        yield f"{door.name}, {format_number(door.weight)} kg, {condition}: {squares}."
    for key, cache in ground.caches.items():
        if key not in situation.state.found:
            yield f"{cache.name}, a hiding place: {get_square_name(cache.at)}."
    for loose_item in situation.state.loose:
        name = situation.get_item_name(loose_item.item)
        yield f"{name}, lying loose: {get_square_name(loose_item.at)}."


def _format_square_range(box: Box) -> str:
    corners = (
        Point(box.left + EDGE_TOLERANCE, box.top + EDGE_TOLERANCE),
        Point(box.right - EDGE_TOLERANCE, box.bottom - EDGE_TOLERANCE),
    )
    return " to ".join(dict.fromkeys(map(get_square_name, corners)))
