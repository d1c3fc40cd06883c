"""Duels between a game's sample fighters, with varied numbers, and their descriptions."""

from collections.abc import Iterable, Mapping
from itertools import product
from typing import Any, NamedTuple

from rulebook.engine.controls import Control, Number, Pick, Value
from rulebook.fight.fight import Fight
from rulebook.game.loaded_game import LoadedGame
from rulebook.teaching.exercises.exercise import StableRandom

_MAX_STAT_COUNT = 5

Sheet = Mapping[str, Any]


class Duel(NamedTuple):
    """A scene's key, and the sheets of the reader and the foe."""

    scene: str
    cast: tuple[Sheet, ...]


def list_duels(game: LoadedGame) -> list[list[Duel]]:
    """Return each pair of a hero and a foe, grouped by the scene or challenge that casts them."""
    casts = [(key, scene.cast) for key, scene in game.data.scenes.items()]
    casts += [
        (e.scene, e.cast) for e in game.data.challenges.values() if e.scene in game.data.scenes
    ]
    groups = []
    for scene, cast in casts:
        sheets = [_expand_sheet(game, sheet) for sheet in cast]
        heroes = [sheet for sheet in sheets if sheet.get("side", "heroes") == "heroes"]
        foes = [sheet for sheet in sheets if sheet not in heroes]
        groups.append([Duel(scene, pair) for pair in product(heroes, foes)])
    return [group for group in groups if group]


def vary_cast(game: LoadedGame, cast: Iterable[Sheet], rng: StableRandom) -> tuple[Sheet, ...]:
    """Return `cast` with each of its numeric stats changed by at most one step."""
    controls = [control for control in _list_stats(game) if _is_numeric(control)]
    return tuple(
        {**sheet, **{control.name: _vary_stat(sheet, control, rng) for control in controls}}
        for sheet in cast
    )


def describe_position(fight: Fight) -> str:
    """Return the turn and, if the fight is a duel, the stats of both fighters."""
    sentences = [f"You are {fight.actor}.", fight.why]
    fighters = [f for f in fight.rules.get_fighters(fight.state) if f.name in fight.meters]
    for fighter in fighters if len(fighters) == 2 else ():
        stats = [_format_stat(c, getattr(fighter, c.name)) for c in _list_stats(fight.game)]
        if any(stats):
            sentences.append(f"{fighter.name}: {', '.join(filter(None, stats))}.")
    return " ".join(sentences)


def _expand_sheet(game: LoadedGame, sheet: Sheet) -> Sheet:
    sample = game.data.characters.get(sheet.get("character", ""), {})
    return {name: value for name, value in {**sample, **sheet}.items() if name != "character"}


def _list_stats(game: LoadedGame) -> list[Control]:
    """Return the controls of the game's `practice_fields`, or else its first numeric controls."""
    model, controls = game.character_model, game.character_controls
    if model.practice_fields:
        return [controls[name] for name in model.practice_fields]
    stats = [c for c in controls.values() if _is_numeric(c) and c.name not in model.position_fields]
    return stats[:_MAX_STAT_COUNT]


def _is_numeric(control: Control) -> bool:
    """Return whether `control` is an integer, or a pick among integers such as die sizes."""
    if isinstance(control, Pick):
        return all(isinstance(option, int) for option in control.options)
    return isinstance(control, Number) and control.is_integer


def _format_stat(control: Control, value: Value) -> str:
    """Omit the label of a non-numeric stat, and return "" for its default."""
    if _is_numeric(control):
        text = control.format_value(value).replace("-", "−")
        return f"{control.label}\N{NO-BREAK SPACE}{text}"
    return "" if value == control.default else control.format_value(value)


def _vary_stat(sheet: Sheet, control: Control, rng: StableRandom) -> int:
    raw_value, step = sheet.get(control.name, control.default), rng.pick_index(3) - 1
    if isinstance(control, Pick):
        options = sorted(control.options)
        index = options.index(control.read(raw_value)) + step
        return int(options[min(max(index, 0), len(options) - 1)])
    assert isinstance(control, Number)
    value = control.read(raw_value)
    return int(min(max(value + step, control.low), control.high))
