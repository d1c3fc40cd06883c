"""Dispatches to each game's board module, which defines `draw(board) -> Markup`."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import Any, ClassVar
from zlib import crc32

from markupsafe import Markup, escape

from rulebook.engine.controls import Pick
from rulebook.fight.fight import Fight
from rulebook.game.loaded_game import Setup
from widgets.views.forms import Field
from widgets.views.game_packages import import_view_module
from widgets.views.move_preview import PREVIEW_KEY_PREFIX, MovePreview
from widgets.views.story import Viewer, get_hidden_names


@dataclass(frozen=True)
class Board:
    """The input of `draw`, which returns the map, the round, the turn's slots and the cards.

    `picking` is the parameter that a tap on the board sets: each of its options presses
    `spot:<value>`. `targets` are the fighters whose token or card presses `target:<name>`, unless
    `picking` offers that fighter. `target` is the selected fighter.

    `preview` is drawn at once. If it is not computed yet, set `is_preview_deferred`, and set
    `target` to the move's target: the board then has `data-extra` placeholders whose keys start
    with `PREVIEW_KEY_PREFIX`. Answer a request for any of them with `render_preview_extras`.

    Until `revealed`, a board must show neither a hidden result nor a fighter who is hidden from the
    `reader` side. If `reader` is `None`, the reader plays all sides.
    """

    fight: Fight
    picking: Field | None = None
    revealed: bool = False
    reader: Viewer = None
    target: str | None = None
    targets: frozenset[str] = frozenset()
    preview: MovePreview | None = None
    is_preview_deferred: bool = False

    chance_key: ClassVar[str] = f"{PREVIEW_KEY_PREFIX}chance"

    @cached_property
    def hidden_names(self) -> frozenset[str]:
        return get_hidden_names(self.fight, None if self.revealed else self.reader)

    @property
    def options(self) -> Mapping[Any, str]:
        """The label of each value that `picking` offers."""
        control = self.picking.control if self.picking else None
        return control.options if isinstance(control, Pick) else {}

    @property
    def selected_name(self) -> object:
        """The value that selects a fighter's token and card, if it equals their name."""
        previewed_name = self.preview.target if self.preview else None
        return previewed_name or self.target or (self.picking.value if self.picking else None)

    def get_press(self, name: str) -> str | None:
        """Return what a tap on the fighter `name` presses."""
        if name in self.options:
            return f"spot:{name}"
        return f"target:{name}" if name in self.targets else None

    @staticmethod
    def get_change_key(name: str, meter_id: str) -> str:
        """Return the key of a meter's placeholder. It is a hash, because a key has no spaces."""
        return f"{PREVIEW_KEY_PREFIX}{crc32(repr((name, meter_id)).encode()):x}"


def draw(board: Board) -> Markup:
    """Return the fight's board, which is the default one if its game has no `board` module."""
    module = import_view_module(board.fight.game, "board")
    return Markup((module or import_module("widgets.views.default_board")).draw(board))


def render_preview_extras(board: Board) -> dict[str, str]:
    """Return the HTML of every preview placeholder by key; each is empty without a `preview`."""
    preview, fight = board.preview or MovePreview(None, None, {}), board.fight
    return {board.chance_key: escape(preview.format_chance())} | {
        board.get_change_key(fighter.name, meter_id): preview.render_change(fighter.name, meter_id)
        for fighter in fight.rules.get_fighters(fight.state)
        if fighter.name not in board.hidden_names
        for meter_id in fight.rules.meter_kinds
    }


def sketch(setup: Setup) -> Markup:
    """Return a picture for an action's panel, if its game's `board` module defines `sketch`."""
    draw_sketch = getattr(import_view_module(setup.game, "board"), "sketch", None)
    return Markup(draw_sketch(setup) if draw_sketch else "")
