"""A challenge under one book's rules: its start, its offers and their probabilities."""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, lru_cache
from random import Random
from typing import NamedTuple

from rulebook.book.book import Book
from rulebook.catalogue.challenges import GAMBLE_KINDS, ChallengeEntry, ChallengeOffer
from rulebook.engine.rolling import get_open_option
from rulebook.errors import DataError, RulebookError, look_up
from rulebook.fight.coaching.position import read_params
from rulebook.fight.fight import Fight
from rulebook.game.loaded_game import LoadedGame
from rulebook.game.moves import Move
from rulebook.teaching.challenges.courses import PART_NAMES, list_course_keys
from rulebook.teaching.challenges.gamble import BranchLimits, GambleSolver
from rulebook.teaching.challenges.lesson import Lesson, play_script
from rulebook.text import format_fact

_TIE_TOLERANCE = Fraction(1, 200)
_COMPUTED_OFFER_ID = "computed"


class OfferResult(NamedTuple):
    """The fight after an offer, and whether it `met` the goal."""

    fight: Fight
    met: bool


class OfferDetail(NamedTuple):
    """The `cost` and `effect` of an offer's move. Either may be empty."""

    cost: str = ""
    effect: str = ""


class Challenge:
    """`goal` is one sentence, and `start` the opening fight."""

    branch_limits = BranchLimits()

    def __init__(
        self,
        game: LoadedGame,
        key: str,
        rulings: Mapping[str, str],
        entry: ChallengeEntry | None = None,
    ) -> None:
        self.game, self.rulings = game, rulings
        self.id = f"{game.id}/{key}"
        self.entry = entry or game.data.challenges[key].apply_rulings(rulings)
        self.goal = self.entry.goal.text
        self.is_gamble = self.entry.goal.kind in GAMBLE_KINDS

    def __repr__(self) -> str:
        return f"<Challenge {self.id}: {self.goal}>"

    @cached_property
    def start(self) -> Fight:
        return self._create_start_fight({})

    @cached_property
    def offers(self) -> dict[str, str]:
        """Each offer's label by its id. Includes the correct answer even if the entry lacks it."""
        labels = {key: self._get_label(offer) for key, offer in self.entry.offers.items()}
        if self.is_gamble:
            return {key: label for key, label in labels.items() if key in self._gambles}
        has_answer = self.entry.goal.kind != "open"
        if has_answer and not any(map(self._is_correct, self.entry.offers.values())):
            labels[_COMPUTED_OFFER_ID] = self._get_label(
                ChallengeOffer(answer=self._correct_answer)
            )
        return labels

    @cached_property
    def lesson(self) -> Lesson | None:
        return Lesson(self.game, self.entry.lesson, self.rulings) if self.entry.lesson else None

    @cached_property
    def offer_details(self) -> dict[str, OfferDetail]:
        """The detail of each offer by its id, or `{}` if the details would not distinguish them.

        An `open` prediction has details for all offers or none, so that they disclose nothing.
        """
        offers = self.entry.offers
        details = {key: self._describe_offer(offers[key]) for key in self.offers if key in offers}
        is_incomplete = not self.is_gamble and not all(map(any, details.values()))
        return {} if is_incomplete or len(set(details.values())) < 2 else details

    def chances(self) -> dict[str, Fraction]:
        """Return each offer's probability of meeting the goal with optimal play.

        For a prediction, each is 1 or 0.
        """
        return dict(self._chances)

    @property
    def best(self) -> list[str]:
        """The ids of the offers within `_TIE_TOLERANCE` of the highest probability."""
        chances = self._chances
        max_chance = max(chances.values())
        return [key for key, chance in chances.items() if max_chance - chance < _TIE_TOLERANCE]

    def explain_offer(self, offer_id: str) -> str:
        """Return the offer's `line`, or "" under other rules than it was written for."""
        offer = self.entry.offers.get(offer_id)
        return offer.line if offer and has_stock_rules(self.game, self.rulings) else ""

    def play(self, offer_id: str, seed: int) -> OfferResult:
        look_up("offer", offer_id, self.offers)
        if not self.is_gamble:
            return OfferResult(self._revealed_fight, offer_id in self.best)
        solver, move = self._gambles[offer_id]
        with self.game.guard_rule():
            return OfferResult(*solver.play(move, Random(seed)))

    @cached_property
    def error(self) -> str | None:
        """The reason that the challenge is unplayable under these rules, or `None`."""
        try:
            for ruling in self.entry.rests_on:
                look_up("ruling", ruling, self.game.data.rulings)
            for variant in self.entry.variants:
                switch = look_up("switch", variant.switch, self.game.switches)
                look_up("option", variant.option, switch.options)
            if (
                self.lesson
                and not self.game.data.house
                and has_stock_rules(self.game, self.rulings)
            ):
                self.lesson.play_example()
            if len(self.offers) < 2:
                return "Fewer than two of its offers are open."
            return None if any(self._chances.values()) else "No offer can meet its goal."
        except RulebookError as error:
            return str(error)

    @cached_property
    def _chances(self) -> dict[str, Fraction]:
        if self.is_gamble:
            with self.game.guard_rule():
                gambles = self._gambles.items()
                return {key: solver.compute_chance(move) for key, (solver, move) in gambles}
        offers = self.entry.offers
        return {
            key: Fraction(key not in offers or self._is_correct(offers[key])) for key in self.offers
        }

    @cached_property
    def _gambles(self) -> dict[str, tuple[GambleSolver, Move]]:
        """The solver and first move of each open offer, by the offer's id."""
        default_solver, gambles = GambleSolver(self.entry, self.start, self.branch_limits), {}
        for key, offer in self.entry.offers.items():
            start = self._create_start_fight(offer.sheet) if offer.sheet else self.start
            with suppress(RulebookError):
                controls = get_open_option(offer.move, start.options()).params
                move = Move(offer.move, read_params(controls, offer.params))
                start.apply(move, seed=0)
                solver = (
                    GambleSolver(self.entry, start, self.branch_limits)
                    if offer.sheet
                    else default_solver
                )
                gambles[key] = solver, move
        return gambles

    @cached_property
    def _revealed_fight(self) -> Fight:
        return play_script(self.start, self.entry.reveal)

    @cached_property
    def _correct_answer(self) -> str:
        goal, fight = self.entry.goal, self._revealed_fight
        if goal.kind == "next-actor":
            return fight.actor or "Nobody"
        if goal.kind == "change":
            before = look_up("fighter", goal.fighter, self.start.meters)
            after = look_up("fighter", goal.fighter, fight.meters)
            return str(abs(look_up("meter", goal.meter, after) - before[goal.meter]))
        if fight.result is None:
            raise DataError("It predicts a result, but no move is made.")
        if goal.kind == "outcome":
            return fight.result.outcome
        return format_fact(look_up("fact", goal.fact, fight.result.facts))

    def _is_correct(self, offer: ChallengeOffer) -> bool:
        if self.entry.goal.kind != "open":
            return offer.answer.replace("-", "−") == self._correct_answer.replace("-", "−")
        try:
            self._revealed_fight.apply(Move(offer.move, offer.params), seed=0)
        except RulebookError:
            return False
        return True

    def _get_label(self, offer: ChallengeOffer) -> str:
        if offer.label:
            return offer.label
        if offer.move:
            fight = self.start if self.is_gamble else self._revealed_fight
            return next((o.label for o in fight.options() if o.id == offer.move), offer.move)
        outcomes = self.game.data.results.outcomes if self.entry.goal.kind == "outcome" else {}
        return outcomes.get(offer.answer, offer.answer)

    def _describe_offer(self, offer: ChallengeOffer) -> OfferDetail:
        detail = self._describe_move(offer)
        if not has_stock_rules(self.game, self.rulings):
            return detail
        return OfferDetail(offer.cost or detail.cost, offer.effect or detail.effect)

    def _describe_move(self, offer: ChallengeOffer) -> OfferDetail:
        """A prediction uses only the catalogue, as a move's own text depends on its legality."""
        fight = self.start if self.is_gamble else self._revealed_fight
        option = next((option for option in fight.options() if option.id == offer.move), None)
        key = (option.action or "").partition("/")[2] if option else offer.move
        entry = self.game.data.actions.get(key)
        action = self.game.apply_rulings(entry, self.rulings) if entry else None
        if not self.is_gamble or option is None:
            return OfferDetail(action.cost, action.effect) if action else OfferDetail()
        # Moves that share an action, such as two kinds of defence, differ only in their help.
        is_whole_action = action and action.name == option.label
        return OfferDetail(
            option.cost, action.effect if action and is_whole_action else option.help
        )

    def _create_start_fight(self, sheet: Mapping[str, object]) -> Fight:
        entry = self.entry
        look_up("scene", entry.scene, self.game.data.scenes)
        cast = [
            {**values, **(sheet if index == 0 else {})} for index, values in enumerate(entry.cast)
        ]
        fight = Fight.begin(self.game, f"{self.game.id}/{entry.scene}", cast, self.rulings)
        return play_script(fight, entry.moves)


def get_challenges(
    book: Book,
    game_id: str,
    rulings: Mapping[str, str] | None = None,
    *,
    include_retired: bool = False,
) -> dict[str, Challenge]:
    """Return the challenges of `game_id` by id: its first course, then its second."""
    game = book.get_game(game_id)
    challenges = _build_challenges(game, tuple(game.read_rulings(rulings).items()))
    keys = [key for part in PART_NAMES for key in list_course_keys(game.data, part)]
    keys += challenges if include_retired else ()
    return {challenges[key].id: challenges[key] for key in keys}


def has_stock_rules(game: LoadedGame, rulings: Mapping[str, str]) -> bool:
    """Whether the rules are those for which the explanation of each offer was written."""
    house = game.data.house
    return rulings == game.read_rulings(None) and not (house and house.alters_rules)


@lru_cache(maxsize=32)
def _build_challenges(
    game: LoadedGame, rulings: tuple[tuple[str, str], ...]
) -> dict[str, Challenge]:
    return {key: Challenge(game, key, dict(rulings)) for key in game.data.challenges}
