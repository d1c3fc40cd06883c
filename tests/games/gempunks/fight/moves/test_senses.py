import pytest

import rulebook
from tests.games.gempunks.yard import MISS, get_fighter, play_moves, start_fight
from tests.support import join_steps


def test_cower_protects_until_the_next_action_and_hides_until_the_next_turn():
    hidden = play_moves(start_fight({"x": 7.5, "y": 25.5}, {"main_hand": "shortbow"}), "cower")
    with pytest.raises(rulebook.InputError):
        play_moves(hidden, "end-turn").apply("assault", target="Hal")
    stirred = play_moves(hidden, "talk", "end-turn")
    assert "Total cover" in join_steps(stirred.apply("assault", target="Hal", dice=MISS).result)
    assert get_fighter(stirred, "Hal").stealth == 1
    assert get_fighter(play_moves(stirred, "end-turn"), "Hal").stealth == 0
