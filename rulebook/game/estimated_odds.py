"""Odds that are estimated by rolling a rule many times, for when exact ones would take too long."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from math import ceil, inf, sqrt
from random import Random
from typing import Any

from rulebook.checkpoints import get_cpu_seconds, mark_long_running
from rulebook.engine.dice import Faces
from rulebook.engine.dice_source import DiceSource
from rulebook.engine.fact_distribution import FactDistribution
from rulebook.engine.results import Decision, Fact, Odds, OddsLabels, Offer, Resolution
from rulebook.engine.rolling import create_unused_choice_error
from rulebook.errors import DiceError, InputError, OddsLimitError, RefusedError
from rulebook.game.function_rules.execution import (
    create_hidden_state_error,
    create_mixed_fact_error,
)
from rulebook.game.loaded_game import Setup, get_cached_odds
from rulebook.text import quote_value

DEFAULT_SAMPLE_COUNT = 20_000
MAX_SAMPLE_COUNT = 10_000_000

_PANEL_SAMPLE_COUNT = 10_000
_PANEL_FACE_COUNT = 50_000
"""A panel stops sampling after this many faces, which take about a second."""
_Z_95 = 1.959964
_REPLAY_COUNT = 200


def compute_share_interval(share: Fraction | float, sample_count: int) -> tuple[float, float]:
    """Return the 95% Wilson interval of a result that came up in this `share` of the rolls."""
    p, spread = float(share), _Z_95**2 / sample_count
    centre = (p + spread / 2) / (1 + spread)
    radius = sqrt(spread * p * (1 - p) + spread**2 / 4) / (1 + spread)
    return (centre - radius if share else 0.0), (centre + radius if share < 1 else 1.0)


class EstimatedDistribution(FactDistribution):
    """The distribution of a fact in `sample_count` rolls."""

    def __init__(
        self, fact: str, label: str, chances: Mapping[Any, Fraction], sample_count: int
    ) -> None:
        super().__init__(fact, label, chances)
        self.sample_count = sample_count

    @property
    def mean_interval(self) -> tuple[float, float]:
        """The 95% interval of the mean, by the normal approximation."""
        radius = _Z_95 * self.standard_deviation / sqrt(max(1, self.sample_count - 1))
        return float(self.mean) - radius, float(self.mean) + radius


@dataclass(frozen=True, repr=False)
class EstimatedOdds(Odds):
    """Each chance is a share of `sample_count` rolls. A result that never came up is absent.

    `examples` holds the faces of a roll for each `(fact, value)`, where `fact` may be `outcome`.
    `reason` says why there are no exact odds, if they were tried.
    """

    sample_count: int
    examples: Mapping[tuple[str, Fact], Faces] = field(compare=False)
    reason: str = ""

    @property
    def max_error_points(self) -> float:
        """An upper bound on the radius of any chance's 95% interval, in percentage points."""
        return ceil(500 * _Z_95 / sqrt(self.sample_count)) / 10

    def get_interval(self, value: Fact, fact: str = "outcome") -> tuple[float, float]:
        """Return the 95% Wilson interval of the chance that `fact` has this `value`."""
        if fact == "outcome" and isinstance(value, bool):
            value = "success" if value else "failure"
        share = self._require_chances(fact).get(value, Fraction())
        return compute_share_interval(share, self.sample_count)

    def get_distribution(self, fact: str) -> EstimatedDistribution:
        label = super().get_distribution(fact).label
        return EstimatedDistribution(fact, label, self.facts[fact], self.sample_count)

    def __repr__(self) -> str:
        odds_text = super().__repr__().removeprefix("<Odds").removesuffix(">")
        return f"<Estimated odds{odds_text} From {self.sample_count:,} rolls.>"


def get_panel_odds(setup: Setup) -> Odds:
    """Return the exact odds or, if they would take too long, an estimate."""
    if setup.game.get_rule(setup.action).is_function_rule:
        return _get_function_rule_odds(setup)
    return get_cached_odds(setup)


def find_refusal_error(setup: Setup) -> RefusedError | None:
    """Return the error that prevents both exact and estimated odds of `setup`, if any."""
    if not isinstance(setup.refusal_error, OddsLimitError):
        return setup.refusal_error
    try:
        _get_function_rule_odds(setup)
    except RefusedError as error:
        return error
    return None


def find_estimate(setup: Setup) -> EstimatedOdds | None:
    """Return the estimated odds, or `None` if the odds are exact or do not exist."""
    if not setup.game.get_rule(setup.action).is_function_rule or find_refusal_error(setup):
        return None
    odds = _get_function_rule_odds(setup)
    return odds if isinstance(odds, EstimatedOdds) else None


