"""`Pool` and `Deck`, which a rule gets from its table."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Protocol, Self, overload

from rulebook.engine.dice import Faces
from rulebook.engine.pool.faces import (
    MAX_POOL_SIZE,
    Face,
    FaceSource,
    PoolRoll,
    read_count,
    subtract_ranks,
)
from rulebook.engine.pool.queries import (
    Count,
    Extremes,
    LargestSet,
    LongestRun,
    Query,
    Total,
    evaluate_query,
)
from rulebook.engine.results import NOTATION
from rulebook.text import format_count, format_list, format_suggestion, quote_value

_Question = tuple[Query, Callable[[Any], str] | None]
"""A query, and the function that puts its answer into words for a step."""


class PoolTable(Protocol):
    """The part of a table that a pool uses."""

    def draw_pool(self, deck: Deck, card_count: int) -> Pool: ...

    def query_pool(self, source: FaceSource, hand_index: int, query: Query) -> Any: ...

    def explain(self, add_notes: Callable[..., None], /, *args: Any) -> None: ...


class Pool(Sequence[Any]):
    """Rolled dice or drawn cards: a sequence of faces in ascending order.

    The odds branch only on the answers to the queries that a rule makes, so a query is much
    cheaper than iterating, which asks for every face.
    """

    __hash__ = None  # type: ignore[assignment]

    def __init__(
        self,
        table: PoolTable,
        source: FaceSource,
        size: int,
        hand_index: int = 0,
        ranks: Faces | None = None,
        label: str = "",
        pending: list[Any] | None = None,
    ) -> None:
        """Without `ranks`, `table` answers the queries, and many branches share this pool.

        `pending` is then that table's stack of the results that a run repeats.
        """
        self._table, self._source, self._size, self._index = table, source, size, hand_index
        self._ranks, self._label, self._pending = ranks, label, pending
        self._questions: dict[object, _Question] = {}
        self._answers: dict[Query, Any] = {}

    def count(self, face: Face) -> int:
        """Return how many faces equal `face`."""
        return self._ask(Pool._create_count, face)  # type: ignore[no-any-return]

    def count_at_least(self, face: Face) -> int:
        """Return how many faces are `face` or higher."""
        return self._ask(Pool._create_count_at_least, face)  # type: ignore[no-any-return]

    def count_at_most(self, face: Face) -> int:
        """Return how many faces are `face` or lower."""
        return self._ask(Pool._create_count_at_most, face)  # type: ignore[no-any-return]

    def get_total(self) -> int:
        """Return the sum of the faces, which must be numbers."""
        return self._ask(Pool._create_total)  # type: ignore[no-any-return]

    def get_highest(self, count: int = 1) -> tuple[Any, ...]:
        """Return the `count` highest faces, the highest first, or all if there are fewer."""
        labels = self._source.face_set.labels
        return tuple([labels[rank] for rank in self._ask(Pool._create_highest, count)])

    def get_lowest(self, count: int = 1) -> tuple[Any, ...]:
        """Return the `count` lowest faces, the lowest first, or all if there are fewer."""
        labels = self._source.face_set.labels
        return tuple([labels[rank] for rank in self._ask(Pool._create_extremes, count)])

    def get_largest_set(self) -> tuple[int, Any]:
        """Return the size and the face of the largest set of equal faces.

        The higher face wins a tie. An empty pool gives `(0, None)`.
        """
        if not self._size:
            return 0, None
        size, rank = self._ask(Pool._create_largest_set)
        return size, self._source.face_set.labels[rank]

    def get_longest_run(self) -> int:
        """Return the length of the longest run of consecutive faces."""
        return self._ask(Pool._create_longest_run)  # type: ignore[no-any-return]

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[Any]:
        ranks = self._ask(Pool._create_extremes, self._size) if self._ranks is None else self._ranks
        return map(self._source.face_set.labels.__getitem__, ranks)

    def __contains__(self, face: Any) -> bool:
        return self.count(face) > 0

    @overload
    def __getitem__(self, index: int) -> Any: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Any, ...]: ...
    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return tuple(self)[index]
        if not -len(self) <= index < len(self):
            raise IndexError(f"a pool of {len(self)} has no index {index}")
        return (self.get_highest(-index) if index < 0 else self.get_lowest(index + 1))[-1]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, int | str):
            face = quote_value(other)
            raise TypeError(
                f"a pool is a sequence of faces, so it never equals {face}. "
                f"Write pool[0] == {face} for a single card or die, or use pool.count({face})"
            )
        return isinstance(other, Pool | tuple | list) and list(self) == list(other)

    def __copy__(self) -> Self:
        """Return this pool, because a copy would answer its queries as an independent roll."""
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __repr__(self) -> str:
        return repr(list(self))

    def _find_rank(self, face: Face, bisect: Callable[[Any, Any], int]) -> int:
        face_set = self._source.face_set
        if not face_set.has_words and not isinstance(face, str):
            return bisect(face_set.labels, face)
        if face not in face_set.ranks:
            suggestion = format_suggestion(face, list(map(str, face_set.labels)))
            raise ValueError(
                f"{quote_value(face)} is not a face of this pool.{suggestion} "
                f"A face is {face_set.format_labels()}."
            )
        return face_set.ranks[face] + (bisect is bisect_right)

    def _ask(self, create_question: Callable[[Pool, Any], _Question], argument: Any = None) -> Any:
        if self._pending:
            return self._pending.pop()
        question = self._questions.get((create_question, argument))
        if question is None:
            try:
                question = create_question(self, argument)
            except Exception:
                self._pending = None  # The rule may catch this, so later runs must raise it too.
                raise
            self._questions[create_question, argument] = question
        query, describe = question
        if self._ranks is None:
            return self._table.query_pool(self._source, self._index, query)
        if query not in self._answers:
            answer = self._answers[query] = evaluate_query(query, self._ranks)
            if describe:
                self._table.explain(_add_step, self._label, describe, answer)
        return self._answers[query]

    def _create_count(self, face: Face) -> _Question:
        start = self._find_rank(face, bisect_left)
        return _create_range_count(start, self._find_rank(face, bisect_right), face, "")

    def _create_count_at_least(self, face: Face) -> _Question:
        start = self._find_rank(face, bisect_left)
        return _create_range_count(start, len(self._source.weights), face, " or higher")

    def _create_count_at_most(self, face: Face) -> _Question:
        return _create_range_count(0, self._find_rank(face, bisect_right), face, " or lower")

    def _create_total(self, _: None) -> _Question:
        face_set = self._source.face_set
        if face_set.has_words:
            raise TypeError("get_total needs faces that are numbers. Use count for words")
        return Total(face_set.codes), "the total is {}".format

    def _create_highest(self, count: int) -> _Question:
        return self._create_extremes(count, is_highest=True)

    def _create_extremes(self, count: int, is_highest: bool = False) -> _Question:
        count, labels = min(read_count("count", count), self._size), self._source.face_set.labels

        def describe(ranks: Faces) -> str:
            subject = f"the {'highest' if is_highest else 'lowest'}"
            verb = "is" if count == 1 else f"{count} are"
            return f"{subject} {verb} {format_list(labels[rank] for rank in ranks)}"

        return Extremes(count, is_highest), describe if count else None

    def _create_largest_set(self, _: None) -> _Question:
        labels = self._source.face_set.labels
        return LargestSet(), lambda best: f"the largest set is {best[0]} × {labels[best[1]]}"

    def _create_longest_run(self, _: None) -> _Question:
        face_set = self._source.face_set
        values = tuple(range(len(face_set.labels))) if face_set.has_words else face_set.codes
        return LongestRun(values), "the longest run has length {}".format


class Deck:
    """A shuffled deck. Its length is the number of cards that are left."""

    __hash__ = None  # type: ignore[assignment]

    def __init__(self, table: PoolTable, source: FaceSource) -> None:
        self._table, self.source, self._card_count = table, source, source.face_set.sides
        self.weights = source.weights
        """Excludes the cards that were drawn with known faces."""

    def draw_cards(self, card_count: int = 1) -> Pool:
        """Return a pool of `card_count` cards, which later draws from this deck lack."""
        card_count = read_count("card_count", card_count, MAX_POOL_SIZE)
        if card_count > self._card_count:
            raise ValueError(f"card_count is {card_count}, but {self._card_count} are left")
        self._card_count -= card_count
        pool = self._table.draw_pool(self, card_count)
        if pool._ranks:
            self.weights = subtract_ranks(self.weights, pool._ranks)
        return pool

    def create_roll(self, card_count: int) -> PoolRoll:
        label, face_set = format_count(card_count, "card"), self.source.face_set
        return PoolRoll(label, face_set, card_count, face_set, self.weights)

    def __len__(self) -> int:
        return self._card_count


def _create_range_count(start: int, stop: int, face: Face, suffix: str) -> _Question:
    return Count(start, stop), lambda n: f"{n} {'shows' if n == 1 else 'show'} {face}{suffix}"


def _add_step(table: Any, label: str, describe: Callable[[Any], str], answer: object) -> None:
    table.note(NOTATION, f"Of {label}, {describe(answer)}.")
