import re

import pytest

import rulebook
from rulebook.book.links import FightLink
from tests.views.driver import ViewDriver
from widgets.views import boards
from widgets.views.forms import Field

BOOK = rulebook.load()


def test_the_board_draws_each_guard_and_offers_each_destination():
    fight = rulebook.play("gempunks/guarded-yard").apply("initiative", dice=[6, 1])
    (to,) = next(option.params for option in fight.options() if option.id == "move")
    html = boards.draw(boards.Board(fight, Field("param.to", to, to.default)))
    assert html.count("<polygon") == 3
    assert set(re.findall(r'data-press="spot:([^"]+)"', html)) == set(to.options)
    assert len(re.findall(r'<button[^>]* tabindex="0"', html)) == 1


def test_a_name_is_html_escaped():
    cast = [{"name": "<b>Zoë</b>"}, {"character": "thief", "x": 7.5, "y": 22.5}]
    html = boards.draw(boards.Board(rulebook.play("gempunks/capture", cast=cast)))
    assert "&lt;b&gt;Zoë" in html
    assert "<b>Zoë" not in html


@pytest.mark.parametrize(
    ("action", "expected_text"),
    [
        ("ranged-guard", "90° cone, 120 m long"),
        ("melee-guard", "16 m radius"),
        ("melee-guard", "gone 1 and 4.75"),
        ("search", "90° cone, 5 m long"),
    ],
)
def test_a_panel_sketches_its_area(action, expected_text):
    assert expected_text in boards.sketch(BOOK.set_up(f"gempunks/{action}", {}))


def test_everything_drawn_has_a_screen_reader_description():
    fight = rulebook.play("gempunks/guarded-yard").apply("gm:wall", square="A7")
    html = boards.draw(boards.Board(fight))
    for expected_text in (
        "goal is the street, A1 to H1",
        "crates, B8 to D8",
        "wall, A7",
        "Gate, 55 kg, shut: D1 to D2",
        "Cistern, a drop: A4 to B6",
        "of the foes, on B3. Guards a 90° cone to the south-east",
        "of the heroes, on D9. Has total cover from Ash",
    ):
        assert expected_text in html


@pytest.mark.parametrize("correction", ["gm:place", "gm:wall"])
def test_a_correction_is_picked_on_the_board(correction):
    fight = rulebook.play("gempunks/own-table")
    square = next(o for o in fight.corrections() if o.id == correction).params[-1]
    html = boards.draw(boards.Board(fight, Field("param.square", square, square.default)))
    assert set(re.findall(r'data-press="spot:([^"]+)"', html)) == set(square.options)


def test_the_editor_positions_fighters_by_square_and_retains_an_off_center_position():
    shown = ViewDriver(FightLink.from_fight(BOOK, rulebook.play("gempunks/own-table"), None)).press(
        "edit"
    )
    assert shown.fields["fighter.place"] == "D3"
    moved = shown.press(fighter__place="A3").value.state
    assert (moved["Hero"].at, moved["Foe"].at) == ((1.5, 7.5), (11.5, 7.5))
