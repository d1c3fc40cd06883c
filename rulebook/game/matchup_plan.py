"""The attacks and defences that a game declares for its matchup grid."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from rulebook.catalogue.schema import Action, Character
from rulebook.engine.results import Odds


class MatchupAttack(NamedTuple):
    """A grid row: `action` with `inputs`. Inputs that `action` does not take are ignored.

    `variant` is the key and name of a row that differs from the plain action. The cost of
    `preparation` is added to the action's. `defence_keys` limits the defences that apply.
    `condition` names the situation that a row needs, and excludes it from dominance.

    For an attack that has no panel, `panels` gives each defence key the action and additional
    inputs that replace `action`, and `cost_fact` is the fact that holds the attack's cost there.
    """

    action: Action
    inputs: Mapping[str, object]
    variant: tuple[str, str] | None = None
    preparation: Action | None = None
    defence_keys: frozenset[str] | None = None
    condition: str = ""
    panels: Mapping[str, tuple[Action, Mapping[str, object]]] | None = None
    cost_fact: str = ""


class MatchupDefence(NamedTuple):
    """A grid column. Its `inputs` override those of each attack."""

    key: str
    name: str
    inputs: Mapping[str, object]
    cost: str = ""


class MatchupGroup(NamedTuple):
    """Attacks that share a grid. The chart uses the first defence that applies."""

    name: str
    attacks: Sequence[MatchupAttack]
    defences: Sequence[MatchupDefence]
    note: str = ""


class MatchupMeasure(NamedTuple):
    """A number that `read_value` derives from a cell's odds, or `None` if it does not apply."""

    label: str
    read_value: Callable[[Odds], Fraction | None]


class MatchupPlan(NamedTuple):
    """`chance` is the measure in the grid. `effect` is that in the chart, by default `chance`."""

    groups: Sequence[MatchupGroup]
    chance: MatchupMeasure
    effect: MatchupMeasure | None = None


def get_character_inputs(
    character: Character | None, names: Iterable[str], prefix: str = ""
) -> dict[str, object]:
    """Return the fields `names` of `character`, with `prefix` on each key. `None` has no fields."""
    return {prefix + name: getattr(character, name) for name in names} if character else {}


def compute_mean(odds: Odds, fact: str) -> Fraction | None:
    """Return the mean of `fact`, or `None` if some branch leaves it unset."""
    chances = odds.chances(fact)
    return sum((value * p for value, p in chances.items()), Fraction(0)) if chances else None


def compute_positive_chance(odds: Odds, fact: str) -> Fraction:
    """Return the chance that `fact` is true or above 0."""
    return sum((p for value, p in odds.chances(fact).items() if value > 0), Fraction(0))
