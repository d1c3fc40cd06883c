"""One fighter's fields in the scene editor. Each field's change is one correction."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, NamedTuple

from pydantic import TypeAdapter, ValidationError

from rulebook.engine.controls import Control, Flag, Value
from rulebook.fight.fight import Fight
from rulebook.game.moves import Move
from widgets.views.editor import edits
from widgets.views.forms import Field
from widgets.views.messages import FieldValue, Request

Section = Literal["identity", "situation", "conditions", "sheet"]

POSITION_KEY = "place"

_IDENTITY_FIELDS = ("name", "side")
_SHOWN_ADAPTER = TypeAdapter(dict[str, FieldValue])


class FighterField(NamedTuple):
    """The default of `control` is the current value. `set_value(fight, name, value)` changes it."""

    section: Section
    control: Control
    set_value: Callable[[Fight, str, Value], Fight]


@dataclass(frozen=True)
class FighterForm:
    """`refused` has the raw value and the error of each field whose change failed, by key."""

    fields: Mapping[str, FighterField]
    refused: Mapping[str, tuple[str, str]]

    @property
    def on_board(self) -> Field | None:
        return self._build_field(POSITION_KEY) if POSITION_KEY in self.fields else None

    def list_section(self, section: Section) -> list[Field]:
        return [self._build_field(k) for k, each in self.fields.items() if each.section == section]

    def format_values(self) -> str:
        """Return the current values as a browser sends them, for the field `editor.shown`."""
        values = {key: _to_field_value(each.control.default) for key, each in self.fields.items()}
        return _SHOWN_ADAPTER.dump_json(values).decode()

    def list_changes(self, request: Request) -> list[tuple[str, FieldValue]]:
        """Return the raw values that differ from those shown, which may no longer be current."""
        try:
            shown = _SHOWN_ADAPTER.validate_json(request.get_text("editor.shown"))
        except ValidationError:
            return []
        raw_values = [
            (key, sorted(raw) if isinstance(raw, list) else raw)
            for key, raw in request.get_fields("fighter").items()
        ]
        return [(k, raw) for k, raw in raw_values if k in self.fields and raw != shown.get(k, raw)]

    def _build_field(self, key: str) -> Field:
        control = self.fields[key].control
        return Field(f"fighter.{key}", control, control.default, *self.refused.get(key, ("", None)))


def build_fighter_fields(fight: Fight, name: str) -> dict[str, FighterField]:
    """Return the fields of the fighter `name`, by key. `fight` must be settled."""
    return dict(_iter_fields(fight, name))


def _iter_fields(fight: Fight, name: str) -> Iterator[tuple[str, FighterField]]:
    for control in fight.params_for(edits.SET_SHEET + name, {}):
        section: Section = "identity" if control.name in _IDENTITY_FIELDS else "sheet"
        yield control.name, FighterField(section, control, partial(_set_sheet_value, control.name))
    meters = fight.meters.get(name, {})
    for option in fight.corrections():
        if option.closed or [c.name for c in option.params[:-1]] != ["fighter"]:
            continue
        _, control = fight.params_for(option.id, {"fighter": name})
        set_value = partial(_apply_correction, option.id, control.name)
        meter_key = option.id.removeprefix(edits.SET_METER)
        if meter_key not in fight.rules.meter_kinds:
            is_position = option.id == edits.PLACE
            control = replace(control, label="Position", help="") if is_position else control
            yield option.id.partition(":")[2], FighterField("situation", control, set_value)
        elif meter_key in meters:
            control = replace(control, default=control.read(meters[meter_key]))
            section = "conditions" if isinstance(control, Flag) else "situation"
            yield meter_key, FighterField(section, control, set_value)


def _set_sheet_value(key: str, fight: Fight, name: str, value: Value) -> Fight:
    return edits.set_sheet(fight, name, {key: value})


def _apply_correction(move_id: str, param: str, fight: Fight, name: str, value: Value) -> Fight:
    if value is False and move_id.startswith(edits.SET_METER):
        return edits.clear_condition(fight, name, move_id.removeprefix(edits.SET_METER))
    return fight.apply(Move(move_id, {"fighter": name, param: value}))


def _to_field_value(value: Value) -> FieldValue:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return sorted(set(value)) if isinstance(value, tuple) else str(value)
