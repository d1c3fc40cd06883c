"""Reads a game directory's `actions.yaml`, and derives the values that an entry may omit."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from rulebook.catalogue.type_hints import AllowedTypes
from rulebook.catalogue.validation import format_mismatch
from rulebook.catalogue.yaml_reader import KeyPath
from rulebook.engine.controls import Control, Number
from rulebook.engine.inputs import Inputs
from rulebook.game.rule import Rule
from rulebook.house.key_matching import slugify
from rulebook.own_games.content_reader import ContentReader, to_id
from rulebook.own_games.dice_actions import (
    MAX_INPUT_COUNT,
    NO_DICE,
    InputSpec,
    roll_dice_template,
    to_input_name,
)
from rulebook.own_games.schema import OwnAction
from rulebook.text import format_suggestion, to_sentence_case

MAX_ACTION_COUNT = 1000
DEFAULT_KIND = "action"


class ActionReader:
    """Reads `actions.yaml`, and collects the labels of its `kinds` and `outcomes`.

    `outcomes` starts with the labels that `results.yaml` declares.
    """

    def __init__(
        self, reader: ContentReader, rules: Mapping[str, Rule], outcomes: dict[str, str]
    ) -> None:
        self.kinds: dict[str, str] = {}
        self.outcomes = outcomes
        self._input_ranges: defaultdict[str, set[object]] = defaultdict(set)
        self._reader = reader
        self._rules = {slugify(name): rule for name, rule in rules.items()}

    def read_actions(self, content: dict[str, Any]) -> dict[str, Any]:
        if not 0 < len(content) <= MAX_ACTION_COUNT:
            self._reader.add_error((), f"A game has from 1 to {MAX_ACTION_COUNT:,} actions.")
            return {}
        entries, types = {}, AllowedTypes(Mapping[str, OwnAction])
        for key, value, raw_path in self._reader.list_items(content, types, (), ()):
            if not isinstance(value, dict):
                message = format_mismatch("an action, with its keys indented under it", value)
                self._reader.add_error((key,), message)
            elif rule := self._find_rule(key, value):
                entries[key] = self._read_entry(key, value, raw_path, rule)
        return entries

    def list_sheet_names(self) -> list[str]:
        """Return the numeric inputs that have the same range and default in every action."""
        names = (n for n, ranges in self._input_ranges.items() if len(ranges) == 1 and all(ranges))
        return list(names)[:MAX_INPUT_COUNT]

    def _find_rule(self, key: str, raw_entry: dict[str, Any]) -> Rule | None:
        values = {slugify(name): value for name, value in raw_entry.items()}
        name = values.get("rule", key)
        rule = self._rules.get(slugify(name))
        has_dice_field = rule and "dice" in rule.entry.model_fields
        if "dice" in values and "rule" not in values and not has_dice_field:
            return roll_dice_template
        if rule:
            return rule
        hint = format_suggestion(to_input_name(name), map(to_input_name, self._rules), 0.8)
        self._reader.add_error(
            (key,),
            f"It needs `dice` (`dice: none` if it has no roll), or a function "
            f"{to_input_name(name)} under @rulebook.rule in rules.py.{hint}",
        )
        return None

    def _read_entry(
        self, key: str, raw_entry: dict[str, Any], raw_path: KeyPath, rule: Rule
    ) -> dict[str, Any]:
        entry: dict[str, Any] = self._reader.read_value(
            raw_entry, AllowedTypes(rule.entry), raw_path, (key,)
        )
        entry["rule"] = rule.name
        entry.setdefault("name", self._get_label(key))
        kind = entry.get("kind", DEFAULT_KIND)
        if isinstance(kind, str):
            entry["kind"] = to_id(kind)
            self.kinds.setdefault(entry["kind"], to_sentence_case(kind))
        input_names = _list_input_names(rule)
        if rule is roll_dice_template:
            input_names = self._complete_inputs(key, entry)
            if not entry.get("outcomes") and str(entry.get("dice")).lower() != NO_DICE:
                entry.setdefault("chart", ["outcome", "total"])  # Exercises ask about `chart`.
        if issubclass(rule.entry, OwnAction):
            self._complete_outcomes(key, entry, rule)
        for name, control in rule.controls.items():
            self._input_ranges[name].add(_get_range(control))
        entry["main"] = convert_names(entry.get("main", input_names), to_input_name)
        if "switches" in entry:
            entry["switches"] = convert_names(entry["switches"], to_id)
        return entry

    def _complete_inputs(self, key: str, entry: dict[str, Any]) -> list[str]:
        inputs = _expand_scalars(entry, "inputs", "default")
        for name, spec in inputs.items():
            spec.setdefault("label", self._get_label(key, "inputs", name))
            with suppress(ValidationError):  # The entry's own validation reports it.
                control = InputSpec.model_validate(spec).build_control(name)
                self._input_ranges[to_input_name(name)].add(_get_range(control))
        names = list(map(to_input_name, inputs))
        if len(set(names)) < len(names):
            self._reader.add_error((key, "inputs"), "Two inputs differ only in - and _.")
        return names

    def _complete_outcomes(self, key: str, entry: dict[str, Any], rule: Rule) -> None:
        if rule.outcomes:
            entry.setdefault("outcomes", {outcome: {} for outcome in rule.outcomes})
        for name, outcome in _expand_scalars(entry, "outcomes", "text").items():
            key_path = (key, "outcomes", name)
            label = self.outcomes.setdefault(name, outcome.get("label", self._get_label(*key_path)))
            if outcome.setdefault("label", label) != label:
                message = f"An outcome has one label in the whole game; this one has {label!r}."
                self._reader.add_error((*key_path, "label"), message)
            if rule is not roll_dice_template and outcome.keys() & {"at_least", "at_most"}:
                self._reader.add_error(key_path, "Only an action with `dice` takes bounds.")

    def _get_label(self, *key_path: str) -> str:
        """Return the last key as the file spells it, or in sentence case if that is an id."""
        spelling = self._reader.spellings.get(key_path, key_path[-1])
        is_id = spelling == key_path[-1] and not spelling[0].isdigit()
        return to_sentence_case(spelling) if is_id else spelling[0].upper() + spelling[1:]


def _list_input_names(rule: Rule) -> list[str]:
    """Return no names if the rule's input model selects its controls for each action."""
    is_selective = rule.inputs.select_controls.__qualname__ != Inputs.select_controls.__qualname__
    return [] if is_selective else list(rule.controls or rule.inputs.model_fields)


def _get_range(control: Control) -> object:
    return (control.low, control.high, control.default) if isinstance(control, Number) else None


def _expand_scalars(entry: dict[str, Any], name: str, field: str) -> dict[str, dict[str, Any]]:
    """Replace each scalar in `entry[name]` with `{field: scalar}`. Return the mappings in it."""
    rows = entry.get(name)
    if not isinstance(rows, dict):
        return {}
    rows |= {key: {field: row} for key, row in rows.items() if isinstance(row, str)}
    return {key: row for key, row in rows.items() if isinstance(row, dict)}


def convert_names(names: object, convert: Callable[[object], str]) -> object:
    return list(map(convert, names)) if isinstance(names, list) else names
