"""A lesson under one book's rules: whether its text holds, and its worked example."""

from collections.abc import Iterable, Mapping
from random import Random

from rulebook.catalogue.data import ScriptedMove
from rulebook.catalogue.house_changes import Change
from rulebook.engine.dice_source import DiceSource
from rulebook.errors import look_up
from rulebook.fight.fight import Fight
from rulebook.game.loaded_game import LoadedGame


class Lesson:
    """Raises `UnknownNameError` if `key`, or an id in its entry, is not in the game's data."""

    def __init__(self, game: LoadedGame, key: str, rulings: Mapping[str, str]) -> None:
        self.game, self.key, self.rulings = game, key, rulings
        data = game.data
        self.entry = entry = look_up("lesson", key, data.lessons)
        self.actions = [
            game.apply_rulings(look_up("action", name, data.actions), rulings)
            for name in entry.actions
        ]
        self.ruling_entries = {
            name: look_up("ruling", name, data.rulings) for name in entry.rests_on
        }

    @property
    def is_text_current(self) -> bool:
        """Whether no switch or house change can affect the rule that the entry's `text` states.

        A house that writes the `text` is assumed to write it for its own rules.
        """
        data, house = self.game.data, self.game.data.house
        own_changes = house.get_changes("lessons", self.key) if house else []
        is_house_text = any(change.key_path[2:] in ((), ("text",)) for change in own_changes)
        baseline = house.stock if house and not is_house_text else data
        if any(self.rulings.get(k) != baseline.rulings[k].default for k in self.ruling_entries):
            return False
        return not house or is_house_text or not any(map(self._is_affected_by, house.changes))

    def play_example(self) -> tuple[Fight, Fight] | None:
        """Return the example's fight before and after its `reveal` moves, if there is an example.

        Raises `RulebookError` if these rules make one of its moves illegal.
        """
        game, example = self.game, self.entry.example
        if example is None:
            return None
        look_up("scene", example.scene, game.data.scenes)
        fight = Fight.begin(game, f"{game.id}/{example.scene}", example.cast, self.rulings)
        start = play_script(fight, example.moves)
        return start, play_script(start, example.reveal)

    def _is_affected_by(self, change: Change) -> bool:
        """A change to a table may affect any lesson, and one to an action those that name it."""
        if change.section != "actions":
            return change.alters_rules and change.section != "rulings"
        house, key = self.game.data.house, change.key_path[1]
        assert house
        if key in house.get_added_keys("actions"):
            return False
        name = house.stock.actions[key].name
        return key in self.entry.actions or name.casefold() in self.entry.text.casefold()


def play_script(fight: Fight, moves: Iterable[ScriptedMove]) -> Fight:
    """Play `moves`. Dice that the rules need beyond the scripted ones use a fixed seed."""
    for move in moves:
        fight = fight.play(move.id, move.params, DiceSource(move.dice, Random(0)))
    return fight
