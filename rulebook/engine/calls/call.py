"""A call of one rule from another, and which calls can be solved apart from their caller."""

from collections.abc import Callable, Collection, Hashable
from types import BuiltinMethodType, FunctionType, MethodType, NoneType
from typing import Any

SCALAR_TYPES = frozenset((int, str, bool, float, NoneType, FunctionType))
_METHOD_TYPES = (BuiltinMethodType, MethodType)
"""These hash by the identity of the object that they are bound to."""


CallAnswer = tuple[Any, int, object]
"""A call's result, the `choice_count` after it, and the result's types."""


RuleCall = tuple[
    Callable[..., Any],
    tuple[Any, ...],
    tuple[tuple[str, Any], ...],
    int,
    tuple[Hashable, ...] | None,
]
"""A function, its arguments, its keywords, the `choice_count` before it, and the arguments' types.

The types separate calls whose arguments are equal but distinct, as 0 and `False` are.
"""


def get_value_types(items: Collection[object]) -> tuple[Hashable, ...] | None:
    """Return the type of each item, with the types that it contains, or `()` if all are `int`.

    Return `None` unless each is hashable by its content, unlike a list, a pool or a mutable object.
    """
    for item in items:
        if type(item) is not int:
            break
    else:
        return ()
    types: list[Any] = []
    for item in items:
        kind = type(item)
        types.append(kind)
        if kind in SCALAR_TYPES:
            continue
        if isinstance(item, (tuple, frozenset)):
            if (inner_types := get_value_types(item)) is None:
                return None
            # Equal sets may iterate in different orders.
            types.append(inner_types if isinstance(item, tuple) else frozenset(inner_types))
            continue
        if kind.__hash__ is object.__hash__ or kind in _METHOD_TYPES:
            return None
        try:
            hash(item)
        except TypeError:
            return None
    return tuple(types)
