"""The time that it takes to draw a weapon or to reload it."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from rulebook.authoring import (
    PAGE,
    Data,
    Modifier,
    RefusedError,
    Verdict,
    format_count,
    format_list,
    to_sentence_case,
)
from rulebook.games.fatewalker.data import Encumbrance, Fatewalker, Feed, Table, WeaponSize
from rulebook.games.fatewalker.entries import (
    NON_EMPTY,
    SAMPLE_RELOAD_TICKS,
    Change,
    Positive,
    RolledManeuver,
)
from rulebook.games.fatewalker.inputs import Sheet
from rulebook.games.fatewalker.mechanics.costs import clamp_cost
from rulebook.games.fatewalker.mechanics.dice import (
    Attempt,
    PoolResult,
    create_gm_modifier,
    get_band,
    grade_failure,
    roll_skill,
    roll_successes,
)

Carried = Literal["sheathed", "at-hand", "stowed"]


FEEDS = {"magazine": "Magazine or cell", "speed-loader": "Speed loader", "loose": "Loose rounds"}


class Pace(Data):
    outcome: Literal["slowest", "much-slower", "slower", "normal", "faster", "fastest"]
    ticks: Change


class TimedByRoll(RolledManeuver):
    """`paces` maps a minimum success count to its outcome and its change in ticks."""

    paces: Mapping[int, Pace] = NON_EMPTY


class QuickDraw(TimedByRoll):
    encumbrances: tuple[Encumbrance, ...]


class Reload(TimedByRoll):
    """If `ticks_per_die` is set, each that many extra ticks add one die."""

    feeds: tuple[Feed, ...] = ("magazine", "speed-loader", "loose")
    ticks_per_die: Positive | None = None

    @property
    def price(self) -> float:
        return SAMPLE_RELOAD_TICKS


class UndrawnWeapon(NamedTuple):
    """A weapon that is not ready, and how it is carried."""

    size: WeaponSize
    carried: Carried
    stowed_ticks: int = 0

    def get_carry_modifier(self, data: Fatewalker) -> Modifier:
        if self.carried == "at-hand":
            return Modifier("It is at hand level", data.tables.drawing.at_hand)
        return Modifier("It is stowed away", self.stowed_ticks * (self.carried == "stowed"))

    def compute_ticks(self, data: Fatewalker) -> int:
        return data.tables.drawing.ticks[self.size] + self.get_carry_modifier(data).amount


def note_draw_cost(table: Table, weapon: UndrawnWeapon) -> int:
    table.explain(_note_draw, weapon)
    return weapon.compute_ticks(table.data)


def check_encumbrance(action: QuickDraw, encumbrance: Encumbrance) -> None:
    if encumbrance not in action.encumbrances:
        raise RefusedError(
            f"{action.name} is not possible at {encumbrance} encumbrance: "
            f"it must be {format_list(action.encumbrances, 'or')}."
        )


def check_feed(action: Reload, feed: Feed) -> None:
    if feed not in action.feeds:
        needed = format_list((FEEDS[name].lower() for name in action.feeds), "or")
        raise RefusedError(f"{action.name} works only with: {needed}.")


def roll_quick_draw(
    table: Table, action: QuickDraw, sheet: Sheet, weapon: UndrawnWeapon, extra_dice: int = 0
) -> tuple[int, int, Verdict]:
    """Return the ticks taken, the meters that a dropped weapon flies, and the verdict."""
    base_ticks = note_draw_cost(table, weapon)
    roll = roll_skill(table, Attempt.from_action(action, sheet, create_gm_modifier(extra_dice)))
    if not roll.successes:
        table.explain(_note_fumble, roll)
    outcome, ticks = _resolve_pace(table, action, roll.successes, base_ticks)
    table.record(dropped_meters=roll.failure)
    time = format_count(ticks, "tick")
    text = f"is ready in {time}" if roll.successes else f"lands {roll.failure} m away, after {time}"
    return ticks, roll.failure, Verdict(outcome, f"The weapon {text}.")


def roll_reload(
    table: Table,
    action: Reload,
    sheet: Sheet,
    base_ticks: int,
    extra_ticks: int,
    extra_dice: int = 0,
) -> tuple[int, Verdict]:
    """Return the ticks taken, including the voluntary `extra_ticks`, and the verdict."""
    bought = extra_ticks // action.ticks_per_die if action.ticks_per_die else 0
    slowly = Modifier(f"Taking {format_count(extra_ticks, 'extra tick')}", bought, "careful-reload")
    attempt = Attempt.from_action(action, sheet, slowly, create_gm_modifier(extra_dice))
    success_count = roll_successes(table, attempt)
    table.note("sample-weapons", f"The weapon reloads in {format_count(base_ticks, 'tick')}.")
    base_ticks += table.sum_modifiers([Modifier("Going slowly", extra_ticks)], "tick", "ticks")
    if not success_count:
        table.note(
            "dropped-rounds", "With no success the rounds fall, and the time is still spent."
        )
    outcome, ticks = _resolve_pace(table, action, success_count, base_ticks)
    time = format_count(ticks, "tick")
    if not success_count:
        return ticks, Verdict(outcome, f"The rounds fall at the shooter's feet, after {time}.")
    return ticks, Verdict(outcome, f"The weapon is loaded in {time}.")


def _resolve_pace(
    table: Table, action: TimedByRoll, success_count: int, base_ticks: int
) -> tuple[str, int]:
    outcome = "dropped"
    if success_count:
        pace = get_band(action.paces, success_count)
        table.explain(_note_pace, success_count, pace)
        outcome, base_ticks = pace.outcome, base_ticks + pace.ticks
    ticks = clamp_cost(table, base_ticks)
    table.record(successes=success_count, ticks=ticks)
    return outcome, ticks


def _note_draw(table: Table, weapon: UndrawnWeapon) -> None:
    listed = format_count(table.data.tables.drawing.ticks[weapon.size], "tick")
    table.note(PAGE, f"{to_sentence_case(weapon.size)} weapon: {listed} to draw.")
    table.sum_modifiers([weapon.get_carry_modifier(table.data)], "tick", "ticks")


def _note_fumble(table: Table, roll: PoolResult) -> None:
    grade_failure(table, roll)
    table.note("dropped-weapon", "The weapon flies 1 m per degree, and the usual time is lost.")


def _note_pace(table: Table, success_count: int, pace: Pace) -> None:
    earned = Modifier(f"For {format_count(success_count, 'success')}", pace.ticks)
    if not table.sum_modifiers([earned], "tick", "ticks"):
        table.note(PAGE, f"{earned.label}: the usual time.")
