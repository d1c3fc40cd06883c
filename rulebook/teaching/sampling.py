"""Counts the results of many rolls. Each plays the rule; none is drawn from the odds."""

from collections import Counter
from collections.abc import Iterable
from math import sqrt
from random import Random
from typing import Annotated

from pydantic import BaseModel, Field

from rulebook.book.digests import compute_digest
from rulebook.book.links import Link
from rulebook.checkpoints import mark_long_running
from rulebook.engine.dice_source import DiceSource
from rulebook.engine.input_parsing import parse_number
from rulebook.engine.results import Fact, Resolution
from rulebook.game.estimated_odds import get_panel_odds
from rulebook.game.loaded_game import Setup
from rulebook.teaching.budget import Budget

MAX_REQUESTED_ROLL_COUNT = 10_000
MAX_ROLL_COUNT = 100_000
_ODDS_DECIMALS = 7
_MAX_STANDARD_DEVIATIONS = 5
_RARE_VALUE_TOLERANCE = 3

RollCount = Annotated[int, Field(ge=0, le=MAX_ROLL_COUNT)]


class Sample(BaseModel):
    """Each roll is seeded separately, so `counts` does not depend on the batch sizes."""

    model_config = Link.model_config

    seed: int
    rolls: RollCount = 0
    counts: dict[str, dict[str, RollCount]] = {}

    def count_rolls(self, fact: str, values: Iterable[Fact]) -> int:
        """Return how many rolls gave one of `values` for `fact`, which may be `outcome`."""
        return sum(self.counts.get(fact, {}).get(str(value), 0) for value in values)

    def get_sorted_counts(self, fact: str) -> list[tuple[str, int]]:
        """Return each counted value of `fact` with its count, numbers in ascending order."""
        return sorted(self.counts[fact].items(), key=lambda pair: parse_number(pair[0]) or 0)

    def compute_odds_digest(self, setup: Setup) -> str:
        """Hash the odds that `setup` gives to the facts in `counts`.

        Probabilities are rounded, so that the cutoff of an endless chain does not affect it.
        """
        odds = get_panel_odds(setup)
        rounded = (
            (fact, str(value), round(float(chance), _ODDS_DECIMALS))
            for fact in self.counts
            if fact == "outcome" or fact in odds.facts
            for value, chance in odds.chances(fact).items()
        )
        return compute_digest(sorted(row for row in rounded if row[-1]))

    def is_consistent_with(self, setup: Setup) -> bool:
        """Whether the odds of `setup` allow each count, within the binomial sampling error."""
        odds = get_panel_odds(setup)
        for fact, counts in self.counts.items():
            if fact != "outcome" and fact not in odds.facts:
                return False
            chances = {str(value): float(chance) for value, chance in odds.chances(fact).items()}
            if counts.keys() - chances.keys():
                return False
            for value, chance in chances.items():
                expected = self.rolls * chance
                tolerance = _MAX_STANDARD_DEVIATIONS * sqrt(expected * (1 - chance))
                if abs(counts.get(value, 0) - expected) > tolerance + _RARE_VALUE_TOLERANCE:
                    return False
        return True

    def roll(self, setup: Setup, number: int) -> Resolution:
        """Return roll `number`, counted from 1. Like the odds, it stops at the first choice."""
        return setup.resolve_as_odds(DiceSource(rng=Random(f"{self.seed}/{number}")))

    def add_rolls(
        self, setup: Setup, facts: Iterable[str], roll_count: int, budget: Budget
    ) -> Sample:
        """Return a copy with `roll_count` more rolls.

        After the first, stop if `budget` runs out.
        """
        if roll_count > 1:
            mark_long_running()
        counts = {fact: Counter(self.counts.get(fact, {})) for fact in facts}
        number = self.rolls
        for number in range(self.rolls + 1, self.rolls + roll_count + 1):
            result = self.roll(setup, number)
            for fact, counter in counts.items():
                # An estimate may have missed the rare branch that leaves a fact unset.
                value = result.outcome if fact == "outcome" else result.facts.get(fact)
                if value is not None:
                    counter[str(value)] += 1
            if budget.is_exhausted:
                break
        return Sample(seed=self.seed, rolls=number, counts=counts)
