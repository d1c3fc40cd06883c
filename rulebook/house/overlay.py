"""Merges one game's section of a house file into its stock content, guided by its models."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import reduce
from operator import getitem
from typing import Any

from rulebook.book.digests import compute_digest
from rulebook.catalogue.type_hints import AllowedTypes
from rulebook.catalogue.validation import ValidationErrors, format_invalid_option, format_mismatch
from rulebook.catalogue.yaml_reader import (
    KeyPath,
    YamlFile,
    format_duplicate_key,
    get_key_path_depth,
)
from rulebook.engine.input_parsing import parse_number
from rulebook.errors import DataError, UnknownNameError
from rulebook.game.definition import Game
from rulebook.house.key_matching import MAX_NAME_LENGTH, KeyMatcher, match_key, read_line, slugify
from rulebook.text import format_list, format_suggestion, to_sentence_case

MAX_LIST_LENGTH = 50
MAX_ENTRY_COUNT = 300
ENTRY_LIMIT_MESSAGE = f"A house adds or changes at most {MAX_ENTRY_COUNT} entries of a game."

LIKE = "like"
REMOVE = "remove"
_TABLES = "tables"
FIXED_SECTIONS = ("about", "results", "aid", "course_editions", "house")
_NOT_INHERITED = ("name", "aliases", "named_by_us", "part", "retired")


@dataclass(frozen=True)
class _FileNode:
    """A value in the file. `raw_path` is as the file spells it, and `key_path` is canonical."""

    value: Any
    raw_path: KeyPath
    key_path: KeyPath

    def get_child(self, raw_key: str | int, key: str | int) -> _FileNode:
        return _FileNode(self.value[raw_key], (*self.raw_path, raw_key), (*self.key_path, key))

    @property
    def field(self) -> object:
        return next((step for step in reversed(self.key_path) if isinstance(step, str)), "")


class Overlay:
    """`content` is the merged result. `placeholders` is `stock` with a stock entry at each new key.

    `lines` holds the house file's line number for each key path that it sets, and `raw_paths` the
    file's spelling of it.
    """

    def __init__(
        self, definition: Game, stock: dict[str, Any], file: YamlFile, top_key: str
    ) -> None:
        self.definition = definition
        self.stock = stock
        self.placeholders: Any = deepcopy(stock)
        self.content: Any = deepcopy(stock)
        self.errors = ValidationErrors()
        self.lines: dict[KeyPath, int] = {(): file.get_line((top_key,))}
        self.raw_paths: dict[KeyPath, KeyPath] = {(): (top_key,)}
        self.duplicates: list[tuple[int, str]] = []
        self._assignments: dict[KeyPath, object] = {}
        self._file = file
        self._matcher = KeyMatcher(definition, stock, file.content[top_key])
        with self.errors.capture():
            self._merge_sections(_FileNode(file.content[top_key], (top_key,), ()))

    def compute_digest(self) -> str:
        """Hash the key paths and values that the file assigns, in sorted order.

        Stock values are not hashed, not even those that a new entry inherits. Links store the
        result, so its input is a stored format.
        """
        assignments = {
            "/".join(map(str, key_path)): _normalise_number(value)
            for key_path, value in self._assignments.items()
        }
        return compute_digest(sorted(assignments.items()))

    def _merge_sections(self, root: _FileNode) -> None:
        """Merge each section. A key of `tables` may also be written directly under the game."""
        types = AllowedTypes(self.definition.code.data_model)
        key_paths: dict[str, KeyPath] = {
            name: (_TABLES, name) for name in types.get_child(_TABLES).fields
        }
        key_paths |= {name: (name,) for name in types.fields if name not in FIXED_SECTIONS}
        for key, node in self._match_children(root, list(key_paths)).items():
            *parent_path, name = key_path = key_paths[key]
            if parent_path and not self._record_line(key_path, node.raw_path):
                continue
            parent = reduce(getitem, parent_path, self.content)
            inner = reduce(AllowedTypes.get_child, key_path, types)
            node = _FileNode(node.value, node.raw_path, key_path)
            with self.errors.capture(*key_path):
                if name == "rulings":
                    self._merge_rulings(node)
                else:
                    parent[name] = self._merge_value(parent.get(name), node, inner)

    def _merge_rulings(self, section: _FileNode) -> None:
        switches = {k: r for k, r in self.content["rulings"].items() if r.get("options")}
        for key, node in self._match_children(section, list(self.content["rulings"])).items():
            if key not in switches:
                message = f"This ruling has no options. Those that do: {format_list(switches)}."
                self.errors.add(node.key_path, message)
                continue
            options = switches[key]["options"]
            by_label = {label: option for option, label in options.items()}
            labelled_option = by_label.get(match_key(node.value, by_label))
            selected = match_key(node.value, options) or labelled_option
            if selected and isinstance(node.value, str):
                switches[key]["default"] = self._assignments[node.key_path] = selected
            else:
                self.errors.add(node.key_path, format_invalid_option(list(options), node.value))

    def _merge_value(self, old: Any, node: _FileNode, types: AllowedTypes) -> Any:
        """Merge a mapping into `old` key by key. Any other value replaces `old`."""
        value = node.value
        if types.accepts(Mapping):
            return self._merge_rows(old or {}, node, types)
        if types.fields and (isinstance(value, dict) or (value == "" and isinstance(old, dict))):
            return self._merge_fields(old if isinstance(old, dict) else {}, node, types)
        if types.accepts(tuple) or (types.is_any and isinstance(value, list)):
            return self._read_list(node, types)
        if not isinstance(value, str):
            expected = "keys with values" if types.fields else "one value"
            raise DataError(format_mismatch(expected, value))
        if not value.strip():
            raise DataError("It has no value. (Text that starts with # must be in quotes.)")
        self._assignments[node.key_path] = self._matcher.parse_value(value, types, node.field)
        return self._assignments[node.key_path]

    def _read_list(self, node: _FileNode, types: AllowedTypes) -> list[Any]:
        items = node.value.split(",") if isinstance(node.value, str) else node.value
        if not isinstance(items, list) or len(items) > MAX_LIST_LENGTH:
            expected = f"a list of at most {MAX_LIST_LENGTH} items"
            raise DataError(format_mismatch(expected, node.value))
        node, values = _FileNode(items, node.raw_path, node.key_path), []
        for n in range(len(items)):
            item = node.get_child(n, n)
            self.lines[item.key_path] = self._file.get_line(item.raw_path)
            with self.errors.capture(*item.key_path):
                values.append(self._merge_value(None, item, types.get_child(n)))
        if len(values) < len(items):
            raise DataError("")
        self._assignments[node.key_path] = len(values)
        return values

    def _merge_fields(
        self, old: dict[str, Any], entry: _FileNode, types: AllowedTypes
    ) -> dict[str, Any]:
        fields = [name for name in types.fields if name != "id" or entry.key_path[0] != "actions"]
        new = dict(old)
        for key, node in self._match_children(entry, fields).items():
            with self.errors.capture(*node.key_path):
                new[key] = self._merge_value(old.get(key), node, types.get_child(key))
        return new

    def _merge_rows(
        self, old: dict[Any, Any], table: _FileNode, types: AllowedTypes
    ) -> dict[Any, Any]:
        rows, inner = dict(old), types.get_child("")
        values = self._match_children(table, [*old, *types.keys.literals], types)
        # Merge changes first, so that a new entry copies the house's version of a stock one.
        for key, node in sorted(values.items(), key=lambda pair: pair[0] not in old):
            with self.errors.capture(*node.key_path):
                if isinstance(node.value, str) and slugify(node.value) == REMOVE:
                    _remove_row(rows, node)
                    self._assignments[node.key_path] = REMOVE
                elif key not in old and _is_misplaced_scalar(node.value, old):
                    entry = format_mismatch("a new entry, with its keys under it", node.value)
                    raise DataError(f"{entry} If it belongs to the entry above, indent it further.")
                elif table.key_path == ("actions",):
                    rows[key] = self._merge_action(rows, node)
                elif key in old or not (inner.fields or inner.accepts(Mapping)):
                    rows[key] = self._merge_value(old.get(key), node, inner)
                else:
                    rows[key] = self._create_entry(rows, node, inner)
        return rows

    def _merge_action(self, actions: dict[str, Any], node: _FileNode) -> Any:
        key = str(node.key_path[-1])
        like, _ = self._pop_reference(node, LIKE, actions)
        rule, rest = self._pop_reference(node, "rule", self.definition.code.rules)
        base = key if key in actions else like
        if base:
            base_rule = actions[base].get("rule", base)
            if rule not in (None, base_rule):
                raise DataError(
                    f"It runs on the rule {base_rule!r}. For another, add a new action."
                )
            rule = base_rule
        if rule is None:
            hint = format_suggestion(key, actions)
            raise DataError(f"No action has this id.{hint} A new one needs `like` or `rule`.")
        types = AllowedTypes(self.definition.code.rules[rule].entry)
        if key in actions:
            return self._merge_value(actions[key], rest, types)
        same_rule = next((k for k, entry in actions.items() if entry.get("rule", k) == rule), None)
        return self._create_entry(actions, rest, types, same_rule, rule=rule)

    def _create_entry(
        self,
        rows: dict[Any, Any],
        node: _FileNode,
        types: AllowedTypes,
        same_rule: Any = None,
        **fixed: str,
    ) -> Any:
        """Return a new entry, which starts as a copy of the one that its `like` names."""
        *parent_path, key = node.key_path
        self._assignments[node.key_path] = None
        like, rest = self._pop_reference(node, LIKE, rows)
        if isinstance(key, str):
            with suppress(KeyError):
                siblings = reduce(getitem, parent_path, self.placeholders)
                placeholder = siblings[like or same_rule or next(iter(rows), None)]
                siblings[key] = {**placeholder, **fixed} if fixed else placeholder
        base = rows[like] if like is not None and isinstance(rows[like], dict) else {}
        start = {name: value for name, value in base.items() if name not in _NOT_INHERITED} | fixed
        if "name" in types.fields or parent_path == ["characters"]:
            if not (like or fixed) and match_key("name", _get_keys(rest.value)) is None:
                stock_keys = (k for k in rows if self._is_stock(*parent_path, k))
                _refuse_misspelling(node.raw_path[-1], stock_keys)
            raw_key = read_line(node.raw_path[-1], MAX_NAME_LENGTH)
            start["name"] = to_sentence_case(raw_key) if raw_key == key else raw_key
        if parent_path == ["glossary"]:
            start["basis"] = "house"
        return self._merge_value(start, rest, types)

    def _is_stock(self, *key_path: Any) -> bool:
        return get_key_path_depth(self.stock, key_path) == len(key_path)

    def _pop_reference(
        self, entry: _FileNode, name: str, known_keys: Mapping[Any, Any]
    ) -> tuple[Any, _FileNode]:
        """Return the known key that `entry` has under `name`, or `None`, and the rest."""
        raw_key = match_key(name, _get_keys(entry.value))
        if raw_key is None:
            return None, entry
        rest = dict(entry.value)
        value = rest.pop(raw_key)
        key = None
        if isinstance(value, str):
            key = self._matcher.match_key(value.rpartition("/")[2], known_keys)
        if key is None:
            self.lines[*entry.key_path, name] = self._file.get_line((*entry.raw_path, raw_key))
            error = UnknownNameError("entry" if name == LIKE else name, value, map(str, known_keys))
            self.errors.add((*entry.key_path, name), str(error))
            raise DataError("")
        self._assignments[*entry.key_path, name] = key
        return key, _FileNode(rest, entry.raw_path, entry.key_path)

    def _match_children(
        self, node: _FileNode, known_keys: list[Any], table: AllowedTypes | None = None
    ) -> dict[Any, _FileNode]:
        """Return the children of `node` by canonical key. Only a `table` accepts new keys."""
        if not isinstance(node.value, dict) and node.value != "":
            expected = "keys with values, each written `key: value`"
            raise DataError(format_mismatch(expected, node.value))
        if len(_get_keys(node.value)) > MAX_ENTRY_COUNT:
            raise DataError(ENTRY_LIMIT_MESSAGE)
        values: dict[Any, _FileNode] = {}
        for raw_key in _get_keys(node.value):
            line = self._file.get_line((*node.raw_path, raw_key))
            key_path = (*node.key_path, raw_key)
            try:
                key = self._matcher.match_key(raw_key, known_keys)
                if key is None:
                    key = self._create_key(raw_key, known_keys, table)
            except (DataError, UnknownNameError) as error:
                self.lines[key_path] = line
                self.errors.add(key_path, str(error))
                continue
            inner = node.get_child(raw_key, key)
            if self._record_line(inner.key_path, inner.raw_path):
                values[key] = inner
        return values

    def _record_line(self, key_path: KeyPath, raw_path: KeyPath) -> bool:
        """Record the line that sets `key_path`. Return `False` if another spelling has set it."""
        line = self._file.get_line(raw_path)
        if key_path in self.lines:
            self.duplicates.append((line, format_duplicate_key(raw_path[-1], self.lines[key_path])))
            return False
        self.lines[key_path], self.raw_paths[key_path] = line, raw_path
        return True

    def _create_key(
        self, raw_key: str, known_keys: list[Any], table: AllowedTypes | None
    ) -> object:
        if table is None:
            raise UnknownNameError("key", raw_key, map(str, dict.fromkeys(known_keys)))
        if table.keys.literals:
            message = format_invalid_option(list(dict.fromkeys(known_keys)), raw_key)
            raise DataError(f"Entries here can be changed but not added. {message}")
        if not table.keys.accepts(str):
            return self._matcher.parse_value(raw_key, table.keys, "")
        if not (key := self._matcher.to_id(read_line(raw_key, MAX_NAME_LENGTH))):
            raise DataError("A key needs a letter or a digit. Put the rest in its `name`.")
        # Untyped values are parsed by controls, whose names are Python identifiers.
        return key.replace("-", "_") if table.get_child(key).is_any else key


def _normalise_number(value: object) -> object:
    """Return the same float for `3`, `3.0` and `"+3"`, and any other `value` unchanged."""
    number = parse_number(value)
    return value if number is None else float(number)


def _get_keys(value: object) -> list[str]:
    return list(value) if isinstance(value, dict) else []


def _is_misplaced_scalar(value: object, rows: Mapping[Any, Any]) -> bool:
    """Return whether `value` is a scalar among `rows` that are all mappings."""
    all_are_mappings = bool(rows) and all(isinstance(row, dict) for row in rows.values())
    return all_are_mappings and isinstance(value, str) and value != ""


def _remove_row(rows: dict[Any, Any], node: _FileNode) -> None:
    key = node.key_path[-1]
    if key not in rows:
        raise UnknownNameError("row", key, map(str, rows))
    if len(node.key_path) == 2 or (isinstance(rows[key], dict) and "name" in rows[key]):
        raise DataError("The chapters may use this entry, so it can be changed but not removed.")
    del rows[key]


def _refuse_misspelling(raw_key: object, stock_keys: Iterable[Any]) -> None:
    if hint := format_suggestion(slugify(raw_key), map(str, stock_keys), min_similarity=0.8):
        raise DataError(f"Nothing has this id.{hint} If it is new, give it a `name`.")
