"""Solves a gamble by expectimax. The sparring partner plays all but the reader's decisions."""

from collections import defaultdict
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from random import Random
from typing import Any, NamedTuple

from rulebook.catalogue.challenges import ChallengeEntry
from rulebook.checkpoints import checkpoint
from rulebook.engine.dice_source import DiceSource
from rulebook.engine.distributions import Distribution, Node
from rulebook.engine.forecasting import ForecastTable
from rulebook.errors import DataError, RulebookError, look_up
from rulebook.fight.coaching.forecast import MAX_CUTOFF
from rulebook.fight.coaching.position import PendingMove, choose_partner_move, read_params
from rulebook.fight.fight import Fight
from rulebook.game.meters import diff_meters
from rulebook.game.moves import Move, OpenOptions


class BranchLimits(NamedTuple):
    """Past `exact` branches, an offer's rarest chains are cut off. Past `total`, a solver stops."""

    exact: int = 3000
    total: int = 60_000


class BranchLimitError(DataError):
    """A gamble has more branches than the `total` of its solver's limits."""


@dataclass
class SolverCache:
    """What the solvers of one fight's goals can share. `work` counts branches and expansions."""

    nodes: dict[Hashable, Node] = field(default_factory=dict)
    successors: dict[tuple[Any, PendingMove], tuple[Distribution, int]] = field(
        default_factory=dict
    )
    partner_moves: dict[Any, Move] = field(default_factory=dict)
    work: int = 0


class _SearchNode(NamedTuple):
    """`turn_count` counts the turns of `goal.before`. `last_actor` had the latest turn."""

    state: Any
    decisions_left: int
    last_actor: str | None
    turn_count: int = 0
    has_turn_changed: bool = False
    is_immediate: bool = False


