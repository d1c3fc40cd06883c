"""A game directory in a notebook."""

import os

from IPython.display import HTML

from rulebook.api import (
    get_active_game_directories,
    load_stock,
    resolve_directories,
    set_active_game_directories,
)
from widgets.panels.figures import wrap_html
from widgets.views.rendering import render


def use_game(directory: str | os.PathLike[str], /) -> HTML:
    """Add the game in `directory` to every later panel and `rulebook` call, and show its credit."""
    (path,) = resolve_directories([directory])
    directories = resolve_directories([*get_active_game_directories(), path])
    book = load_stock(directories)
    set_active_game_directories(directories)
    games = [
        book.games[game.id].data for game in book.registry.values() if game.data_directory == path
    ]
    return wrap_html(render("reference/credits.html", games=games))
