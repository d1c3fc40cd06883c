"""`Book`: the catalogues of all games, and the methods that roll, solve and play them."""

__lazy_modules__ = ["rulebook.fight.fight"]  # Python 3.14 ignores this.

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from copy import copy
from itertools import islice
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple

from rulebook.book.digests import GameDigest, format_digests
from rulebook.book.registry import Registry
from rulebook.catalogue.schema import Action, Character, Scene
from rulebook.engine.controls import Control
from rulebook.engine.dice_source import DiceSource, read_seed
from rulebook.engine.notation.tokens import mentions_dice
from rulebook.engine.results import Odds, Option, Resolution
from rulebook.errors import ChoiceError, InputError, LinkError, UnknownNameError, look_up
from rulebook.fight.fight import Fight
from rulebook.game.estimated_odds import DEFAULT_SAMPLE_COUNT, EstimatedOdds, estimate_odds
from rulebook.game.example_rules import EXAMPLE_GAME_ID, find_example, get_example_game
from rulebook.game.function_rule_game import (
    CELL_RULE_GAME_ID,
    FUNCTION_RULE_GAME_ID,
    FunctionRuleGame,
    declare_results,
    find_rule,
    get_function_action,
)
from rulebook.game.loaded_game import LoadedGame, Setup
from rulebook.game.notation_rules import DICE_GAME_ID, get_dice_action, get_dice_game
from rulebook.game.rule import Rule
from rulebook.game.standalone import StandaloneGame
from rulebook.text import quote_value

if TYPE_CHECKING:
    from rulebook.book.search.entries import Hit


class House(NamedTuple):
    """The name, text and warnings of the house file that a book was loaded with."""

    name: str
    text: str
    warnings: tuple[str, ...] = ()


MAX_CHOICE_COUNT = 100

Playable = str | Action | Rule
"""An action's id, dice notation, an `Action`, or a function rule."""


