"""Imports a game directory's `rules.py`, and collects its rules and classes."""

import inspect
import linecache
import sys
from copy import copy
from dataclasses import replace
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any, cast

from pydantic import create_model

from rulebook.catalogue.open_results import OpenResults
from rulebook.catalogue.schema import Action, GameData
from rulebook.engine.inputs import Inputs
from rulebook.engine.results import Verdict
from rulebook.engine.table import Table
from rulebook.errors import DataError, RulebookError
from rulebook.fight.simple.fighter import Fighter
from rulebook.fight.simple.rules import create_fight_rules
from rulebook.game.author_errors import format_author_error
from rulebook.game.definition import GameCode
from rulebook.game.fight_rules import FightRules
from rulebook.game.rule import PlainAction, Rule
from rulebook.own_games.dice_actions import roll_dice_template
from rulebook.own_games.schema import OwnAbout, OwnAction
from rulebook.text import format_list

RULES_FILE = "rules.py"


def import_game_code(game_id: str, directory: Path) -> GameCode:
    """Return the code of the game in `directory`, which need not have a `rules.py`."""
    path = directory / RULES_FILE
    module = import_rules_file(game_id, path) if path.is_file() else ModuleType(game_id)
    rules = [_adapt_rule(value) for value in vars(module).values() if isinstance(value, Rule)]
    data_model = create_model(
        "OwnGameData",
        __base__=_find_subclass(module, GameData) or GameData,
        about=OwnAbout,
        results=OpenResults,
    )
    code = GameCode(
        {rule.name: rule for rule in (*rules, roll_dice_template)},
        cast("type[GameData]", data_model),
        _find_fight_rules(module),
    )
    build_tables = getattr(module, "build_reference_tables", code.build_reference_tables)
    format_effect = getattr(module, "format_effect", None)
    return replace(
        code,
        build_reference_tables=build_tables,
        format_effect=format_effect,
        plan_matchups=getattr(module, "plan_matchups", None),
    )


def import_rules_file(game_id: str, path: Path) -> ModuleType:
    """Execute `path` as a new package, so that `from . import name` finds the files beside it."""
    name = f"_rulebook_game_{game_id.replace('-', '_')}"
    for stale_name in [each for each in sys.modules if each.startswith(f"{name}.")]:
        del sys.modules[stale_name]
    spec = spec_from_file_location(name, path, submodule_search_locations=[str(path.parent)])
    assert spec
    module = sys.modules[name] = module_from_spec(spec)
    linecache.checkcache()
    try:
        # Cached bytecode would hide an edit of the same size within the same second.
        exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise DataError(format_author_error(path.parent, error) or f"{path}: {error}") from error
    return module


def _adapt_rule(rule: Rule) -> Rule:
    """Return a copy whose entry takes `cost` and `outcomes`, unless `rule` has its own model."""
    if rule.entry not in (Action, PlainAction):
        return rule

    def play_rule(inputs: Inputs, action: OwnAction, table: Table) -> Verdict:
        verdict = rule.play(inputs, action, table)
        return action.create_verdict(verdict.outcome, verdict.text)

    adapted = copy(rule)
    adapted.entry, adapted.play = OwnAction, play_rule
    return adapted


def _find_fight_rules(module: ModuleType) -> Any:
    """Return the game's `FightRules` subclass, or else the rules of its `Fighter`, or `None`."""
    fight_rules = _find_subclass(module, FightRules)
    if fight_rules or not (fighter_class := _find_subclass(module, Fighter)):
        return fight_rules
    try:
        return create_fight_rules(fighter_class)
    except RulebookError as error:
        location = f"{module.__file__}, line {fighter_class.__firstlineno__}"
        raise DataError(f"{location}: In {fighter_class.__name__}, {error}") from None


def _find_subclass(module: ModuleType, base: type[Any]) -> Any:
    """Return the game's one subclass of `base` that no other of its classes extends, or `None`."""
    classes = {
        value
        for value in vars(module).values()
        if isinstance(value, type)
        and base in value.__mro__
        and value.__module__.partition(".")[0] == module.__name__
    }
    leaves = classes - {parent for each in classes for parent in each.__mro__[1:]}
    if len(leaves) > 1:
        names = format_list(sorted(each.__name__ for each in leaves))
        raise DataError(f"{module.__file__}: A game has one {base.__name__} class; got {names}.")
    for leaf in leaves:
        if inspect.isabstract(leaf):
            raise DataError(
                f"{module.__file__}, line {leaf.__firstlineno__}: {leaf.__name__} must define "  # type: ignore[attr-defined]
                f"{format_list(sorted(leaf.__abstractmethods__))}."  # type: ignore[attr-defined]
            )
    return next(iter(leaves), None)
