"""Solves a move on every branch, with the sparring partner playing until the fight settles."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import Any, NamedTuple

from rulebook.engine.distributions import Node
from rulebook.engine.forecasting import Attempts, ForecastTable
from rulebook.engine.results import Choice
from rulebook.engine.table import Table
from rulebook.fight.coaching.forecast_success import SuccessTally
from rulebook.fight.coaching.position import PendingMove, Position, choose_partner_move
from rulebook.game.meters import diff_meters
from rulebook.game.moves import FightMove, MoveSpec

MAX_CUTOFF = Fraction(1, 500)

_MAX_EXACT_BRANCH_COUNT = 100
"""Up to this many branches are all expanded. Beyond it, the rarest chains are cut off."""

MeterChanges = tuple[tuple[tuple[str, str], int], ...]
"""The change in each (fighter, meter) at one terminal state."""


@dataclass(frozen=True)
class ForecastResult:
    """The distribution of a move's meter changes.

    `outcomes` are those of the first move in the chain that depends on dice. `answers` holds the
    labels that the sparring partner selected, by fighter. `success_chance` is `None` unless the
    pending move has a purpose, and an attempt decides it.
    """

    chances: Mapping[MeterChanges, Fraction]
    outcomes: Mapping[str, Fraction]
    answers: Mapping[str, frozenset[str]]
    veiled: bool
    success_chance: Fraction | None = None

    @cached_property
    def cutoff(self) -> Fraction:
        return 1 - self.sum_chances(lambda _: True)

    def sum_chances(self, predicate: Callable[[Mapping[tuple[str, str], int]], bool]) -> Fraction:
        """Return the probability of the meter changes that satisfy `predicate`."""
        weights, total = self._weights
        return Fraction(sum(weight for change, weight in weights if predicate(change)), total)

    def compute_distribution(self, name: str, meter: str) -> dict[int, Fraction]:
        weights, total = self._weights
        sums: defaultdict[int, int] = defaultdict(int)
        for change, weight in weights:
            sums[change.get((name, meter), 0)] += weight
        return {points: Fraction(sums[points], total) for points in sorted(sums)}

    @cached_property
    def means(self) -> Mapping[tuple[str, str], Fraction]:
        """The mean change of each (fighter, meter) that can change."""
        weights, _ = self._weights
        sums: defaultdict[tuple[str, str], int] = defaultdict(int)
        for change, weight in weights:
            for key, points in change.items():
                sums[key] += points * weight
        total_weight = sum(weight for _, weight in weights)
        return {key: Fraction(points, total_weight) for key, points in sums.items()}

    @cached_property
    def _weights(self) -> tuple[list[tuple[dict[tuple[str, str], int], int]], int]:
        """`chances` over a common denominator, since integers add much faster than fractions."""
        total = lcm(*(chance.denominator for chance in self.chances.values()))
        return [
            (dict(change), chance.numerator * (total // chance.denominator))
            for change, chance in self.chances.items()
        ], total


@dataclass(frozen=True)
class Forecast:
    """The exact distribution of each meter's change, up to the next settled state.

    `changes` is keyed by fighter, meter and change. Each distribution sums to 1 with `cutoff`, the
    probability of the chains that were not expanded. `outcomes` are the chances of the first roll,
    by label. `success_chance` is the chance that the move does what it is for (for a defence, that
    the attack fails), or `None` if no dice decide that. `means` are the mean changes by (fighter,
    meter).
    """

    text: str
    changes: Mapping[str, Mapping[str, Mapping[int, Fraction]]] = field(repr=False)
    outcomes: Mapping[str, Fraction] = field(repr=False)
    cutoff: Fraction = field(repr=False)
    success_chance: Fraction | None = field(default=None, repr=False)
    means: Mapping[tuple[str, str], Fraction] = field(default_factory=dict, repr=False)


class _Node(NamedTuple):
    state: Any
    has_rolled: bool


class Transition(NamedTuple):
    """One move solved on every branch. Its weights are over the denominator `total`.

    `answers` pairs each fighter with a label that the sparring partner selected. `unsettled` is
    keyed by state and attempts. `actor` made the move, or its last given answer.
    """

    actor: str
    terminal: Mapping[MeterChanges, int]
    terminal_attempts: Mapping[Attempts, int]
    unsettled: Mapping[tuple[Any, Attempts], int]
    outcomes: Mapping[str, int]
    total: int
    answers: Sequence[tuple[str, str]]
    veiled: bool
    branch_count: int


def solve_position(position: Position, transitions: dict[Any, Transition]) -> ForecastResult:
    """Solve `position`, including its pending move, up to the settled states.

    `transitions` caches the sparring partner's move from each state. Forecasts from one state may
    share it, because their chains often converge.
    """
    return _Search(position, transitions).run()


class _Search:
    """A best-first search that expands the likeliest state and merges equal states."""

    def __init__(self, position: Position, transitions: dict[Any, Transition]) -> None:
        self._position, self._rules, self._transitions = position, position.rules, transitions
        self._initial_meters = position.rules.read_meters(position.state)
        self._node_cache: dict[Hashable, Node] = {}
        self._frontier: defaultdict[_Node, Fraction] = defaultdict(Fraction)
        self._terminal: defaultdict[MeterChanges, Fraction] = defaultdict(Fraction)
        self._outcomes: defaultdict[str, Fraction] = defaultdict(Fraction)
        self._answers: defaultdict[str, set[str]] = defaultdict(set)
        self._remaining_chance = Fraction(1)
        self._tally: SuccessTally | None = None
        self._veiled = False
        self._branch_count = 0

    def run(self) -> ForecastResult:
        rules, state, pending_move = self._position
        if pending_move:
            self._apply_pending_move(
                pending_move, *rules.get_open_move(state, pending_move.move.id)
            )
        elif self._is_terminal(state):
            self._terminal[()] = Fraction(1)
        else:
            self._frontier[_Node(state, False)] = Fraction(1)
        while self._frontier and not self._can_stop():
            node, _ = max(self._frontier.items(), key=lambda pair: float(pair[1]))
            self._apply_transition(
                self._get_partner_transition(node.state),
                self._frontier.pop(node),
                self._tally.pop_undecided(node) if self._tally else Fraction(),
                has_rolled=node.has_rolled,
            )
        answers = {name: frozenset(labels) for name, labels in self._answers.items()}
        success_chance = self._tally.chance if self._tally else None
        return ForecastResult(
            dict(self._terminal), dict(self._outcomes), answers, self._veiled, success_chance
        )

    def _apply_pending_move(
        self, pending_move: PendingMove, fight_move: FightMove[Any], spec: MoveSpec[Any]
    ) -> None:
        state, guide = self._position.state, self._rules.guide
        actor = fight_move.who or str(self._rules.get_turn(state).actor)
        transition = self._solve_move(state, actor, pending_move, spec, [])
        purpose = (
            guide.get_answer_purpose(pending_move.choices[-1])
            if pending_move.choices
            else guide.get_purpose(state, fight_move.to_open_option(spec))
        )
        self._tally = SuccessTally(transition.actor, purpose) if purpose else None
        self._apply_transition(transition, Fraction(1), Fraction(1), has_rolled=False)

    def _can_stop(self) -> bool:
        return self._branch_count > _MAX_EXACT_BRANCH_COUNT and self._remaining_chance <= MAX_CUTOFF

    def _is_terminal(self, state: Any) -> bool:
        return self._rules.is_settled(state) or self._rules.get_actor(state) is None

    def _apply_transition(
        self,
        transition: Transition,
        chance: Fraction,
        undecided_chance: Fraction,
        *,
        has_rolled: bool,
    ) -> None:
        self._veiled |= transition.veiled
        self._branch_count += transition.branch_count
        for name, label in transition.answers:
            self._answers[name].add(label)
        share, is_random = chance / transition.total, transition.branch_count > 1
        if is_random and not has_rolled:
            for outcome, weight in transition.outcomes.items():
                self._outcomes[outcome] += share * weight
        for change, weight in transition.terminal.items():
            self._terminal[change] += share * weight
        self._remaining_chance -= share * sum(transition.terminal.values())
        branches = [
            (_Node(state, has_rolled or is_random), attempts, weight)
            for (state, attempts), weight in transition.unsettled.items()
        ]
        for node, _, weight in branches:
            self._frontier[node] += share * weight
        if self._tally and undecided_chance:
            endings = ((None, *pair) for pair in transition.terminal_attempts.items())
            self._tally.add_branches(undecided_chance / transition.total, (*branches, *endings))

    def _get_partner_transition(self, state: Any) -> Transition:
        transition = self._transitions.get(state)
        if transition is None:
            actor = self._rules.get_actor(state)
            assert actor is not None
            label, move, spec = choose_partner_move(self._rules, state, actor)
            transition = self._transitions[state] = self._solve_move(
                state, actor, PendingMove(move), spec, [(actor, label)]
            )
        return transition

    def _solve_move(
        self,
        state: Any,
        actor: str,
        pending_move: PendingMove,
        spec: MoveSpec[Any],
        answers: list[tuple[str, str]],
    ) -> Transition:
        rules, (move, faces, choices) = self._rules, pending_move

        def play(_: Table[Any]) -> tuple[Any, str, Attempts]:
            after, verdict = rules.apply(state, move, table, spec)
            return after, verdict.outcome, table.attempts

        def choose(choice: Choice) -> str:
            answer = rules.policy.choose_option(state, choice)
            answers.append((choice.who, next(o.label for o in choice.options if o.id == answer)))
            return answer

        table = ForecastTable(rules.data, rules.rulings, self._node_cache, choose, faces, choices)
        distribution = table.compute_distribution(play)
        terminal: defaultdict[MeterChanges, int] = defaultdict(int)
        terminal_attempts: defaultdict[Attempts, int] = defaultdict(int)
        unsettled: defaultdict[tuple[Any, Attempts], int] = defaultdict(int)
        outcomes: defaultdict[str, int] = defaultdict(int)
        actor = table.answerer or actor
        success_by_outcome = rules.guide.success_by_outcome if table.branch_count > 1 else {}
        for (after, outcome, recorded_attempts), weight in distribution.weights.items():
            outcomes[outcome] += weight
            attempts = recorded_attempts
            if not attempts and outcome in success_by_outcome:
                attempts = ((actor, success_by_outcome[outcome]),)
            if self._is_terminal(after):
                terminal_attempts[attempts] += weight
                terminal[
                    tuple(diff_meters(self._initial_meters, rules.read_meters(after)).items())
                ] += weight
            else:
                unsettled[rules.normalize_for_forecast(after), attempts] += weight
        unique_answers = tuple(dict.fromkeys(answers))
        return Transition(
            actor,
            terminal,
            terminal_attempts,
            unsettled,
            outcomes,
            distribution.total,
            unique_answers,
            table.veiled,
            table.branch_count,
        )
