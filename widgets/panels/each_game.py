"""The cells by which a shared reference page covers every registered game."""

from collections.abc import Callable

from IPython.display import display
from markupsafe import Markup

from rulebook.api import load
from rulebook.book.contents import OWN_TABLE, create_game_headings
from rulebook.errors import MissingFeatureError
from widgets.panels.encounter import Encounter, encounter

_HOUSE_EXAMPLE_FILE = "house-example.md"


def show_each_game(*cells: Callable[[str], object]) -> None:
    """Display each game's heading, then the result of each of `cells` for that game's id."""
    for game_id, heading in create_game_headings(load().games.values()).items():
        _show_markdown(Markup('<h2 id="{}">{}</h2>').format(heading.anchor, heading.text))
        for cell in cells:
            try:
                display(cell(game_id))  # type: ignore[no-untyped-call]
            except MissingFeatureError as error:
                _show_markdown(Markup("<p>{}</p>").format(error))


def create_own_table(game_id: str, /) -> Encounter:
    """Return the game's empty scene."""
    return encounter(load().get_game(game_id).get_scene_id(OWN_TABLE))


def show_house_examples() -> None:
    """Display the `house-example.md` of each game whose chapter directory has one."""
    for game in load().registry.values():
        for path in (
            game.chapter_directory.glob(_HOUSE_EXAMPLE_FILE) if game.chapter_directory else ()
        ):
            _show_markdown(path.read_text("utf-8"))


def _show_markdown(source: str) -> None:
    display({"text/markdown": str(source)}, raw=True)  # type: ignore[no-untyped-call]
