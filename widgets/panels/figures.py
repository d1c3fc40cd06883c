"""Figures for a chapter to print between its paragraphs."""

import os

from IPython.display import HTML

from rulebook.api import load
from widgets.panels.view import SERVED_VARIABLE
from widgets.views import pictures
from widgets.views.notebook_styles import embed_used_styles
from widgets.views.reference import figures


def table(name: str, /) -> HTML:
    """One of a game's tables, by its id: `<game>/<table>`."""
    return wrap_html(figures.render_reference_table(load(), name))


def summary(*actions: str) -> HTML:
    """The cost and requisites of these actions, a row each."""
    return wrap_html(figures.render_action_table(load(), actions))


def ruling(name: str, /) -> HTML:
    """One of our rulings with its reason, by its id: `<game>/<ruling>`."""
    return wrap_html(figures.render_ruling(load(), name))


def picture(name: str, /) -> HTML:
    """A picture of a core idea, by its id: `<game>/<picture>`."""
    game, _, key = str(name).partition("/")
    html = pictures.render_picture(load().get_game(game), key)
    # Unstyled shapes are black, and a notebook has no stylesheet until a widget runs.
    return wrap_html(html if os.environ.get(SERVED_VARIABLE) else embed_used_styles(html))


def games() -> HTML:
    """A card for each game, which leads to its first chapter."""
    return wrap_html(figures.render_game_cards(load()))


def wrap_html(html: str) -> HTML:
    return HTML(str(html))  # type: ignore[no-untyped-call]
