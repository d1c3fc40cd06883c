"""Collects the errors in a game's data, and rewords pydantic's messages for readers."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from pydantic import BaseModel, ValidationError

from rulebook.catalogue.type_hints import AllowedTypes
from rulebook.catalogue.yaml_reader import KeyPath
from rulebook.errors import RulebookError, UnknownNameError
from rulebook.text import format_list, format_number, format_suggestion, quote_value

_EXPECTED_BY_ERROR_TYPE = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "bool": "yes or no",
    "string_type": "text",
    "string_pattern": "text of the form {pattern}",
    "tuple": "a list",
    "list": "a list",
    "dict": "keys with values",
    "mapping": "keys with values",
    "model": "keys with values",
    "greater_than_equal": "at least {ge}",
    "greater_than": "more than {gt}",
    "less_than_equal": "at most {le}",
    "less_than": "less than {lt}",
}


class ValidationErrors:
    """The first error message at each key path. A key path starts with a file's stem."""

    def __init__(self) -> None:
        self.messages: dict[KeyPath, str] = {}

    def add(self, key_path: KeyPath, cause: str) -> None:
        self.messages.setdefault(key_path, cause)

    @contextmanager
    def capture(self, *key_path: str | int) -> Iterator[None]:
        try:
            yield
        except RulebookError as error:
            self.add(key_path, str(error))
        except ValidationError as error:
            self.add(key_path, _format_error(error.errors()[0], AllowedTypes()))

    def validate[M: BaseModel](
        self, model: type[M], content: Mapping[str, Any], *key_path: str
    ) -> M | None:
        try:
            return model.model_validate(content)
        except ValidationError as error:
            located_errors = [
                (detail, *_locate_error(detail, AllowedTypes(model), content))
                for detail in error.errors()
            ]
        # A container also fails when one of its items does; report only the item.
        outer = {inner[:n] for _, inner, _ in located_errors for n in range(len(inner))}
        for detail, inner, types in located_errors:
            if inner not in outer:
                self.add((*key_path, *inner), _format_error(detail, types))
        return None


def format_mismatch(allowed: str, raw_value: object) -> str:
    kinds: dict[type, str] = {dict: "keys with values", list: "a list"}
    got = (
        "it is empty"
        if raw_value in ("", None)
        else f"got {kinds.get(type(raw_value), quote_value(raw_value))}"
    )
    return f"It must be {allowed}; {got}."


def format_invalid_option(options: list[Any], raw_value: object) -> str:
    return format_mismatch(format_list(options, "or"), raw_value) + format_suggestion(
        raw_value, map(str, options)
    )


def _locate_error(
    error: Mapping[str, Any], types: AllowedTypes, content: Any
) -> tuple[KeyPath, AllowedTypes]:
    """Return the error's key path without pydantic's own segments, and the types allowed there."""
    key_path: KeyPath = ()
    steps, parent = error["loc"], types
    for n, step in enumerate(steps, 1):
        keys = range(len(content)) if isinstance(content, list) else content
        if isinstance(keys, Mapping | range) and step in keys:
            key_path, content, parent, types = (
                (*key_path, step),
                content[step],
                types,
                types.get_child(step),
            )
        elif error["type"] == "missing" and n == len(steps):
            key_path = (*key_path, step)
        else:
            types = parent.keys if step == "[key]" else types.select_by_tag(step)
    return key_path, parent if error["type"] == "extra_forbidden" else types


def _format_error(error: Mapping[str, Any], types: AllowedTypes) -> str:
    kind, raw_value, context = error["type"], error["input"], error.get("ctx", {})
    match kind:
        case "missing":
            return "This is needed, and is missing."
        case "extra_forbidden":
            return str(UnknownNameError("key", error["loc"][-1], types.fields))
        case "literal_error" if types.literals:
            return format_invalid_option(types.literals, raw_value)
        case "union_tag_invalid" | "union_tag_not_found":
            key = context["discriminator"].strip("'")
            tag = context.get("tag")
            return (
                f"Its {key} says what kind it is. "
                f"{format_invalid_option(types.get_child(key).literals, tag)}"
            )
        case "too_short":
            return f"It must hold at least {context['min_length']}; got {context['actual_length']}."
        case "too_long":
            return f"It must hold at most {context['max_length']}."
    if allowed := next(
        (words for start, words in _EXPECTED_BY_ERROR_TYPE.items() if kind.startswith(start)), ""
    ):
        bounds = {k: v if isinstance(v, str) else format_number(v) for k, v in context.items()}
        return format_mismatch(allowed.format_map(bounds), raw_value)
    message = str(context.get("error", error["msg"])).rstrip(".")
    return f"{message[:1].upper()}{message[1:]}."
