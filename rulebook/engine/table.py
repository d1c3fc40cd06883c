"""The `Table` interface, which gives a rule its dice and choices and records its results.

A rule cannot detect whether it is being rolled (`rolling.py`) or solved (`solving.py`).
"""

# ruff: noqa: B027

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import reduce
from itertools import islice
from typing import Any, ClassVar, Concatenate, NamedTuple, Protocol

from rulebook.engine.calls.call import CallAnswer
from rulebook.engine.dice import RollSpec
from rulebook.engine.notation.notation import Notation
from rulebook.engine.notation.parser import parse_notation
from rulebook.engine.pool.faces import Face, FaceSource, PoolRoll, read_deck, read_pool_roll
from rulebook.engine.pool.pool import Deck, Pool
from rulebook.engine.pool.queries import Query
from rulebook.engine.results import OWN_RULE, PAGE, Choice, ExactFact, Fact, Option, Verdict
from rulebook.engine.trace import RuleTrace
from rulebook.text import format_signed, quote_value, to_sentence_case

PENDING_CHOICE_VERDICT = Verdict("undecided", "Undecided.")
"""The partial result of a rule that waits in `choose_option`."""

_MAX_OPTION_COUNT = 100


class Part[A: Hashable](NamedTuple):
    """A sub-rule bound to its arguments. Created by `bind_part`."""

    play: Callable[..., A]
    args: tuple[Hashable, ...]
    keywords: tuple[tuple[str, Hashable], ...]

    def __call__(self, table: Table[Any]) -> A:
        play, args, keywords = self
        return play(table, *args, **dict(keywords)) if keywords else play(table, *args)


def bind_part[**P, A: Hashable](
    play: Callable[Concatenate[Any, P], A], *args: P.args, **keywords: P.kwargs
) -> Part[A]:
    return Part(play, args, tuple(keywords.items()))


def read_notation(text: object) -> Notation:
    """Validate the argument of `Table.roll`."""
    if not isinstance(text, str):
        raise TypeError(f'table.roll takes notation, such as "2d6"; got {quote_value(text)}')
    return parse_notation(text)


class Modifier(NamedTuple):
    """A labelled term of a sum. `basis_id` is as for `Table.note`."""

    label: str
    amount: int
    basis_id: str = PAGE


ModifierFields = tuple[str, int, str]
"""A `Modifier`, or a plain tuple of its fields, which is much quicker to build."""


class Forecaster(Protocol):
    """The forecast operations with which a rule merges branches that lead to equal states."""

    def answer(self, choice: Choice) -> str:
        """Return the id of the option that would be selected for `choice`."""

    @property
    def is_replaying(self) -> bool:
        """Whether an earlier branch has created the next node, whose `key` is then unused."""

    def branch[A: Hashable](
        self, key: Hashable, compute_weights: Callable[[], Mapping[A, int]]
    ) -> A:
        """Branch on each value of `compute_weights()`. `key` identifies the node."""


