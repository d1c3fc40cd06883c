"""A strict YAML reader with size limits, which records the line number of every value."""

__lazy_modules__ = ["yaml"]  # Python 3.14 ignores this.

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

import yaml

from rulebook.errors import DataError
from rulebook.text import quote_value

KeyPath = tuple[str | int, ...]
"""The keys and indexes that lead to a value."""

MAX_FILE_BYTES = 200_000
MAX_DEPTH = 12
MAX_ALIAS_COUNT = 200
MAX_VALUE_COUNT = 20_000

_MERGE_KEY = "<<"
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")
_DEPTH_MESSAGE = f"Values may be nested at most {MAX_DEPTH} levels deep."
_SYNTAX_MESSAGES = {
    "nesting depth": _DEPTH_MESSAGE,
    "mapping values are not allowed": "A colon is out of place. Check the indentation, and that "
    "the line above has a colon and a space; put text that holds a colon in quotes.",
    "could not find expected ':'": "A key needs a colon and a space after it.",
    "expected ',' or ']'": "A [ is never closed, or a comma is missing inside it.",
    "expected ',' or '}'": "A { is never closed, or a comma is missing inside it.",
    "quoted scalar": "A quotation is never closed, or holds a stray backslash.",
    "block mapping": "This line does not line up with those above it, or has text after a quote.",
    "block collection": "This line does not line up with the list above it.",
    "single document": "A second document starts here. Remove the line of dashes.",
    "alias": "A * repeats an &anchor, and there is none of this name. Put text in quotes.",
    "cannot start any token": "A value that starts with @, % or ` must be in quotes. A line "
    "of ``` is no part of the file: remove it.",
}


class Limits(NamedTuple):
    file_bytes: int = MAX_FILE_BYTES
    alias_count: int = MAX_ALIAS_COUNT
    value_count: int = MAX_VALUE_COUNT


_DEFAULT_LIMITS = Limits()


@dataclass(frozen=True)
class YamlFile:
    """A parsed file. `duplicates` and `warnings` hold (line, message) pairs.

    `duplicates` reports repeated keys, of which the first is used; for a game directory, also the
    values that cannot be converted. `warnings` reports values that a `#` appears to truncate.
    """

    path: Path
    text: str
    content: Any
    lines: dict[KeyPath, int]
    duplicates: list[tuple[int, str]]
    warnings: list[tuple[int, str]]

    @classmethod
    def parse(
        cls, path: Path, text: str, *, as_text: bool = False, limits: Limits = _DEFAULT_LIMITS
    ) -> YamlFile:
        """Parse `text`. With `as_text`, scalars such as `no`, `010` and `1:30` remain strings."""
        loader = _get_loader_class()(text)
        try:
            _check_events(path, text, limits.alias_count)
            root = loader.get_single_node()
            construct_scalar = (lambda node: node.value) if as_text else loader.construct_object
            tree = _ContentBuilder(path, text, construct_scalar, limits.value_count)
            content = root and tree.build(root, ())
            return cls(path, text, content, tree.lines, tree.duplicates, tree.warnings)
        except yaml.MarkedYAMLError as error:
            _raise_data_error(path, *_format_syntax_error(error, text))
        finally:
            loader.dispose()

    def get_line(self, key_path: KeyPath) -> int:
        return find_line(self.lines, key_path)


def find_line(lines: dict[KeyPath, int], key_path: KeyPath) -> int:
    """Return the line number of the longest prefix of `key_path` in `lines`, or 1."""
    return next(
        (lines[key_path[:n]] for n in range(len(key_path), -1, -1) if key_path[:n] in lines), 1
    )


def get_key_path_depth(content: Any, key_path: KeyPath) -> int:
    """Return the length of the longest prefix of `key_path` that exists in `content`."""
    for n, step in enumerate(key_path):
        if not isinstance(content, dict) or step not in content:
            return n
        content = content[step]
    return len(key_path)


