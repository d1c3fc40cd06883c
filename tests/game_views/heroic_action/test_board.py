from bs4 import BeautifulSoup

import rulebook
from widgets.views.boards import Board, draw
from widgets.views.charts import build_chart
from widgets.views.forms import Form

SCENE = "heroic-action/rooftop"
CAST = [
    {"name": "<b>Zoë", "reflexes": 7},
    {"name": "Bob", "side": "foes", "player": False, "reflexes": 8, "spot": 1},
]


def render_board(fight, move=None):
    option = next((option for option in fight.options() if option.id == move), None)
    picking = next(iter(Form("param", option.params, {}))) if option else None
    return draw(Board(fight, picking))


def start_countdown():
    return rulebook.play(SCENE, cast=CAST).apply("initiative", dice=[3, 1])


def test_rings_show_the_turns_to_come_and_a_dodge_takes_one_away():
    fight = start_countdown().apply("full-move", spot=1)
    assert render_board(fight).count("rb-lane-ring") == len([4, 1]) + len([6, 3])
    fight = fight.apply("attack").apply("dodge", dice=[1, 5])
    assert render_board(fight).count("rb-lane-ring") == len([3]) + len([3])


def test_only_legal_targets_and_positions_can_be_tapped():
    assert render_board(start_countdown()).count("data-press") == 0
    assert render_board(start_countdown(), "attack").count("data-press") == len(["token", "card"])
    assert render_board(start_countdown(), "full-move").count("data-press") == 10


def test_a_name_stays_text():
    html = render_board(start_countdown().apply("wait").apply("wait"), "attack")
    assert "<b>Zoë" not in html
    assert 'data-press="spot:&lt;b&gt;Zoë"' in html


def test_the_bonus_is_charted_evenly_around_zero():
    odds = rulebook.odds("heroic-action/attack")
    bars = build_chart(odds, "bonus").bars
    assert [bars[n].label for n in (0, 6, -1)] == ["−6 or less", "0", "6 or more"]


def test_a_screen_reader_gets_each_fighters_side_hits_position_and_shots():
    text = " ".join(BeautifulSoup(render_board(start_countdown()), "html.parser").text.split())
    assert "Bob, of the foes, at 1 m. Due on shot 9, 6 and 3. Dodge 12 Hits 5/5" in text
