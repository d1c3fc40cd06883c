"""The Jinja environment of every view, with autoescaping."""

from collections.abc import MutableMapping
from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, FunctionLoader, StrictUndefined
from markupsafe import Markup

from rulebook import text
from rulebook.api import load_stock
from widgets.views import wording
from widgets.views.distribution.modes import MODES
from widgets.views.game_packages import get_package_directory, get_view_directories
from widgets.views.terms import TermMarker

_PACKAGE_DIRECTORY = Path(__file__).parent
STATIC_DIRECTORY = _PACKAGE_DIRECTORY / "static"
_STYLESHEETS = (
    "static/base.css",
    "static/controls.css",
    "balance/balance.css",
    "course/course.css",
    "fight/fight.css",
    "fight/screen.css",
    "fight/moves.css",
    "reference/figures.css",
    "static/footer.css",
    "static/forced-colours.css",
    "static/house.css",
    "matchups/matchups.css",
    "editor/editor.css",
    "static/pictures.css",
    "practice/practice.css",
    "teaching/projector.css",
    "reference/reference.css",
    "roll/results.css",
    "teaching/teaching.css",
    "distribution/distribution.css",
    "fight/board.css",
    "fight/news.css",
)
"""In cascade order. The games' style sheets follow these."""


def format_interval(bounds: tuple[float, float]) -> str:
    return f"{100 * bounds[0]:.0f} to {bounds[1]:.0%}"


def build_stylesheet() -> str:
    """Return every view's CSS. It is scoped to `.rb`, because a notebook applies it globally."""
    sheets = [
        *(_PACKAGE_DIRECTORY / name for name in _STYLESHEETS),
        *(
            path
            for directory in get_view_directories(load_stock().registry).values()
            for path in sorted(directory.glob("*.css"))
        ),
    ]
    return "\n".join(sheet.read_text("utf-8") for sheet in sheets)


def _read_package_template(name: str) -> tuple[str, str, None] | None:
    """Return the source and path of a template whose `name` is `<package>:<file>`."""
    package, separator, file_name = name.partition(":")
    if not separator:
        return None
    path = get_package_directory(package) / file_name
    return path.read_text("utf-8"), str(path), None


class _FlatGlobalsEnvironment(Environment):
    """Jinja iterates a template's globals for each render and import, and a `ChainMap` is slow."""

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        return {**self.globals, **d} if d else self.globals


_file_loader = FileSystemLoader([_PACKAGE_DIRECTORY / "templates", _PACKAGE_DIRECTORY])
environment = _FlatGlobalsEnvironment(
    loader=ChoiceLoader([FunctionLoader(_read_package_template), _file_loader]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
environment.filters.update(
    count=text.format_count,
    figure=text.format_number,
    interval=format_interval,
    percent=wording.format_percent,
    precise_percent=wording.format_precise_percent,
    whole_percent=wording.format_whole_percent,
    fraction=wording.format_fraction,
    share_interval=wording.format_share_interval,
    short_fraction=wording.format_short_fraction,
    sentence_case=text.to_sentence_case,
    series=text.format_list,
    signed=text.format_signed,
)
environment.globals["BASES"] = wording.BASES
environment.globals["MODES"] = MODES
environment.globals["Marker"] = TermMarker


def list_template_names() -> list[str]:
    """Return the name of every template, once."""
    names = [name for name in _file_loader.list_templates() if not name.startswith("templates/")]
    for package, directory in get_view_directories(load_stock().registry).items():
        names += (f"{package}:{path.name}" for path in directory.iterdir())
    return [name for name in names if name.endswith(".html")]


def render(template: str, /, **context: object) -> Markup:
    return Markup(environment.get_template(template).render(context))


def call_macro(template: str, macro: str, *arguments: object) -> Markup:
    return Markup(getattr(environment.get_template(template).module, macro)(*arguments))
