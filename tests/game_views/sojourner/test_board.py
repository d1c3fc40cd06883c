import pytest
from bs4 import BeautifulSoup

import rulebook
from tests.games.sojourner.support import build_foe, build_hero, end_turns, start_brawl
from tests.support import get_option
from widgets.views import boards


def test_the_board_shows_the_hit_while_its_boon_is_chosen():
    fight = start_brawl().apply("jab").apply("dodge", dice=[5, 3, 17, 10])
    assert fight.pending
    assert "Stress 1/6" in " ".join(get_text(boards.Board(fight)).split())


def test_a_screen_reader_is_told_of_cover_sides_and_places():
    text = BeautifulSoup(boards.draw(boards.Board(start_brawl())), "html.parser").text
    assert "Cover on a1, b1, c1, g2, b3 and e5." in text
    assert "Zed, of the foes, on d3." in text


def test_a_destination_says_that_it_is_guarded():
    fight = end_turns(start_brawl().apply("hold-ground"))
    assert "guarded" in get_option(fight, "reposition").params[0].options["f3"]
    assert get_option(fight, "rally").params[0].options["e3"] == "e3"


@pytest.mark.parametrize(
    ("seen_by", "shown"),
    [
        ({"reader": "heroes"}, False),
        ({"reader": "heroes", "revealed": True}, True),
        ({"reader": "foes"}, True),
        ({}, True),
    ],
)
def test_a_hidden_foe_is_kept_from_a_reader_who_plays_the_other_side(seen_by, shown):
    html = boards.draw(boards.Board(rulebook.play("sojourner/ambush"), **seen_by))
    assert ("Lookout" in html) == ("on h2." in html) == ('data-key="Lookout"' in html) == shown


def test_a_hidden_foe_appears_once_a_search_finds_it():
    fight = start_brawl(build_hero(), build_foe(), build_foe("e3", "Yan", hidden=True))
    found = fight.apply("search", dice=[8, 10, 1])
    assert "Yan" not in boards.draw(boards.Board(fight, reader="heroes"))
    assert "Yan, of the foes, on e3" in get_text(boards.Board(found, reader="heroes"))


def get_text(board):
    return BeautifulSoup(boards.draw(board), "html.parser").text
