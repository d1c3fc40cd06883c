"""Reads a game directory's YAML files, and derives the values that its author may omit."""

import re
from pathlib import Path
from typing import Any

from rulebook.catalogue.type_hints import AllowedTypes
from rulebook.catalogue.validation import format_mismatch
from rulebook.catalogue.yaml_reader import Limits, YamlFile, read_text
from rulebook.errors import DataError
from rulebook.game.definition import GameCode
from rulebook.house.key_matching import match_key, slugify
from rulebook.own_games.action_reader import DEFAULT_KIND, ActionReader, convert_names
from rulebook.own_games.content_reader import ContentReader, to_id
from rulebook.own_games.dice_actions import to_input_name
from rulebook.text import format_suggestion

GAME_FORMAT_VERSION = 1
LIMITS = Limits(file_bytes=1_000_000, alias_count=5000, value_count=100_000)

_REQUIRED_SECTIONS = ("about", "actions")
_UNQUOTED_TEMPLATE = re.compile(
    r"^( +(?:dice|at[ _-]least|at[ _-]most) *: +)(\{[^:#'\n]*?)( +#.*)?$", re.I | re.MULTILINE
)
"""A value such as `{count}d6`, which YAML would reject as a malformed mapping."""


def read_data_files(directory: Path, code: GameCode) -> dict[str, YamlFile]:
    """Return a file for each field of `code.data_model` that has content."""
    types = AllowedTypes(code.data_model)
    files = _parse_files(directory, [name for name in types.fields if name != "house"])
    _pop_version(files["about"])
    readers = {name: ContentReader(file) for name, file in files.items()}
    content = {
        name: readers[name].read_value(file.content, types.get_child(name))
        for name, file in files.items()
        if name != "actions"
    }
    labels = content.setdefault("results", {}).setdefault("outcomes", {})
    actions = ActionReader(
        readers["actions"], code.rules, labels if isinstance(labels, dict) else {}
    )
    content["actions"] = actions.read_actions(files["actions"].content)
    _complete_about(content["about"], actions, readers["about"])
    for term in _list_entries(content.get("glossary")):
        term.setdefault("basis", "page")
    for ruling in _list_entries(content.get("rulings")):
        if "default" in ruling:
            ruling["default"] = to_id(ruling["default"])
    return {
        name: readers[name].create_file(section)
        if name in readers
        else YamlFile(directory / f"{name}.yaml", "", section, {}, [], [])
        for name, section in sorted(content.items())
    }


def _parse_files(directory: Path, section_names: list[str]) -> dict[str, YamlFile]:
    """Parse the file of each section. Skip an unrelated one, such as a house file."""
    files, messages = {}, []
    for path in sorted(directory.glob("[!.]*.y*ml", case_sensitive=False)):
        name = match_key(path.stem, section_names)
        try:
            if name and name not in files:
                files[name] = _parse_file(path)
            elif name:
                raise DataError(f"{path}: It repeats {files[name].path.name}. Join the two.")
            elif hint := format_suggestion(path.name, (f"{n}.yaml" for n in section_names), 0.87):
                raise DataError(f"{path}: A game has no file of this name.{hint}")
        except DataError as error:
            messages.append(str(error))
    for name in _REQUIRED_SECTIONS if not messages else ():
        if name not in files:
            messages.append(f"{directory / name}.yaml is missing. Every game needs one.")
    if messages:
        raise DataError("\n".join(messages))
    return files


def _parse_file(path: Path) -> YamlFile:
    text = _UNQUOTED_TEMPLATE.sub(r"\1'\2'", read_text(path, LIMITS))
    file = YamlFile.parse(path, text, as_text=True, limits=LIMITS)
    is_optional = slugify(path.stem) not in _REQUIRED_SECTIONS
    if not isinstance(file.content, dict) and (file.content or not is_optional):
        expected = "keys with values, each written `key: value`"
        raise DataError(f"{path}, line 1: {format_mismatch(expected, file.content)}")
    return file


def _pop_version(about: YamlFile) -> None:
    if (key := match_key("version", about.content)) is None:
        return
    version = about.content.pop(key)
    if match_key(version, [GAME_FORMAT_VERSION]) is None:
        expected = f"{GAME_FORMAT_VERSION}, the file format that this release reads"
        message = format_mismatch(expected, version)
        raise DataError(f"{about.path}, line {about.get_line((key,))}: version: {message}")


def _list_entries(section: object) -> list[dict[str, Any]]:
    values = section.values() if isinstance(section, dict) else ()
    return [entry for entry in values if isinstance(entry, dict)]


def _complete_about(about: dict[str, Any], actions: ActionReader, reader: ContentReader) -> None:
    if "place" in about:
        reader.add_error(("place",), "Remove it: games are listed in the order they are given.")
    kinds = about.setdefault("kinds", actions.kinds)
    if isinstance(kinds, dict) and DEFAULT_KIND in actions.kinds:
        kinds.setdefault(DEFAULT_KIND, actions.kinds[DEFAULT_KIND])
    about["sheet"] = convert_names(about.get("sheet", actions.list_sheet_names()), to_input_name)
