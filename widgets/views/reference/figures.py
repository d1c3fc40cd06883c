"""Tables and cards rendered from the data, so that chapters always match the rules."""

from collections.abc import Sequence

from markupsafe import Markup

from rulebook.book.book import Book
from rulebook.book.contents import read_game_chapters
from rulebook.errors import look_up
from widgets.views.rendering import render


def render_reference_table(book: Book, table: str) -> Markup:
    tables = {
        f"{game.id}/{key}": (game.data, reference_table)
        for game in book.games.values()
        for key, reference_table in game.reference_tables.items()
    }
    data, reference_table = look_up("table", table, tables)
    return render("reference/lookup.html", lookup=reference_table, data=data)


def render_action_table(book: Book, actions: Sequence[str]) -> Markup:
    entries = [book.get_action_with_rulings(action) for action in actions]
    return render("reference/actions.html", actions=entries)


def render_ruling(book: Book, ruling: str) -> Markup:
    rulings = {
        f"{game.id}/{key}": (game.data, entry)
        for game in book.games.values()
        for key, entry in game.data.rulings.items()
    }
    data, entry = look_up("ruling", ruling, rulings)
    return render("reference/ruling.html", ruling=entry, data=data)


def render_game_cards(book: Book) -> Markup:
    games = [
        (game.data, chapters[0])
        for game in book.games.values()
        if (chapters := read_game_chapters(game.definition))
    ]
    return render("reference/games.html", games=games)
