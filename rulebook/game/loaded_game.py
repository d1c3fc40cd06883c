"""A game's definition combined with its data, and the setup of one of its actions."""

__lazy_modules__ = ["rulebook.game.fight_rules", "rulebook.game.moves"]  # Python 3.14 ignores this.

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from random import Random
from threading import Lock
from types import MappingProxyType
from typing import Any

from cachetools import LRUCache, cached

from rulebook.catalogue.schema import Action, Character, GameData, ReferenceTable
from rulebook.engine.controls import Control, Pick, Value, Values, get_defaults, read_values
from rulebook.engine.dice import Faces
from rulebook.engine.dice_source import DiceSource
from rulebook.engine.distributions import SolvedNode
from rulebook.engine.inputs import Inputs
from rulebook.engine.results import Fact, Odds, Resolution, Verdict
from rulebook.engine.rolling import RollingTable
from rulebook.engine.table import Table
from rulebook.errors import InputError, MissingFeatureError, OddsLimitError, RefusedError, look_up
from rulebook.game.author_errors import translate_author_errors
from rulebook.game.definition import Game
from rulebook.game.fight_rules import FightRules
from rulebook.game.moves import LogEntry
from rulebook.game.rule import Rule
from rulebook.game.solved_odds import SolvedOdds
from rulebook.text import quote_value

_NO_GUARD = nullcontext()
_FIGHT_RULES_CACHE_SIZE = 32


