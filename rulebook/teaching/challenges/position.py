"""A challenge that is stored as data: a fight's position, a goal and offers. It needs no YAML."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from itertools import chain, pairwise
from random import Random
from typing import NamedTuple, Self

from pydantic import BaseModel, Field

from rulebook.book.digests import compute_digest
from rulebook.book.links import Link, LoggedMove
from rulebook.catalogue.challenges import ChallengeEntry, ChallengeOffer, Goal
from rulebook.engine.controls import Pick, Value
from rulebook.engine.dice_source import DiceSource
from rulebook.engine.results import Option
from rulebook.engine.rolling import get_open_option
from rulebook.errors import LinkError, require
from rulebook.fight.coaching import coach
from rulebook.fight.coaching.forecast import MAX_CUTOFF
from rulebook.fight.fight import Fight
from rulebook.game.errata import REVISION
from rulebook.game.fight_rules import MAX_MOVE_COUNT
from rulebook.game.loaded_game import LoadedGame
from rulebook.game.moves import Move
from rulebook.teaching.challenges.challenge import Challenge
from rulebook.teaching.challenges.gamble import BranchLimits, GambleSolver
from rulebook.teaching.challenges.goals import Deadline, Objective, build_goal
from rulebook.teaching.costs import format_move_cost
from rulebook.text import format_list, format_percent

MIN_OFFER_COUNT, MAX_OFFER_COUNT = 2, 4
MAX_TITLE_LENGTH = 80
MAX_SITUATION_LENGTH = 1000

_NEGLIGIBLE_CHANCE = 2 * MAX_CUTOFF
_IDEA_PURPOSES = {
    "hurt": "to land a blow in time",
    "unhurt": "to stay unhurt",
    "meter": "for a bigger effect",
    "win": "to finish the fight",
}


class FightPosition(BaseModel):
    """A scene's key, a cast, and the moves and dice that lead to a position."""

    model_config = Link.model_config

    scene: str
    cast: tuple[dict[str, Value], ...]
    moves: tuple[LoggedMove, ...] = Field(max_length=MAX_MOVE_COUNT)
    revision: int = Field(ge=1)

    @classmethod
    def from_fight(cls, fight: Fight) -> Self:
        return cls(
            scene=fight.scene_id.partition("/")[2],
            cast=tuple(
                {name: value for name, value in fighter if name in fighter.model_fields_set}
                for fighter in fight.cast
            ),
            moves=tuple(
                LoggedMove(id=entry.move.id, params=dict(entry.move.params), rolls=entry.rolls)
                for entry in fight.log
            ),
            revision=fight.revision,
        )

    def replay(
        self, game: LoadedGame, rulings: Mapping[str, str], rng: Random | None = None
    ) -> Fight:
        """Return the fight. With `rng`, a move may need other dice than those stored."""
        if self.revision > REVISION:
            raise LinkError("This challenge was made under later rules than this book has.")
        scene_id = game.get_scene_id(self.scene)
        fight = Fight.begin(game, scene_id, self.cast, rulings, revision=self.revision)
        for move in self.moves:
            dice_source = DiceSource(() if rng else tuple(chain(*move.rolls)), rng)
            fight = fight.play(move.id, move.params, dice_source)
        return fight


class ChallengeSpec(BaseModel):
    """All that defines a challenge. `offers` maps each move's id to its parameters, in order."""

    model_config = Link.model_config

    title: str = Field(max_length=MAX_TITLE_LENGTH)
    situation: str = Field(max_length=MAX_SITUATION_LENGTH)
    position: FightPosition
    objective: Objective
    deadline: Deadline
    offers: dict[str, dict[str, Value]] = Field(
        min_length=MIN_OFFER_COUNT, max_length=MAX_OFFER_COUNT
    )

    @property
    def key(self) -> str:
        """A hash of the question, without its prose or the order of its offers."""
        question = self.model_dump(exclude={"title", "situation", "offers"})
        return compute_digest([question, sorted(self.offers.items())], 10)


class Idea(NamedTuple):
    """What a challenge tests. `id` is the goal's kind, the best move and the runner-up."""

    id: str
    name: str


