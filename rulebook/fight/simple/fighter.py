"""`Fighter` and `move`, with which an author declares a fight's state and moves."""

import inspect
from abc import ABC, abstractmethod
from annotationlib import Format
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, dataclass_transform, overload

from rulebook.catalogue.schema import Side
from rulebook.engine.controls import Control
from rulebook.errors import RuleError
from rulebook.game.function_rules.parameters import build_control

TARGET_PARAMETERS = ("foe", "ally")
GROUP_PARAMETERS = ("foes", "allies")
TARGET_CONTROL_NAME = "target"


@dataclass_transform()
@dataclass
class Fighter(ABC):
    """One fighter's state. Each subclass is a dataclass, and each of its fields needs a default.

    A field that is annotated with a `Meter` is a meter. A field whose name starts with `_` has no
    control, and may hold any hashable value. A move receives copies, and assigns to their fields.
    """

    name: str
    side: Side

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        dataclass(cls, kw_only=True)

    @abstractmethod
    def is_defeated(self) -> bool:
        """Return whether this fighter takes no turns and cannot be a target."""

    def start_turn(self) -> None:  # noqa: B027
        """Update this fighter's fields when another fighter's move passes the turn to it."""

    def choose_option(self, prompt: str, options: Sequence[str]) -> str:
        """Return the sparring partner's answer to a choice. `self` is as it was before the move."""
        return options[0]


@dataclass(frozen=True)
class MoveMethod:
    """A method that `move` has marked. `role_names` are its parameters that receive fighters."""

    function: Callable[..., Any]
    when: Callable[[Any], object] | None
    reason: str
    role_names: tuple[str, ...]
    controls: tuple[Control, ...] = field(repr=False)

    def __get__(self, fighter: Fighter | None, owner: type) -> Any:
        return self if fighter is None else partial(self.function, fighter)

    @property
    def target_name(self) -> str | None:
        return next((name for name in self.role_names if name in TARGET_PARAMETERS), None)


@overload
def move[F: Callable[..., Any]](function: F, /) -> F: ...
@overload
def move[F: Callable[..., Any]](
    *, when: Callable[[Any], object] | None = None, reason: str = ...
) -> Callable[[F], F]: ...
def move(
    function: Callable[..., Any] | None = None,
    /,
    *,
    when: Callable[[Any], object] | None = None,
    reason: str = "It is not possible now.",
) -> Any:
    """Mark a `Fighter` method `(self, table, ...)` as a move, which returns its outcome.

    A parameter `foe` or `ally` receives the selected target, and `foes` or `allies` a list. Any
    other parameter is a control, as in a rule. If `when(self)` is false, the move is closed, and
    `reason` is displayed.
    """
    if function is None:
        return partial(move, when=when, reason=reason)
    # `foe: Duelist` names the class that is still being defined.
    signature = inspect.signature(function, annotation_format=Format.FORWARDREF)
    parameters = list(signature.parameters.values())
    names = [parameter.name for parameter in parameters]
    if names[1:2] != ["table"]:
        raise RuleError(f"Write the move as: def {function.__name__}(self, table, ...).")
    if TARGET_CONTROL_NAME in names or set(TARGET_PARAMETERS) <= set(names):
        raise RuleError(f"The move {function.__name__} may have one target, named foe or ally.")
    role_names = tuple(name for name in names if name in (*TARGET_PARAMETERS, *GROUP_PARAMETERS))
    controls = tuple(build_control(each) for each in parameters[2:] if each.name not in role_names)
    return MoveMethod(function, when, reason, role_names, controls)
