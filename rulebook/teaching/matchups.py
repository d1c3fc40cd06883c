"""Solves each attack that a game declares against each of its defences."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from threading import Lock

from cachetools import LRUCache, cached

from rulebook.catalogue.schema import Character
from rulebook.checkpoints import checkpoint, mark_long_running
from rulebook.engine.results import Odds
from rulebook.errors import InputError, RefusedError
from rulebook.game.loaded_game import LoadedGame, Setup
from rulebook.game.matchup_plan import (
    MatchupAttack,
    MatchupDefence,
    MatchupGroup,
    MatchupPlan,
    compute_mean,
)
from rulebook.text import format_number, quote_value

_EFFECT_DIGITS = 6
"""The decimal places that are compared, so that the `cutoff` of two odds breaks no tie."""


@dataclass(frozen=True)
class Cell:
    """`cost` is the attack's, as the mean of the game's `cost_fact` or else as its `price`."""

    setup: Setup
    chance: Fraction
    effect: Fraction | None
    cost: float
    cost_text: str


@dataclass(frozen=True)
class Row:
    """`cells` and `refusals` are by defence key, in the order of the grid's columns."""

    key: str
    name: str
    condition: str
    cells: Mapping[str, Cell]
    refusals: Mapping[str, str]

    @property
    def baseline(self) -> Cell | None:
        """The cell that the chart shows: that of the first defence that applies."""
        return next(iter(self.cells.values()), None)

    def dominates(self, other: Row) -> bool:
        """Whether it is no worse than `other` in both effect and cost, and better in one."""
        first, second = self.baseline, other.baseline
        if self.condition or other.condition or not (first and second):
            return False
        if first.effect is None or second.effect is None:
            return False
        gain, saving = round(first.effect - second.effect, _EFFECT_DIGITS), second.cost - first.cost
        return gain >= 0 and saving >= 0 and bool(gain or saving)


@dataclass(frozen=True)
class Grid:
    group: MatchupGroup
    rows: Sequence[Row]

    @property
    def defences(self) -> list[MatchupDefence]:
        """The defences that apply to at least one attack."""
        return [d for d in self.group.defences if any(d.key in row.cells for row in self.rows)]

    def find_dominator(self, row: Row) -> Row | None:
        """Return an undominated row that dominates `row`, or `None` if `row` is undominated."""
        rivals = [other for other in self.rows if other.dominates(row)]
        return next((r for r in rivals if not any(o.dominates(r) for o in rivals)), None)


@dataclass(frozen=True)
class Matchups:
    game_id: str
    plan: MatchupPlan
    grids: Sequence[Grid]

    def to_chances(self) -> dict[tuple[str, str], Fraction]:
        return {
            (f"{self.game_id}/{row.key}", f"{self.game_id}/{defence_key}"): cell.chance
            for grid in self.grids
            for row in grid.rows
            for defence_key, cell in row.cells.items()
        }


def read_fighter(game: LoadedGame, name: str, raw_value: object) -> Character | None:
    """Parse the argument `name`: a sample's key, a mapping of values, or `None`."""
    if raw_value is None:
        return None
    if isinstance(raw_value, str):
        return game.read_character({"character": raw_value})
    if isinstance(raw_value, Mapping):
        return game.read_character(raw_value)
    expected = "a sample character's key or a mapping of values"
    raise InputError(name, f"{name} must be {expected}; got {quote_value(raw_value)}.")


def _create_cache_key(game: LoadedGame, *arguments: object) -> tuple[LoadedGame, str]:
    return game, repr(arguments)


@cached(LRUCache(16), key=_create_cache_key, lock=Lock())
def solve_matchups(
    game: LoadedGame, attacker: Character | None, foe: Character | None, rulings: Mapping[str, str]
) -> Matchups:
    """Solve every cell. A side that is `None` has the default inputs of each panel."""
    plan_matchups = game.require_feature(
        game.definition.code.plan_matchups, "list of attacks and defences"
    )
    mark_long_running()
    with game.guard_rule():
        plan = plan_matchups(game.data, attacker, foe)
    grids = [
        Grid(group, [_solve_row(game, plan, group, attack, rulings) for attack in group.attacks])
        for group in plan.groups
    ]
    return Matchups(game.id, plan, grids)


def _solve_row(
    game: LoadedGame,
    plan: MatchupPlan,
    group: MatchupGroup,
    attack: MatchupAttack,
    rulings: Mapping[str, str],
) -> Row:
    cells, refusals = {}, {}
    for defence in group.defences:
        if attack.defence_keys is not None and defence.key not in attack.defence_keys:
            continue
        checkpoint()
        action, panel_inputs = attack.panels[defence.key] if attack.panels else (attack.action, {})
        controls = game.get_controls(action)
        all_inputs = {**attack.inputs, **defence.inputs, **panel_inputs}
        inputs = {name: value for name, value in all_inputs.items() if name in controls}
        try:
            setup = game.set_up(action, inputs, rulings)
            odds = setup.compute_odds()
        except (InputError, RefusedError) as error:
            refusals[defence.key] = str(error)
            continue
        with game.guard_rule():
            chance = plan.chance.read_value(odds) or Fraction(0)
            effect = plan.effect.read_value(odds) if plan.effect else chance
        cells[defence.key] = Cell(setup, chance, effect, *_compute_cost(setup, attack, odds))
    key, name = attack.variant or (attack.action.key, attack.action.name)
    return Row(key, name, attack.condition, cells, refusals)


def _compute_cost(setup: Setup, attack: MatchupAttack, odds: Odds) -> tuple[float, str]:
    """Return the cost of `attack` and its preparation, as a number and as text."""
    game = setup.game
    parts = [game.apply_rulings(a, setup.rulings) for a in filter(None, [attack.preparation])]
    cost_fact = game.data.about.cost_fact
    if cost_fact and (mean := compute_mean(odds, attack.cost_fact or cost_fact)) is not None:
        cost = round(float(mean), 2) + sum(part.price for part in parts)
        unit = cost_fact.removesuffix("s") if cost == 1 else cost_fact
        return cost, f"{format_number(cost)} {unit}"
    parts.append(attack.action.apply_rulings(setup.rulings, game.data))
    return sum(part.price for part in parts), " + ".join(part.cost for part in parts)
