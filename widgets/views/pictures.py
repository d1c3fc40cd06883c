"""Diagrams of each game's core ideas, drawn from its data so that they follow house rules.

A game's picture module defines `PICTURES`, which maps a name to a function from the game's data to
a `Picture`. Its keyword parameters are the example's numbers, which a lesson may set.
"""

from collections.abc import Mapping
from typing import NamedTuple

from markupsafe import Markup

from rulebook.errors import look_up
from rulebook.game.loaded_game import LoadedGame
from widgets.views.game_packages import import_view_module
from widgets.views.rendering import render

WIDTH = 320


class Picture(NamedTuple):
    """`shapes` is the content of a `WIDTH` by `height` SVG. `words` is its text alternative."""

    shapes: Markup
    height: int
    words: str


def render_picture(game: LoadedGame, name: str, numbers: Mapping[str, int] | None = None) -> Markup:
    module = import_view_module(game, "pictures")
    draw = look_up("picture", name, module.PICTURES if module else {})
    for key in numbers or ():
        look_up("number", key, draw.__kwdefaults__ or {})
    picture = draw(game.data, **numbers or {})
    return render("picture.html", picture=picture, width=WIDTH, data=game.data)
