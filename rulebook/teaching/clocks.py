"""Plays one scripted scene, beat by beat, under each game's fight rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rulebook.book.book import Book
from rulebook.catalogue.schema import ClockScript
from rulebook.engine.dice_source import DiceSource
from rulebook.errors import RulebookError
from rulebook.fight.fight import Fight
from rulebook.game.loaded_game import LoadedGame
from rulebook.game.moves import LogEntry
from rulebook.teaching.costs import format_move_cost


class MoveAndCost(NamedTuple):
    played: LogEntry
    cost: str


@dataclass(frozen=True)
class PlayedBeat:
    """The moves of one beat, and the `fight` after it."""

    note: str
    moves: tuple[MoveAndCost, ...]
    fight: Fight

    @property
    def hero_costs(self) -> list[MoveAndCost]:
        """The moves of the first cast member that have a cost."""
        hero = self.fight.cast[0].name
        return [paid for paid in self.moves if paid.played.actor == hero and paid.cost]


@dataclass(frozen=True)
class ScriptRun:
    """The result of one game's script. `stopped` is the error, if house rules break it."""

    game: LoadedGame
    clock: str
    beats: dict[str, PlayedBeat]
    stopped: str = ""


@lru_cache(maxsize=8)
def run_scripts(book: Book) -> tuple[ScriptRun, ...]:
    """Run the script of each game that has one."""
    scripted = ((game, game.data.moment) for game in book.games.values())
    return tuple(_run_script(book, game, script) for game, script in scripted if script)


def _run_script(book: Book, game: LoadedGame, script: ClockScript) -> ScriptRun:
    beats = {}
    try:
        for beat, played_beat in _play_beats(
            book.play(f"{game.id}/{script.scene}", cast=script.cast), script
        ):
            beats[beat] = played_beat
    except RulebookError as error:
        return ScriptRun(game, script.clock, beats, str(error))
    return ScriptRun(game, script.clock, beats)


def _play_beats(fight: Fight, script: ClockScript) -> Iterator[tuple[str, PlayedBeat]]:
    for name, beat in script.beats.items():
        moves = []
        for move in beat.moves:
            cost = "" if move.follows_on else format_move_cost(fight, move.id)
            fight = fight.play(move.id, move.params, DiceSource(move.dice))
            moves.append(MoveAndCost(fight.log[-1], cost))
        yield name, PlayedBeat(beat.note, tuple(moves), fight)
