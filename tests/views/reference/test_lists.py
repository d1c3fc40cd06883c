import pytest
from bs4 import BeautifulSoup

import rulebook
from tests.views.driver import ViewDriver
from widgets.views.reference import lists, sheets

BOOK = rulebook.load()

each_game = pytest.mark.parametrize("game", list(BOOK.games))


def open_sheet(game, topic="character", **values):
    return ViewDriver(sheets.SheetLink(book=BOOK.digest, game=game, topic=topic, values=values))


def extract_text(html):
    return " ".join(BeautifulSoup(html, "html.parser").get_text(" ").split())


@each_game
def test_every_ruling_is_listed_with_its_reason(game):
    text = open_sheet(game, "rulings").text + extract_text(lists.render_fixed_rulings(BOOK, game))
    for ruling in BOOK.get_game(game).data.rulings.values():
        for words in (ruling.name, ruling.text, ruling.reason, *ruling.options.values()):
            assert " ".join(words.split()) in text
