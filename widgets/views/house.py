"""Renders the changes of a house file as HTML."""

from markupsafe import Markup

from rulebook.book.book import Book
from widgets.views.rendering import render


def render_overview(book: Book) -> Markup:
    games = [game.data for game in book.games.values() if game.data.house]
    return render("house.html", house=book.house, games=games)
