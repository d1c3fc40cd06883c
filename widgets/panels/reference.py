"""The cells of the reference pages."""

from IPython.display import HTML

from rulebook.api import load
from widgets.panels.figures import wrap_html
from widgets.panels.view import ViewWidget
from widgets.views.reference import lists
from widgets.views.reference.aid import AidLink
from widgets.views.reference.index import IndexLink
from widgets.views.reference.sheets import SheetLink, Topic


def action_index() -> ViewWidget:
    """Every action, to filter and sort by game, kind and cost."""
    book = load()
    return ViewWidget(book, IndexLink(book=book.digest, view={}))


def character(game: str, /) -> ViewWidget:
    """The reader's own numbers for a game, and the penalties that they bring."""
    return _create_sheet_widget(game, "character")


def switches(game: str, /) -> ViewWidget:
    """The rulings of a game that a reader can switch, with their reasons."""
    return _create_sheet_widget(game, "rulings")


def fixed_rulings(game: str, /) -> HTML:
    """The rulings of a game that have no switch, with their reasons."""
    return wrap_html(lists.render_fixed_rulings(load(), game))


def glossary(game: str, /) -> HTML:
    """A game's terms, from A to Z."""
    return wrap_html(lists.render_glossary(load(), game))


def aid(game: str, /) -> ViewWidget:
    """A game on one printed sheet."""
    book = load()
    return ViewWidget(book, AidLink(book=book.get_digest(game), game=book.get_game(game).id))


def not_covered(game: str, /) -> HTML:
    """The parts of a game that the book leaves out."""
    return wrap_html(lists.render_not_covered(load(), game))


def game_credits() -> HTML:
    """Show each game's author and website."""
    return wrap_html(lists.render_credits(load()))


def _create_sheet_widget(game_id: str, topic: Topic) -> ViewWidget:
    book = load()
    link = SheetLink(
        book=book.get_digest(game_id), game=book.get_game(game_id).id, topic=topic, values={}
    )
    return ViewWidget(book, link)
