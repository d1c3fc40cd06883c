import pytest

import rulebook
from tests.views.driver import ViewDriver
from widgets.views.reference.aid import AidLink

BOOK = rulebook.load()

each_game = pytest.mark.parametrize("game", list(BOOK.games))


@each_game
def test_an_aid_holds_every_action_and_cost_and_its_notes_have_a_basis(game):
    data, text = BOOK.get_game(game).data, ViewDriver(AidLink(book=BOOK.digest, game=game)).text
    assert all(action.name in text and action.cost in text for action in data.actions.values())
    bases = {line.rests_on for lines in data.aid.notes.values() for line in lines}
    assert bases
    assert bases <= {"page", "companion", *data.rulings, *data.companions}
