"""Opens the teaching tools through the same requests as the browser."""

from fractions import Fraction

import rulebook
from rulebook.book.links import RollLink
from tests.views.driver import ViewDriver

BOOK = rulebook.load()

DRAW = "fatewalker/quick-draw"

DIE_FAILURE_CHANCE = Fraction(6, 10)


def open_panel(action=DRAW, **inputs):
    return ViewDriver(RollLink.create(BOOK, BOOK.set_up(action, inputs)))


def open_tool(name, action=DRAW, **inputs):
    return open_panel(action, **inputs).press(f"teach:{name}")
