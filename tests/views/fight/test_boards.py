"""The parts that all boards share: targets, previews and the last movement."""

from fractions import Fraction

import pytest
from bs4 import BeautifulSoup

import rulebook
from tests.games.sojourner.support import build_foe, build_hero, start_brawl
from widgets.views.boards import Board, draw, render_preview_extras
from widgets.views.move_preview import MovePreview

HARM_METERS = {
    "fatewalker": "stun",
    "gempunks": "wounds",
    "heroic-action": "hits",
    "sojourner": "damage",
}


def parse_board(*arguments, **keywords):
    return BeautifulSoup(draw(Board(*arguments, **keywords)), "html.parser")


@pytest.fixture(params=HARM_METERS)
def duel(request):
    """A first fight, its foe's name, and a preview of an attack on that foe."""
    fight = rulebook.play(f"{request.param}/first-fight")
    foe = next(name for name in fight.meters if fight.side_of(name) == "foes")
    changes = {(foe, HARM_METERS[request.param]): Fraction(1, 2)}
    return fight, foe, MovePreview(foe, Fraction(7, 10), changes)


def test_a_target_is_pressed_by_its_token_and_by_its_card(duel):
    fight, foe, _ = duel
    token, button = parse_board(fight, target=foe, targets=frozenset([foe])).select("[data-press]")
    assert token["data-press"] == button["data-press"] == f"target:{foe}"
    assert "selected" in token["data-state"]
    assert (button.text, button["aria-pressed"]) == (foe, "true")


def test_a_preview_labels_the_target_and_hatches_only_its_meter(duel):
    fight, foe, preview = duel
    page = parse_board(fight, preview=preview)
    assert page.select_one(".rb-map-chance").text == "70% success"
    (hatching,) = page.select(".rb-meter-bar i")
    assert hatching["style"] == "--change: 0.500"
    assert hatching.find_parent("li")["data-key"] == foe


def test_the_extras_fill_every_placeholder_of_a_deferred_preview(duel):
    fight, foe, preview = duel
    page = parse_board(fight, target=foe, is_preview_deferred=True)
    extras = render_preview_extras(Board(fight, preview=preview))
    contents = [extras[slot["data-extra"]] for slot in page.select("[data-extra]")]
    assert list(filter(None, contents)) == ["70% success", '<i style="--change: 0.500"></i>']


def test_the_trail_runs_from_the_previous_square():
    fight = start_brawl(build_hero("c3"), build_foe())
    assert not parse_board(fight).select(".rb-trail line")
    (line,) = parse_board(fight.apply("reposition", to="c4")).select(".rb-trail line")
    assert line["x1"] == line["x2"]
    assert (line["y1"], line["y2"]) == ("41.67%", "58.33%")


def test_the_preview_extras_have_no_key_for_a_hidden_fighter():
    fight = start_brawl(build_hero(), build_foe(), build_foe("e3", "Yan", hidden=True))
    key = Board.get_change_key("Yan", "damage")
    assert key in render_preview_extras(Board(fight))
    assert key not in render_preview_extras(Board(fight, reader="heroes"))
