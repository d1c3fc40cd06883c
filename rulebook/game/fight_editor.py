"""The optional editor of a fight: the state changes behind a game master's corrections."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar

from rulebook.catalogue.schema import Character
from rulebook.engine.controls import Pick, Value
from rulebook.engine.results import Verdict
from rulebook.game.fight_config import BaseFightConfig
from rulebook.game.moves import FightMove, Move


class FightEditor[Config: BaseFightConfig[Any, Any], State, Fighter: Character](ABC):
    """Edits the meters and the cast. A method raises `RefusedError` if its edit is impossible.

    `name_fields` are the fields, at any depth of the state, whose values include fighters' names.
    `fixed_fields` are the sheet's fields that matter only as a fighter enters.
    """

    name_fields: ClassVar[frozenset[str]] = frozenset({"name"})
    fixed_fields: ClassVar[tuple[str, ...]] = ()

    def __init__(self, config: Config) -> None:
        self.config = config

    @abstractmethod
    def set_meter(self, state: State, name: str, meter: str, value: int) -> State:
        """Return the state with `meter` set to `value`, and all the consequences applied."""

    @abstractmethod
    def read_sheet(self, state: State, name: str) -> Fighter:
        """Return the sheet of the fighter `name`, with the gear that they hold in `state`."""

    @abstractmethod
    def set_sheet(self, state: State, before: Fighter, after: Fighter) -> State:
        """Apply the differences of `after` from `before`, and retain the fighter's other state.

        In `state`, the fighter already has the name of `after`.
        """

    @abstractmethod
    def add_fighter(self, state: State, new_fighter: Fighter) -> State: ...

    @abstractmethod
    def remove_fighter(self, state: State, name: str) -> State: ...

    def generate_corrections(self, state: State) -> Iterable[FightMove[State]]:
        """Yield the game's own corrections, such as walls or cover. Omit `gm:` from their ids.

        The scene editor shows one that `create_fighter_spec` builds as a field of each fighter.
        """
        return ()


class BoardEditor[Config: BaseFightConfig[Any, Any], State, Fighter: Character](
    FightEditor[Config, State, Fighter]
):
    """An editor that also moves fighters, which adds the correction `gm:place`."""

    move_fighter_help: ClassVar[str] = ""

    @abstractmethod
    def create_position_pick(self, state: State) -> Pick:
        """Return an `on_board` pick of the positions to which a fighter can be moved."""

    @abstractmethod
    def get_position(self, state: State, name: str) -> tuple[Value, str]:
        """Return the position of the fighter `name`, as a value of that pick and its label."""

    @abstractmethod
    def move_fighter(self, state: State, move: Move, table: Any) -> tuple[State, Verdict]:
        """Play `move`, whose parameters are `fighter` and that of `create_position_pick`."""
