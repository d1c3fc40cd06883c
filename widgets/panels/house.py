"""House rules in a notebook."""

import os
from pathlib import Path

from IPython.display import HTML, display

from rulebook.api import HOUSE_ENV_VAR, load
from widgets.panels.encounter import encounter
from widgets.panels.figures import wrap_html
from widgets.panels.roll import panel
from widgets.views import house


def use_house(file: str | os.PathLike[str] | None, /) -> HTML:
    """Put every later panel, table and `rulebook` call under the house `file`, or under none."""
    if file is not None:
        load(file)
    os.environ[HOUSE_ENV_VAR] = "" if file is None else str(Path(file).expanduser().resolve())
    return house_rules()


def house_rules() -> HTML:
    """List the changes that the active house file makes."""
    return wrap_html(house.render_overview(load()))


def house_panels() -> None:
    """Display a panel for each action and scene that the active house file adds."""
    book = load()
    for subject in book.additions():
        widget = encounter(subject) if subject in book.scenes() else panel(subject)
        display(widget)  # type: ignore[no-untyped-call]
