"""Lists the numbers and switches of a game's data that a form can change for one scene."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from rulebook.catalogue.house_changes import HOUSE_SUFFIX, NON_RULE_SECTIONS
from rulebook.catalogue.schema import Action
from rulebook.catalogue.yaml_reader import KeyPath
from rulebook.engine.controls import Control, Flag, Number, Text
from rulebook.engine.input_parsing import parse_number
from rulebook.game.loaded_game import LoadedGame
from rulebook.house.key_matching import MAX_MAGNITUDE
from rulebook.house.overlay import FIXED_SECTIONS
from rulebook.text import to_sentence_case

_FORMULA = re.compile(r"(?!.*[A-Za-z]{3}).*\d.*")
"""Text with a digit and no word, such as a damage code or dice notation."""


class Setting(NamedTuple):
    """One value. Its `control` has the key path joined by `/` as its name, and the current value.

    `entry_id` and `entry_label` identify its action, character, table or switch.
    """

    key_path: KeyPath
    control: Control
    section_label: str
    entry_id: str
    entry_label: str

    @property
    def label(self) -> str:
        if self.entry_label == self.control.label:
            return self.entry_label
        return f"{self.entry_label}, {self.control.label}"


def list_settings(game: LoadedGame, content: Mapping[str, Any], scene_key: str) -> list[Setting]:
    """Return the settings of the scene `scene_key`. `content` is the parsed data of `game`."""
    other_sections = content.keys() - {"actions", "rulings", *FIXED_SECTIONS, *NON_RULE_SECTIONS}
    actions = {
        key: {
            name: v
            for name, v in entry.items()
            if name == "name" or name not in Action.model_fields
        }
        for key, entry in content["actions"].items()
    }
    return [
        *_iter_cast_settings(game, scene_key),
        *_list_section_settings("actions", actions),
        *_iter_character_settings(game, scene_key),
        *(
            _create_setting(("rulings", name), switch, "Switches", switch.label)
            for name, switch in game.switches.items()
        ),
        *(
            s
            for name in sorted(other_sections)
            for s in _list_section_settings(name, content[name])
        ),
    ]


def _list_section_settings(section: str, entries: object) -> list[Setting]:
    settings = []
    for key, entry in entries.items() if isinstance(entries, Mapping) else ():
        label = _get_label(key, entry)
        for inner_path, inner_labels, value in _iter_leaves(entry):
            if control := _create_control(", ".join(inner_labels).capitalize() or label, value):
                key_path = (section, key, *inner_path)
                settings.append(
                    _create_setting(key_path, control, to_sentence_case(section), label)
                )
    return sorted(settings, key=lambda setting: setting.entry_label)


def _iter_cast_settings(game: LoadedGame, scene_key: str) -> Iterator[Setting]:
    """Yield the numbers of the cast members that are not sample characters."""
    scene = game.data.scenes[scene_key]
    for index, member in enumerate(scene.cast):
        if "character" in member:
            continue
        character = game.read_character(member)
        for name, value in character.to_values().items():
            control = game.character_controls.get(name)
            if isinstance(control, Number) and name not in character.position_fields:
                key_path = ("scenes", scene_key, "cast", index, name)
                label = f"{character.name}, {control.label}"
                control = replace(control, label=label, default=value)
                yield _create_setting(key_path, control, "Scene", "Fighters")


def _iter_character_settings(game: LoadedGame, scene_key: str) -> Iterator[Setting]:
    """Yield the numbers of the cast's sample characters, except those that the scene overrides."""
    for member in game.data.scenes[scene_key].cast:
        if key := member.get("character"):
            character = game.read_character({"character": key})
            excluded_names = {*member, *character.position_fields}
            for name, value in character.to_values().items():
                control = game.character_controls.get(name)
                if isinstance(control, Number) and name not in excluded_names:
                    key_path, control = ("characters", key, name), replace(control, default=value)
                    yield _create_setting(key_path, control, "Characters", character.name)


def _iter_leaves(value: object) -> Iterator[tuple[KeyPath, tuple[str, ...], object]]:
    """Yield the key path, its labels and the value of each item that is not a mapping."""
    if not isinstance(value, Mapping):
        yield (), (), value
        return
    for key, child in value.items():
        for key_path, labels, leaf in _iter_leaves(child) if key != "name" else ():
            yield (key, *key_path), (_get_label(key, child), *labels), leaf


def _get_label(key: object, value: object) -> str:
    name = value.get("name") if isinstance(value, Mapping) else None
    return str(name or (to_sentence_case(key) if isinstance(key, str) else key))


def _create_control(label: str, value: object) -> Control | None:
    """The control accepts any number, because the game's data model checks its type and range."""
    if isinstance(value, bool):
        return Flag(label, default=value)
    if (number := parse_number(value)) is not None:
        control = Number(label, low=-MAX_MAGNITUDE, high=MAX_MAGNITUDE, step=1.0)
        return replace(control, default=control.read(number))
    if isinstance(value, str) and _FORMULA.fullmatch(value):
        return Text(label, default=value, max_length=max(len(value), Text.max_length))
    return None


def _create_setting(
    key_path: KeyPath, control: Control, section_label: str, entry_label: str
) -> Setting:
    keys = list(map(str, key_path))
    return Setting(
        key_path,
        replace(control, name="/".join(keys), ours=False),
        section_label,
        "/".join(keys[:2]),
        entry_label.removesuffix(HOUSE_SUFFIX),
    )
