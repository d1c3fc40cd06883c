"""My character fills every input that takes one of its values, and no other.

The code matches inputs by name, so these tests check it independently, by label.
"""

import re

import pytest

import rulebook
from rulebook.book.links import RollLink, unpack_link
from widgets.views.reference import sheets

BOOK = rulebook.load()


def get_filled_labels(action):
    setup = BOOK.set_up(action.id, {})
    fills = sheets.list_fills(BOOK, unpack_link(RollLink.create(BOOK, setup).pack()))
    return {
        setup.controls[fill["field"].removeprefix("input.")].label: fill["names"]
        for fill in fills
        if fill["sheet"].startswith("character/")
    }


def find_sheet_names(label, action):
    """Return the names of the sheet values in a `label` such as “Your Reflex or Might”."""
    game = BOOK.get_game(action.game)
    sheet = sheets.get_controls(game, "character")
    names = {sheet[name].label.removeprefix("Your "): name for name in game.data.about.sheet}
    owner = "Your |Defender's " if action.sheet_prefix else "Your "
    label_parts = re.split(", | or ", re.sub(f"^({owner})", "", label))
    return {names[each] for each in label_parts} if set(label_parts) <= names.keys() else set()


@pytest.mark.parametrize("action", BOOK.actions(), ids=lambda action: action.id)
def test_it_fills_the_readers_own_inputs_and_no_other(action):
    filled = get_filled_labels(action)
    for label in (control.label for control in BOOK.inputs(action.id).values()):
        sheet_names = find_sheet_names(label, action)
        if sheet_names:
            assert set() < set(filled.get(label, ())) <= sheet_names, label
        elif label in filled:
            assert label.startswith("Your "), label


@pytest.mark.parametrize("game", BOOK.games)
def test_every_number_of_a_sheet_is_used(game):
    used = {
        name
        for action in BOOK.actions(game)
        for names in get_filled_labels(action).values()
        for name in names
    }
    assert used == set(BOOK.get_game(game).data.about.sheet)
