"""The odds of a solved rule, with each fact's distribution computed on first access."""

from collections.abc import Mapping
from dataclasses import fields
from fractions import Fraction
from functools import cached_property
from typing import Any

from rulebook.catalogue.schema import Action, Results
from rulebook.engine.distributions import Distribution, SolvedNode
from rulebook.engine.results import Fact, Odds, OddsLabels, Offer


class SolvedOdds(Odds):
    """Lazy odds that retain every branch of the rule. Call `evaluate` before caching them."""

    _action: Action
    _results: Results
    _solved: SolvedNode
    _sorted_outcomes: list[str]

    def __init__(self, action: Action, results: Results, solved: SolvedNode) -> None:
        vars(self).update(
            action=action.id,
            assumed_choices=solved.assumed_choices,
            _action=action,
            _results=results,
            _solved=solved,
            _sorted_outcomes=action.sort_outcomes(solved.weights, results),
        )

    @cached_property
    def outcomes(self) -> Mapping[str, Fraction]:
        weights, total = self._solved.weights, self._solved.total
        return {outcome: Fraction(weights[outcome], total) for outcome in self._sorted_outcomes}

    @cached_property
    def cutoff(self) -> Fraction:
        return 1 - Fraction(sum(self._solved.weights.values()), self._solved.total)

    def chances(self, fact: str) -> Mapping[Any, Fraction]:
        if fact == "outcome" or "facts" in vars(self):
            return super().chances(fact)
        distribution = self._solved.get_recorded(fact)
        if distribution is None or not distribution.is_complete:
            return {}
        return dict(sorted(self._to_chances(distribution).items()))

    @cached_property
    def facts(self) -> Mapping[str, Mapping[Fact, Fraction]]:
        names = (key for key in self._solved.get_recorded_keys() if isinstance(key, str))
        return {name: chances for name in names if (chances := self.chances(name))}

    @cached_property
    def offered(self) -> Mapping[Offer, Fraction]:
        return {
            key: self._to_chances(distribution)[True]
            for key in self._solved.get_recorded_keys()
            if isinstance(key, Offer) and (distribution := self._solved.get_recorded(key))
        }

    @cached_property
    def labels(self) -> OddsLabels:
        return OddsLabels(
            self._action.name,
            self._action.summary,
            {outcome: self._results.outcomes[outcome] for outcome in self.outcomes},
            {fact: self._results.facts[fact] for fact in self.facts},
            self._action.select_charted(self.facts),
        )

    def evaluate(self) -> Odds:
        return Odds(*self._get_field_values())

    def __eq__(self, other: object) -> bool:
        return self.evaluate() == (other.evaluate() if isinstance(other, SolvedOdds) else other)

    def __reduce__(self) -> tuple[type[Odds], tuple[Any, ...]]:
        return Odds, self._get_field_values()

    def _to_chances(self, distribution: Distribution) -> dict[Any, Fraction]:
        """`distribution` is conditional on a branch that is not cut off."""
        weight, total = sum(self._solved.weights.values()), self._solved.total
        return distribution.to_chances(1 if weight == total else Fraction(weight, total))

    def _get_field_values(self) -> tuple[Any, ...]:
        return tuple(getattr(self, field.name) for field in fields(Odds))
