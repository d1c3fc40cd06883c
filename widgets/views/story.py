"""Narrates a fight's log: each move, with every change to a meter and its cause."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Final, Literal, NamedTuple

from rulebook.catalogue.schema import SIDES, Side
from rulebook.engine.results import Resolution
from rulebook.fight.corrections import CORRECTION_PREFIX
from rulebook.fight.fight import Fight
from rulebook.game.fight_rules import GM
from rulebook.game.meters import Meter, diff_meters
from rulebook.game.moves import LogEntry
from rulebook.text import format_list

HIDDEN_RESULT_TEXT = "Only the GM knows how it went."
SPECTATOR: Final = "spectator"

type Viewer = Side | Literal["spectator"] | None
"""`None` sees every fighter. `SPECTATOR` sees only those that both sides have found."""


class MeterChange(NamedTuple):
    """The change of one `meter` of the fighter `name`."""

    name: str
    meter: Meter
    before: int
    after: int
    is_capped: bool

    @property
    def is_harm(self) -> bool:
        return (self.after - self.before) * self.meter.weight > 0

    def describe(self) -> str:
        points = self.after - self.before
        if self.meter.condition:
            return self.meter.singular if points > 0 else f"no longer {self.meter.singular}"
        sign = "+" if points > 0 else "−"
        return f"{sign}{self.meter.format_amount(abs(points))} (now {self.after})"


class StoryLine(NamedTuple):
    """`effects` are sentences: the move's `choices`, then its meter `changes` with their causes.

    A move and its answers, up to the next settled state, have the same `action_index`.
    """

    text: str
    effects: tuple[str, ...]
    result: Resolution
    hidden: bool
    choices: tuple[str, ...]
    changes: tuple[MeterChange, ...]
    action_index: int


def build_story(
    fight: Fight, revealed: bool, start: int = 0, reader: Viewer = None
) -> list[StoryLine]:
    """Narrate the log from index `start`, omitting the partial results of continued moves.

    Until `revealed` or the fight's end, omit what is hidden from the `reader` side.
    """
    lines, action_index = [], 0
    viewer = None if revealed or fight.over else reader
    for index, entry in enumerate(fight.log[start:], start):
        result = entry.resolution
        action_index += fight.rewound(index).settled
        if result.pending and entry is not fight.log[-1]:
            continue
        hidden_names = get_hidden_names(fight.rewound(index), viewer) & get_hidden_names(
            fight.rewound(index + 1), viewer
        )
        is_hidden_correction = entry.move.id.startswith(CORRECTION_PREFIX) and mentions_name(
            result.text,
            get_hidden_names(fight.rewound(index), viewer)
            | get_hidden_names(fight.rewound(index + 1), viewer),
        )
        if entry.actor not in hidden_names and not is_hidden_correction:
            hidden = result.veiled and not revealed
            lines.append(_build_line(fight, index, action_index, hidden, hidden_names))
    return [line for line in lines if line.text or line.effects]


def get_hidden_names(fight: Fight, reader: Viewer) -> frozenset[str]:
    """Return the names of the fighters that are hidden from the `reader` side."""
    if reader is None or fight.over:
        return frozenset()
    if reader == SPECTATOR:
        return get_hidden_names(fight, "heroes") | get_hidden_names(fight, "foes")
    return fight.rules.get_hidden_fighters(fight.state, reader)


def mentions_name(text: str, names: frozenset[str]) -> bool:
    return any(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text) for name in names)


def _build_line(
    fight: Fight, index: int, action_index: int, hidden: bool, hidden_names: frozenset[str]
) -> StoryLine:
    def redact(sentences: Iterable[str]) -> tuple[str, ...]:
        return tuple(text for text in sentences if not mentions_name(text, hidden_names))

    result = _redact_result(_assign_rollers(fight, fight.log[index]), hidden, hidden_names)
    if hidden:
        return StoryLine(HIDDEN_RESULT_TEXT, (), result, hidden, (), (), action_index)
    choices = redact(_describe_choices(result))
    changes = tuple(c for c in _iter_meter_changes(fight, index) if c.name not in hidden_names)
    effects = (*choices, *redact(_describe_meter_changes(fight, index, changes)))
    text = "".join(redact([result.text]))
    return StoryLine(text, effects, result, hidden, choices, changes, action_index)


def _assign_rollers(fight: Fight, entry: LogEntry) -> Resolution:
    """Return the result of `entry`, with a `roller` for each roll whose label names none."""
    names = frozenset([*SIDES, *(each.name for each in fight.rules.get_fighters(entry.state))])
    rolls = tuple(
        replace(roll, roller="" if mentions_name(roll.label, names) else roll.roller or entry.actor)
        for roll in entry.resolution.rolls
    )
    return replace(entry.resolution, rolls=rolls)


def _redact_result(result: Resolution, hidden: bool, hidden_names: frozenset[str]) -> Resolution:
    """Remove secret rolls and steps. Even face-down dice would reveal a Search's enemy count."""

    def is_visible(text: str, veiled: bool) -> bool:
        return not (mentions_name(text, hidden_names) or (hidden and veiled))

    rolls = tuple(r for r in result.rolls if is_visible(f"{r.roller} {r.label}", r.veiled))
    steps = tuple(step for step in result.steps if is_visible(step.text, step.veiled))
    return replace(result, rolls=rolls, steps=steps)


def _describe_choices(result: Resolution) -> Iterator[str]:
    return (
        f"{decision.choice.who} picks {decision.option.label}." for decision in result.decisions
    )


def _iter_meter_changes(fight: Fight, index: int) -> Iterator[MeterChange]:
    rules = fight.rules
    before, after = fight.rewound(index).meters, rules.read_meters(fight.log[index].state)
    changed = diff_meters(before, after)
    for name, key in changed:
        # A capped meter changes by less than the amount in the move's text.
        is_capped = any(rules.meter_kinds[k].caps == key for owner, k in changed if owner == name)
        yield MeterChange(
            name, rules.meter_kinds[key], before[name][key], after[name][key], is_capped
        )


def _describe_meter_changes(
    fight: Fight, index: int, changes: Sequence[MeterChange]
) -> Iterator[str]:
    for name, group in groupby(changes, lambda change: change.name):
        own_changes = list(group)
        is_harmed = any(change.is_harm for change in own_changes)
        cause = _find_cause(fight, index, name if is_harmed else None)
        if cause.actor != GM:
            phrases = [change.describe() for change in own_changes if not change.is_capped]
            yield f"{name}: {format_list(phrases)}, from {cause.actor}’s {cause.label}."


def _find_cause(fight: Fight, index: int, harmed: str | None) -> LogEntry:
    """Return this action's last move by an opponent of `harmed`, or else its last move."""
    moves = []
    for earlier_index in range(index, -1, -1):
        before = fight.rewound(earlier_index)
        if not before.pending:
            moves.append(fight.log[earlier_index])
        if before.settled:
            break
    opposing = (m for m in moves if harmed and fight.side_of(m.actor) != fight.side_of(harmed))
    return next(opposing, moves[0])