class GambleSolver:
    def __init__(
        self,
        entry: ChallengeEntry,
        start: Fight,
        limits: BranchLimits,
        cache: SolverCache | None = None,
    ) -> None:
        self._entry, self._goal, self._start = entry, entry.goal, start
        self._rules, self._reader = start.rules, start.cast[0].name
        self._fighter = self._goal.fighter or self._reader
        self._initial_meters = start.meters
        self._limits, self._cache = limits, cache or SolverCache()
        self._best_move_cache: dict[_SearchNode, tuple[Fraction, Move] | None] = {}
        self._branch_count = 0
        look_up("fighter", self._fighter, self._initial_meters)
        look_up("fighter", self._goal.before, {**self._initial_meters, "GM": {}})
        if self._goal.meter:
            look_up("meter", self._goal.meter, self._rules.meter_kinds)

    def compute_chance(self, move: Move, *, is_immediate: bool = False) -> Fraction:
        """Return the probability of meeting the goal after the fully specified `move`.

        With `is_immediate`, the deadline is the first settled state.
        """
        pending_move = self._start.get_position(move).pending_move
        assert pending_move
        return self._solve_node(
            self._create_root()._replace(is_immediate=is_immediate), pending_move
        )

    def play(self, move: Move, rng: Random) -> tuple[Fight, bool]:
        """Play one fight optimally after `move`. Return it, and whether it met the goal."""
        fight, node = self._start, self._create_root()
        while True:
            fight = fight.play(move.id, move.params, DiceSource(rng=rng))
            if fight.pending:
                move = fight.spar()
                continue
            node = self._create_child(node, fight.state)
            if (is_met := self._evaluate_goal(node)) is not None:
                return fight, is_met
            if best := self._find_best_move(node):
                node, move = node._replace(decisions_left=node.decisions_left - 1), best[1]
            else:
                move = self._choose_default_move(node)

    def _create_root(self) -> _SearchNode:
        start = self._start
        last_actor = start.actor if get_turn_owner(start) == start.actor else None
        return _SearchNode(start.state, self._entry.decisions - 1, last_actor)

    def _solve_node(self, node: _SearchNode, pending_move: PendingMove) -> Fraction:
        """Expand the likeliest open node first, until each reaches a decision or a verdict."""
        frontier: defaultdict[_SearchNode, Fraction] = defaultdict(Fraction)
        success = resolved = Fraction()
        chance, first_branch = Fraction(1), self._branch_count
        while True:
            for state, share in self._get_successors(node.state, pending_move, chance).items():
                child = self._create_child(node, state)
                verdict = self._evaluate_goal(child)
                best = self._find_best_move(child) if verdict is None else None
                if verdict is None and best is None:
                    frontier[child] += share
                else:
                    success += share * (best[0] if best else bool(verdict))
                    resolved += share
            can_cut_off = self._branch_count - first_branch > self._limits.exact
            if not frontier or (can_cut_off and 1 - resolved <= MAX_CUTOFF):
                return success / resolved
            node = max(frontier, key=frontier.__getitem__)
            chance, pending_move = frontier.pop(node), PendingMove(self._choose_default_move(node))

    def _get_successors(
        self, state: Any, pending_move: PendingMove, chance: Fraction
    ) -> dict[Any, Fraction]:
        checkpoint()
        key, successors = (state, pending_move), self._cache.successors
        if key not in successors:
            successors[key] = self._compute_successors(state, pending_move)
        distribution, branch_count = successors[key]
        self._branch_count += branch_count
        self._cache.work += 1
        if self._branch_count > self._limits.total:
            raise BranchLimitError("It has too many branches to solve. Give it a nearer deadline.")
        return distribution.to_chances(chance)

    def _compute_successors(
        self, state: Any, pending_move: PendingMove
    ) -> tuple[Distribution, int]:
        rules, (move, faces, choices) = self._rules, pending_move
        spec, chooser = (
            rules.get_open_move(state, move.id)[1],
            partial(rules.policy.choose_option, state),
        )
        table = ForecastTable(rules.data, rules.rulings, self._cache.nodes, chooser, faces, choices)
        distribution = table.compute_distribution(
            lambda table: rules.apply(state, move, table, spec)[0]
        )
        self._cache.work += table.branch_count
        return distribution, table.branch_count

    def _create_child(self, node: _SearchNode, state: Any) -> _SearchNode:
        actor = self._rules.get_turn(state).actor
        if not self._rules.is_settled(state) or actor == node.last_actor:
            return node._replace(state=state)
        turn_count = node.turn_count + (actor == self._goal.before)
        return node._replace(
            state=state, last_actor=actor, turn_count=turn_count, has_turn_changed=True
        )

    def _evaluate_goal(self, node: _SearchNode) -> bool | None:
        """Return whether the goal is met at `node`, or `None` if that is undecided."""
        goal, rules = self._goal, self._rules
        turn = rules.get_turn(node.state)
        is_over = turn.actor is None
        if goal.kind == "win":
            is_met = is_over and turn.winner == self._start.side_of(self._fighter)
        elif goal.kind == "act":
            is_met = node.has_turn_changed and node.last_actor == self._fighter
        else:
            is_met = self._is_meter_condition_met(node.state)
        is_immediate = node.is_immediate or not goal.turn
        is_due = rules.is_settled(node.state) if is_immediate else node.turn_count >= goal.turn
        if is_met or is_over or is_due:
            return is_met != (goal.kind == "unhurt")
        return None

    def _is_meter_condition_met(self, state: Any) -> bool:
        goal, meters = self._goal, self._rules.read_meters(state)
        if goal.kind == "meter":
            value = meters[self._fighter][goal.meter]
            low = value if goal.at_least is None else goal.at_least
            return low <= value <= (value if goal.at_most is None else goal.at_most)
        kinds = self._rules.meter_kinds
        return any(
            points * kinds[meter].weight > 0
            for (name, meter), points in diff_meters(self._initial_meters, meters).items()
            if name == self._fighter
            and (meter == goal.meter if goal.meter else not kinds[meter].condition)
        )

    def _find_best_move(self, node: _SearchNode) -> tuple[Fraction, Move] | None:
        """Return the best later move with its probability, or `None` if there is no decision."""
        if not node.decisions_left or self._rules.get_turn(node.state).actor != self._reader:
            return None
        if node not in self._best_move_cache:
            next_node, chances = node._replace(decisions_left=node.decisions_left - 1), []
            for move in self._list_later_moves(node.state):
                chances.append((self._solve_node(next_node, PendingMove(move)), move))
            self._best_move_cache[node] = max(chances, key=lambda pair: pair[0], default=None)
        return self._best_move_cache[node]

    def _list_later_moves(self, state: Any) -> list[Move]:
        options, moves = OpenOptions(self._rules, state, self._reader), []
        for later in self._entry.later:
            # Skip a move that is closed, or whose parameters have become illegal.
            with suppress(KeyError, RulebookError):
                moves.append(Move(later.id, read_params(options[later.id].params, later.params)))
        return moves

    def _choose_default_move(self, node: _SearchNode) -> Move:
        rules, state = self._rules, node.state
        actor = rules.get_turn(state).actor
        assert actor is not None
        if actor == self._reader and self._entry.passive:
            options = OpenOptions(rules, state, actor)
            if key := next((key for key in self._entry.passive if key in options), None):
                return Move(key, read_params(options[key].params, {}))
        if state not in self._cache.partner_moves:
            self._cache.partner_moves[state] = choose_partner_move(rules, state, actor)[1]
        return self._cache.partner_moves[state]


def get_turn_owner(fight: Fight) -> str | None:
    """Return the actor of the last settled position. A fighter who reacts does not own the turn."""
    while fight.log and not fight.settled:
        fight = fight.undo()
    return fight.actor
