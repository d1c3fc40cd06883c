"""The immutable state of a simple fight, and its conversion to and from an author's `Fighter`."""

from collections.abc import Hashable, Mapping
from dataclasses import MISSING, fields, replace
from inspect import Parameter
from typing import Annotated, Any, NamedTuple, get_type_hints

from pydantic import create_model

from rulebook.catalogue.schema import Character, Side
from rulebook.engine.controls import Control, Number
from rulebook.errors import RuleError
from rulebook.fight.simple.fighter import Fighter
from rulebook.game.fight_state import BaseFightState
from rulebook.game.function_rules.parameters import build_control
from rulebook.game.meters import Meter
from rulebook.text import quote_value

DEFEATED_METER_ID = "defeated"

_RESERVED_NAMES = (DEFEATED_METER_ID, "character")


class FighterState(NamedTuple):
    """`values` are those of `FighterSchema.defaults`, in order."""

    name: str
    side: Side
    values: tuple[Any, ...]
    is_defeated: bool


class SimpleState(BaseFightState[FighterState]):
    actor_index: int = 0


class FighterSchema:
    """The fields that a `Fighter` subclass adds, with their meters and controls."""

    def __init__(self, fighter_class: type[Fighter]) -> None:
        self.fighter_class = fighter_class
        self.defaults: dict[str, Any] = {}
        self.meters: dict[str, Meter] = {}
        self._controls: dict[str, Control] = {}
        annotations = get_type_hints(fighter_class, include_extras=True)
        for field in fields(fighter_class):
            if field.name not in Character.model_fields:
                self._add_field(field.name, annotations[field.name], field.default)

    def create_character_model(self) -> type[Character]:
        definitions: dict[str, Any] = {
            name: (Annotated[Any, control], control.default)
            for name, control in self._controls.items()
        }
        return create_model(self.fighter_class.__name__, __base__=Character, **definitions)

    def read_character(self, character: Character) -> FighterState:
        return self.freeze_fighter(self.fighter_class(**dict(character)))

    def get_values(self, state: FighterState) -> dict[str, Any]:
        return dict(zip(self.defaults, state.values, strict=True))

    def create_fighter(self, state: FighterState) -> Fighter:
        return self.fighter_class(state.name, state.side, **self.get_values(state))

    def freeze_fighter(self, fighter: Fighter) -> FighterState:
        """Clamp the meters of `fighter` to their ranges, and return its immutable state."""
        attributes = vars(fighter)
        if unknown_names := attributes.keys() - self.defaults.keys() - {"name", "side"}:
            raise RuleError(
                f"A move assigns to {min(unknown_names)}, which is not a field of "
                f"{type(fighter).__name__}. Its fields are: {', '.join(self.defaults)}."
            )
        for name, meter in self.meters.items():
            attributes[name] = _clamp_value(name, meter, attributes[name])
        for name in self.defaults:
            if not isinstance(attributes[name], Hashable):
                raise RuleError(
                    f"The field {name} must be hashable, as a tuple is; "
                    f"got {quote_value(attributes[name])}."
                )
        values = tuple(attributes[name] for name in self.defaults)
        return FighterState(fighter.name, fighter.side, values, bool(fighter.is_defeated()))

    def read_meters(self, state: FighterState) -> Mapping[str, int]:
        values = self.get_values(state)
        meters = {name: int(values[name]) for name in self.meters}
        return meters | {DEFEATED_METER_ID: int(state.is_defeated)}

    def _add_field(self, name: str, annotation: Any, default: Any) -> None:
        if default is MISSING:
            raise RuleError(f"the field {name} needs an immutable default, such as 0 or ().")
        if name in _RESERVED_NAMES:
            raise RuleError(f"the field name {name} is reserved. Rename it.")
        self.defaults[name] = default
        if name.startswith("_"):
            return
        parameter = Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
        control = build_control(parameter)
        for meter in getattr(annotation, "__metadata__", ()):
            if isinstance(meter, Meter):
                self.meters[name] = meter._replace(condition=annotation.__origin__ is bool)
                if isinstance(control, Number):
                    control = replace(control, low=0, high=meter.limit or control.high)
                    control.read(default)
        self._controls[name] = control


def _clamp_value(name: str, meter: Meter, value: object) -> int:
    if meter.condition:
        return bool(value)
    if not isinstance(value, int):
        raise RuleError(f"The meter {name} must be a whole number; got {quote_value(value)}.")
    return max(0, value if meter.limit is None else min(value, meter.limit))
