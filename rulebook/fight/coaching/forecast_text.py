"""Formats a forecast as one sentence."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from rulebook.fight.coaching.forecast import ForecastResult
from rulebook.game.meters import Meter
from rulebook.text import format_list

SECRET_ROLL_TEXT = "The GM rolls this in secret, so there is no forecast."
NO_CHANGE_TEXT = "No dice decide it, and no meter changes."

_MAX_CLAUSE_COUNT = 3
_MIN_REPORTED_CHANCE = Fraction(1, 50)
_LOW_CHANCE = Fraction(1, 8)


def format_summary(
    result: ForecastResult,
    meters: Mapping[str, Meter],
    outcomes: Mapping[str, Fraction],
    actor: str,
) -> str:
    """Return the chances without a full stop, or "" if no meter changes and no dice matter."""
    names = {name for name, _ in result.means}
    clauses_by_name = {name: list(_iter_clauses(result, meters, name, actor)) for name in names}

    def get_sort_key(name: str) -> tuple[bool, bool, str]:
        """Sort `actor` after others, but low chances last, so a defence starts with its risk."""
        return all(chance < _LOW_CHANCE for chance, _ in clauses_by_name[name]), name == actor, name

    clauses = [
        clause for name in sorted(names, key=get_sort_key) for clause in clauses_by_name[name]
    ]
    texts = [text for chance, text in clauses if chance >= _MIN_REPORTED_CHANCE]
    if texts := texts or [text for _, text in clauses]:
        return "; ".join(texts[:_MAX_CLAUSE_COUNT])
    likeliest = sorted(outcomes, key=lambda label: -outcomes[label])[:_MAX_CLAUSE_COUNT]
    if len(likeliest) < 2:
        return "There is a roll, but it harms nobody" if likeliest else ""
    return ", ".join(f"{format_chance(outcomes[label])} {label.lower()}" for label in likeliest)


def format_assumption(result: ForecastResult, actor: str) -> str:
    """Return the clause that states which answers the chances assume, or ""."""
    others = [name for name in result.answers if name != actor]
    if len(others) == 1 and len(labels := result.answers[others[0]]) == 1:
        return f", if {others[0]} picks “{min(labels)}”"
    if others:
        return f", if the sparring partner chooses for {format_list(others)}"
    return f", if {actor} goes on as the sparring partner would" if result.answers else ""


def format_chance(chance: Fraction | float) -> str:
    """Return a whole percentage, which is 0% or 100% only if `chance` is exactly that."""
    if 0 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 else f"{float(chance):.0%}"


def _iter_clauses(
    result: ForecastResult, meters: Mapping[str, Meter], name: str, actor: str
) -> Iterator[tuple[Fraction, str]]:
    """Yield the chance and text of each possible effect on the fighter `name`."""
    covered_chance = 1 - result.cutoff
    means = {
        key: mean for (fighter_name, key), mean in result.means.items() if fighter_name == name
    }
    numbers = {key: mean for key, mean in means.items() if not meters[key].condition}
    harms = [key for key, mean in numbers.items() if mean * meters[key].weight > 0]
    if harms:
        harm_chance = result.sum_chances(
            lambda change: any(change.get((name, key), 0) * meters[key].weight > 0 for key in harms)
        )
        chance = harm_chance / covered_chance
        whom = "be hurt" if name == actor else f"hurt {name}"
        prefix = f"{name} takes" if chance == 1 else f"{format_chance(chance)} to {whom},"
        yield chance, f"{prefix} {_format_amounts(result, meters, name, harms)}"
    for key, mean in numbers.items():
        if key not in harms and mean:
            verb = "gains" if mean > 0 else "loses"
            yield Fraction(1), f"{name} {verb} {_format_amounts(result, meters, name, [key])}"
    for key in sorted(means.keys() - numbers.keys(), key=lambda key: -abs(means[key])):
        chance, state = abs(means[key]), meters[key].singular
        fact = f"{name} is {state}" if means[key] > 0 else f"{name} is no longer {state}"
        yield chance, fact if chance == 1 else f"{format_chance(chance)} that {fact}"


def _format_amounts(
    result: ForecastResult, meters: Mapping[str, Meter], name: str, keys: list[str]
) -> str:
    means = {key: abs(result.means[name, key]) for key in keys}
    decimal_count = 1 if round(max(means.values()), 1) else 2
    rounded = {key: round(mean, decimal_count) for key, mean in means.items()}
    amounts = [meters[key].format_amount(mean) for key, mean in rounded.items() if mean]
    is_certain = all(len(result.compute_distribution(name, key)) == 1 for key in keys)
    return (format_list(amounts) if amounts else "next to nothing") + (
        "" if is_certain else " on average"
    )
