"""Finds challenges in sparring duels: positions in which one offer is clearly the best.

All work is measured in branches and moves, never in time, so a seed always gives the same result.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import islice
from random import Random
from typing import NamedTuple

from rulebook.engine.controls import Number
from rulebook.engine.dice_source import DiceSource, read_seed
from rulebook.errors import MissingFeatureError, RulebookError, RuleError
from rulebook.fight.coaching import coach
from rulebook.fight.fight import Fight
from rulebook.game.loaded_game import LoadedGame
from rulebook.game.moves import Move
from rulebook.teaching.challenges.duels import Duel, Sheet, describe_position, list_duels, vary_cast
from rulebook.teaching.challenges.gamble import (
    BranchLimitError,
    SolverCache,
    get_turn_owner,
)
from rulebook.teaching.challenges.goals import Deadline, Objective, build_goal, list_deadlines
from rulebook.teaching.challenges.offers import (
    OfferSet,
    has_hidden_fighter,
    list_plausible_moves,
    select_offers,
)
from rulebook.teaching.challenges.position import (
    MAX_OFFER_COUNT,
    MAX_SITUATION_LENGTH,
    MAX_TITLE_LENGTH,
    ChallengeSpec,
    FightPosition,
    PositionChallenge,
    format_idea_id,
)
from rulebook.teaching.exercises.exercise import StableRandom

COUNT_CONTROL = Number("count", "How many challenges.", 1, 1000, name="count", default=20)
THEMES = ATTACK, DEFENCE, PREPARATION = "attack", "defence", "preparation"

_MAX_ANSWER_SHARE = 0.4
_MAX_DUEL_MOVE_COUNT = 12
_GOALS_PER_POSITION = 3
_SPARRING_MOVE_WORK = 10
"""The work of one recorded move, in branches."""
_WORK_PER_PENALTY = 180
_WORK_PER_DUEL = 500
_MAX_WORK = 40_000
_MAX_VARIATION_WORK = 5000


class _Candidate(NamedTuple):
    fight: Fight
    duel: Duel
    objective: Objective
    deadline: Deadline
    offers: OfferSet

    @property
    def theme(self) -> str:
        if self.objective.kind == "unhurt" or not self.fight.settled:
            return DEFENCE
        return PREPARATION if self.offers.is_preparation else ATTACK

    @property
    def best_id(self) -> str:
        return next(iter(self.offers.chances))

    @property
    def idea_id(self) -> str:
        return format_idea_id(self.objective.kind, *islice(self.offers.chances, 2))

    def tests_idea(self, idea_id: str) -> bool:
        """Return whether the best offer is the idea's, and the idea's runner-up is offered."""
        kind = self.objective.kind
        return any(
            format_idea_id(kind, self.best_id, key) == idea_id for key in self.offers.chances
        )


class ChallengeGenerator:
    """Each call of `generate_challenge` prefers an answer and an idea that earlier calls lacked.

    `recent_idea_ids` are the ideas that count as generated already.
    """

    def __init__(
        self,
        game: LoadedGame,
        rulings: Mapping[str, str],
        seed: int,
        recent_idea_ids: Sequence[str] = (),
    ) -> None:
        game.require_fight_rules()
        self._game, self._rulings = game, rulings
        self._rng = StableRandom(f"{game.id}/{seed}")
        self._duels = game.require_feature(list_duels(game), "scene to practise in")
        self._idea_ids = list(recent_idea_ids)
        self._keys: set[str] = set()
        self._themes = self._rng.shuffle_items([*THEMES, ATTACK])
        self._work = 0

    def generate_challenge(self) -> PositionChallenge:
        theme = self._themes[len(self._idea_ids) % len(self._themes)]
        self._work, best = 0, None
        for candidate in self._generate_candidates(theme):
            if candidate and self._build_spec(candidate).key not in self._keys:
                penalty = self._compute_penalty(candidate, theme)
                best = best if best and best[0] <= penalty else (penalty, candidate)
            # The worse the best candidate, the longer the search goes on.
            if best and self._work >= _WORK_PER_PENALTY * best[0]:
                break
        if best is None:
            raise MissingFeatureError(
                f"No new position was found in the fights of {self._game.data.about.name} "
                "where one move leads the next by 10 points."
            )
        return self._create_challenge(best[1])

    def vary_challenge(self, spec: ChallengeSpec, idea_id: str) -> PositionChallenge | None:
        """Return a challenge like `spec`, on the idea `idea_id`, with other numbers, or `None`.

        Prefer numbers that change the offers' chances.
        """
        self._work, position, variation = 0, spec.position, None
        with _suppress_refusals():
            original = self._solve_variation(spec, position.cast, None)
            while self._work < _MAX_VARIATION_WORK / (2 if variation else 1):
                cast = self._vary_position_cast(position)
                rng = self._rng.generator if self._rng.pick_bool() else None
                with _suppress_refusals():
                    candidate = self._solve_variation(spec, cast, rng)
                    if candidate and candidate.tests_idea(idea_id) and cast != position.cast:
                        variation = candidate
                        if not original or candidate.offers.chances != original.offers.chances:
                            break
        return variation and self._create_challenge(variation)

    def _vary_position_cast(self, position: FightPosition) -> tuple[Sheet, ...]:
        """Vary both sheets at first, and later only one, which more often preserves the idea."""
        cast = list(vary_cast(self._game, position.cast, self._rng))
        if self._work > _MAX_VARIATION_WORK / 3:
            index = self._rng.pick_index(len(cast))
            cast[index] = position.cast[index]
        return tuple(cast)

    def _solve_variation(
        self, spec: ChallengeSpec, cast: tuple[Sheet, ...], rng: Random | None
    ) -> _Candidate | None:
        """Solve the goal of `spec` after its moves, with `cast`, and with new dice from `rng`."""
        self._work += _SPARRING_MOVE_WORK * (len(spec.position.moves) + 4)
        position = spec.position.model_copy(update={"cast": cast})
        fight = position.replay(self._game, self._rulings, rng)
        if fight.actor != fight.cast[0].name or fight.pending:
            return None
        if spec.deadline not in list_deadlines(fight) or _is_met(fight, spec.objective):
            return None
        moves = [Move(move_id, params) for move_id, params in spec.offers.items()]
        duel = Duel(position.scene, cast)
        return self._solve_goal(fight, duel, SolverCache(), spec.objective, spec.deadline, moves)

    def _generate_candidates(self, theme: str) -> Iterator[_Candidate | None]:
        """Yield each attempt's result. Stay with one duel for a while, even if it is costly."""
        while self._work < _MAX_WORK:
            duel = self._rng.pick_item(self._rng.pick_item(self._duels))
            work_limit = self._work + _WORK_PER_DUEL
            while self._work < work_limit:
                self._work += 4 * _SPARRING_MOVE_WORK
                varied = duel._replace(cast=vary_cast(self._game, duel.cast, self._rng))
                with _suppress_refusals():
                    yield from self._search_duel(varied, theme)
                yield None

    def _search_duel(self, duel: Duel, theme: str) -> Iterator[_Candidate | None]:
        """Yield the result of each goal at one position of `duel`."""
        if (fight := self._pick_position(duel, theme)) is None:
            return
        plausible_moves = list_plausible_moves(fight, is_defence=theme == DEFENCE)
        fresh_moves = [
            m for m in plausible_moves if not self._exceeds_share(m.id, _MAX_ANSWER_SHARE)
        ]
        # In a short menu, the moves that remain could all be poor ones.
        usual, *others = fresh_moves if len(fresh_moves) > 2 else plausible_moves
        solve_goal, is_costly = partial(self._solve_goal, fight, duel, SolverCache()), False
        for _ in range(_GOALS_PER_POSITION if others else 0):
            ranks = {
                m.id: n / len(others) + self._rng.generator.random() for n, m in enumerate(others)
            }
            moves = [usual, *sorted(others, key=lambda move: ranks[move.id])[:MAX_OFFER_COUNT]]
            objective = self._pick_objective(fight, moves, theme)
            *deadlines, immediate = list_deadlines(fight)
            # The next turn of the objective's fighter is the quickest of the others to solve.
            deadlines += [Deadline(fighter=objective.fighter)] * len(deadlines)
            try:
                yield solve_goal(
                    objective, immediate if is_costly else self._rng.pick_item(deadlines), moves
                )
            except BranchLimitError:
                is_costly = True

    def _pick_position(self, duel: Duel, theme: str) -> Fight | None:
        """Spar for some moves, and return the next position in which the first fighter decides."""
        scene_id = f"{self._game.id}/{duel.scene}"
        fight = Fight.begin(self._game, scene_id, duel.cast, self._rulings)
        reader, min_move_count = fight.cast[0].name, self._rng.pick_index(7)
        accepts_own_turn = theme != DEFENCE or not self._rng.pick_index(3)
        accepts_reaction = theme == DEFENCE or self._rng.pick_bool()
        while not fight.over and len(fight.log) < _MAX_DUEL_MOVE_COUNT:
            if fight.actor == reader and len(fight.log) >= min_move_count and not fight.pending:
                is_reaction = get_turn_owner(fight) != reader
                is_accepted = (
                    accepts_reaction if is_reaction else accepts_own_turn and fight.settled
                )
                if is_accepted and not has_hidden_fighter(fight):
                    return fight
            move = fight.spar()
            fight = fight.play(move.id, move.params, DiceSource(rng=self._rng.generator))
            self._work += _SPARRING_MOVE_WORK
        return None

    def _pick_objective(self, fight: Fight, moves: Sequence[Move], theme: str) -> Objective:
        reader, foe = (fighter.name for fighter in fight.cast)
        if theme == DEFENCE and (fight.settled or self._rng.pick_index(3)):
            return Objective(kind="unhurt", fighter=reader)
        if self._rng.pick_bool():
            # An effect that one of the moves has at least sometimes.
            result = coach.get_result(fight.get_position(self._rng.pick_item(moves)))
            meters, values = fight.rules.meter_kinds, fight.meters[foe]
            effects = sorted(
                {
                    (meter, values[meter] + points)
                    for changes, chance in result.chances.items()
                    for (name, meter), points in changes
                    if name == foe and points * meters[meter].weight > 0 and chance > 0.02
                }
            )
            if effects:
                meter, value = self._rng.pick_item(effects)
                return Objective(kind="meter", fighter=foe, meter=meter, value=value)
        return Objective(kind="hurt", fighter=foe)

    def _solve_goal(
        self,
        fight: Fight,
        duel: Duel,
        cache: SolverCache,
        objective: Objective,
        deadline: Deadline,
        moves: Sequence[Move],
    ) -> _Candidate | None:
        goal, initial_work = build_goal(fight, objective, deadline), cache.work
        try:
            with self._game.guard_rule():
                offers = select_offers(fight, goal, moves, cache)
        finally:
            self._work += cache.work - initial_work
        return offers and _Candidate(fight, duel, objective, deadline, offers)

    def _compute_penalty(self, candidate: _Candidate, theme: str) -> int:
        """Return 0 for a candidate that adds variety in every respect, and is not trivial."""
        _, runner_up_chance, *_ = candidate.offers.chances.values()
        return (
            5 * self._exceeds_share(candidate.best_id, _MAX_ANSWER_SHARE)
            + 20 * self._exceeds_share(candidate.best_id, 0.5)
            + (2 if candidate.fight.settled else 1) * (not candidate.deadline.turn)
            + (candidate.theme == DEFENCE and candidate.fight.settled)
            + 3 * (candidate.theme != theme)
            + 2 * (candidate.idea_id in self._idea_ids[-10:])
            + 3 * (not runner_up_chance and candidate.fight.settled)
        )

    def _exceeds_share(self, move_id: str, share: float) -> bool:
        """Return whether `move_id`, repeated as the next answer, would have more than `share`."""
        answer_count = [idea_id.split()[1] for idea_id in self._idea_ids].count(move_id)
        return answer_count > 0 and answer_count + 1 > share * (len(self._idea_ids) + 1)

    def _build_spec(self, candidate: _Candidate) -> ChallengeSpec:
        fight = candidate.fight
        position = FightPosition.from_fight(fight)
        return ChallengeSpec(
            title=" against ".join(fighter.name for fighter in fight.cast)[:MAX_TITLE_LENGTH],
            situation=describe_position(fight)[:MAX_SITUATION_LENGTH],
            position=position.model_copy(update={"cast": candidate.duel.cast}),
            objective=candidate.objective,
            deadline=candidate.deadline,
            offers={key: dict(move.params) for key, move in candidate.offers.moves.items()},
        )

    def _create_challenge(self, candidate: _Candidate) -> PositionChallenge:
        spec = self._build_spec(candidate)
        self._keys.add(spec.key)
        self._idea_ids.append(candidate.idea_id)
        offers = dict(self._rng.shuffle_items(spec.offers.items()))
        spec = ChallengeSpec.model_validate({**spec.model_dump(), "offers": offers})
        return PositionChallenge(self._game, spec, self._rulings)


def generate_challenges(
    game: LoadedGame, count: object, seed: object, rulings: Mapping[str, str] | None
) -> dict[str, PositionChallenge]:
    indices, given_seed = range(int(COUNT_CONTROL.read(count))), read_seed(seed)
    generator = ChallengeGenerator(
        game,
        game.read_rulings(rulings),
        Random().getrandbits(32) if given_seed is None else given_seed,
    )
    challenges = [generator.generate_challenge() for _ in indices]
    return {challenge.id: challenge for challenge in challenges}


@contextmanager
def _suppress_refusals() -> Iterator[None]:
    """The rules may refuse a varied cast or move. An error in an author's code is still raised."""
    try:
        yield
    except RuleError:
        raise
    except RulebookError:
        return


def _is_met(fight: Fight, objective: Objective) -> bool:
    if objective.kind != "meter":
        return False
    shortfall = objective.value - fight.meters[objective.fighter][objective.meter]
    return shortfall * fight.rules.meter_kinds[objective.meter].weight <= 0
