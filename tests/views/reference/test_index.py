import pytest

import rulebook
from tests.views.driver import ViewDriver
from widgets.views.reference.index import IndexLink

BOOK = rulebook.load()


def open_index(**view):
    return ViewDriver(IndexLink(book=BOOK.digest, view=view))


def get_action_names(view):
    return [name.text for name in view.page.select("a b")]


@pytest.mark.parametrize("sort", ["kind", "name", "cost", "dearest"])
def test_the_index_leads_to_every_action_in_any_order(sort):
    paths = [link["data-path"] for link in open_index(sort=sort).page.select("a")]
    assert sorted(paths) == sorted(f"rule/{action.id}" for action in BOOK.actions())


def test_choosing_a_kind_chooses_its_game_and_leaving_the_game_drops_it():
    view = open_index().press(view__kind="gempunks/immediate")
    assert get_action_names(view) == ["Catch", "Foil Search", "Grab Ledge"]
    assert view.fields["view.game"] == "gempunks"
    assert view.press(view__game="sojourner").value == BOOK.actions("sojourner")
    assert view.press("all").value == BOOK.actions()


def test_the_index_filters_and_sorts_by_cost_and_its_link_holds_that():
    view = open_index().press(view__cost="fatewalker/1", view__sort="dearest")
    listed = get_action_names(ViewDriver(view.reply.link))
    assert listed.index("Drop Object") < listed.index("Stop Movement")
    assert "Go Prone" not in listed
    assert "1 tick or less" in view.text


def test_the_index_says_when_nothing_is_left_or_a_link_is_out_of_date():
    assert "No action of" in open_index(kind="gempunks/standard", cost="gempunks/0").text
    assert "Game must be any, fatewalker" in open_index(game="<b>chess</b>").text
    assert "Cost must be" in open_index(cost="fatewalker/nan").text
