"""The script and styles of every view, which a kernel sends, and a notebook saves, only once."""

from pathlib import Path
from typing import ClassVar, Self

import traitlets
from ipywidgets import Widget

from widgets.views.notebook_styles import build_full_stylesheet
from widgets.views.scripts import bundle_module

LOADER_SCRIPT = Path(__file__).with_name("loader.js").read_text("utf-8")


class SharedAssets(Widget):  # type: ignore[misc]
    """A widget that is never shown. `loader.js` reads it."""

    script = traitlets.Unicode().tag(sync=True)
    styles = traitlets.Unicode().tag(sync=True)

    _current: ClassVar[Self | None] = None

    @classmethod
    def get_instance(cls) -> Self:
        """Return the shared instance, recreating it after `Widget.close_all()`."""
        if cls._current is None or cls._current.comm is None:
            cls._current = cls(script=bundle_module("kernel.js"), styles=build_full_stylesheet())
        return cls._current

    def _is_cacheable(self, digest: str) -> bool:
        """Return `True`, because the site serves its own copy of the assets."""
        return True
