"""The functions that chapters call: `from widgets import panel`.

They are imported lazily, so that the terminal commands start without Jupyter.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from widgets.panels import *  # noqa: F403


def __getattr__(name: str) -> object:
    is_private_or_submodule = name.startswith("_") or find_spec(f"{__name__}.{name}")
    if is_private_or_submodule and name != "__all__":
        raise AttributeError(name)
    return getattr(import_module("widgets.panels"), name)
