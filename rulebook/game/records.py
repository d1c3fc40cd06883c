"""Immutable records for fight states, which are copied with `_replace`, as named tuples are."""

from collections.abc import Collection
from dataclasses import MISSING, Field, dataclass, field, fields
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Self, dataclass_transform

from rulebook.catalogue.schema import Character

# A frozen dataclass sets each field through `object.__setattr__`, which is several times slower
# than an assignment. These methods fill an instance of a mutable subclass, then change its class.
_METHODS_TEMPLATE = """
def __new__(cls, {parameters}):
    self = _allocate(_Mutable)
    {initialize}
    self._hash = None
    self.__class__ = cls
    return self

def _replace(self, /, {optional_parameters}**changes):
    _copy = _allocate(_Mutable)
    {copy}
    for _name in changes:
        if _name not in _names:
            raise TypeError(f"{{_Frozen.__name__}} has no field {{_name!r}}")
        setattr(_copy, _name, changes[_name])
    _copy._hash = None
    _copy.__class__ = _Frozen
    return _copy

def __eq__(self, other):
    if type(other) is not _Frozen:
        return NotImplemented
    return self is other or ({compared}) == ({other_compared})

def __hash__(self):
    if self._hash is None:
        _set_hash(self, hash(({hashed})))
    return self._hash
"""
_MAX_REPLACE_PARAMETER_COUNT = 24
"""With more fields, `_replace` is quicker with `**changes` alone than with a parameter for each."""


class _RecordType(type):
    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> type:
        record_class: Any = super().__new__(cls, name, bases, namespace)
        if "__slots__" in namespace:
            return record_class  # type: ignore[no-any-return]
        frozen_class = dataclass(init=False, eq=False, frozen=True, slots=True)(record_class)
        if class_cell := namespace.get("__classcell__"):  # `super()` must find the new class.
            class_cell.cell_contents = frozen_class
        _add_methods(frozen_class)
        return frozen_class


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Record(metaclass=_RecordType):
    """Each subclass is a frozen dataclass with slots.

    Unlike a `NamedTuple`, it can inherit, cache properties and exclude a field from its hash. It is
    also quicker to read and to copy.
    """

    __slots__ = ("__dict__", "_hash")
    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]
    _fields: ClassVar[tuple[str, ...]]

    if TYPE_CHECKING:

        def _replace(self, /, **changes: Any) -> Self:
            """Return a copy with `changes` applied. Raise `TypeError` for an unknown field."""


def _add_methods(frozen_class: Any) -> None:
    """Generate the methods of `_METHODS_TEMPLATE` for the fields of `frozen_class`."""
    all_fields = sorted(fields(frozen_class), key=lambda each: each.kw_only is True)
    names = frozen_class._fields = tuple(each.name for each in all_fields)
    defaults = {each.name: each.default for each in all_fields if each.default is not MISSING}
    parameters = [f"{name}=_defaults[{name!r}]" if name in defaults else name for name in names]
    if keyword_count := sum(each.kw_only is True for each in all_fields):
        parameters.insert(-keyword_count, "*")
    compared = [each for each in all_fields if each.compare]
    is_small = len(names) <= _MAX_REPLACE_PARAMETER_COUNT
    value = "self.{0} if {0} is _SAME else {0}" if is_small else "self.{0}"
    source = _METHODS_TEMPLATE.format(
        parameters=", ".join(parameters),
        initialize="; ".join(f"self.{name} = {name}" for name in names),
        optional_parameters="".join(f"{name}=_SAME, " for name in names if is_small),
        copy="; ".join(f"_copy.{name} = {value.format(name)}" for name in names),
        compared="".join(f"self.{each.name}, " for each in compared),
        other_compared="".join(f"other.{each.name}, " for each in compared),
        hashed="".join(f"self.{each.name}, " for each in compared if each.hash is not False),
    )
    setters = {"__setattr__": object.__setattr__, "__delattr__": object.__delattr__}
    scope = {
        "_Frozen": frozen_class,
        "_Mutable": type(frozen_class.__name__, (frozen_class,), {"__slots__": (), **setters}),
        "_names": frozenset(names),
        "_SAME": MISSING,
        "_allocate": object.__new__,
        "_defaults": defaults,
        "_set_hash": vars(Record)["_hash"].__set__,
    }
    methods: dict[str, Any] = {}
    exec(source, scope, methods)
    for name, method in methods.items():
        method.__qualname__ = f"{frozen_class.__name__}.{name}"
        setattr(frozen_class, name, method)


def merge_changes[R](current: R, before: R, after: R) -> R:
    """Return the record `current` with each field of `after` that differs from that of `before`."""
    record: Any = current
    names = (name for name in record._fields if getattr(before, name) != getattr(after, name))
    merged: R = record._replace(**{name: getattr(after, name) for name in names})
    return merged


def replace_name(
    value: Any, old_name: str, new_name: str, field_names: Collection[str], field_name: str = ""
) -> Any:
    """Return `value` with `old_name` replaced in the fields `field_names` of its nested records."""
    replace_in = partial(
        replace_name, old_name=old_name, new_name=new_name, field_names=field_names
    )
    if hasattr(value, "_fields"):
        return value._replace(
            **{name: replace_in(getattr(value, name), field_name=name) for name in value._fields}
        )
    if isinstance(value, tuple | frozenset):
        return type(value)(replace_in(item, field_name=field_name) for item in value)
    if isinstance(value, Character) and value.name == old_name:
        return value.model_copy(update={"name": new_name})
    return new_name if field_name in field_names and value == old_name else value
