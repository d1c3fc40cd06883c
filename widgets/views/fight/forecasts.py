"""The extras that show a move's forecast: its row's cells, its outcomes and the board's preview."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from textwrap import wrap

from markupsafe import Markup

from rulebook.fight.coaching.coach import forecast_prepared_attack
from rulebook.fight.coaching.forecast import Forecast
from rulebook.fight.coaching.forecast_text import SECRET_ROLL_TEXT, format_chance
from rulebook.fight.fight import Fight
from rulebook.game.meters import Meter
from rulebook.game.moves import Move
from rulebook.text import to_sentence_case
from widgets.views import boards
from widgets.views.charts import Bar, Chart, build_numeric_bars
from widgets.views.fight.board_control import build_board, get_destination_pick
from widgets.views.fight.move_table import MoveTable
from widgets.views.fight.panel import FightPanel
from widgets.views.move_preview import PREVIEW_KEY_PREFIX, MovePreview
from widgets.views.rendering import call_macro, render

PICKED = "picked"
"""The picked or hinted move's sentence, which opens to its charts."""
PICKED_KEYS = (PICKED, "picked-row", "picked-outcomes")
ROW_KEY_PREFIX = "forecast:"

_CELL_LINE_COUNT = 3
_CELL_LINE_LENGTH = 11
"""The number of characters that fit one line of a cell, on a phone."""
_MIN_AMOUNT = Fraction(1, 200)
_MIN_CONDITION_CHANCE = Fraction(1, 20)


def is_forecast_key(key: str) -> bool:
    return key in PICKED_KEYS or key.startswith((ROW_KEY_PREFIX, PREVIEW_KEY_PREFIX))


def render_forecast_extra(panel: FightPanel, key: str) -> Markup:
    """Return "" if `key` names no move that the panel's reader may forecast."""
    fight, is_row = panel.forecast_fight, key.startswith(ROW_KEY_PREFIX)
    move = (
        MoveTable(panel).get_row_move(key.removeprefix(ROW_KEY_PREFIX))
        if is_row
        else panel.picked_move
    )
    if fight is None or move is None:
        return Markup()
    forecast = fight.forecast(move)
    if is_row or key == "picked-row":
        return _render_cells(panel, move, forecast, is_row)
    return render(
        "fight/forecast.html",
        forecast=forecast,
        charts=_build_charts(fight, forecast),
        is_folded=key == PICKED,
    )


def _render_cells(panel: FightPanel, move: Move, forecast: Forecast, is_default: bool) -> Markup:
    """With `is_default`, the reader has not selected the move's destination yet."""
    fight, option = panel.fight, panel.get_option(move.id)
    actor = str(option.who or fight.actor)
    side = fight.side_of(actor)
    heading_lines = []
    source = panel.forecast_fight
    if source and (prepared := forecast_prepared_attack(source.get_position(move), actor)):
        attack_label, forecast = prepared
        heading_lines = [f"then {attack_label}:"]
    dealt: defaultdict[str, Fraction] = defaultdict(Fraction)
    taken: defaultdict[str, Fraction] = defaultdict(Fraction)
    for (name, meter), mean in forecast.means.items():
        (taken if fight.side_of(name) == side else dealt)[meter] += mean
    meters = fight.rules.meter_kinds
    dealt_lines = _select_fitting_lines([*heading_lines, *_format_changes(dealt, meters)])
    taken_lines = _select_fitting_lines(_format_changes(taken, meters))
    if (
        is_default
        and get_destination_pick(option)
        and fight.rules.guide.can_movement_provoke(fight.state)
    ):
        taken_lines = ["Depends on the square"]
    is_secret = forecast.text == SECRET_ROLL_TEXT
    return call_macro(
        "fight/move-cells.html",
        "cells",
        forecast.success_chance,
        dealt_lines,
        taken_lines,
        "Secret" if is_secret else "",
    )


def _format_changes(means: Mapping[str, Fraction], meters: Mapping[str, Meter]) -> list[str]:
    """Return the amounts, and then the likeliest conditions."""
    lines = [
        _format_amount(meter, means[key])
        for key, meter in meters.items()
        if not meter.condition and abs(means.get(key, Fraction())) >= _MIN_AMOUNT
    ]
    for key in sorted(means, key=lambda key: -abs(means[key])):
        chance, state = abs(means[key]), meters[key].singular
        if meters[key].condition and chance >= _MIN_CONDITION_CHANCE:
            text = state if means[key] > 0 else f"not {state}"
            lines.append(text if chance >= 1 else f"{format_chance(chance)} {text}")
    return lines


def _select_fitting_lines(lines: list[str]) -> list[str]:
    fitting_lines: list[str] = []
    free_count = _CELL_LINE_COUNT
    for line in lines:
        if (line_count := len(wrap(line, _CELL_LINE_LENGTH))) <= free_count:
            fitting_lines.append(line)
            free_count -= line_count
    return fitting_lines


def _format_amount(meter: Meter, mean: Fraction) -> str:
    """Return the amount of harm, which has a minus sign if it is a recovery."""
    amount = meter.format_amount(round(abs(mean), 1) or round(abs(mean), 2))
    return amount if (mean > 0) == (meter.weight >= 0) else f"−{amount}"


def render_preview_extras(panel: FightPanel) -> dict[str, str]:
    """Return all of the board's placeholders at once, because one forecast fills them."""
    board, fight, move = build_board(panel), panel.forecast_fight, panel.picked_move
    if fight is None or move is None:
        return boards.render_preview_extras(board)
    forecast = fight.forecast(move)
    preview = MovePreview(board.target, forecast.success_chance, forecast.means)
    return boards.render_preview_extras(replace(board, preview=preview))


def _build_charts(fight: Fight, forecast: Forecast) -> list[Chart]:
    charts = []
    if len(forecast.outcomes) > 1:
        bars = tuple(Bar(label, chance, ()) for label, chance in forecast.outcomes.items())
        charts.append(Chart("", "The first roll", bars))
    for name, meters in forecast.changes.items():
        for key, chances in meters.items():
            if chances.keys() != {0}:
                meter = fight.rules.meter_kinds[key]
                title = f"{name}: {to_sentence_case(meter.plural or meter.singular)}"
                bars = (
                    _build_condition_bars(chances)
                    if meter.condition
                    else build_numeric_bars(chances)
                )
                charts.append(Chart("", title if meter.condition else f"{title}, change", bars))
    return charts


def _build_condition_bars(chances: Mapping[int, Fraction]) -> tuple[Bar, ...]:
    labels = {-1: "It ends", 0: "No change", 1: "It begins"}
    return tuple(Bar(labels[change], chance, ()) for change, chance in chances.items())
