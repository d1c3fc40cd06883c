"""The scene editor's changes to a fight. Each consists of corrections, so the log holds it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, takewhile

from rulebook.catalogue.schema import Character, Side
from rulebook.engine.controls import Values
from rulebook.engine.dice_source import DiceSource
from rulebook.errors import RulebookError, require
from rulebook.fight.corrections import CORRECTION_PREFIX
from rulebook.fight.fight import Fight
from rulebook.game.moves import LogEntry, Move
from rulebook.text import format_count
from widgets.views.editor.roster import assign_unique_name

ADD, REMOVE, PLACE, SET_METER, SET_SHEET = (
    CORRECTION_PREFIX + name for name in ("add", "remove", "place", "set-", "sheet:")
)


def is_correction(entry: LogEntry) -> bool:
    return entry.move.id.startswith(CORRECTION_PREFIX)


def list_fighters(fight: Fight) -> tuple[Character, ...]:
    return fight.rules.get_fighters(fight.state)


def set_sheet(fight: Fight, name: str, values: Values) -> Fight:
    """Apply those of `values` that are on the sheet of the fighter `name`, and differ from it."""
    controls = fight.params_for(SET_SHEET + name, {})
    changes = {
        c.name: values[c.name] for c in controls if values.get(c.name, c.default) != c.default
    }
    return fight.apply(Move(SET_SHEET + name, changes)) if changes else fight


def replace_fighter(fight: Fight, name: str, character: Character) -> Fight:
    """Give the fighter `name` the sheet of `character`, except for its side."""
    others = [fighter for fighter in list_fighters(fight) if fighter.name != name]
    values = assign_unique_name(character, others).to_values()
    del values["side"]
    return set_sheet(fight, name, values)


def iter_newcomers(fight: Fight, character: Character, side: Side) -> Iterator[Character]:
    """Yield `character` on `side` with a unique name, at each start position, best first."""
    fighters = list_fighters(fight)
    newcomer = assign_unique_name(character, fighters).model_copy(update={"side": side})
    for position in fight.rules.generate_start_positions(newcomer, fighters):
        yield newcomer.model_copy(update=dict(zip(newcomer.position_fields, position, strict=True)))
    yield newcomer


def add_fighter(
    fight: Fight, character: Character, side: Side, known_fight: Fight | None = None
) -> Fight:
    """Add `character` to `side`, on the best start position of `known_fight` that is free."""
    errors = []
    for newcomer in iter_newcomers(known_fight or fight, character, side):
        try:
            return fight.apply(Move(ADD, newcomer.to_values()))
        except RulebookError as error:
            errors.append(error)
    raise errors[0]


def add_at_position(fight: Fight, character: Character) -> Fight:
    """Add `character` at its own position, or else at a free one."""
    with suppress(RulebookError):
        return fight.apply(Move(ADD, character.to_values()))
    return add_fighter(fight, character, character.side)


def use_party(fight: Fight, members: Sequence[Character]) -> Fight:
    """Replace the heroes with `members` in order, and add or remove any excess."""
    fighters, max_count = list_fighters(fight), fight.rules.max_fighter_count
    heroes = _list_heroes(fight)
    excess_count = len(fighters) - len(heroes) + len(members) - max_count
    require(
        excess_count <= 0,
        f"A fight takes at most {max_count} characters. "
        f"Remove {format_count(excess_count, 'foe')} to make room for this party.",
    )
    for name, member in zip(heroes, members, strict=False):
        fight = replace_fighter(fight, name, member)
    for hero in _list_heroes(fight)[len(members) :]:
        fight = fight.apply(REMOVE, fighter=hero)
    # A member whose name belonged to a later hero received a number, which it no longer needs.
    for name, member in zip(_list_heroes(fight), members, strict=False):
        fight = replace_fighter(fight, name, member)
    for member in members[len(heroes) :]:
        fight = add_fighter(fight, member, "heroes")
    return fight


def clear_condition(fight: Fight, name: str, key: str) -> Fight:
    """Revoke the correction that set the condition, with its side effects, or else clear it.

    For example, Defeated also sets the damage. It is revoked only if no dice were rolled since.
    """
    logged_name = name
    for index, entry in reversed(list(enumerate(fight.log))):
        move = entry.move
        if entry.rolls:
            break
        if move.id.startswith(SET_SHEET) and move.params.get("name") == logged_name:
            logged_name = move.id.removeprefix(SET_SHEET)
        elif move == Move(SET_METER + key, {"fighter": logged_name, "value": True}):
            revoked = replay_entries(fight.rewound(index), fight.log[index + 1 :])
            if revoked and not revoked.meters[name][key]:
                return revoked
    return fight.apply(SET_METER + key, fighter=name, value=False)


def switch_rulings(fight: Fight, rulings: Mapping[str, str]) -> Fight | None:
    """Return `fight` under `rulings`, or `None` if they change a move of its log."""
    start = Fight.begin(fight.game, fight.scene_id, fight.cast, rulings, revision=fight.revision)
    return replay_entries(start, fight.log)


def replay_entries(fight: Fight, entries: Iterable[LogEntry]) -> Fight | None:
    """Return `fight` after `entries`, or `None` if one is illegal or gives another result."""
    for entry in entries:
        dice_source = DiceSource(tuple(chain.from_iterable(entry.rolls)))
        try:
            fight = fight.play(entry.move.id, entry.move.params, dice_source)
        except RulebookError:
            return None
        if _summarize_entry(fight.log[-1]) != _summarize_entry(entry):
            return None
    return fight


def restart_fight(
    fight: Fight, rulings: Mapping[str, str] | None = None, *, retains_setup: bool = True
) -> Fight:
    """Return the start of `fight`, with its corrections to sheets, the cast and the terrain.

    If `retains_setup`, so are the meters and positions that were set before the first move, except
    for a correction that ends the fight.
    """
    restarted = Fight.begin(fight.game, fight.scene_id, fight.cast, rulings or fight.rulings)
    setup_count = sum(1 for _ in takewhile(is_correction, fight.log)) if retains_setup else 0
    for index, entry in enumerate(fight.log):
        move = entry.move
        is_situation = "fighter" in move.params and move.id != REMOVE
        if is_correction(entry) and (index < setup_count or not is_situation):
            with suppress(RulebookError):
                corrected = (
                    add_at_position(restarted, fight.game.read_character(move.params))
                    if move.id == ADD
                    else restarted.apply(move)
                )
                restarted = restarted if corrected.over else corrected
    return restarted


def _list_heroes(fight: Fight) -> list[str]:
    return [fighter.name for fighter in list_fighters(fight) if fighter.side == "heroes"]


def _summarize_entry(entry: LogEntry) -> tuple[object, ...]:
    return entry.actor, entry.rolls, entry.resolution.outcome, dict(entry.resolution.facts)
