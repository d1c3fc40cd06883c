import pytest

import rulebook
from tests.games.gempunks.yard import start_fight


@pytest.mark.parametrize(
    ("hal", "reason"),
    [
        ({"x": 30}, "off the map"),
        ({"x": 6, "y": 22}, "inside the crates"),
        ({"y": 7.5}, "where Hal stands"),
        ({"y": 1}, "over before it began"),
        ({"name": "E6"}, "a place on this map"),
        ({"main_hand": "shortbow", "off_hand": "rope"}, "more than 2 hands"),
        ({"post": "ranged-guard"}, "ranged weapon"),
    ],
)
def test_an_invalid_cast_is_refused(hal, reason):
    with pytest.raises(rulebook.RefusedError, match=reason):
        start_fight(hal)


@pytest.mark.parametrize("scene", rulebook.scenes("gempunks"))
def test_every_sample_character_gets_a_start_position(scene):
    fight = rulebook.play(scene)
    for key in fight.game.data.characters:
        newcomer = fight.game.read_character({"character": key, "name": "New"})
        positioned = fight.rules.assign_start_position(newcomer, fight.cast)
        assert rulebook.play(scene, cast=(*fight.cast, positioned)).actor == "GM"
