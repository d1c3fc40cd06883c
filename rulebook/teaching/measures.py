"""Scalar statistics of an action's odds: a probability, a mean, or a mean per unit of cost."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from rulebook.engine.results import Fact, Odds
from rulebook.errors import look_up
from rulebook.game.estimated_odds import EstimatedOdds, compute_share_interval, get_panel_odds
from rulebook.game.loaded_game import Setup
from rulebook.text import to_sentence_case

_OddsGetter = Callable[[Setup], Odds]


@dataclass(frozen=True)
class Measure:
    """`fact` is `outcome`, `offer` or a fact's name. For a rate, `value` names the divisor."""

    id: str
    name: str
    kind: Literal["chance", "against", "average", "rate"]
    fact: str
    value: Fact = ""

    @property
    def is_chance(self) -> bool:
        return self.kind in ("chance", "against")

    @property
    def label(self) -> str:
        return f"{'Chance' if self.is_chance else 'Average'}: {self.name}"

    @property
    def phrase(self) -> str:
        """The measure's description, worded as the subject of a sentence."""
        if self.kind == "against":
            return f"The chance of {self.name[0].lower()}{self.name[1:]}"
        return f"The {'chance' if self.is_chance else 'average'} of “{self.name}”"

    def evaluate(self, odds: Odds) -> Fraction | None:
        """Return the measure's value, or `None` if it is undefined for `odds`."""
        if self.fact == "offer":
            return odds.offers.get(str(self.value), Fraction())
        if self.fact != "outcome" and self.fact not in odds.facts:
            return None
        if self.is_chance:
            chances, should_match = odds.chances(self.fact), self.kind == "chance"
            return sum(
                (p for v, p in chances.items() if (v == self.value) == should_match), Fraction()
            )
        mean = odds.mean(self.fact)
        if self.kind == "average" or mean is None:
            return mean
        cost = odds.mean(str(self.value)) if self.value in odds.facts else None
        return mean / cost if cost else None

    def compute_interval(self, odds: Odds | None) -> tuple[float, float] | None:
        """Return the 95% interval of the measure, or `None` unless `odds` estimates it.

        That of a rate spans the ratios of the ends of both means' intervals.
        """
        if not isinstance(odds, EstimatedOdds) or (amount := self.evaluate(odds)) is None:
            return None
        if self.is_chance:
            return compute_share_interval(amount, odds.sample_count)
        means = odds.get_distribution(self.fact).mean_interval
        if self.kind == "average":
            return means
        costs = odds.get_distribution(str(self.value)).mean_interval
        rates = [mean / cost for mean in means for cost in costs if costs[0] > 0]
        return (min(rates), max(rates)) if rates else None


def collect_measures(
    setups: Iterable[Setup], get_odds: _OddsGetter = get_panel_odds
) -> dict[str, Measure]:
    """Return the measures of all `setups` by id: outcomes, then facts, then offers.

    A fact that duplicates an outcome is omitted.
    """
    all_setups = list(setups)
    outcomes = {measure.label: measure for measure in _iter_outcome_measures(all_setups, get_odds)}
    measures = {measure.id: measure for measure in outcomes.values()}
    for measure in (
        m
        for read in (_iter_fact_measures, _iter_offer_measures)
        for setup in all_setups
        for m in read(setup, get_odds(setup))
    ):
        same_label = outcomes.get(measure.label)
        if same_label is None:
            measures.setdefault(measure.id, measure)
        elif any(
            measure.evaluate(odds) != same_label.evaluate(odds)
            for odds in map(get_odds, all_setups)
        ):
            measures.setdefault(measure.id, replace(measure, name=f"{measure.name}, in any way"))
    return measures


def find_measure(name: object, measures: Mapping[str, Measure]) -> Measure:
    """Return the measure with the id `name`. The `outcome:` or `offer:` prefix is optional."""
    unprefixed = {
        m.id.partition(":")[2]: m for m in measures.values() if m.fact in ("outcome", "offer")
    }
    plain = {key: m for key, m in measures.items() if m.fact not in ("outcome", "offer")}
    return measures.get(str(name)) or look_up("measure", name, unprefixed | plain)


def get_default_measure(
    setup: Setup, measures: Mapping[str, Measure], get_odds: _OddsGetter = get_panel_odds
) -> Measure:
    """Return the measure that best matches the first chart of the action's panel."""
    outcomes = [m for m in measures.values() if m.fact == "outcome"]
    by_fact = {m.fact: m for m in reversed([*measures.values()])}
    by_fact["outcome"] = outcomes[-1]
    charted = [fact for fact in setup.action.chart if fact != "outcome" or len(outcomes) > 1]
    return next(
        by_fact[fact] for fact in (*charted, *get_odds(setup).facts, "outcome") if fact in by_fact
    )


def _iter_outcome_measures(setups: list[Setup], get_odds: _OddsGetter) -> Iterator[Measure]:
    labels: dict[str, str] = {}
    for game in dict.fromkeys(setup.game for setup in setups):
        per_setup = [get_odds(setup).outcomes for setup in setups if setup.game is game]
        seen = dict.fromkeys(
            o for outcomes in sorted(per_setup, key=len, reverse=True) for o in outcomes
        )
        results = game.data.results
        action = next(setup.action for setup in setups if setup.game is game)
        labels |= {key: results.outcomes[key] for key in action.sort_outcomes(seen, results)}
    for outcome, label in labels.items():
        yield Measure(f"outcome:{outcome}", label, "chance", "outcome", outcome)
    if len(labels) > 2:
        worst, label = next(iter(labels.items()))
        yield Measure(
            f"outcome:not-{worst}", f"Anything but “{label}”", "against", "outcome", worst
        )


def _iter_fact_measures(setup: Setup, odds: Odds) -> Iterator[Measure]:
    data = setup.game.data
    cost = data.about.cost_fact or ""
    for fact, chances in odds.facts.items():
        label = data.results.facts[fact]
        if any(isinstance(value, bool) for value in chances):
            yield Measure(fact, label, "chance", fact, True)
        elif odds.mean(fact) is None:
            for value in chances:
                name = f"{label}, {to_sentence_case(str(value))}"
                yield Measure(f"{fact}:{value}", name, "chance", fact, value)
        else:
            yield Measure(fact, label, "average", fact)
            if cost in odds.facts and fact != cost and fact in setup.action.chart:
                unit = cost.removesuffix("s")
                yield Measure(f"{fact}-per-{unit}", f"{label} per {unit}", "rate", fact, cost)


def _iter_offer_measures(setup: Setup, odds: Odds) -> Iterator[Measure]:
    for offer in odds.offered:
        if offer.group:
            name = f"{offer.label} on offer"
            yield Measure(f"offer:{offer.id}", name, "chance", "offer", offer.id)