class LoadedGame:
    """A game's `definition` and `data`.

    A house overrides `reference_tables`, `guard_rule`, `is_changed_by_house`, `mark_roll` and
    `mark_move` to show its changes.
    """

    def __init__(self, definition: Game, data: GameData) -> None:
        self.definition = definition
        self.data = data
        self._controls: dict[str, Mapping[str, Control]] = {}
        if definition.code.format_effect:
            actions = {
                key: self._attach_effect(action, self._default_rulings)
                for key, action in data.actions.items()
            }
            self.data = data.model_copy(update={"actions": MappingProxyType(actions)})

    @property
    def id(self) -> str:
        return self.definition.id

    def get_rule(self, action: Action) -> Rule:
        return self.definition.code.rules[action.rule]

    def get_controls(self, action: Action) -> Mapping[str, Control]:
        """Return the controls of `action`, with the defaults that its entry sets."""
        if action.id not in self._controls:
            controls = self.get_rule(action).build_controls(action, self.data)
            for name, default in read_values(controls.values(), action.defaults).items():
                controls[name] = replace(controls[name], default=default)
            self._controls[action.id] = MappingProxyType(controls)
        return self._controls[action.id]

    @cached_property
    def switches(self) -> Mapping[str, Pick]:
        return {
            name: Pick(ruling.name, ruling.text, ruling.options, name=name, default=ruling.default)
            for name, ruling in self.data.rulings.items()
            if ruling.default is not None
        }

    @cached_property
    def _default_rulings(self) -> Mapping[str, str]:
        return self.read_rulings({})

    @cached_property
    def reference_tables(self) -> Mapping[str, ReferenceTable]:
        """The game's tables, ready for display."""
        return self.definition.code.build_reference_tables(self.data)

    def guard_rule(self) -> AbstractContextManager[None]:
        """Return the context manager that wraps every call of a rule."""
        if self.definition.is_own:
            return translate_author_errors(self.definition.data_directory)
        return _NO_GUARD

    def is_changed_by_house(self, setup: Setup) -> bool:
        return False

    def mark_roll(self, result: Resolution, setup: Setup) -> Resolution:
        return result

    def mark_move(
        self,
        entry: LogEntry,
        rules: FightRules[Any, Any],
        cast: tuple[Character, ...],
        before: Any,
        stock_state: Any,
    ) -> LogEntry:
        """Annotate `entry`, played in the state `before`. `stock_state` is the previous entry's."""
        return entry

    def read_rulings(self, raw_values: object) -> dict[str, str]:
        """Return every switch's option, with defaults for those not in `raw_values`."""
        if raw_values is None:
            return dict(self._default_rulings)
        if not isinstance(raw_values, Mapping):
            raise InputError(
                "rulings", f"rulings must map names to options; got {quote_value(raw_values)}."
            )
        switches = self.switches.values()
        selected = get_defaults(switches) | read_values(switches, raw_values, "switchable ruling")
        return {name: str(option) for name, option in selected.items()}

    def list_actions(self, rulings: object = None) -> list[Action]:
        """Return every entry, with its cost and effect under `rulings`."""
        selected = self.read_rulings(rulings)
        return [self.apply_rulings(action, selected) for action in self.data.actions.values()]

    def apply_rulings(self, action: Action, rulings: Mapping[str, str]) -> Action:
        """Return `action` with its cost and effect under `rulings`, which has every switch."""
        action = action.apply_rulings(rulings, self.data)
        return action if rulings == self._default_rulings else self._attach_effect(action, rulings)

    def _attach_effect(self, action: Action, rulings: Mapping[str, str]) -> Action:
        """Return a copy of `action` whose cached `effect` is the game's sentence, if it has one."""
        format_effect = self.definition.code.format_effect
        if format_effect is None:
            return action
        effect = format_effect(action.apply_rulings(rulings, self.data), self.data, rulings)
        return action.model_copy(update={"effect": effect}) if effect else action

    def list_additions(self) -> list[str]:
        """Return the ids of the actions and scenes that a house adds."""
        house = self.data.house
        keys = (*house.get_added_keys("actions"), *house.get_added_keys("scenes")) if house else ()
        return [f"{self.id}/{key}" for key in keys]

    def compute_defaults(self, action: Action, values: Values) -> dict[str, Value]:
        """Return each input's default, which may depend on the other inputs in `values`."""
        controls = self.get_controls(action)
        defaults = get_defaults(controls.values())
        dependent_defaults = self.get_rule(action).inputs.get_dependent_defaults(
            defaults | dict(values), action, self.data
        )
        return defaults | {
            name: value for name, value in dependent_defaults.items() if name in controls
        }

    def set_up(self, action: Action, raw_values: Mapping[str, object], rulings: object) -> Setup:
        values = read_values(self.get_controls(action).values(), raw_values)
        inputs = self.compute_defaults(action, values) | values
        return Setup(self, action, inputs, self.read_rulings(rulings))

    def require_feature[T](self, value: T | None, name: str) -> T:
        """Return `value`. If it is `None` or empty, raise an error that the game has no `name`."""
        if not value:
            raise MissingFeatureError(f"{self.data.about.name} has no {name}.")
        return value

    def require_fight_rules(self) -> type[FightRules[Any, Any]]:
        return self.require_feature(self.definition.code.fight_rules, "fight rules")

    def get_fight_rules(
        self, scene_key: str, rulings: object, revision: int
    ) -> FightRules[Any, Any]:
        """Fights of one scene share the result, and so the cache entries that are keyed by it."""
        return self._get_cached_rules(
            scene_key, tuple(self.read_rulings(rulings).items()), revision
        )

    @cached_property
    def _get_cached_rules(self) -> Callable[..., FightRules[Any, Any]]:
        @lru_cache(_FIGHT_RULES_CACHE_SIZE)
        def create_rules(
            scene_key: str, rulings: tuple[tuple[str, str], ...], revision: int
        ) -> FightRules[Any, Any]:
            scene = self.data.scenes[scene_key]
            return self.require_fight_rules()(self.data, scene, dict(rulings), revision)

        return create_rules

    def get_scene_id(self, key: str) -> str:
        self.require_fight_rules()
        self.require_feature(key in self.data.scenes, f"scene {key!r}")
        return f"{self.id}/{key}"

    @property
    def character_model(self) -> type[Character]:
        fight_rules = self.definition.code.fight_rules
        return fight_rules.character_model if fight_rules else Character

    @cached_property
    def character_controls(self) -> Mapping[str, Control]:
        return self.character_model.build_controls(self.data)

    def read_character(self, raw_values: Mapping[str, object]) -> Character:
        """Parse a character. The key `character` in `raw_values` names a sample to start from."""
        values = dict(raw_values)
        if "character" in values:
            values = {
                **look_up("character", values.pop("character"), self.data.characters),
                **values,
            }
        controls = self.character_controls.values()
        return self.character_model(**read_values(controls, values, "value of a character"))


