"""Form fields for controls. A field retains its raw value when parsing fails."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from rulebook.engine.controls import Control, Text, Value
from rulebook.engine.input_parsing import format_comma_hint
from rulebook.errors import InputError, NotationError


@dataclass(frozen=True)
class Field:
    """When `error` is set, `value` is the default, and `raw_value` is displayed."""

    name: str
    control: Control
    value: Value
    raw_value: str = ""
    error: str | None = None
    alternatives: tuple[str, ...] = ()

    @property
    def kind(self) -> str:
        return "text" if isinstance(self.control, Text) else type(self.control).__name__.lower()

    @property
    def text(self) -> str:
        return self.raw_value if self.error else str(self.value)


class Form:
    """Fields named `<prefix>.<control>`. One missing from `raw_values` takes its default."""

    def __init__(
        self, prefix: str, controls: Iterable[Control], raw_values: Mapping[str, object]
    ) -> None:
        self.fields = {
            control.name: _parse_field(
                prefix, control, raw_values.get(control.name, control.default)
            )
            for control in controls
        }

    def __iter__(self) -> Iterator[Field]:
        return iter(self.fields.values())

    @property
    def values(self) -> dict[str, Value]:
        return {name: field.value for name, field in self.fields.items()}

    @property
    def errors(self) -> list[str]:
        return [field.error for field in self if field.error]


def _parse_field(prefix: str, control: Control, raw_value: object) -> Field:
    name = f"{prefix}.{control.name}"
    try:
        return Field(name, control, control.read(raw_value))
    except NotationError as notation_error:
        return Field(
            name,
            control,
            control.default,
            str(raw_value),
            str(notation_error),
            tuple(notation_error.alternatives),
        )
    except InputError:
        error = f"{control.label} must be {control.allowed}.{format_comma_hint(raw_value)}"
        return Field(name, control, control.default, str(raw_value), error)
