import rulebook
from widgets.views.pictures import render_picture


def test_the_pictures_show_the_pages_numbers():
    game = rulebook.load().get_game("fatewalker")
    assert "come to 5" in render_picture(game, "damage")
    assert "on tick 9, and she on tick 13" in render_picture(game, "clock")
    assert render_picture(game, "hit").count(">hit<") == 4 + 4 + 3 + 2


def test_a_house_redraws_them(tmp_path):
    house = tmp_path / "house.yaml"
    house.write_text(
        "version: 1\nname: Ours\nfatewalker:\n  tables: {highest_tn: 2}\n"
        "  actions: {kick: {ticks: 9, damage: 2x4 @4}}"
    )
    game = rulebook.load(house).get_game("fatewalker")
    assert "0 to 2 is a success" in render_picture(game, "pool")
    assert "come to 4" in render_picture(game, "damage")
    assert "she on tick 15" in render_picture(game, "clock")
