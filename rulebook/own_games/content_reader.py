"""Converts a YAML file that was parsed as text to the keys and types of its model."""

import re
from collections.abc import Mapping
from dataclasses import replace
from types import NoneType
from typing import Any

from rulebook.catalogue.data import VerbatimText
from rulebook.catalogue.type_hints import AllowedTypes
from rulebook.catalogue.validation import format_mismatch
from rulebook.catalogue.yaml_reader import KeyPath, YamlFile, format_duplicate_key
from rulebook.engine.input_parsing import format_comma_hint, parse_number
from rulebook.errors import DataError, UnknownNameError
from rulebook.house.key_matching import MAX_NAME_LENGTH, match_key, read_line, slugify
from rulebook.text import format_suggestion

MAX_TEXT_LENGTH = 2000
MAX_MAGNITUDE = 1_000_000

_ID = re.compile(r"[a-z0-9][a-z0-9_-]*")


def to_id(raw_key: object) -> str:
    """Return `raw_key` if it is already an id, and otherwise its slug."""
    return str(raw_key) if _ID.fullmatch(str(raw_key)) else slugify(raw_key)


class ContentReader:
    """Reads one file. Keys match without regard to case, accents and spacing, as in a house file.

    `spellings` maps each canonical key path to its last key as the file spells it.
    """

    def __init__(self, file: YamlFile) -> None:
        self.spellings: dict[KeyPath, str] = {}
        self._file = file
        self._lines: dict[KeyPath, int] = {}
        self._errors = [*file.duplicates, *file.warnings]

    def create_file(self, content: Any) -> YamlFile:
        """Return the file with `content`, canonical key paths, and all errors in `duplicates`."""
        return replace(self._file, content=content, lines=self._lines, duplicates=self._errors)

    def add_error(self, key_path: KeyPath, message: str) -> None:
        dotted_path = ".".join(map(str, (self._file.path.stem, *key_path)))
        self._errors.append(
            (self.create_file(None).get_line(key_path), f"{dotted_path}: {message}")
        )

    def read_value(
        self, value: Any, types: AllowedTypes, raw_path: KeyPath = (), key_path: KeyPath = ()
    ) -> Any:
        """Return the converted `value`. One that cannot be converted is left to the model."""
        if isinstance(value, dict) and types.accepts(VerbatimText) and list(value.values()) == [""]:
            value = f"{{{next(iter(value))}}}"  # YAML parses an unquoted `{name}` as a mapping.
        is_mapping = bool(types.fields) or types.accepts(Mapping, dict)
        if isinstance(value, dict) or (is_mapping and not value):
            return {
                key: self.read_value(item, types.get_child(key), item_path, (*key_path, key))
                for key, item, item_path in self.list_items(value or {}, types, raw_path, key_path)
            }
        if isinstance(value, str) and types.accepts(tuple, list):
            value = value.split(",") if value else []
        if isinstance(value, list):
            for index in range(len(value)):
                self._lines[*key_path, index] = self._file.get_line((*raw_path, index))
            return [
                self.read_value(item, types.get_child(n), (*raw_path, n), (*key_path, n))
                for n, item in enumerate(value)
            ]
        try:
            return _read_scalar(value, types, key_path)
        except DataError as error:
            self.add_error(key_path, str(error))
            return value

    def list_items(
        self, mapping: dict[str, Any], types: AllowedTypes, raw_path: KeyPath, key_path: KeyPath
    ) -> list[tuple[Any, Any, KeyPath]]:
        """Return the canonical key, the value and the raw key path of each item of `mapping`."""
        items, known_keys = [], [*types.fields, *types.keys.literals]
        for raw_key, value in mapping.items():
            key = match_key(raw_key, known_keys)
            line = self._file.get_line((*raw_path, raw_key))
            if key is None and types.fields:
                self._lines[*key_path, raw_key] = line
                self.add_error((*key_path, raw_key), _format_unknown_key(raw_key, value, types))
                continue
            key = _create_key(raw_key, types) if key is None else key
            item_path = (*key_path, key)
            if key == "" or len(raw_key) > MAX_NAME_LENGTH:
                expected = (
                    f"a key of at most {MAX_NAME_LENGTH} characters, with a letter or a digit"
                )
                self._errors.append((line, format_mismatch(expected, raw_key)))
            elif item_path in self._lines:
                self._errors.append((line, format_duplicate_key(raw_key, self._lines[item_path])))
            else:
                self._lines[item_path], self.spellings[item_path] = line, raw_key
                items.append((key, value, (*raw_path, raw_key)))
        return items


def _format_unknown_key(raw_key: str, value: object, types: AllowedTypes) -> str:
    if value == "" and not format_suggestion(raw_key, types.fields):
        return "This is read as a key. Inside { }, text that holds a comma must be in quotes."
    return str(UnknownNameError("key", raw_key, types.fields))


def _create_key(raw_key: str, types: AllowedTypes) -> Any:
    if types.keys.accepts(VerbatimText):
        return raw_key
    if types.keys.accepts(int, float) and (number := parse_number(raw_key)) is not None:
        return number
    # Untyped values are parsed by controls, whose names are Python identifiers.
    return to_id(raw_key).replace("-", "_") if types.get_child("").is_any else to_id(raw_key)


def _read_scalar(raw_value: str, types: AllowedTypes, key_path: KeyPath) -> object:
    if not raw_value.strip():
        raise DataError("It has no value. (Text that starts with # must be in quotes.)")
    text = read_line(raw_value, MAX_NAME_LENGTH if key_path[-1:] == ("name",) else MAX_TEXT_LENGTH)
    if (literal := match_key(text, types.literals)) is not None:
        return literal
    if types.accepts(VerbatimText):
        return text
    if types.accepts(NoneType) and text.casefold() in ("none", "null", "~"):
        return None
    if not types.accepts(int, float):
        return text
    number = parse_number(text)
    if number is None and not types.accepts(str):
        raise DataError(format_mismatch("a number in digits", text) + format_comma_hint(text))
    if number is not None and abs(number) > MAX_MAGNITUDE:
        raise DataError(format_mismatch(f"no further than {MAX_MAGNITUDE:,} from zero", number))
    return text if number is None else number