class Book(ABC):
    """An immutable set of games. `games` maps their ids to them, in display order.

    `registry` holds their definitions, which can be read without loading a game.
    """

    registry: Registry
    games: Mapping[str, LoadedGame]
    house: House | None = None
    function_rules: FunctionRuleGame | None = None

    @property
    @abstractmethod
    def digest(self) -> str:
        """A hash of every game's data. A house appends `+` and its own digest."""

    @abstractmethod
    def get_game_digest(self, game_id: str) -> GameDigest:
        """Return the digest of one of `games`. It does not depend on any other game."""

    @abstractmethod
    def remove_house(self, game_ids: Iterable[str]) -> Book:
        """Return a book in which the games with `game_ids` have their stock data."""

    @property
    def function_rule_game_id(self) -> str:
        """The id of the pseudo-game for rules that only this process has."""
        is_taken = FUNCTION_RULE_GAME_ID in self.registry
        return CELL_RULE_GAME_ID if is_taken else FUNCTION_RULE_GAME_ID

    def find_game_ids(self, subjects: Iterable[str]) -> list[str]:
        """Return the ids of the games that `subjects` (games, actions or scenes) belong to."""
        game_ids = {subject.partition("/")[0] for subject in subjects}
        return sorted(game_id for game_id in game_ids if game_id in self.games)

    def get_digest(self, *subjects: str) -> str:
        """Return the value of `Link.book` for a link about these games, actions or scenes."""
        game_ids = self.find_game_ids(subjects)
        return format_digests({game_id: self.get_game_digest(game_id) for game_id in game_ids})

    def get_game(self, game_id: str) -> LoadedGame:
        if game_id == DICE_GAME_ID:
            return get_dice_game()
        if game_id == EXAMPLE_GAME_ID:
            return get_example_game()
        if self.function_rules and game_id == self.function_rules.id:
            return self.function_rules
        return look_up("game", game_id, self.games)

    def add_function_rules(self, *actions: object) -> Book:
        """Return a book that can also look up, by id, the function rules among `actions`."""
        rules = [rule for rule in map(find_rule, actions) if rule and not self._find_shared(rule)]
        if not rules:
            return self
        book = copy(self)
        book.function_rules = FunctionRuleGame(rules, self.function_rule_game_id)
        return book

    def _find_shared(self, rule: Rule) -> Action | None:
        """Return the entry of `rule` if a site has the same code, and so needs no kernel for it."""
        has_game = FUNCTION_RULE_GAME_ID in self.registry
        game = self.games[FUNCTION_RULE_GAME_ID] if has_game else None
        entry = game.data.actions.get(rule.name) if game else None
        if game and entry and _is_same_definition(game.get_rule(entry), rule):
            return entry
        return find_example(rule)

    def invalidate_function_rules(self) -> Book:
        """Return a book for which no cache holds the result of a function rule.

        Such a rule may read a global, a closure or a file, which no cache key can cover. Every key
        includes the game, so a new `FunctionRuleGame` misses all the caches.
        """
        return self.add_function_rules(*self.function_rules.rules) if self.function_rules else self

    def action(self, action: Playable) -> Action:
        """Return the catalogue entry for an action's id, dice notation or a function rule."""
        if isinstance(action, str):
            return self._look_up_action(action)
        if rule := find_rule(action):
            entry = self.function_rules.entries.get(rule.function) if self.function_rules else None
            return (
                self._find_shared(rule)
                or entry
                or get_function_action(rule, self.function_rule_game_id)
            )
        if isinstance(action, Action):
            return self.action(action.id)
        if callable(action):
            raise InputError("action", "To play a function, write @rulebook.rule above its def.")
        return self._look_up_action(action)

    def _look_up_action(self, action: object) -> Action:
        game_id, _, key = str(action).partition("/")
        # Without a key, skip the lookups: an unknown id makes the registry scan installed packages.
        if key and game_id in self.games and (entry := self.games[game_id].data.actions.get(key)):
            return entry
        if game_id == EXAMPLE_GAME_ID:
            return look_up("example rule", key, get_example_game().data.actions)
        if key and game_id == self.function_rule_game_id:
            return self._get_function_rule(key)
        if mentions_dice(str(action)):
            return get_dice_action(str(action))
        raise UnknownNameError("action", action, [entry.id for entry in self.actions()])

    def get_action_with_rulings(
        self, action: str, rulings: Mapping[str, str] | None = None
    ) -> Action:
        """Return the entry with its cost and effect under `rulings`, or under the defaults."""
        entry = self.action(action)
        game = self.get_game(entry.game)
        return game.apply_rulings(entry, game.read_rulings(rulings))

    def _get_function_rule(self, key: str) -> Action:
        if self.function_rules and key in self.function_rules.data.actions:
            return self.function_rules.data.actions[key]
        raise LinkError(
            f"{quote_value(key)} is somebody’s own rule, and no link or id carries its code. "
            "It rolls only while its notebook runs: in JupyterLab, or under rulebook serve."
        )

    def get_scene_game(self, scene: str) -> LoadedGame:
        game_id, _, key = str(scene).partition("/")
        if game := self.games.get(game_id):
            if key in game.data.scenes:
                return game
            game.require_fight_rules()
        raise UnknownNameError("scene", scene, self.scenes())

    def actions(self, game: str | None = None) -> tuple[Action, ...]:
        """Return every action, or only those of `game`."""
        games = self.games.values() if game is None else [self.get_game(game)]
        return tuple(
            action for loaded_game in games for action in loaded_game.data.actions.values()
        )

    def search(self, query: str) -> "tuple[Hit, ...]":  # noqa: UP037 - for `inspect.signature`.
        """Return the actions that match `query`, best first; then terms, mentions and headings."""
        # Imported lazily: their dependencies would make `rulebook roll` 10% slower.
        from rulebook.book.contents import list_chapters
        from rulebook.book.search.ranking import search_book

        games = self.games.values()
        return search_book(games, list_chapters(games), query)

    def inputs(self, action: Playable) -> Mapping[str, Control]:
        """Return the controls by name, each with `label`, `help`, `default` and `allowed`."""
        game, entry = self._get_game_and_entry(action)
        return game.get_controls(entry)

    def set_up(
        self, action: Playable, inputs: Mapping[str, object], rulings: object = None
    ) -> Setup:
        game, entry = self._get_game_and_entry(action)
        return game.set_up(entry, inputs, rulings)

    def _get_game_and_entry(self, action: Playable) -> tuple[LoadedGame, Action]:
        book = self if isinstance(action, str) else self.add_function_rules(action)
        entry = book.action(action)
        return book.get_game(entry.game), entry

    def roll(
        self,
        action: Playable,
        /,
        *,
        dice: Iterable[int | str] | str | None = None,
        seed: int | None = None,
        choices: Iterable[str | Option] = (),
        rulings: Mapping[str, str] | None = None,
        **inputs: object,
    ) -> Resolution:
        """Resolve `action` with the given `dice`, with dice from `seed`, or with random dice.

        If `choices` run out, return the partial result, with the next choice in `.pending`.
        """
        setup = self.set_up(action, inputs, rulings)
        return setup.resolve(DiceSource.from_arguments(dice, seed), _read_choices(choices))

    def odds(
        self,
        action: Playable,
        /,
        *,
        choices: Iterable[str | Option] = (),
        rulings: Mapping[str, str] | None = None,
        **inputs: object,
    ) -> Odds:
        """Return the exact odds of the outcomes and facts of `action`. It never samples.

        Calls of `choose_option` are answered with `choices` in order, then with the first option.
        """
        if isinstance(action, Rule) and not self._find_shared(action):
            # Odds need no catalogue that lists the rule, which takes as long to build as they do.
            game_id = self.function_rule_game_id
            game = StandaloneGame(game_id, declare_results([action]))
            setup = game.set_up(get_function_action(action, game_id), inputs, rulings)
        else:
            setup = self.set_up(action, inputs, rulings)
        return setup.compute_odds(_read_choices(choices))

    def estimate_odds(
        self,
        action: Playable,
        /,
        *,
        sample_count: int = DEFAULT_SAMPLE_COUNT,
        seed: int | None = 1,
        choices: Iterable[str | Option] = (),
        rulings: Mapping[str, str] | None = None,
        **inputs: object,
    ) -> EstimatedOdds:
        """Estimate the odds of `action` from `sample_count` rolls. `choices` is as for `odds`."""
        setup = self.set_up(action, inputs, rulings)
        return estimate_odds(setup, sample_count, read_seed(seed), _read_choices(choices))

    def scenes(self, game: str | None = None) -> dict[str, Scene]:
        """Return every scene by id, or only those of `game`."""
        games = self.games.values() if game is None else [self.get_game(game)]
        return {f"{v.id}/{key}": scene for v in games for key, scene in v.data.scenes.items()}

    def additions(self) -> list[str]:
        """Return the ids of the actions and scenes that the house adds."""
        return [subject for game in self.games.values() for subject in game.list_additions()]

    def play(
        self,
        scene: str,
        /,
        *,
        cast: Iterable[Character | Mapping[str, object]] | None = None,
        rulings: Mapping[str, str] | None = None,
        seed: int | None = None,
    ) -> Fight:
        """Start `scene` with its default cast, or with `cast`. `seed` fixes all of its dice."""
        return Fight.begin(self.get_scene_game(scene), scene, cast, rulings, read_seed(seed))


def _is_same_definition(first: Rule, second: Rule) -> bool:
    """Return whether two imports of one file gave these rules. Closures never count as the same."""
    codes = first.function.__code__, second.function.__code__
    is_same_file = len({PurePath(code.co_filename) for code in codes}) == 1
    return is_same_file and codes[0] == codes[1] and not codes[0].co_freevars


def _read_choices(choices: object) -> tuple[str, ...]:
    if type(choices) is tuple and not choices:
        return ()
    if isinstance(choices, str) or not isinstance(choices, Iterable):
        raise ChoiceError(f"choices must be a list of option ids; got {quote_value(choices)}.")
    given = list(islice(choices, MAX_CHOICE_COUNT + 1))
    if len(given) > MAX_CHOICE_COUNT:
        raise ChoiceError(f"One action takes at most {MAX_CHOICE_COUNT} choices.")
    return tuple(choice.id if isinstance(choice, Option) else str(choice) for choice in given)
