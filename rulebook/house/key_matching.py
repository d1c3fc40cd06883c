"""Matches keys and values to ids, ignoring case, accents and spacing."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from types import NoneType
from typing import Any

from rulebook.catalogue.data import VerbatimText
from rulebook.catalogue.type_hints import AllowedTypes
from rulebook.catalogue.validation import format_invalid_option, format_mismatch
from rulebook.engine.input_parsing import fold_case, format_comma_hint, parse_line, parse_number
from rulebook.errors import DataError
from rulebook.game.definition import Game

MAX_MAGNITUDE = 10_000
MAX_NAME_LENGTH = 60
MAX_TEXT_LENGTH = 600

_ID = re.compile(r"[a-z0-9_-]+")


def slugify(raw_value: object) -> str:
    """Return `zoes-gun` for `Zoë’s Gun`."""
    return _slugify_text(str(raw_value))


@lru_cache(maxsize=8192)
def _slugify_text(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    unaccented = "".join(c for c in letters if not unicodedata.combining(c) and c not in "'’")
    return unicodedata.normalize("NFC", "-".join(re.findall(r"[^\W_]+", unaccented)))


def _slugify_exactly(text: str) -> str:
    """Retain accents and signs: `zoë` for `Zoë`, and `dagger-minus-1` for `Dagger -1`."""
    text = re.sub(r"(?<!\w)[-–−](?=\d)", " minus ", fold_case(text).replace("+", " plus "))
    spelled = (f" {unicodedata.name(c, '').lower()} " if _is_sign(c) else c for c in text)
    letters = "".join(spelled).replace("'", "").replace("’", "")
    return "-".join(
        "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in letters).split()
    )


def _is_sign(character: str) -> bool:
    return character in "*#!?%@" or unicodedata.category(character).startswith("S")


def match_key(raw_value: object, known_keys: Iterable[Any]) -> Any:
    """Return the name or number in `known_keys` that `raw_value` denotes, or `None`."""
    number, normalized_key = parse_number(raw_value), slugify(raw_value)
    for key in known_keys:
        is_match = slugify(key) == normalized_key if isinstance(key, str) else key == number
        if is_match:
            return key
    return None


def read_line(raw_value: object, max_length: int) -> str:
    text = parse_line(raw_value, max_length)
    if text is None:
        expected = f"text of 1 to {max_length} printable characters"
        raise DataError(format_mismatch(expected, raw_value))
    return unicodedata.normalize("NFC", text)


class KeyMatcher:
    """Resolves text to one game's ids. It infers from the stock data which fields hold prose."""

    def __init__(self, definition: Game, stock: object, house_content: object) -> None:
        self._prose_fields = {"name"}
        self._ids_by_field: defaultdict[object, dict[str, str]] = defaultdict(dict)
        self._exact_ids = set(_iter_exact_ids(stock, house_content))
        self._ids = {self.to_id(key): self.to_id(key) for key, _ in _iter_items(house_content)}
        for rule in definition.code.rules.values():
            self._ids |= {slugify(name): name for name in rule.inputs.model_fields}
        for key, value in _iter_items(stock):
            self._ids.setdefault(slugify(key), str(key))
            if isinstance(value, str) and _ID.fullmatch(value):
                self._ids_by_field[key][slugify(value)] = self._ids[slugify(value)] = value
            elif isinstance(value, str):
                self._prose_fields.add(key)

    def to_id(self, raw_value: str) -> str:
        """Return the slug of `raw_value`, or its exact slug if the plain one would collide."""
        exact = _slugify_exactly(raw_value) if self._exact_ids else ""
        return exact if exact in self._exact_ids else slugify(raw_value)

    def match_key(self, raw_value: str, known_keys: Iterable[Any]) -> Any:
        """Return the matching key, or `None`. A name with an exact slug matches only itself."""
        normalized_key = self.to_id(raw_value)
        if normalized_key in self._exact_ids and parse_number(raw_value) is None:
            return normalized_key if normalized_key in known_keys else None
        return match_key(raw_value, known_keys)

    def parse_value(self, raw_value: str, types: AllowedTypes, field: object) -> object:
        """Convert `raw_value` to one of `types`. The game's models validate its range."""
        text = read_line(raw_value, MAX_NAME_LENGTH if field == "name" else MAX_TEXT_LENGTH)
        if (literal := match_key(text, types.literals)) is not None:
            return literal
        if types.accepts(NoneType) and text.casefold() in ("none", "null", "~"):
            return None
        if types.accepts(VerbatimText):
            return text
        if types.accepts(str) or types.is_any:
            is_id = field not in self._prose_fields and parse_number(text) is None
            return self._resolve_id(text, field) if is_id else text
        if types.accepts(int, float):
            return _read_number(text, "a number" if types.accepts(float) else "a whole number")
        if types.literals and not types.fields:
            raise DataError(format_invalid_option(types.literals, text))
        return text

    def _resolve_id(self, text: str, field: object) -> str:
        word = self.to_id(text)
        if word in self._ids_by_field[field]:
            return self._ids_by_field[field][word]
        return text if _ID.fullmatch(text) and "-" in text else self._ids.get(word, text)


def _iter_exact_ids(stock: object, house_content: object) -> Iterator[str]:
    """Yield the exact slugs of keys that collide with a sibling, or add a sign to a stock id."""
    stock_ids = {slugify(key) for key, _ in _iter_items(stock)}
    for keys in (value for _, value in _iter_items(house_content) if isinstance(value, dict)):
        by_slug = defaultdict(set)
        for key in keys:
            by_slug[slugify(key)].add(_slugify_exactly(key))
            if slugify(key) in stock_ids and any(map(_is_sign, key)):
                yield _slugify_exactly(key)
        for colliding in by_slug.values():
            if len(colliding) > 1:
                yield from colliding


def _read_number(text: str, kind: str) -> float:
    number = parse_number(text)
    if number is None:
        raise DataError(format_mismatch(f"{kind} in digits", text) + format_comma_hint(text))
    if abs(number) > MAX_MAGNITUDE:
        raise DataError(format_mismatch(f"no further than {MAX_MAGNITUDE:,} from zero", number))
    return number


def _iter_items(content: object, key: Any = "") -> Iterator[tuple[Any, object]]:
    """Yield every nested value with its nearest key."""
    yield key, content
    if isinstance(content, dict):
        for inner, value in content.items():
            yield from _iter_items(value, inner)
    elif isinstance(content, list):
        for value in content:
            yield from _iter_items(value, key)
