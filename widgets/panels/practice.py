"""Endless practice, and the reader's progress, as ipywidgets."""

from collections.abc import Mapping

from rulebook.api import load
from widgets.panels.view import ViewWidget
from widgets.views.practice.overview import OverviewLink
from widgets.views.practice.view import PracticeLink


def show_practice(game: str, /, *, rulings: Mapping[str, str] | None = None) -> ViewWidget:
    """Show new challenges of `game`, one by one. The browser saves the ideas that are missed."""
    book = load()
    switches = book.get_game(game).read_rulings(rulings)
    return ViewWidget(book, PracticeLink(book=book.get_digest(game), game=game, rulings=switches))


def show_progress() -> ViewWidget:
    """Show the progress that this browser has saved in each game, or nothing if there is none."""
    book = load()
    return ViewWidget(book, OverviewLink(book=book.get_digest()))
