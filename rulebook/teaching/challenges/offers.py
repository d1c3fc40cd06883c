"""Selects the moves to offer at a position: the plausible ones, and a best with clear losers."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from rulebook.catalogue.challenges import Goal
from rulebook.catalogue.data import ScriptedMove
from rulebook.catalogue.schema import SIDES
from rulebook.engine.results import Option
from rulebook.fight.coaching.forecast import MAX_CUTOFF
from rulebook.fight.coaching.position import read_params
from rulebook.fight.fight import Fight
from rulebook.fight.simple.fighter import TARGET_CONTROL_NAME
from rulebook.game.moves import Move, OpenOptions
from rulebook.teaching.challenges.gamble import GambleSolver, SolverCache
from rulebook.teaching.challenges.position import (
    MAX_OFFER_COUNT,
    MIN_OFFER_COUNT,
    PositionChallenge,
    create_entry,
)

MIN_LEAD = Fraction(1, 10)

_REQUIRED_LEAD = MIN_LEAD + 2 * MAX_CUTOFF
"""The margin covers the chains that the solver cuts off."""
_OFFER_LIMITS = PositionChallenge.branch_limits._replace(total=900)
_MAX_GOAL_WORK = 900
"""After this much work on one goal, no further move is solved for it."""
_SHORT_MENU_LENGTH = 6
_SHORT_REACTION_MENU_LENGTH = 3


class OfferSet(NamedTuple):
    """`chances` is by move id, best first. A preparation cannot meet the goal by itself."""

    moves: Mapping[str, Move]
    chances: Mapping[str, Fraction]
    is_preparation: bool


def select_offers(
    fight: Fight, goal: Goal, moves: Sequence[Move], cache: SolverCache
) -> OfferSet | None:
    """Return the best of `moves` with those that trail it by `MIN_LEAD`, unless few do.

    Raise `BranchLimitError` if a move is too costly to solve.
    """

    def create_solver(**entry_fields: object) -> GambleSolver:
        return GambleSolver(create_entry(goal, **entry_fields), fight, _OFFER_LIMITS, cache)

    chances, work_limit = dict[str, Fraction](), cache.work + _MAX_GOAL_WORK
    for move in moves:
        if len(chances) < MIN_OFFER_COUNT or cache.work < work_limit:
            chances[move.id] = create_solver().compute_chance(move)
    best, *others = sorted(moves[: len(chances)], key=lambda move: (-chances[move.id], move.id))
    max_chance = chances[best.id] - _REQUIRED_LEAD

    def is_clearly_worse(move: Move) -> bool:
        """A move is no mistake if the reader can make `best` next, and do nearly as well."""
        if chances[move.id] > max_chance:
            return False
        if fight.apply(move, seed=0).actor != fight.actor:
            return True
        solver = create_solver(decisions=2, later=(ScriptedMove(id=best.id, params=best.params),))
        return solver.compute_chance(move) <= max_chance

    def is_direct(move: Move) -> bool:
        return create_solver().compute_chance(move, is_immediate=True) > 0

    worse = list(filter(is_clearly_worse, others))
    if len(worse) * 2 < len(others):
        return None
    offers = {move.id: move for move in [best, *worse][:MAX_OFFER_COUNT]}
    is_preparation = not is_direct(best)
    # A preparation teaches nothing if a direct move does about as well.
    if is_preparation and any(is_direct(move) for move in others if move not in worse):
        return None
    return OfferSet(offers, {move_id: chances[move_id] for move_id in offers}, is_preparation)


def get_open_options(fight: Fight) -> dict[str, Option]:
    """Return the actor's open options by id."""
    return {o.id: o for o in fight.options() if not o.closed and o.who in (None, fight.actor)}


def list_plausible_moves(fight: Fight, *, is_defence: bool) -> list[Move]:
    """Return the sparring partner's move, then others worth considering, its own group first."""
    options, usual, hinted = get_open_options(fight), fight.spar(), fight.hint().move
    params = {hinted.id: hinted.params, usual.id: usual.params}
    group_ids = [key for key in options if options[key].group == options[usual.id].group]
    foes = tuple(name for name in fight.meters if fight.side_of(name) != fight.side_of(fight.actor))
    taught_defence_ids = {
        offer.move
        for entry in fight.game.data.challenges.values()
        for offer in entry.offers.values()
        if entry.goal.kind == "unhurt" and not offer.params
    }

    def is_plausible(move: Move) -> bool:
        controls = options[move.id].params
        if not fight.settled:
            is_short = len(options) <= _SHORT_REACTION_MENU_LENGTH
            return not controls and (is_short or move.id in group_ids)
        if is_defence and move.id in taught_defence_ids:
            return True
        if fight.rules.guide.is_incidental(fight.state, options[move.id]):
            return False
        targets = [c.format_value(c.default) for c in controls if c.name == TARGET_CONTROL_NAME]
        if any(target.startswith(foes) for target in targets):
            return True
        if not controls and len(options) <= _SHORT_MENU_LENGTH:
            return True
        prepared = fight.rules.get_prepared_attack(fight.state, move)
        if is_defence or prepared is None:
            return False
        state, attack = prepared
        return attack.id in OpenOptions(fight.rules, state, str(fight.actor))

    moves = (
        Move(key, read_params(options[key].params, params.get(key, {})))
        for key in dict.fromkeys([usual.id, *group_ids, *options])
    )
    return [move for move in moves if move.id in params or is_plausible(move)]


def has_hidden_fighter(fight: Fight) -> bool:
    """Return whether either side has yet to find a fighter, whom exact odds would reveal."""
    return any(fight.rules.get_hidden_fighters(fight.state, side) for side in SIDES)
