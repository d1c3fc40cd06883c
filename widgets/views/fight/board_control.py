"""The board as a control: which of its fighters and positions can be tapped, and for what."""

from dataclasses import replace

from rulebook.engine.controls import Pick
from rulebook.engine.dice_source import DiceSource, MoreDiceError
from rulebook.engine.results import Option
from widgets.views.boards import Board
from widgets.views.fight.menu import TARGET
from widgets.views.fight.move_table import MoveTable
from widgets.views.fight.panel import FightPanel
from widgets.views.forms import Field

_DESTINATION_NAMES = ("to", "toward", "spot")


def build_board(panel: FightPanel) -> Board:
    """With no move picked, the board offers the destinations of the game's movement moves."""
    if panel.editor:
        return panel.editor.build_board(revealed=panel.revealed, viewer=panel.viewer)
    board = Board(panel.fight, panel.on_board, panel.revealed, panel.viewer)
    if panel.asking or panel.coaching not in ("", "hint"):
        return board
    move, table = panel.picked_move, MoveTable(panel)
    if panel.picked or move:
        target = str(move.params.get(TARGET)) if move else None
        board = replace(board, target=target if panel.fight.side_of(target) else None)
    else:
        board = replace(
            board,
            picking=_build_movement_field(panel, table.target_names),
            target=table.selected_target,
        )
    return replace(
        board,
        targets=frozenset() if panel.coaching else table.target_names,
        is_preview_deferred=bool(move and panel.forecasts),
    )


def get_destination_pick(option: Option) -> Pick | None:
    picks = (control for control in option.params if isinstance(control, Pick))
    return next((pick for pick in picks if pick.on_board and pick.name in _DESTINATION_NAMES), None)


def list_movements(panel: FightPanel) -> list[tuple[str, Pick]]:
    """Return the id and the destination control of each open movement move, preferred first."""
    open_ids = {option.id for option in panel.options if not option.closed}
    move_ids = [each for each in panel.fight.rules.guide.movement_ids if each in open_ids]
    options = {option.id: option for option in panel.known_options} if move_ids else {}
    picks = ((each, get_destination_pick(options[each])) for each in move_ids if each in options)
    return [(move_id, pick) for move_id, pick in picks if pick]


def is_movement_provoking(panel: FightPanel) -> bool:
    """Return whether the picked movement would be interrupted by an opponent."""
    fight, move = panel.redact_fight(panel.fight), panel.picked_move
    if move is None or not fight.rules.guide.can_movement_provoke(fight.state):
        return False
    try:
        return not fight.play(move.id, move.params, DiceSource()).settled
    except MoreDiceError:
        return True


def _build_movement_field(panel: FightPanel, target_names: frozenset[str]) -> Field | None:
    """Omit `target_names` as destinations, so that a tap on one of them selects the target."""
    picks = [pick for _, pick in list_movements(panel)]
    labels = {
        value: label
        for pick in reversed(picks)
        for value, label in pick.options.items()
        if value not in target_names
    }
    return (
        Field(f"param.{picks[0].name}", replace(picks[0], options=labels), "") if labels else None
    )
