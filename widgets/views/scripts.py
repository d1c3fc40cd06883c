"""Bundles the panel's JavaScript modules, because a widget accepts only one."""

import re
from pathlib import Path

from widgets.views.rendering import STATIC_DIRECTORY

_SIBLING_IMPORT = re.compile(
    r'^(?:import|export) \{[^}]*\} from "\./([\w-]+\.js)";\n', re.MULTILINE
)


def bundle_module(name: str) -> str:
    """Concatenate module `name` after its imports. Their top-level names must be unique."""
    texts = (
        _SIBLING_IMPORT.sub("", path.read_text("utf-8"))
        for path in _sort_dependencies(STATIC_DIRECTORY / name)
    )
    return "\n".join(texts)


def _sort_dependencies(module: Path) -> list[Path]:
    imported = _SIBLING_IMPORT.findall(module.read_text("utf-8"))
    dependencies = (
        path for name in imported for path in _sort_dependencies(module.with_name(name))
    )
    return [*dict.fromkeys(dependencies), module]