class Table[D = Any](ABC):
    """`data` is the game's catalogue, and `rulings` the selected option of each switch.

    The methods that report steps, facts and offers do nothing unless a subclass needs them.
    `trace` is set while a function rule is rolled. Its facts are then validated, and stay exact.
    `roller` names the fighter who makes the next rolls, if that may not be the one who moves.
    """

    stops_at_choices: ClassVar[bool] = False
    """If true, a solved part may merge branches that differ only in what later choices read."""

    def __init__(self, data: D, rulings: Mapping[str, str]) -> None:
        self.data = data
        self.rulings = rulings
        self.trace: RuleTrace | None = None
        self.default_chooser = "You"
        self.roller = ""

    @property
    def forecaster(self) -> Forecaster | None:
        """The forecaster, or `None` outside a forecast and while given dice are replayed."""
        return None

    @abstractmethod
    def roll[A: Hashable = int](self, notation: str | RollSpec[A]) -> A:
        """Roll `notation`, such as `"2d6"`, or a `RollSpec`, and return its result.

        The result of notation is its total, or a `bool` if it has a target, as `d20+5>=15` does.
        """

    def roll_notation(self, notation: Notation) -> int:
        """Roll parsed `notation` and return its total, even if it has a target."""
        return notation.roll_total(self.roll)

    def _roll_text(self, text: object) -> Any:
        notation = read_notation(text)
        total = self.roll_notation(notation)
        if self.trace:
            self.trace.add_roll(notation.text, total)
        return notation.convert_total(total)

    def list_rolls(self) -> Sequence[tuple[object, Any]]:
        """Return each request of a function rule so far, with its result, for an error message."""
        return self.trace.rolls if self.trace else ()

    def roll_pool(self, faces: str | Iterable[Face], dice_count: int | None = None) -> Pool:
        """Roll dice such as `"5d10"`, or `dice_count` dice that each have the listed `faces`.

        Faces are whole numbers or words. Words ascend in the order in which they are listed.
        """
        roll = read_pool_roll(faces, dice_count)
        return self._roll_ranks(FaceSource(roll.face_set, roll.weights), roll)

    def shuffle_deck(self, cards: Mapping[Face, int] | Iterable[Face]) -> Deck:
        """Return a deck of `cards`: a count for each card, or a list with every card."""
        return Deck(self, FaceSource(*read_deck(cards)))

    def draw_pool(self, deck: Deck, card_count: int) -> Pool:
        return self._roll_ranks(deck.source, deck.create_roll(card_count))

    def _roll_ranks(self, source: FaceSource, roll: PoolRoll) -> Pool:
        ranks = self.roll(roll) if roll.dice_count else ()
        if self.trace and ranks:
            self.trace.add_roll(roll, ranks)
        return Pool(self, source, roll.dice_count, ranks=ranks, label=roll.label)

    def query_pool(self, source: FaceSource, hand_index: int, query: Query) -> Any:
        """Return the answer to a query on a pool that this table has created without ranks."""
        raise NotImplementedError

    def solve_call(
        self, function: Callable[..., Any], args: tuple[Any, ...], keywords: Mapping[str, Any]
    ) -> CallAnswer | None:
        """Return an answer of `function(table, *args, **keywords)`, solved once for its arguments.

        `None` means that the caller must play it.
        """
        return None

    def choose_option[T](self, prompt: str, options: Iterable[T], *, who: str = "") -> T:
        """Return the one of `options` that `who` picks. Each option's id is its `str`.

        `who` defaults to `default_chooser`. The odds assume the first option, unless they are given
        other `choices`.
        """
        if isinstance(options, str) or not isinstance(options, Iterable):
            raise TypeError(f"options must be a list; got {quote_value(options)}")
        if isinstance(options, set | frozenset):
            raise TypeError("options must be a list, because a set has no first option")
        options_by_id = {str(option): option for option in islice(options, _MAX_OPTION_COUNT + 1)}
        if not 0 < len(options_by_id) <= _MAX_OPTION_COUNT or "" in options_by_id:
            raise ValueError(f"options must hold 1 to {_MAX_OPTION_COUNT} options, none empty")
        listed = tuple(
            Option(key, to_sentence_case(key) if key[0] != "-" else key) for key in options_by_id
        )
        choice = Choice(who or self.default_chooser, str(prompt), listed)
        return options_by_id[self._select_option(choice)]

    def _select_option(self, choice: Choice) -> str:
        option_id = self.choose(choice, PENDING_CHOICE_VERDICT)
        assert option_id is not None
        return option_id

    def sum_parts[A: Hashable](
        self, *parts: Part[A] | RollSpec[A], join: Callable[[A, A], A] = operator.add
    ) -> A:
        """Play independent `parts` in order, and reduce their results with `join`.

        The odds are convolved rather than branched. Facts that the parts record are retained only
        when there is one part.
        """
        return reduce(join, [p(self) if isinstance(p, Part) else self.roll(p) for p in parts])

    def solve[**P, A: Hashable](
        self, play: Callable[Concatenate[Any, P], A], *args: P.args, **keywords: P.kwargs
    ) -> A:
        """Play `play(table, *args)`. The odds solve it once and branch only on what it returns.

        Its arguments and result must be hashable, and it may ask for no choice. Let it return as
        little as the rest of the rule needs, and `record` the remainder.
        """
        return self.sum_parts(bind_part(play, *args, **keywords))

    def roll_dependent[**P, B: Hashable, A: Hashable](
        self,
        lead: Callable[Concatenate[Any, P], B],
        create_spec: Callable[Concatenate[B, P], RollSpec[A]],
        *args: P.args,
        **keywords: P.kwargs,
    ) -> A:
        """Play `lead(table, *args)`, then roll `create_spec(its result, *args)`.

        The odds mix those rolls rather than branch on each. Facts that `lead` records are
        discarded.
        """
        return self.roll(create_spec(self.solve(lead, *args, **keywords), *args, **keywords))

    def note(self, basis_id: str = OWN_RULE, text: str | None = None) -> None:
        """Add a step: `note(text)`, or `note(basis_id, text)` to cite its basis.

        `basis_id` is `PAGE`, or the id of a ruling or companion page.
        """

    def score_roll(
        self, total: int, min_total: int | None = None, *, unit: str = "", label: str = ""
    ) -> None:
        """Display `total` beside the last roll, with the `min_total` that it needed to succeed.

        `unit` is a singular noun. If `label` is given, it selects the last roll with that label.
        """

    def explain[**P](
        self, add_notes: Callable[Concatenate[Any, P], object], *args: P.args, **keywords: P.kwargs
    ) -> None:
        """Call `add_notes(table, *args)`, which may only add steps and scores: the odds skip it.

        This avoids formatting unused text. In code that only a fight runs, it may also record
        facts, which forecasts and play-outs do not read.
        """

    def record(self, /, **facts: Fact | ExactFact) -> None:
        """Set facts of the result. Only a fact that is set on every branch has odds."""

    def record_attempt(self, who: str, is_success: bool) -> None:
        """Record whether an attack or check of the fighter `who` succeeded, for a forecast.

        It has no effect within a solved part.
        """

    @abstractmethod
    def choose(self, choice: Choice, partial_verdict: Verdict) -> str | None:
        """Return the id of the selected option, or `None` if all are closed.

        If no answer is available, the rule stops here with `partial_verdict` as its result.
        """

    def record_offers(self, choice: Choice) -> None:
        """Count the options of `choice` as offered, although the odds stop at an earlier choice."""

    def stop_odds(self, partial_verdict: Verdict) -> None:
        """End the odds here, because the rest depends only on choices passed to `record_offers`.

        A roll continues, and must preserve the outcome and the recorded facts.
        """

    def hide_result(self) -> None:
        """Hide the outcome, and all later rolls and steps, until the reader reveals them."""

    def sum_modifiers(
        self, modifiers: Iterable[ModifierFields], singular: str, plural: str = ""
    ) -> int:
        """Sum `modifiers`, with a step for each nonzero one.

        `singular` and `plural` name the unit.
        """
        total = 0
        for label, amount, basis_id in modifiers:
            if amount:
                unit = plural if plural and abs(amount) != 1 else singular
                self.note(basis_id, f"{label}: {format_signed(amount)} {unit}.")
                total += amount
        return total
