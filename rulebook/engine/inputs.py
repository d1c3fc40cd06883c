"""Input models: frozen pydantic models whose every field is annotated with its control."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any, get_args

from pydantic.fields import FieldInfo

from rulebook.engine.controls import Control, Controls, Pick, Value, Values
from rulebook.engine.models import FrozenModel
from rulebook.text import to_sentence_case


class Inputs(FrozenModel):
    """A rule's inputs: `prowess: Annotated[int, Number("Prowess", "…", 1, 12)] = 4`.

    The hooks let many actions share one model. They take the action's entry and the game's data.
    """

    @classmethod
    def build_controls(cls, data: Any) -> Controls:
        return {name: _build_control(name, field, data) for name, field in cls.model_fields.items()}

    @classmethod
    def select_controls(cls, controls: Controls, action: Any, data: Any) -> Controls:
        """Return the controls that `action` offers. An omitted input keeps the model's default."""
        return controls

    @classmethod
    def get_dependent_defaults(cls, inputs: Values, action: Any, data: Any) -> Values:
        """Return the defaults that depend on other inputs, such as a chosen defence's skills."""
        return {}

    def get_unused_inputs(self, action: Any, data: Any) -> Collection[str]:
        """Return the names of the inputs that do not affect this setup. A panel hides them."""
        return ()

    def to_values(self) -> dict[str, Value]:
        return dict(self)


def _build_control(name: str, field: FieldInfo, data: object) -> Control:
    control = next(note for note in reversed(field.metadata) if isinstance(note, Control))
    if isinstance(control, Pick) and not control.options:
        options = control.source(data) if control.source else _get_literal_options(field.annotation)
        control = replace(control, options=options)
    return replace(control, name=name, default=field.default)


def _get_literal_options(annotation: object) -> dict[str, str]:
    return {value: to_sentence_case(value) for value in get_args(annotation)}
