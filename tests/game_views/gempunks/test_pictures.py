import rulebook
from widgets.views.pictures import render_picture


def test_the_pictures_show_the_pages_numbers():
    game = rulebook.load().get_game("gempunks")
    assert render_picture(game, "attack").count(">hit<") == 4
    assert "for a total of 10" in render_picture(game, "attack")
    assert render_picture(game, "wounds").count(">a wound<") == 2
    assert render_picture(game, "debt").count("pays the debt") == 1 + 2
    assert "90° cone, with Perception +2 inside and −2 outside" in render_picture(game, "cone")


def test_a_house_redraws_them(tmp_path):
    house = tmp_path / "house.yaml"
    house.write_text(
        "version: 1\nname: Ours\ngempunks:\n  tables: {six_counts_as: 7, most_owed: 1}\n"
        "  actions: {ranged-guard: {cone: 120}}"
    )
    game = rulebook.load(house).get_game("gempunks")
    assert "for a total of 8" in render_picture(game, "attack")
    assert render_picture(game, "debt").count("pays the debt") == 1
    assert ">120°<" in render_picture(game, "cone")
