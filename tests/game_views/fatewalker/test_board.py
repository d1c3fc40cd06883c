import rulebook
from tests.games.fatewalker.support import make_faces
from widgets.views.boards import Board, draw
from widgets.views.forms import Field


def test_it_shows_ticks_distances_and_states():
    fight = rulebook.play("fatewalker/high-noon").apply("quick-draw", dice=make_faces(2, 5))
    html = draw(Board(fight))
    states = "12 m", "Revolver in hand", "Revolver not drawn"
    for shown in (*states, "of the heroes, at 4 m, acts on tick 4", "The trough gives 90% cover"):
        assert shown in html


def test_only_what_can_be_picked_is_tappable():
    fight = rulebook.play("fatewalker/brawl")
    target = next(option for option in fight.options() if option.id == "strike").params[0]
    html = draw(Board(fight, Field("param.target", target, target.default)))
    assert (
        html.count("data-press=")
        == html.count('data-press="spot:Knuckles"')
        == len(["token", "card"])
    )


def test_a_name_stays_text():
    cast = [{"name": '<b x="y">'}, {"name": "Bob", "side": "foes"}]
    assert "<b x=" not in draw(Board(rulebook.play("fatewalker/brawl", cast=cast)))


def test_a_game_master_can_tap_any_meter_of_the_ground():
    fight = rulebook.play("fatewalker/brawl")
    spot = next(option for option in fight.corrections() if option.id == "gm:place").params[1]
    assert draw(Board(fight, Field("param.at", spot, spot.default))).count("data-press=") == 11
