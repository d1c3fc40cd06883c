"""One fighter's read-only view of a state."""

from typing import NamedTuple

from rulebook.games.heroic_action.fight.config import FightConfig
from rulebook.games.heroic_action.fight.state import FightState
from rulebook.games.heroic_action.mechanics.fighter import FighterState


class ActorContext(NamedTuple):
    """The `state` in which `actor` makes a move."""

    config: FightConfig
    state: FightState
    actor: FighterState
