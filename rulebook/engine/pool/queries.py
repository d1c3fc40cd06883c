"""The queries on a pool. Each is a fold over `(rank, count)`, in either order of rank.

They are named tuples, which hash quickly. The field `kind` makes queries of different classes
unequal.
"""

from collections.abc import Hashable
from typing import Any, NamedTuple, Protocol

from rulebook.engine.dice import Faces


class Query(Hashable, Protocol):
    @property
    def initial_state(self) -> Any: ...

    def add_faces(self, state: Any, rank: int, count: int) -> Any:
        """Return the state after `count` faces of `rank`. `count` is at least 1."""

    def get_answer(self, state: Any) -> Any: ...


class Count(NamedTuple):
    """The number of faces with a rank from `start` up to, but excluding, `stop`."""

    start: int
    stop: int
    kind: str = "count"
    initial_state: int = 0

    def add_faces(self, state: int, rank: int, count: int) -> int:
        return state + count if self.start <= rank < self.stop else state

    def get_answer(self, state: int) -> int:
        return state


class Total(NamedTuple):
    """The sum of the faces. `values` holds the value of each rank."""

    values: tuple[int, ...]
    kind: str = "total"
    initial_state: int = 0

    def add_faces(self, state: int, rank: int, count: int) -> int:
        return state + self.values[rank] * count

    def get_answer(self, state: int) -> int:
        return state


class Extremes(NamedTuple):
    """The `size` highest or lowest ranks, the most extreme first."""

    size: int
    is_highest: bool
    kind: str = "extremes"
    initial_state: Faces = ()

    def add_faces(self, state: Faces, rank: int, count: int) -> Faces:
        if state and (rank > state[0]) == self.is_highest:
            return ((rank,) * count + state)[: self.size]
        return (state + (rank,) * count)[: self.size]

    def get_answer(self, state: Faces) -> Faces:
        return state


class LargestSet(NamedTuple):
    """The greatest `(count, rank)`."""

    kind: str = "largest set"
    initial_state: tuple[int, int] = (0, 0)

    def add_faces(self, state: tuple[int, int], rank: int, count: int) -> tuple[int, int]:
        return state if count < state[0] else max(state, (count, rank))

    def get_answer(self, state: tuple[int, int]) -> tuple[int, int]:
        return state


class LongestRun(NamedTuple):
    """The length of the longest run of consecutive `values`, which holds the value of each rank.

    The state is the longest length, the current length and the last value.
    """

    values: tuple[int, ...]
    kind: str = "longest run"
    initial_state: tuple[int, int, int] = (0, 0, 0)

    def add_faces(self, state: tuple[int, int, int], rank: int, count: int) -> tuple[int, int, int]:
        longest, length, last_value = state
        value = self.values[rank]
        length = length + 1 if abs(value - last_value) == 1 else 1
        return max(longest, length), length, value

    def get_answer(self, state: tuple[int, int, int]) -> int:
        return state[0]


class Hand(NamedTuple):
    """A pool in the odds: the `queries` on it, their `answers`, and its `ranks` once known."""

    size: int
    queries: tuple[Query, ...] = ()
    answers: tuple[Any, ...] = ()
    ranks: Faces | None = None


def evaluate_query(query: Query, ranks: Faces) -> Any:
    """Return the answer for a pool with `ranks`, which are in ascending order."""
    state = query.initial_state
    for rank in dict.fromkeys(ranks):
        state = query.add_faces(state, rank, ranks.count(rank))
    return query.get_answer(state)
