"""The definition by which a game registers its rules with the book."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rulebook.catalogue.schema import GameData, ReferenceTable
from rulebook.catalogue.yaml_reader import YamlFile
from rulebook.game.rule import Rule

if TYPE_CHECKING:  # A dataclass reads its annotations, which would trigger a lazy import.
    from rulebook.game.fight_rules import FightRules
    from rulebook.game.matchup_plan import MatchupPlan


@dataclass(frozen=True)
class GameCode:
    """A game's Python. `build_reference_tables` derives its tables from its data.

    `format_effect(action, data, rulings)` returns the action's `effect`, or `None` for the default.
    `plan_matchups(data, attacker, foe)` declares the matchup grid. Either character may be `None`.
    """

    rules: Mapping[str, Rule]
    data_model: type[GameData] = GameData
    fight_rules: type[FightRules[Any, Any]] | None = None
    build_reference_tables: Callable[[Any], Mapping[str, ReferenceTable]] = lambda _data: {}
    format_effect: Callable[[Any, Any, Mapping[str, str]], str | None] | None = None
    plan_matchups: Callable[[Any, Any, Any], MatchupPlan] | None = None


@dataclass(frozen=True)
class Game:
    """A game, as the registry lists it. `import_code` is called on the first use of `code`.

    `views` is the import name of the package that holds its board, pictures, templates and CSS.
    `main_scenes` are the keys of the scenes that exercises on the whole game ask about; adding one
    changes every such paper.

    A game directory sets three more fields. `read_files` replaces the strict reading of
    `data_directory`. `generate_chapters` takes the actions and scenes that the chapters in
    `chapter_directory` cover, and returns a directory of further chapters. `code_digest` is a
    hash of its Python.
    """

    id: str
    import_code: Callable[[], GameCode]
    data_directory: Path
    chapter_directory: Path | None = None
    views: str | None = None
    main_scenes: tuple[str, ...] = ()
    read_files: Callable[[], Mapping[str, YamlFile]] | None = None
    generate_chapters: Callable[[frozenset[str]], Path] | None = None
    code_digest: str = ""

    @property
    def is_own(self) -> bool:
        """Whether `data_directory` is a game directory, as `--game` takes."""
        return self.read_files is not None

    @cached_property
    def code(self) -> GameCode:
        return self.import_code()
