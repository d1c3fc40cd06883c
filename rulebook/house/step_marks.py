"""A game under house rules, which marks each step and row that differs from the stock book.

Rules are unaware of houses. The same rule is replayed on the stock data with the same dice, and a
step retains its basis only if the replay produces an identical step. Any other is a house rule.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from functools import cached_property, partial
from random import Random
from typing import Any

from rulebook.catalogue.house_changes import HOUSE_SUFFIX, add_house_suffix
from rulebook.catalogue.schema import Character, GameData, ReferenceTable
from rulebook.engine.dice import Faces, RollSpec
from rulebook.engine.dice_source import DiceSource
from rulebook.engine.results import Resolution, Roll, Verdict
from rulebook.engine.rolling import RollingTable
from rulebook.engine.table import Table
from rulebook.errors import RefusedError, RulebookError
from rulebook.game.fight_rules import FightRules
from rulebook.game.loaded_game import LoadedGame, Setup, get_cached_odds
from rulebook.game.moves import LogEntry


class HouseGame(LoadedGame):
    @cached_property
    def reference_tables(self) -> Mapping[str, ReferenceTable]:
        """The game's tables, with a mark on each row that differs from the stock book."""
        assert self.data.house
        build_tables = self.definition.code.build_reference_tables
        stock, tables = build_tables(self.data.house.stock), build_tables(self.data)
        return {key: _mark_table(table, stock.get(key)) for key, table in tables.items()}

    def guard_rule(self) -> AbstractContextManager[None]:
        """Convert a rule's exception to `RefusedError`, since loading cannot try every input."""
        return translate_house_errors()

    def is_changed_by_house(self, setup: Setup) -> bool:
        """Return whether the entry, effect, steps or odds of `setup` differ from the stock book."""
        house, action = self.data.house, setup.action
        assert house
        if house.get_changes("actions", action.id):
            return True
        if not house.alters_rules:
            return False
        stock_game = self._stock_game
        stock_rulings = house.to_stock_rulings(setup.rulings, self.data)
        stock = Setup(stock_game, stock_game.data.actions[action.key], setup.inputs, stock_rulings)
        try:
            with translate_house_errors():
                return _summarize_setup(setup) != _summarize_setup(stock)
        except RulebookError:
            return True

    @cached_property
    def _stock_game(self) -> LoadedGame:
        assert self.data.house
        return LoadedGame(self.definition, self.data.house.stock)

    def mark_roll(self, result: Resolution, setup: Setup) -> Resolution:
        def play_stock_rule(table: Table[Any]) -> Verdict:
            entry = table.data.actions[setup.action.key]
            return self.get_rule(setup.action).play(setup.model, entry, table)

        return _mark_steps(result, self.data, setup.rulings, play_stock_rule)

    def mark_move(
        self,
        entry: LogEntry,
        rules: FightRules[Any, Any],
        cast: tuple[Character, ...],
        before: Any,
        stock_state: Any,
    ) -> LogEntry:
        """Replay from `stock_state`, since one move may read a value that a later one shows.

        If the stock rules refuse the move, mark its steps as house rules and continue from the
        actual state.
        """
        stock_states: list[Any] = []

        def play_from(start: Any, table: Table[Any]) -> Verdict:
            stock_rules = type(rules)(table.data, rules.scene, table.rulings, rules.revision)
            start = stock_rules.create_state(cast) if start is None else start
            if stock_rules.get_turn(start).actor != rules.get_turn(before).actor:
                raise RefusedError("It is somebody else's move.")
            after, verdict = stock_rules.apply(start, entry.original_move, table)
            stock_states.append(after)
            return verdict

        mark = partial(_mark_steps, entry.resolution, self.data, rules.rulings)
        marked_steps = mark(partial(play_from, stock_state))
        if not entry.resolution.pending:
            if not stock_states:
                mark(partial(play_from, before))
            stock_state = stock_states[0] if stock_states else entry.state
        return replace(entry, resolution=marked_steps, stock_state=stock_state)


def _summarize_setup(setup: Setup) -> tuple[object, ...]:
    """Return what a panel shows for `setup`: its effect, its odds, and a seeded roll's steps."""
    effect = setup.game.apply_rulings(setup.action, setup.rulings).effect
    if setup.refusal:
        return effect, setup.refusal
    odds, result = get_cached_odds(setup), setup.resolve(DiceSource(rng=Random(0)))
    return effect, odds.outcomes, odds.facts, odds.offers, [step.text for step in result.steps]


@contextmanager
def translate_house_errors() -> Iterator[None]:
    try:
        yield
    except RulebookError:
        raise
    except Exception as error:
        problem = _describe_exception(error)
        raise RefusedError(f"The house rules leave this with {problem}.") from error


def _mark_steps(
    result: Resolution,
    data: GameData,
    rulings: Mapping[str, str],
    rule: Callable[[Table[Any]], Verdict],
) -> Resolution:
    """Return `result` with its house steps marked. `rule` must read all data from its table."""
    house = data.house
    if house is None or not house.alters_rules:
        return result
    stock_rulings = house.to_stock_rulings(rulings, data)
    replay = RollingTable(house.stock, stock_rulings, _RecordedDice(result.rolls), result.choices)
    # If the replay fails, as on a move that only the house allows, later steps are house rules.
    with suppress(Exception):
        replay.resolve(result.action, result.inputs, rule)
    is_new_action = result.action.partition("/")[2] in house.get_added_keys("actions")
    # A fight's state may carry a house entry to the replay, but its name has the mark.
    stock_steps = {
        step for step in replay.steps if not is_new_action and HOUSE_SUFFIX not in step.text
    }
    steps = (
        step
        if replace(step, text=step.text.replace(HOUSE_SUFFIX, "")) in stock_steps
        else replace(step, basis="house", ruling=None, companion=None)
        for step in result.steps
    )
    return replace(result, steps=tuple(steps))


def _mark_table(table: ReferenceTable, stock: ReferenceTable | None) -> ReferenceTable:
    if stock is None or (table.title, table.columns) != (stock.title, stock.columns):
        return replace(table, basis_id="house")
    rows = tuple(
        row if row in stock.rows else (add_house_suffix(row[0]), *row[1:]) for row in table.rows
    )
    has_removed_rows = len(rows) < len(set(stock.rows))
    return replace(table, rows=rows, basis_id="house" if has_removed_rows else table.basis_id)


class _RecordedDice(DiceSource):
    """Supplies the faces of each recorded roll in turn, as far as they fit the roll spec."""

    def __init__(self, rolls: Iterable[Roll]) -> None:
        super().__init__()
        self._rolls = iter(rolls)

    def roll_faces(self, roll_spec: RollSpec[Any]) -> Faces:
        roll = next(self._rolls, None) if roll_spec.count_missing(()) else None
        faces = roll.faces if roll and roll.die == roll_spec.die else ()
        return DiceSource(faces, Random(0)).roll_faces(roll_spec)


def _describe_exception(error: Exception) -> str:
    if isinstance(error, KeyError) and error.args:
        return f"no entry for {error.args[0]!r}"
    if isinstance(error, ZeroDivisionError):
        return "a division by zero"
    return "no row or option that fits"