class PositionChallenge(Challenge):
    """The reader is the actor at the position. Raises `RulebookError` if that does not replay."""

    branch_limits = BranchLimits(exact=150, total=12_000)

    def __init__(self, game: LoadedGame, spec: ChallengeSpec, rulings: Mapping[str, str]) -> None:
        self.spec = spec
        self.start = start = spec.position.replay(game, rulings)
        require(start.side_of(start.actor), "No fighter is to move at this position.")
        options = {option.id: option for option in start.options()}
        offers = {
            move_id: ChallengeOffer(
                move=move_id,
                params=params,
                label=format_offer(move_id, params, options) if move_id in options else "",
            )
            for move_id, params in spec.offers.items()
        }
        goal = build_goal(start, spec.objective, spec.deadline)
        entry = create_entry(goal, name=spec.title, situation=spec.situation, offers=offers)
        super().__init__(game, spec.key, rulings, entry)

    @cached_property
    def idea(self) -> Idea:
        kind, move_ids = self.entry.goal.kind, self._ranked_offers[:2]
        best, runner_up = (get_open_option(key, self.start.options()).label for key in move_ids)
        return Idea(
            format_idea_id(kind, *move_ids), f"{best} over {runner_up}, {_IDEA_PURPOSES[kind]}"
        )

    @property
    def verdict(self) -> str:
        """Compares the best offer with the runner-up, and explains both chances."""
        chances, (best, runner_up) = self.chances(), self._ranked_offers[:2]
        return " ".join(
            f"“{self.offers[key]}” works {format_percent(chances[key])} of the time. "
            f"{self.explain_offer(key)}"
            for key in (best, runner_up)
        )

    def explain_offer(self, offer_id: str) -> str:
        """Split the offer's chance into that of the move alone and that of the moves after it."""
        solver = GambleSolver(self.entry, self.start, self.branch_limits)
        _, move = self._gambles[offer_id]
        with self.game.guard_rule():
            immediate = solver.compute_chance(move, is_immediate=True)
        later = self.chances()[offer_id] - immediate
        cost = format_move_cost(self.start, offer_id)
        opening = f"Cost: {cost}. " if cost else ""
        if self.entry.goal.kind == "unhurt":
            return opening + _explain_defence(immediate, -later)
        chances = _explain_attack(immediate, later, self._find_follow_up(offer_id))
        return opening + chances + self._describe_mean_harm(move)

    @cached_property
    def _ranked_offers(self) -> list[str]:
        chances = self.chances()
        return sorted(chances, key=lambda key: (-chances[key], key))

    def _describe_mean_harm(self, move: Move) -> str:
        meters = self.start.rules.meter_kinds
        amounts = [
            meters[meter].format_amount(round(abs(mean), 1))
            for (name, meter), mean in coach.get_result(self.start.get_position(move)).means.items()
            if name == self.entry.goal.fighter != self.start.actor
            and not meters[meter].condition
            and round(mean, 1) * meters[meter].weight > 0
        ]
        return f" It deals {format_list(amounts)} on average." if amounts else ""

    def _find_follow_up(self, offer_id: str) -> str:
        """Return the label of the reader's next attack or roll in one play of the offer, or "".

        A reaction does not count.
        """
        entries = self.play(offer_id, 0).fight.log[len(self.start.log) :]
        is_settled = self.start.rules.is_settled
        attacks = (
            entry
            for previous, entry in pairwise(entries)
            if is_settled(previous.state) and (entry.rolls or not is_settled(entry.state))
        )
        return next((entry.label for entry in attacks if entry.actor == self.start.actor), "")


def create_entry(goal: Goal, **fields: object) -> ChallengeEntry:
    """Return an entry without a script, in which the sparring partner makes every later move."""
    defaults = {"topic": "turn", "misconception": "", "scene": "", "cast": ()}
    return ChallengeEntry.model_construct(goal=goal, **defaults | fields)  # type: ignore[arg-type]


def format_idea_id(kind: str, best_id: str, runner_up_id: str) -> str:
    return f"{kind} {best_id} {runner_up_id}"


def format_offer(move_id: str, params: Mapping[str, Value], options: Mapping[str, Option]) -> str:
    """Return the move's label, with one of its first two parameters that was picked from several.

    A second parameter that other `options` have too, such as the weapon, is left out.
    """
    option = options[move_id]
    shared = [c for key, other in options.items() if key != move_id for c in other.params]
    picks = [
        control.format_value(value)
        for index, control in enumerate(option.params[:2])
        if type(control) is Pick
        and len(control.options) > 1
        and (index == 0 or control not in shared)
        and (value := params.get(control.name, control.default)) in control.options
    ]
    return f"{option.label} ({picks[0]})" if picks else option.label


def _explain_attack(immediate: Fraction, later: Fraction, follow_up: str) -> str:
    if later < _NEGLIGIBLE_CHANCE:
        return (
            "It works at once, or not at all." if immediate else "It cannot meet the goal in time."
        )
    moves = f"later moves, such as {follow_up}," if follow_up else "later moves"
    if not immediate:
        return f"It does not meet the goal by itself: {moves} give the {format_percent(later)}."
    return (
        f"By itself it gives {format_percent(immediate)}, and {moves} add {format_percent(later)}."
    )


def _explain_defence(immediate: Fraction, later: Fraction) -> str:
    risks = [
        f"{format_percent(risk)} {when}"
        for risk, when in ((1 - immediate, "at once"), (later, "from later moves"))
        if risk >= _NEGLIGIBLE_CHANCE
    ]
    return f"The risk of harm is {format_list(risks)}." if risks else "There is next to no risk."
