"""The base models of every data file."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NewType

from pydantic import ConfigDict, field_validator

from rulebook.engine.models import FrozenModel

VerbatimText = NewType("VerbatimText", str)
"""Text whose signs are significant, such as dice notation. It is never matched to an id."""


class Data(FrozenModel):
    """An immutable model read from a data file. Unknown keys are rejected."""

    model_config = ConfigDict(validate_default=True)

    @field_validator("*")
    @classmethod
    def _freeze(cls, value: object) -> object:
        return deep_freeze(value)

    def __hash__(self) -> int:
        """Hash the scalar fields, so that an entry can be an argument of a solved part."""
        return hash(tuple([v for v in self.__dict__.values() if type(v) in (str, int)]))


class ScriptedMove(Data):
    """A move in a script. With `follows_on`, the previous move has already paid its cost."""

    id: str
    params: Mapping[str, Any] = {}
    dice: tuple[int, ...] = ()
    follows_on: bool = False


def deep_freeze(value: object) -> object:
    if isinstance(value, dict):
        return MappingProxyType({key: deep_freeze(item) for key, item in value.items()})
    if isinstance(value, list) or type(value) is tuple:
        return tuple(deep_freeze(item) for item in value)
    return value