class _ContentBuilder:
    def __init__(
        self,
        path: Path,
        text: str,
        construct_scalar: Callable[[yaml.Node], Any],
        max_value_count: int,
    ) -> None:
        self.lines: dict[KeyPath, int] = {}
        self.duplicates: list[tuple[int, str]] = []
        self.warnings: list[tuple[int, str]] = []
        self._path = path
        self._source_lines = text.split("\n")
        self._construct_scalar = construct_scalar
        self._value_count = 0
        self._max_value_count = max_value_count

    def build(self, node: yaml.Node, key_path: KeyPath, depth: int = 0) -> Any:
        self._value_count += 1
        if self._value_count > self._max_value_count:
            message = (
                f"A file holds at most {self._max_value_count:,} values, "
                "counting those of its aliases."
            )
            _raise_data_error(self._path, find_line(self.lines, key_path), message)
        if depth > MAX_DEPTH:
            _raise_data_error(self._path, _get_node_line(node), _DEPTH_MESSAGE)
        if isinstance(node, yaml.MappingNode):
            return self._build_mapping(node, key_path, depth + 1)
        if isinstance(node, yaml.SequenceNode):
            self.lines |= {
                (*key_path, n): _get_node_line(item) for n, item in enumerate(node.value)
            }
            return [
                self.build(item, (*key_path, n), depth + 1) for n, item in enumerate(node.value)
            ]
        self._check_comment(node, key_path)
        return self._construct_scalar(node)

    def _check_comment(self, node: yaml.Node, key_path: KeyPath) -> None:
        end = node.end_mark
        if getattr(node, "style", None) or end.line >= len(self._source_lines):
            return
        rest = self._source_lines[end.line][end.column :]
        truncation_pattern = r" +#\S" if key_path[-1:] == ("name",) else r" +#\d"
        if re.match(truncation_pattern, rest) and any(map(str.isalpha, node.value)):
            message = f"A # starts a comment, so this is read as {quote_value(node.value)}."
            self.warnings.append(
                (
                    end.line + 1,
                    f"{message} To keep {quote_value(rest.strip())}, put the whole text in quotes.",
                )
            )

    def _build_mapping(
        self, node: yaml.MappingNode, key_path: KeyPath, depth: int
    ) -> dict[Any, Any]:
        merged: dict[Any, Any] = {}
        explicit: dict[Any, Any] = {}
        for name, value in node.value:
            if not isinstance(name, yaml.ScalarNode):
                _raise_data_error(
                    self._path,
                    _get_node_line(name),
                    "A key must be a name, not a list or a mapping.",
                )
            if name.value == _MERGE_KEY:
                for source in value.value if isinstance(value, yaml.SequenceNode) else [value]:
                    if not isinstance(source, yaml.MappingNode):
                        _raise_data_error(
                            self._path, _get_node_line(name), "<< takes a mapping, such as *anchor."
                        )
                    merged = self.build(source, key_path, depth) | merged
            elif (key := self._construct_scalar(name)) in explicit:
                self.duplicates.append(
                    (_get_node_line(name), format_duplicate_key(key, self.lines[*key_path, key]))
                )
            else:
                self.lines[*key_path, key] = _get_node_line(name)
                explicit[key] = self.build(value, (*key_path, key), depth)
        return merged | explicit


def read_text(path: Path, limits: Limits = _DEFAULT_LIMITS) -> str:
    """Read a file in any Unicode encoding, and normalize its line endings."""
    return _decode(path, _read_bytes(path, limits.file_bytes))


def format_duplicate_key(key: object, first_line: int) -> str:
    return f"{quote_value(key)} is repeated: it is on line {first_line} too. Join the two."


def _read_bytes(path: Path, max_size: int) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(max_size + 1)
    except (OSError, ValueError) as error:
        raise DataError(f"{path} cannot be read: {getattr(error, 'strerror', error)}.") from None
    if len(raw) > max_size:
        raise DataError(f"{path} is larger than the limit of {max_size:,} bytes.")
    return raw


def _decode(path: Path, raw: bytes) -> str:
    try:
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError as error:
        # Legacy code pages cannot be detected, and a wrong guess would corrupt a name.
        line = len(error.object[: error.start + 1].splitlines())
        message = "A letter here, perhaps an accent, is in an old or damaged encoding."
        _raise_data_error(path, line, f"{message} Save the file again as UTF-8.")
    text = re.sub("\r+\n|\r", "\n", text)
    text = re.sub("[\ufeff\u200b]", "", re.sub("[\xa0\u202f]", " ", text))
    if unprintable := _UNPRINTABLE.search(text):
        line = text.count("\n", 0, unprintable.start()) + 1
        _raise_data_error(
            path, line, f"The character U+{ord(unprintable[0]):04X} is not text. Remove it."
        )
    return "\n".join(line.rstrip() for line in text.split("\n"))


def _check_events(path: Path, text: str, max_alias_count: int) -> None:
    """Check the limits on the flat event stream, because composing the nodes is recursive."""
    depth = alias_count = 0
    for event in yaml.parse(text, _get_loader_class()):
        line = event.start_mark.line + 1 if event.start_mark else 1
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        alias_count += isinstance(event, yaml.AliasEvent)
        if depth > MAX_DEPTH:
            _raise_data_error(path, line, _DEPTH_MESSAGE)
        if alias_count > max_alias_count:
            _raise_data_error(path, line, f"A file holds at most {max_alias_count} aliases.")
        if getattr(event, "tag", None):
            _raise_data_error(
                path, line, "YAML tags are not read. Put text that starts with ! in quotes."
            )


def _format_syntax_error(error: yaml.MarkedYAMLError, text: str) -> tuple[int, str]:
    yaml_message = f"{error.context or ''} {error.problem}".strip()
    line = error.problem_mark.line if error.problem_mark else 0
    if any(re.match(" *\t", row) for row in text.split("\n")[line : line + 1]):
        return line + 1, "This line is indented with a tab. YAML takes only spaces."
    if error.context_mark and re.search("flow|quoted|simple key", yaml_message):
        line = error.context_mark.line
    fallback = f"This is not valid YAML ({yaml_message}). If it is text, put it in quotes."
    return line + 1, next(
        (message for fragment, message in _SYNTAX_MESSAGES.items() if fragment in yaml_message),
        fallback,
    )


def _get_node_line(node: yaml.Node) -> int:
    return node.start_mark.line + 1


def _raise_data_error(path: Path, line: int, message: str) -> NoReturn:
    raise DataError(f"{path}, line {line}: {message}") from None


def _get_loader_class() -> Any:
    return getattr(yaml, "CSafeLoader", yaml.SafeLoader)
