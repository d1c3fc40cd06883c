"""Compares a house's data with the stock data, to list the changes and mark their names."""

from collections.abc import Mapping
from typing import Any, cast

from rulebook.catalogue.data import deep_freeze
from rulebook.catalogue.house_changes import Change, HouseRules, add_house_suffix
from rulebook.catalogue.schema import Action, Data, GameData, Ruling, Term
from rulebook.checkpoints import checkpoint
from rulebook.engine.input_parsing import parse_number
from rulebook.text import format_list, format_number, to_sentence_case


def mark_house_changes(
    name: str, data: GameData, stock: GameData, replay_data: GameData
) -> GameData:
    """Return `data` with its changes marked. A value equal to the stock value is no change."""
    changes: list[Change] = []
    data = _diff_values(stock, data, (), (), changes)
    house = HouseRules(name, tuple(changes), replay_data)
    return _replace_fields(data, house=house) if changes else stock


def _diff_values(
    old: Any, new: Any, key_path: tuple[Any, ...], labels: tuple[str, ...], changes: list[Change]
) -> Any:
    """Append to `changes`, and return `new` marked. `labels` are the entry's name and keys."""
    if _normalize_value(old) == _normalize_value(new):
        return new
    if name := _get_entry_name(old or new, key_path):
        labels = (name,)
    if isinstance(new, Ruling):
        selected, stock_label = str(new.default), old.options[old.default]
        label = new.options[selected]
        changes.append(Change(key_path, new.name, f"{label}, in place of “{stock_label}”."))
        return _replace_fields(new, options={**new.options, selected: add_house_suffix(label)})
    if old is None and name:
        changes.append(Change(key_path, name, _format_addition(key_path), new=True))
        return _mark_entry(new)
    if _is_atomic(old) or _is_atomic(new):
        changes.append(Change(key_path, labels[0], _format_change(old, new, labels[1:])))
        return new
    before, after = _get_fields(old), _get_fields(new)
    children = {
        key: _diff_values(
            before.get(key), after.get(key), (*key_path, key), _append_label(labels, key), changes
        )
        for key in before | after
    }
    retained = {key: children[key] for key in after}
    if isinstance(new, Data):
        return _mark_entry(_replace_fields(new, **retained))
    return deep_freeze(retained)


def _get_fields(value: Data | Mapping[Any, Any]) -> dict[Any, Any]:
    """Return the values in `value` by YAML key. `dict(model)` would include cached properties."""
    if isinstance(value, Data):
        fields = type(value).model_fields.items()
        return {field.alias or name: getattr(value, name) for name, field in fields}
    return dict(value)


def _normalize_value(value: Any) -> object:
    """Return a comparable form, in which the house's text `3` equals the stock's integer 3."""
    if isinstance(value, Data | Mapping):
        checkpoint()
        return {key: _normalize_value(item) for key, item in _get_fields(value).items()}
    if isinstance(value, tuple):
        return [_normalize_value(item) for item in value]
    return value is None or _format_value(value)


def _append_label(labels: tuple[str, ...], key: object) -> tuple[str, ...]:
    if key == "tables" and not labels:
        return ()
    return (*labels, to_sentence_case(key) if isinstance(key, str) else _format_value(key))


def _get_entry_name(entry: Any, key_path: tuple[Any, ...]) -> str:
    if key_path[:-1] == ("characters",):
        return str(entry.get("name", key_path[-1]))
    return getattr(entry, "name", "") if isinstance(entry, Data) else ""


def _mark_entry(entry: Any) -> Any:
    if isinstance(entry, Term):
        name, forms = add_house_suffix(entry.name), (entry.name, *entry.forms)
        return _replace_fields(entry, name=name, basis="house", forms=forms)
    has_name = isinstance(entry, Data) and "name" in type(entry).model_fields
    return _replace_fields(entry, name=add_house_suffix(entry.name)) if has_name else entry


def _replace_fields[D: Data](entry: D, **values: Any) -> D:
    """Return a copy with `values`. Unlike `model_copy`, this drops cached properties."""
    fields = _get_fields(entry)
    fields |= {name: deep_freeze(value) for name, value in values.items()}
    return cast("D", type(entry).model_construct(entry.model_fields_set, **fields))


def _format_addition(key_path: tuple[Any, ...]) -> str:
    return f"Added to the {to_sentence_case(str(key_path[-2])).lower()}."


def _format_change(old: Any, new: Any, labels: tuple[str, ...]) -> str:
    prefix = f"{', '.join(labels).capitalize()}: " if labels else ""
    if old is None:
        return f"{prefix}{_format_value(new)}, which is new."
    if len(_format_value(old)) > 40:
        return f"{prefix}{_format_value(new).rstrip('.')}."
    return f"{prefix}{_format_value(new)}, in place of {_format_value(old)}."


def _is_atomic(value: object) -> bool:
    """Return whether a change to `value` is described as a whole, rather than key by key."""
    if isinstance(value, Data):
        return not isinstance(value, Action) and type(value).__str__ is not Data.__str__
    return not isinstance(value, Mapping)


def _format_value(value: Any) -> str:
    if value is None:
        return "nothing"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if (number := parse_number(value)) is not None:
        return format_number(number) if number == round(number, 2) else str(number)
    if isinstance(value, tuple):
        return format_list(map(_format_value, value))
    if _is_atomic(value):
        return str(value)
    fields = (f"{key} {_format_value(item)}" for key, item in _get_fields(value).items())
    return f"({', '.join(fields)})"
