"""Base classes for dice notation and function rules, which belong to no game."""

from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType

from pydantic import InstanceOf

from rulebook.catalogue.open_results import OpenResults
from rulebook.catalogue.schema import About, Action, GameData, Results
from rulebook.engine.controls import get_defaults, read_values
from rulebook.game.definition import Game, GameCode
from rulebook.game.loaded_game import LoadedGame, Setup
from rulebook.game.rule import PlainAction, Rule
from rulebook.paths import DATA_DIRECTORY


class StandaloneAction(PlainAction):
    """An action outside any game. It holds its rule in `source`."""

    rule: str = ""
    kind: str = ""
    source: InstanceOf[Rule]


class StandaloneGame(LoadedGame):
    """A pseudo-game with no rulings, glossary, tables or fights."""

    _default_rulings: Mapping[str, str] = {}

    def __init__(
        self,
        game_id: str,
        results: Results | None = None,
        actions: Mapping[str, Action] = MappingProxyType({}),
        name: str = "",
    ) -> None:
        """Without `results`, labels derive from the names. `actions` may omit what it sets up."""
        definition, data = _get_template(game_id, name, is_open=results is None)
        if results or actions:
            data = data.model_copy(update={"results": results or data.results, "actions": actions})
        super().__init__(definition, data)

    def set_up(self, action: Action, raw_values: Mapping[str, object], rulings: object) -> Setup:
        """A function rule has no defaults but those of its parameters."""
        controls = self.get_rule(action).controls.values()
        inputs = get_defaults(controls) | read_values(controls, raw_values)
        return Setup(self, action, inputs, self.read_rulings(rulings))

    def get_rule(self, action: Action) -> Rule:
        return action.source  # type: ignore[attr-defined, no-any-return]


@lru_cache(maxsize=16)
def _get_template(game_id: str, name: str, is_open: bool) -> tuple[Game, GameData]:
    """Return the definition, and data without actions. Each call of a function rule needs them."""
    about = About(
        name=name or f"{game_id.title()} rules",
        place=0,
        accent="#35526e",
        accent_on_dark="#a9c7e6",
        kinds={},
        **dict.fromkeys(("tagline", "blurb", "author", "site", "page"), ""),
    )
    # Validating `OpenResults` builds its schema, which would delay a command on dice notation.
    results = OpenResults() if is_open else Results(outcomes={}, facts={})
    data = GameData.model_construct(
        about=about, results=results, actions={}, rulings={}, glossary={}
    )
    return Game(game_id, lambda: GameCode({}), DATA_DIRECTORY / game_id), data
