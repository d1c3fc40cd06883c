"""The types allowed at a key path in the data, read from the annotations of its models."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo


class AllowedTypes:
    """The types that a value may have, with unions and `Annotated` flattened."""

    def __init__(self, *annotations: object) -> None:
        self._forms = [
            form for annotation in annotations for form in _flatten_annotation(annotation)
        ]

    def accepts(self, *types: object) -> bool:
        return any((get_origin(form) or form) in types for form in self._forms)

    @property
    def is_any(self) -> bool:
        """Whether the models accept any value here, for a control to parse later."""
        return self.accepts(Any)

    @property
    def fields(self) -> list[str]:
        """The keys, if it is a model."""
        return list(dict.fromkeys(key for model in self._models for key in _get_fields(model)))

    @property
    def literals(self) -> list[Any]:
        return list(
            dict.fromkeys(value for args in self._get_type_arguments(Literal) for value in args)
        )

    @property
    def keys(self) -> AllowedTypes:
        """The keys, if it is a mapping."""
        return AllowedTypes(*(key for key, _ in self._get_type_arguments(Mapping, dict)))

    def get_child(self, step: object) -> AllowedTypes:
        """Return the types allowed under a key or an index."""
        fields = (_get_fields(model).get(str(step)) for model in self._models)
        return AllowedTypes(
            *(field.annotation for field in fields if field),
            *(value for _, value in self._get_type_arguments(Mapping, dict)),
            *(
                item
                for items in self._get_type_arguments(tuple, list)
                for item in items
                if item is not ...
            ),
            *[Any] * self.is_any,
        )

    def select_by_tag(self, tag: object) -> AllowedTypes:
        """Return the member of a discriminated union that has `tag`."""
        members = [
            model
            for model in self._models
            if any(get_args(field.annotation) == (tag,) for field in model.model_fields.values())
        ]
        return AllowedTypes(*members) if members else self

    @property
    def _models(self) -> list[type[BaseModel]]:
        plain = (form for form in self._forms if isinstance(form, type) and not get_origin(form))
        return [form for form in plain if issubclass(form, BaseModel)]

    def _get_type_arguments(self, *origins: object) -> list[tuple[Any, ...]]:
        return [get_args(form) for form in self._forms if get_origin(form) in origins]


@lru_cache(maxsize=512)
def _get_fields(model: type[BaseModel]) -> dict[str, FieldInfo]:
    """Return the fields of `model` by their key in a file."""
    return {field.alias or name: field for name, field in model.model_fields.items()}


def _flatten_annotation(annotation: object) -> Iterator[object]:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        yield from _flatten_annotation(arguments[0])
    elif origin in (Union, UnionType):
        for member in arguments:
            yield from _flatten_annotation(member)
    else:
        yield annotation