@dataclass(frozen=True)
class Setup:
    """An action with a value for every input and ruling. A roll needs only this and dice."""

    game: LoadedGame
    action: Action
    inputs: Values
    rulings: Mapping[str, str]

    def __hash__(self) -> int:
        return hash((self.game, self.action.id, *self.inputs.values(), *self.rulings.values()))

    def resolve(self, dice_source: DiceSource, choices: tuple[str, ...] = ()) -> Resolution:
        return self._resolve_on(RollingTable(self.game.data, self.rulings, dice_source, choices))

    def resolve_as_odds(self, dice_source: DiceSource, choices: tuple[str, ...] = ()) -> Resolution:
        """Resolve as the odds do: after `choices`, `choose_option` takes its first option."""
        return self._resolve_on(
            RollingTable(
                self.game.data, self.rulings, dice_source, choices, assumes_first_option=True
            )
        )

    def _resolve_on(self, table: RollingTable) -> Resolution:
        with self.game.guard_rule():
            result = table.resolve(self.action.id, self.inputs, self._rule)
        return self.game.mark_roll(result, self)

    def compute_odds(self, choices: tuple[str, ...] = ()) -> SolvedOdds:
        return SolvedOdds(self.action, self.game.data.results, self._solve(choices))

    def find_faces(self, fact: str, value: Fact) -> Faces:
        """Return likely faces that give `fact` this `value`. `fact` may be `outcome`."""
        solved = self._solve()
        if fact != "outcome":
            faces = solved.find_faces_for_fact(fact, value)
        else:
            faces = solved.find_faces(value) if value in solved.weights else None
        if faces is None:
            raise RefusedError(f"No dice make the {fact} {quote_value(value)} with these inputs.")
        return faces

    @cached_property
    def refusal_error(self) -> RefusedError | None:
        """The error if the rules forbid it.

        A model rule refuses before rolling, but a function rule may fail on any branch.
        """
        try:
            if self.game.get_rule(self.action).is_function_rule:
                get_cached_odds(self)
            else:
                self.resolve(DiceSource(rng=Random(0)))
        except RefusedError as error:
            return error
        return None

    @property
    def refusal(self) -> str | None:
        """The message of `refusal_error`, or `None`."""
        return str(self.refusal_error) if self.refusal_error else None

    @property
    def is_changed_by_house(self) -> bool:
        return self.game.is_changed_by_house(self)

    @property
    def non_default_inputs(self) -> dict[str, Value]:
        defaults = self.game.compute_defaults(self.action, self.inputs)
        return {name: value for name, value in self.inputs.items() if value != defaults[name]}

    def replace_inputs(self, changes: Mapping[str, object]) -> Setup:
        """Return a copy with `changes` applied, and the dependent defaults recomputed."""
        return self.game.set_up(self.action, {**self.non_default_inputs, **changes}, self.rulings)

    @property
    def controls(self) -> Mapping[str, Control]:
        return self.game.get_controls(self.action)

    @property
    def unused_inputs(self) -> frozenset[str]:
        return frozenset(self.model.get_unused_inputs(self.action, self.game.data))

    @cached_property
    def model(self) -> Inputs:
        model: type[Inputs] = self.game.get_rule(self.action).inputs
        return model(**self.inputs)

    @property
    def _rule(self) -> Callable[[Table[Any]], Verdict]:
        return partial(self.game.get_rule(self.action).play, self.model, self.action)

    def _solve(self, choices: tuple[str, ...] = ()) -> SolvedNode:
        rule = self.game.get_rule(self.action)
        with self.game.guard_rule():
            return rule.solve(self.inputs, self.action, self.game.data, self.rulings, choices)


def get_cached_odds(setup: Setup) -> Odds:
    odds = _get_odds_or_limit_message(setup)
    if isinstance(odds, str):
        raise OddsLimitError(odds)
    return odds


def _estimate_size(odds: Odds | str) -> int:
    """Estimate the number of probabilities held, which is thousands for large dice."""
    return 100 + (0 if isinstance(odds, str) else sum(map(len, odds.facts.values())))


@cached(LRUCache(100_000, getsizeof=_estimate_size), lock=Lock())
def _get_odds_or_limit_message(setup: Setup) -> Odds | str:
    """An `OddsLimitError` is cached too, because reaching a limit can take seconds."""
    try:
        return setup.compute_odds().evaluate()
    except OddsLimitError as error:
        return str(error)
