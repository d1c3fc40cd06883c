"""The types of a fight's moves: as offered, as specified, as made and as logged."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from rulebook.catalogue.schema import Action
from rulebook.engine.controls import Control, Values
from rulebook.engine.dice import Faces
from rulebook.engine.results import Option, Resolution, Verdict
from rulebook.errors import RefusedError


@dataclass(frozen=True)
class Move:
    """An option's id, with values for its parameters."""

    id: str
    params: Values = field(default_factory=dict, hash=False)

    def number(self, name: str) -> int:
        value = self.params[name]
        assert isinstance(value, int)
        return value

    def measure(self, name: str) -> float:
        value = self.params[name]
        assert isinstance(value, int | float)
        return value

    def text(self, name: str) -> str:
        return str(self.params[name])

    def flag(self, name: str) -> bool:
        return bool(self.params[name])

    def several(self, name: str) -> tuple[str, ...]:
        value = self.params[name]
        assert isinstance(value, tuple)
        return value


@dataclass(frozen=True)
class LogEntry:
    """One entry of a fight's log.

    An answer to a choice is also a move. Its `resolution` is that of the whole `original_move`,
    which raised the choice; `rolls` are only those that the answer added. Under house rules,
    `stock_state` is the state that the stock book would have reached.
    """

    actor: str
    label: str
    move: Move
    original_move: Move
    rolls: tuple[Faces, ...]
    resolution: Resolution
    state: Any
    stock_state: Any = field(default=None, repr=False, compare=False)


class Hint(NamedTuple):
    """A move, and one sentence on why it serves the scene's goal."""

    move: Move
    reason: str


# This and `FightMove` are not frozen or tuples, which take over twice as long to create.
@dataclass(slots=True)
class MoveSpec[State]:
    """The parameters and implementation of an open move, which must be legal at its defaults.

    `play` takes the move, with each parameter in range, and a table. It may still refuse an invalid
    combination of values. `cost` and `help` override those of the `FightMove`. `narrow` returns the
    controls, each restricted by the values of the earlier ones. A move that `is_sparse` holds only
    the parameters that were given, without the defaults of the others.
    """

    play: Callable[[Move, Any], tuple[State, Verdict]]
    params: tuple[Control, ...] = ()
    cost: str = ""
    help: str = ""
    narrow: Callable[[Values], tuple[Control, ...]] | None = None
    is_sparse: bool = False


@dataclass(slots=True)
class FightMove[State]:
    """An offered move. `build_spec` does the work, and raises `RefusedError` if it is closed.

    `cost` and `help` default to those of `action`. `who` is set when the move belongs to a fighter
    other than the actor.
    """

    id: str
    label: str
    build_spec: Callable[[], MoveSpec[State]]
    group: str = ""
    action: Action | None = None
    cost: str | None = None
    help: str | None = None
    who: str | None = None

    def to_option(self) -> Option:
        """Return the move as an open or a closed `Option`."""
        try:
            return self.to_open_option(self.build_spec())
        except RefusedError as error:
            return self._create_option(str(error))

    def to_open_option(self, spec: MoveSpec[State]) -> Option:
        return self._create_option(None, spec.params, spec.cost, spec.help)

    def _create_option(
        self, closed: str | None, params: tuple[Control, ...] = (), cost: str = "", help_: str = ""
    ) -> Option:
        action = self.action
        if action:
            cost = cost or (action.cost if self.cost is None else "")
            help_ = help_ or (action.summary if self.help is None else "")
        return Option(
            self.id,
            self.label,
            help_ or self.help or "",
            closed,
            self.group,
            cost or self.cost or "",
            action.id if action else None,
            params,
            self.who,
        )


class MoveSource(Protocol):
    """The methods of `FightRules` that offer moves."""

    def generate_moves(self, state: Any) -> Iterable[FightMove[Any]]: ...

    def find_move(self, state: Any, move_id: str) -> FightMove[Any] | None: ...


class OpenOptions(Mapping[str, Option]):
    """The open options of `actor`, who has the move, by id. Each is evaluated on first access."""

    def __init__(self, rules: MoveSource, state: Any, actor: str) -> None:
        self._rules, self._state, self._actor = rules, state, actor
        self._move_iterator: Iterator[FightMove[Any]] | None = None
        self._generated: dict[str, FightMove[Any]] = {}
        self._evaluated: dict[str, tuple[FightMove[Any], MoveSpec[Any]] | None] = {}

    def get_open_move(self, move_id: str) -> tuple[FightMove[Any], MoveSpec[Any]]:
        open_move = self._evaluated.get(move_id) or self._evaluate_move(move_id)
        if open_move is None:
            raise KeyError(move_id)
        return open_move

    def __getitem__(self, move_id: str) -> Option:
        fight_move, spec = self.get_open_move(move_id)
        return fight_move.to_open_option(spec)

    def __contains__(self, move_id: object) -> bool:
        return isinstance(move_id, str) and self._evaluate_move(move_id) is not None

    def __iter__(self) -> Iterator[str]:
        index = 0
        while index < len(self._generated) or self._generate_next_move():
            new_ids = list(self._generated)[index:]
            index += len(new_ids)
            yield from filter(self._evaluate_move, new_ids)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def _evaluate_move(self, move_id: str) -> tuple[FightMove[Any], MoveSpec[Any]] | None:
        """Return the move `move_id` and its spec, or `None` if it is unknown or closed."""
        if move_id in self._evaluated:
            return self._evaluated[move_id]
        move = self._generated.get(move_id) or self._rules.find_move(self._state, move_id)
        while move is None and self._generate_next_move():
            move = self._generated.get(move_id)
        try:
            open_move = (move, move.build_spec()) if move else None
        except RefusedError:
            open_move = None
        self._evaluated[move_id] = open_move
        return open_move

    def _generate_next_move(self) -> bool:
        self._move_iterator = self._move_iterator or iter(self._rules.generate_moves(self._state))
        for move in self._move_iterator:
            if move.who in (None, self._actor):
                self._generated[move.id] = move
                return True
        return False
