"""Tables that play a move to its end without steps: down every branch, or once.

A move that stopped at a choice is replayed from its start, with the same faces and answers.
"""

import operator
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, Concatenate

from rulebook.engine.calls.call import CallAnswer
from rulebook.engine.dice import Faces, RollSpec
from rulebook.engine.dice_source import DiceSource
from rulebook.engine.distributions import Distribution, Node, WeightedNode
from rulebook.engine.notation.notation import Notation
from rulebook.engine.pool.faces import Face
from rulebook.engine.pool.pool import Deck, Pool
from rulebook.engine.results import Choice, ExactFact, Fact, Verdict
from rulebook.engine.solving import SolvingTable
from rulebook.engine.table import Forecaster, ModifierFields, Part, Table

Chooser = Callable[[Choice], str]
Attempts = tuple[tuple[str, bool], ...]
"""The fighter's name and the success of each attempt, in order."""


class QuietTable(Table[Any]):
    """Rolls dice and records nothing. `chooser` answers once `choices` are exhausted."""

    def __init__(
        self,
        data: object,
        rulings: Mapping[str, str],
        dice_source: DiceSource,
        chooser: Chooser,
        choices: Sequence[str] = (),
    ) -> None:
        super().__init__(data, rulings)
        self._dice_source, self._chooser = dice_source, chooser
        self.choices = list(choices)

    def roll[A: Hashable = int](self, notation: str | RollSpec[A]) -> A:
        if isinstance(notation, str):
            return self._roll_text(notation)  # type: ignore[no-any-return]
        return notation.read(self._dice_source.roll_faces(notation))

    def solve[**P, A: Hashable](
        self, play: Callable[Concatenate[Any, P], A], *args: P.args, **keywords: P.kwargs
    ) -> A:
        return play(self, *args, **keywords)

    def sum_modifiers(
        self, modifiers: Iterable[ModifierFields], singular: str, plural: str = ""
    ) -> int:
        total = 0
        for modifier in modifiers:
            total += modifier[1]
        return total

    def choose(self, choice: Choice, partial_verdict: Verdict) -> str | None:
        if not choice.open:
            return None
        return self.choices.pop(0) if self.choices else self._chooser(choice)


class ForecastTable(SolvingTable):
    """Solves a move past its choices, which `chooser` answers.

    `node_cache` holds the solved parts, and may be shared by all the tables of one forecast.
    `attempts` are those of the current branch since the last of `choices`, which `answerer` made.
    """

    stops_at_choices = False

    def __init__(
        self,
        data: object,
        rulings: Mapping[str, str],
        node_cache: dict[Hashable, Node] | None = None,
        chooser: Chooser = lambda choice: choice.open[0].id,
        faces: Faces = (),
        choices: Sequence[str] = (),
    ) -> None:
        self._chooser, self._faces, self._choices = chooser, faces, choices
        self._replay: QuietTable | None = None
        self._weighted_nodes: dict[Hashable, Node] = {}
        self._root: ForecastTable | None = None
        self.veiled = False
        self.attempts: Attempts = ()
        self.answerer: str | None = None
        self.branch_count = 0
        super().__init__(data, rulings, node_cache)

    @property
    def forecaster(self) -> Forecaster | None:
        return None if self._replay else self

    def answer(self, choice: Choice) -> str:
        return self._chooser(choice)

    @property
    def is_replaying(self) -> bool:
        return bool(self._pending)

    def branch[A: Hashable](
        self, key: Hashable, compute_weights: Callable[[], Mapping[A, int]]
    ) -> A:
        if self._pending:
            return self._pending.pop()  # type: ignore[no-any-return]
        if key not in self._weighted_nodes:
            weights = compute_weights()
            self._weighted_nodes[key] = WeightedNode(weights, sum(weights.values()))
        return self._take_answer(self._weighted_nodes[key])  # type: ignore[no-any-return]

    def compute_distribution(self, play: Callable[[Table[Any]], Hashable]) -> Distribution:
        """Return the distribution of the return value of `play`."""

        def play_from_start(table: Table[Any]) -> Hashable:
            self.branch_count += 1
            self.attempts = ()
            if self._choices:
                self._replay = QuietTable(
                    self.data, self.rulings, DiceSource(self._faces), self._chooser, self._choices
                )
            return play(table)

        return self._explore(play_from_start).distribution

    def roll[A: Hashable = int](self, notation: str | RollSpec[A]) -> A:
        return self._replay.roll(notation) if self._replay else super().roll(notation)

    def roll_notation(self, notation: Notation) -> int:
        if self._replay:
            return self._replay.roll_notation(notation)
        return super().roll_notation(notation)

    def solve[**P, A: Hashable](
        self, play: Callable[Concatenate[Any, P], A], *args: P.args, **keywords: P.kwargs
    ) -> A:
        if self._replay:
            return self._replay.solve(play, *args, **keywords)
        return super().solve(play, *args, **keywords)

    def sum_parts[A: Hashable](
        self, *parts: Part[A] | RollSpec[A], join: Callable[[A, A], A] = operator.add
    ) -> A:
        if self._replay:
            return self._replay.sum_parts(*parts, join=join)
        return super().sum_parts(*parts, join=join)

    def roll_dependent[**P, B: Hashable, A: Hashable](
        self,
        lead: Callable[Concatenate[Any, P], B],
        create_spec: Callable[Concatenate[B, P], RollSpec[A]],
        *args: P.args,
        **keywords: P.kwargs,
    ) -> A:
        if self._replay:
            return self._replay.roll_dependent(lead, create_spec, *args, **keywords)
        return super().roll_dependent(lead, create_spec, *args, **keywords)

    def roll_pool(self, faces: str | Iterable[Face], dice_count: int | None = None) -> Pool:
        if self._replay:
            return self._replay.roll_pool(faces, dice_count)
        return super().roll_pool(faces, dice_count)

    def draw_pool(self, deck: Deck, card_count: int) -> Pool:
        if self._replay:
            return self._replay.draw_pool(deck, card_count)
        return super().draw_pool(deck, card_count)

    def solve_call(
        self, function: Callable[..., Any], args: tuple[Any, ...], keywords: Mapping[str, Any]
    ) -> CallAnswer | None:
        return None if self._replay else super().solve_call(function, args, keywords)

    def choose(self, choice: Choice, partial_verdict: Verdict) -> str | None:
        if self._replay is None:
            return self._chooser(choice) if choice.open else None
        answer = self._replay.choose(choice, partial_verdict)
        if not self._replay.choices:
            self._replay, self.attempts, self.answerer = None, (), choice.who
        return answer

    def record(self, /, **facts: Fact | ExactFact) -> None:
        """Do nothing: a forecast reads states, not facts."""

    def record_attempt(self, who: str, is_success: bool) -> None:
        self.attempts += ((who, is_success),)

    def record_offers(self, choice: Choice) -> None:
        """Do nothing: a forecast reaches the choice itself."""

    def stop_odds(self, partial_verdict: Verdict) -> None:
        """Do nothing: a forecast continues past choices."""

    def hide_result(self) -> None:
        (self._root or self).veiled = True

    def _select_option(self, choice: Choice) -> str:
        return Table._select_option(self, choice)

    def _create_call_table(self) -> SolvingTable:
        inner = ForecastTable(self.data, self.rulings, self._node_cache, self._chooser)
        inner._root, inner.default_chooser = self._root or self, self.default_chooser
        return inner
