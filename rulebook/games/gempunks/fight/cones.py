"""The direction parameter of a cone, for a Ranged Guard or a Search."""

from collections.abc import Mapping

from rulebook.authoring import Move, Pick, create_pick
from rulebook.games.gempunks.fight.character import COMPASS, DIRECTION_LABELS
from rulebook.games.gempunks.fight.state import FighterState
from rulebook.games.gempunks.geometry import Point


def create_direction_pick(targets: Mapping[str, str]) -> Pick:
    """Return a parameter whose options are the `targets` and the compass directions."""
    options = {key: f"At {name}" for key, name in targets.items()} | DIRECTION_LABELS
    return create_pick("direction", "Direction", "The middle of the cone.", options, on_board=True)


def read_heading(actor: FighterState, move: Move, targets: Mapping[str, Point]) -> float:
    direction = move.text("direction")
    return (
        actor.at.compute_heading(targets[direction]) if direction in targets else COMPASS[direction]
    )
