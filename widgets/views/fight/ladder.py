"""Each game's ladder of opponents, and the reader's saved wins on it.

The saved value `LADDER_KEY` maps a scene's id to the highest level that the reader has beaten.
"""

from collections.abc import Mapping
from typing import NamedTuple

from pydantic import JsonValue

from rulebook.book.book import Book
from rulebook.book.contents import OWN_TABLE
from rulebook.book.links import FightLink
from rulebook.fight.coaching.levels import EASY, HARD, LEVEL_CONTROL, NORMAL, Level
from rulebook.fight.fight import Fight
from rulebook.game.loaded_game import LoadedGame
from widgets.views.editor import edits

LADDER_KEY = "ladder"

_LEVELS: tuple[Level, ...] = (EASY, NORMAL, HARD)


class Rung(NamedTuple):
    """A scene in which the reader plays the heroes, against the sparring partner at `level`."""

    scene_id: str
    scene_name: str
    level: Level

    @property
    def label(self) -> str:
        return f"{self.scene_name} ({LEVEL_CONTROL.options[self.level]})"

    def create_link(self, book: Book) -> FightLink:
        return FightLink.from_fight(book, book.play(self.scene_id), "heroes", self.level)


class Ladder(NamedTuple):
    """The `rungs` of one game, easiest first, and the saved `wins` of all games."""

    rungs: list[Rung]
    wins: Mapping[str, JsonValue]

    @classmethod
    def from_stored(cls, game: LoadedGame, stored: Mapping[str, JsonValue]) -> Ladder:
        wins = stored.get(LADDER_KEY)
        return cls(_list_rungs(game), wins if isinstance(wins, dict) else {})

    @property
    def beaten_count(self) -> int:
        return sum(map(self.is_beaten, self.rungs))

    def is_beaten(self, rung: Rung) -> bool:
        """A win also counts for the lower levels of its scene."""
        return self.wins.get(rung.scene_id) in _LEVELS[_LEVELS.index(rung.level) :]

    def find_next_rung(self, current: Rung | None = None) -> Rung | None:
        """Return the first unbeaten rung after `current`, or else before it."""
        index = self.rungs.index(current) + 1 if current in self.rungs else 0
        candidates = (*self.rungs[index:], *self.rungs[:index])
        return next((r for r in candidates if r != current and not self.is_beaten(r)), None)

    def add_win(self, rung: Rung) -> Ladder:
        if self.is_beaten(rung):
            return self
        return self._replace(wins={**self.wins, rung.scene_id: rung.level})


def get_rung(fight: Fight, reader: str | None, level: Level) -> Rung | None:
    """Return the rung that `fight` counts for, or `None` if its foes or its state were edited."""
    stock_cast = Fight.begin(fight.game, fight.scene_id).cast
    has_same_foes = [f for f in fight.cast if f.side == "foes"] == [
        f for f in stock_cast if f.side == "foes"
    ]
    is_listed = not fight.scene_id.endswith(f"/{OWN_TABLE}")
    if is_listed and reader == "heroes" and has_same_foes and _has_only_new_heroes(fight):
        return Rung(fight.scene_id, fight.scene.name, level)
    return None


def _has_only_new_heroes(fight: Fight) -> bool:
    """Return whether every correction precedes the first move, and changes the heroes' cast."""
    corrections = [entry for entry in fight.log if edits.is_correction(entry)]
    before, after = (
        [f for f in edits.list_fighters(fight.rewound(length)) if f.side == "foes"]
        for length in (0, len(corrections))
    )
    return before == after and all(
        entry.move.id.startswith((edits.ADD, edits.REMOVE, edits.SET_SHEET))
        for entry in fight.log[: len(corrections)]
    )


def _list_rungs(game: LoadedGame) -> list[Rung]:
    """Return the first scene at the easy level, then every scene at normal, and then at hard.

    A course's scene is first, and the others follow by the size of their cast.
    """
    scenes = sorted(
        (
            (f"{game.id}/{key}", scene)
            for key, scene in game.data.scenes.items()
            if key != OWN_TABLE
        ),
        key=lambda item: (not item[1].taught_moves, len(item[1].cast)),
    )
    return [
        Rung(scene_id, scene.name, level)
        for level in _LEVELS
        for scene_id, scene in (scenes[:1] if level == EASY else scenes)
    ]