def get_assumption(setup: Setup) -> str:
    """Return the `assumption` of a function rule's odds, or ""."""
    has_odds = setup.game.get_rule(setup.action).is_function_rule and not find_refusal_error(setup)
    return _get_function_rule_odds(setup).assumption if has_odds else ""


def find_example_faces(setup: Setup, fact: str, value: Fact) -> Faces:
    """Return faces that give `fact` this `value`, which must have a chance in `get_panel_odds`."""
    estimate = find_estimate(setup)
    return estimate.examples[fact, value] if estimate else setup.find_faces(fact, value)


@lru_cache(maxsize=32)
def _get_function_rule_odds(setup: Setup) -> Odds:
    try:
        return get_cached_odds(setup)
    except OddsLimitError as error:
        reason = str(error)
    estimate = estimate_odds(setup, _PANEL_SAMPLE_COUNT, 1, max_face_count=_PANEL_FACE_COUNT)
    return replace(estimate, reason=reason)


def estimate_odds(
    setup: Setup,
    sample_count: int,
    seed: int | None,
    choices: tuple[str, ...] = (),
    max_face_count: float = inf,
    timeout_seconds: float = inf,
) -> EstimatedOdds:
    """Roll `setup` `sample_count` times, or until `max_face_count` or `timeout_seconds`."""
    if type(sample_count) is not int or not 0 < sample_count <= MAX_SAMPLE_COUNT:
        raise InputError(
            "sample_count",
            f"sample_count must be a whole number from 1 to {MAX_SAMPLE_COUNT:,}; "
            f"got {quote_value(sample_count)}.",
        )
    mark_long_running()
    dice_source, tally = DiceSource(rng=Random(seed)), _Tally()
    deadline = get_cpu_seconds() + timeout_seconds
    while tally.roll_count < sample_count and tally.face_count < max_face_count:
        result = setup.resolve_as_odds(dice_source, choices)
        if tally.roll_count < _REPLAY_COUNT:
            _check_replay(setup, result, choices)
        tally.add_result(result)
        if deadline < inf and get_cpu_seconds() > deadline:
            break
    if tally.max_choice_count < len(choices):
        raise create_unused_choice_error(choices[tally.max_choice_count])
    return tally.build_odds(setup)


class _Tally:
    def __init__(self) -> None:
        self.roll_count = self.face_count = self.max_choice_count = 0
        self._counts: defaultdict[str, Counter[Any]] = defaultdict(Counter)
        self._offer_counts: Counter[Offer] = Counter()
        self._examples: dict[tuple[str, Fact], Faces] = {}
        self._decisions: dict[tuple[str, str], Decision] = {}

    def add_result(self, result: Resolution) -> None:
        faces = result.dice
        self.roll_count += 1
        self.face_count += len(faces)
        self.max_choice_count = max(self.max_choice_count, len(result.decisions))
        for fact, value in (("outcome", result.outcome), *result.facts.items()):
            self._counts[fact][value] += 1
            self._examples.setdefault((fact, value), faces)
        for decision in result.decisions:
            self._decisions.setdefault((decision.choice.prompt, decision.option.id), decision)
        if result.pending:
            self._offer_counts.update(Offer(o.id, o.label, o.group) for o in result.pending.open)

    def build_odds(self, setup: Setup) -> EstimatedOdds:
        action, results = setup.action, setup.game.data.results
        outcome_counts = self._counts.pop("outcome")
        ordered = results.sort_outcomes(sorted(outcome_counts))
        outcomes = self._to_shares({outcome: outcome_counts[outcome] for outcome in ordered})
        facts = {}
        for fact, counts in self._counts.items():
            if len({isinstance(value, str) for value in counts}) > 1:
                raise create_mixed_fact_error(action.name, fact)
            if counts.total() == self.roll_count:
                facts[fact] = self._to_shares(dict(sorted(counts.items())))
        labels = OddsLabels(
            action.name,
            action.summary,
            {outcome: results.outcomes[outcome] for outcome in outcomes},
            {fact: results.facts[fact] for fact in facts},
            action.select_charted(facts),
        )
        return EstimatedOdds(
            action=action.id,
            outcomes=outcomes,
            facts=facts,
            offered=self._to_shares(self._offer_counts),
            cutoff=Fraction(),
            labels=labels,
            assumed_choices=tuple(self._decisions.values()),
            sample_count=self.roll_count,
            examples=self._examples,
        )

    def _to_shares[T](self, counts: Mapping[T, int]) -> dict[T, Fraction]:
        return {value: Fraction(count, self.roll_count) for value, count in counts.items()}


def _check_replay(setup: Setup, result: Resolution, choices: tuple[str, ...]) -> None:
    """Raise `RuleError` unless the dice of `result` give it again."""
    with suppress(DiceError):
        if setup.resolve_as_odds(DiceSource(result.dice), choices) == result:
            return
    raise create_hidden_state_error(setup.action.name)
