"""The interface that a game implements for its fights. It assumes no particular turn model."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, partial
from typing import Any, ClassVar, NamedTuple

from rulebook.catalogue.schema import Action, Character, Side
from rulebook.engine.results import Option, Verdict
from rulebook.engine.rolling import create_closed_error, create_unknown_option_error
from rulebook.errors import RefusedError
from rulebook.game.errata import Erratum
from rulebook.game.fight_config import BaseFightConfig
from rulebook.game.fight_editor import FightEditor
from rulebook.game.fight_policy import FightPolicy
from rulebook.game.meters import Meter, MeterValues
from rulebook.game.move_guide import MoveGuide
from rulebook.game.moves import FightMove, Move, MoveSpec

MAX_MOVE_COUNT = 1000

GM = "GM"
"""The actor of a move that belongs to no fighter, such as initiative. The reader makes it."""


class Turn(NamedTuple):
    """The next actor, and the reason.

    After the fight, `actor` is `None`, `why` is the result, and `winner` is the winning side, if
    any.
    """

    actor: str | None
    why: str
    winner: Side | None = None


class FightRules[State, Fighter: Character](BaseFightConfig[Any, Any], ABC):
    """A game's fight rules for one scene. `State` must be immutable and hashable.

    A reaction is an ordinary turn: the attack returns a state whose actor is the defender. A choice
    that follows a roll uses `table.choose`, with the name of the fighter who chooses.

    Only the abstract methods are required. Without an `editor_class`, no correction is offered.
    """

    character_model: ClassVar[type[Character]]
    max_fighter_count: ClassVar[int] = 6
    errata: ClassVar[tuple[Erratum, ...]] = ()
    extra_move_ids: ClassVar[tuple[str, ...]] = ()
    """The ids of moves that are not action keys, and that the initial state may not list."""
    meter_kinds: ClassVar[Mapping[str, Meter]]
    policy_class: ClassVar[type[FightPolicy[Any, Any]]] = FightPolicy
    guide_class: ClassVar[type[MoveGuide[Any, Any]]] = MoveGuide
    editor_class: ClassVar[type[FightEditor[Any, Any, Any]] | None] = None

    @abstractmethod
    def create_state(self, cast: tuple[Fighter, ...]) -> State:
        """Return the initial state without rolling. Raise `RefusedError` if `cast` is invalid."""

    @abstractmethod
    def get_turn(self, state: State) -> Turn: ...

    @abstractmethod
    def generate_moves(self, state: State) -> Iterable[FightMove[State]]:
        """Yield every move, including closed ones, each with a unique id.

        Yield lazily, and defer the work to `build_spec`: a replay iterates only as far as the move
        that was made, and builds only its spec.
        """

    @abstractmethod
    def get_fighters(self, state: State) -> tuple[Fighter, ...]:
        """Return the current fighters, including defeated ones.

        Corrections may add or remove some.
        """

    @abstractmethod
    def read_meters(self, state: State) -> MeterValues:
        """Return all `meter_kinds` of each visible fighter, capped where more has no effect."""

    def get_actor(self, state: State) -> str | None:
        """Return the actor of `get_turn`. Override it to spare play-outs the turn's text."""
        return self.get_turn(state).actor

    def find_move(self, state: State, move_id: str) -> FightMove[State] | None:
        """Return the actor's move `move_id`, as `generate_moves` yields it, by a direct lookup.

        With `None`, the caller searches `generate_moves`, so an override may cover only some moves.
        """
        return None

    def advance_state(self, before: State, after_move: State, table: Any) -> State:
        """Advance the state `after_move` until a fighter has the next move."""
        return after_move

    def is_settled(self, state: State) -> bool:
        """Return whether no reaction, interruption or further attack of an action is pending."""
        return True

    def generate_start_positions(
        self, new_fighter: Fighter, cast: tuple[Fighter, ...]
    ) -> Iterable[tuple[float, ...]]:
        """Yield the positions that `cast` leaves free, best first, as `position_fields` values."""
        return ()

    def get_hidden_fighters(self, state: State, side: Side) -> frozenset[str]:
        """Return the names of the fighters that `side` has not found and must not see."""
        return frozenset()

    def remove_hidden_fighters(self, state: State, names: frozenset[str]) -> State | None:
        """Return the settled `state` without the hidden fighters `names`, even if a side is empty.

        A room computes forms and forecasts from it. With `None`, it shows no forecast.
        """
        return None

    def normalize_for_forecast(self, state: State) -> State:
        """Return the unsettled `state` without the values that affect no meter before it settles.

        A forecast then merges the branches that differ only in those values.
        """
        return state

    def get_prepared_attack(self, state: State, move: Move) -> tuple[State, Move] | None:
        """For a `move` such as Aim, return a state with it in effect, and the attack that it
        prepares.

        The same fighter must be the actor in that state. A forecast shows the attack with and
        without `move`.
        """
        return None

    def get_yield_move(self, state: State, name: str) -> Move | None:
        """Return the move that lets the fighter `name` act first, in a game with no wait move."""
        return None

    def list_reactions(self, fighter: Fighter) -> Iterable[Action]:
        """Return the actions that `fighter` can use only outside their own turn."""
        return ()

    def get_state_between_rounds(self, state: State, name: str) -> State | None:
        """Return the state between rounds, if the fighter `name` has a move that needs it."""
        return None

    @cached_property
    def policy(self) -> FightPolicy[Any, State]:
        return self.policy_class(self)

    @cached_property
    def guide(self) -> MoveGuide[Any, State]:
        return self.guide_class(self)

    @cached_property
    def editor(self) -> FightEditor[Any, State, Fighter] | None:
        return self.editor_class(self) if self.editor_class else None

    def list_move_ids(self, initial_state: State) -> list[str]:
        """Return the ids that a scene's `taught_moves` may contain."""
        initial_ids = (move.id for move in self.generate_moves(initial_state))
        return [*self.data.actions, *initial_ids, *self.extra_move_ids]

    def generate_options(self, state: State) -> Iterator[Option]:
        return (move.to_option() for move in self.generate_moves(state))

    def get_open_move(
        self, state: State, move_id: object
    ) -> tuple[FightMove[State], MoveSpec[State]]:
        return find_open_move(partial(self.generate_moves, state), move_id)

    def apply(
        self, state: State, move: Move, table: Any, spec: MoveSpec[State] | None = None
    ) -> tuple[State, Verdict]:
        """Play `move`, which must have all its parameters. Pass `spec` if it is already built."""
        spec = spec or self.get_open_move(state, move.id)[1]
        after_move, verdict = spec.play(move, table)
        return self.advance_state(state, after_move, table), verdict

    def assign_start_position(self, new_fighter: Fighter, cast: tuple[Fighter, ...]) -> Fighter:
        """Return `new_fighter` on the best free start position, or unchanged if there is none."""
        position = next(iter(self.generate_start_positions(new_fighter, cast)), None)
        if position is None:
            return new_fighter
        fields = dict(zip(new_fighter.position_fields, position, strict=True))
        return new_fighter.model_copy(update=fields)


def find_open_move[State](
    generate_moves: Callable[[], Iterable[FightMove[State]]], move_id: object
) -> tuple[FightMove[State], MoveSpec[State]]:
    """Return the move with `move_id` and its spec. Raise `ChoiceError` if unknown or closed."""
    for move in generate_moves():
        if move.id == move_id:
            try:
                return move, move.build_spec()
            except RefusedError as error:
                raise create_closed_error(move.label, str(error)) from None
    raise create_unknown_option_error(move_id, (move.to_option() for move in generate_moves()))


def remove_first[T](items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """Return `items` without the first occurrence of `item`."""
    index = items.index(item)
    return items[:index] + items[index + 1 :]
