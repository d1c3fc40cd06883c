"""The values that are constant during a fight."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from rulebook.catalogue.schema import GameData, Scene, Side
from rulebook.game.errata import Erratum


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class BaseFightConfig[DataModel: GameData, SceneModel: Scene]:
    """A game's subclass adds derived values. It hashes by identity, for use as a cache key.

    A game's `FightRules` inherits from that subclass, and passes itself as the configuration.
    """

    data: DataModel
    scene: SceneModel
    rulings: Mapping[str, str]
    revision: int

    def has_erratum(self, erratum: Erratum) -> bool:
        return erratum.applies_to(self.revision)

    def get_taught_moves(self, side: Side) -> tuple[str, ...]:
        """Return the ids of the moves that hints prefer for `side`. Only the heroes have any."""
        return self.scene.taught_moves if side == "heroes" else ()


def cache_last_state[Config, State, T](
    compute: Callable[[Config, State], T],
) -> Callable[[Config, State], T]:
    """Cache `compute(config, state)` for its last arguments, which are compared by identity.

    The turn, the policy and the moves of one state can then share a context without hashing it.
    """
    last: tuple[Any, Any, Any] = (None, None, None)

    def get_result(config: Config, state: State) -> T:
        nonlocal last
        entry = last
        if entry[1] is not state or entry[0] is not config:
            entry = last = config, state, compute(config, state)
        return entry[2]  # type: ignore[no-any-return]

    return get_result
