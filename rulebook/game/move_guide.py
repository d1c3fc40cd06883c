"""The optional guide to a fight's moves: what each is for, and how a list presents them."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, ClassVar, Literal, NamedTuple

from rulebook.catalogue.schema import Action
from rulebook.engine.results import Option
from rulebook.game.fight_config import BaseFightConfig

Purpose = Literal["first-attempt", "any-attempt", "defence"]
"""What counts as a move's success, among the attempts that `Table.record_attempt` records.

Either the actor's first attempt succeeds, or any of the actor's attempts succeeds, or the first
attempt of another fighter fails.
"""


class TurnResource(NamedTuple):
    """Something that the actor may spend in this turn, such as an action."""

    label: str
    is_spent: bool


class MoveGuide[Config: BaseFightConfig[Any, Any], State]:
    """Affects only forecasts and the fight screen, never the legality or the result of a move."""

    records_attempts: ClassVar[bool] = False
    """If false, a move that rolls without an attempt succeeds when a meter changes favourably."""
    success_by_outcome: ClassVar[Mapping[str, bool]] = {"success": True, "failure": False}
    """The outcomes that count as an attempt of the fighter who rolled them."""
    tab_by_group: ClassVar[Mapping[str, str] | None] = None
    """The tab of each group of moves, in display order. With `None`, each group has its own."""
    movement_ids: ClassVar[tuple[str, ...]] = ()
    """A tap on the board plays the first of these moves that reaches the position."""

    def __init__(self, config: Config) -> None:
        self.config = config

    def get_purpose(self, state: State, option: Option) -> Purpose | None:
        """Return `None` for a move that has no chance of success, even if dice follow it."""
        return "any-attempt"

    def get_answer_purpose(self, answer_id: str) -> Purpose | None:
        """Return the purpose of an answer to a choice. Only the later attempts count."""
        return "any-attempt"

    def compute_reaction_chance(self, state: State, name: str, action: Action) -> Fraction | None:
        """Return the success chance of the fighter `name` in a reaction that answers no attack."""
        return None

    def list_resources(self, state: State) -> list[TurnResource]:
        """Return the resources that the first sentence of the turn's reason describes."""
        return []

    def is_attack(self, option: Option) -> bool:
        """Return whether the screen asks for confirmation before a turn ends with `option` open."""
        return any(control.name == "target" for control in option.params)

    def is_incidental(self, state: State, option: Option) -> bool:
        """Return whether `option` is too minor in `state` to be a suggested move."""
        return False

    def can_movement_provoke(self, state: State) -> bool:
        """Return whether some destination may draw an attack on the actor."""
        return False
