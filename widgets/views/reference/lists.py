"""The static reference pages: the glossary, the rulings and the credits."""

from markupsafe import Markup

from rulebook.book.book import Book
from widgets.views.rendering import render
from widgets.views.terms import get_term_anchor


def render_glossary(book: Book, game_id: str) -> Markup:
    game = book.get_game(game_id)
    glossary = game.require_feature(game.data.glossary, "glossary")
    terms = sorted(glossary.items(), key=lambda entry: entry[1].name.casefold())
    anchored = {get_term_anchor(f"{game_id}/{key}"): term for key, term in terms}
    return render("reference/glossary.html", data=game.data, terms=anchored)


def render_fixed_rulings(book: Book, game_id: str) -> Markup:
    game = book.get_game(game_id)
    game.require_feature(game.data.rulings, "rulings")
    return render("reference/fixed-rulings.html", data=game.data)


def render_credits(book: Book) -> Markup:
    return render("reference/credits.html", games=[game.data for game in book.games.values()])


def render_not_covered(book: Book, game_id: str) -> Markup:
    game = book.get_game(game_id)
    game.require_feature(game.data.not_covered, "list of topics that are not covered")
    return render("reference/not-covered.html", data=game.data)
