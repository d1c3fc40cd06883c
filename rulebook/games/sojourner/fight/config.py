"""The static configuration of a fight, from which its grids, layouts and creatures derive."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial

from rulebook.authoring import BaseFightConfig, RefusedError, cache_last_state
from rulebook.games.sojourner.data import Battle, Sojourner
from rulebook.games.sojourner.fight.character import Fighter
from rulebook.games.sojourner.fight.grid import Grid, format_square
from rulebook.games.sojourner.fight.positions import Layout
from rulebook.games.sojourner.fight.state import FightState
from rulebook.games.sojourner.fight.turns import begin_turn
from rulebook.games.sojourner.mechanics.creature import Creature, Square

_GRID_CACHE_SIZE = 8


class FightConfig(BaseFightConfig[Sojourner, Battle]):
    @cached_property
    def _get_grid(self) -> Callable[[frozenset[Square]], Grid]:
        return lru_cache(_GRID_CACHE_SIZE)(partial(Grid.from_scene, self.data, self.scene))

    @cached_property
    def grid(self) -> Grid:
        """The scene's grid, without corrections."""
        return self._get_grid(frozenset())

    def create_layout(self, state: FightState) -> Layout:
        return Layout(self.data, self._get_grid(state.cover_changes), state, self.revision)

    @cache_last_state
    def create_turn_layout(self, state: FightState) -> Layout:
        """Return the shared layout of `state` after starting the active creature's turn."""
        return self.create_layout(begin_turn(state))

    def create_creature(
        self, grid: Grid, fighter: Fighter, placed: Sequence[Fighter], cast: Sequence[Fighter]
    ) -> Creature:
        if error := find_position_error(grid, fighter.square, placed):
            raise RefusedError(
                f"{fighter.name} cannot start on {format_square(fighter.square)}: {error}."
            )
        enemy_names = frozenset(f.name for f in cast if f.side != fighter.side)
        return fighter.to_creature(self.data, enemy_names)


def find_position_error(grid: Grid, square: Square, others: Sequence[Fighter]) -> str | None:
    if square not in grid.terrain:
        return f"the map has {grid.width} columns and {grid.height} rows"
    if not grid.is_passable(square):
        return "it is filled by cover"
    return next((f"{f.name} is there" for f in others if f.square == square), None)
