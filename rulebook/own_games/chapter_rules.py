"""The smallest game: a `rules.py` in a `--chapters` directory, whose rules are `own/<name>`."""

import re
import sys
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from rulebook.book.digests import compute_digest
from rulebook.catalogue.yaml_reader import YamlFile
from rulebook.errors import DataError
from rulebook.game.definition import Game, GameCode
from rulebook.game.function_rule_game import FUNCTION_RULE_GAME_ID, get_function_action
from rulebook.game.rule import Rule
from rulebook.own_games.directory import read_stamps
from rulebook.own_games.python_code import RULES_FILE, import_game_code

_ABOUT = {"name": "Our own chapters", "author": "", "kinds": {"rule": "Rules"}}
_RULE_DECORATOR = re.compile(r"^@(\w+\.)*rule\b", re.MULTILINE)


def find_chapter_game(directory: Path) -> Game | None:
    """Return the game of `directory`, or `None` if it has no `rules.py` that defines a rule.

    The result is the same object until a source file changes.
    """
    try:
        source = (directory / RULES_FILE).read_text("utf-8-sig", "replace")
        stamps = tuple(stamp for stamp in read_stamps(directory) if stamp[0].endswith(".py"))
    except OSError:
        return None
    return _create_game(directory, source, stamps) if _RULE_DECORATOR.search(source) else None


@lru_cache(maxsize=8)
def _create_game(directory: Path, source: str, _stamps: object) -> Game:
    @cache
    def read_files() -> dict[str, YamlFile]:
        rules = [rule for rule in game.code.rules.values() if rule.is_function_rule]
        path = directory / RULES_FILE
        if not rules:
            raise DataError(f"{path}: No rule here is a function whose first parameter is `table`.")
        actions = {rule.name: _build_entry(rule) for rule in rules}
        sections: dict[str, Any] = {"about": _ABOUT, "actions": actions, "results": {}}
        return {name: YamlFile(path, "", content, {}, [], []) for name, content in sections.items()}

    game = Game(
        FUNCTION_RULE_GAME_ID,
        lambda: _import_code(directory),
        directory,
        read_files=read_files,
        code_digest=compute_digest(source),
    )
    return game


def _import_code(directory: Path) -> GameCode:
    """Let `rules.py` import the modules beside it by name, as it does in a notebook."""
    if str(directory) not in sys.path:
        sys.path.append(str(directory))
    else:
        for path in directory.glob("*.py"):  # Discard the modules of the previous version.
            if getattr(sys.modules.get(path.stem), "__file__", None) == str(path):
                del sys.modules[path.stem]
    return import_game_code(FUNCTION_RULE_GAME_ID, directory)


def _build_entry(rule: Rule) -> dict[str, object]:
    action = get_function_action(rule, FUNCTION_RULE_GAME_ID)
    return {
        "name": action.name,
        "summary": action.summary,
        "kind": "rule",
        "main": action.main,
        "outcomes": {outcome: {} for outcome in rule.outcomes},
    }
