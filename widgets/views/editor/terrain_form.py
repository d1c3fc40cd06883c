"""The scene editor's tools: a game's corrections that concern no fighter, such as walls."""

from collections.abc import Mapping
from dataclasses import replace

from rulebook.engine.controls import Pick, Text
from rulebook.errors import require
from rulebook.fight.fight import Fight
from rulebook.game.moves import Move
from widgets.views.editor import edits
from widgets.views.forms import Field, Form
from widgets.views.messages import FieldValue

_UNSELECTED = ""


class TerrainForm:
    """`tool` is the selected one of `tools`, or `None` if a tap moves the selected fighter."""

    def __init__(self, fight: Fight, tool_id: str, raw_values: Mapping[str, FieldValue]) -> None:
        self.tools = [
            option
            for option in fight.corrections()
            if not (
                option.closed or option.id == edits.ADD or option.id.startswith(edits.SET_SHEET)
            )
            and all(control.name != "fighter" for control in option.params)
        ]
        self.tool = next((option for option in self.tools if option.id == tool_id), None)
        self._controls = self.tool.params if self.tool else ()
        self._raw_values = raw_values
        self._spot_pick = next(
            (c for c in self._controls if isinstance(c, Pick) and c.on_board), None
        )

    @property
    def on_board(self) -> Field | None:
        pick = self._spot_pick
        return Field(f"tool.{pick.name}", pick, _UNSELECTED) if pick else None

    def build_form(self, spot: str | None = None) -> Form:
        """The list of spots starts unselected, so that a press never repeats the last tap."""
        pick, raw_values = self._spot_pick, dict(self._raw_values)
        if not pick:
            return Form("tool", self._controls, raw_values)
        blank_pick = replace(
            pick, options={_UNSELECTED: "Choose…", **pick.options}, default=_UNSELECTED
        )
        controls = (blank_pick if control is pick else control for control in self._controls)
        return Form("tool", controls, raw_values | ({pick.name: spot} if spot else {}))

    def create_move(self, spot: str | None) -> Move:
        """Return the correction at the tapped `spot`, or else at the one selected in the list."""
        assert self.tool
        form = self.build_form(spot)
        require(not form.errors, " ".join(form.errors))
        require(_UNSELECTED not in form.values.values(), "Tap the board, or choose from the list.")
        return Move(self.tool.id, form.values)

    def get_retained_values(self) -> dict[str, FieldValue]:
        """Return the raw values that the next use shares: all but the spot and any name."""
        names = (
            c.name for c in self._controls if not (c is self._spot_pick or isinstance(c, Text))
        )
        return {name: self._raw_values[name] for name in names if name in self._raw_values}
