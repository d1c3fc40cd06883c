"""A game's `get_actor` and `find_move` agree with its `get_turn` and `generate_moves`."""

import pytest

import rulebook
from tests.fight.coaching.positions import iter_positions, play_to_end


@pytest.mark.parametrize("scene", rulebook.scenes())
def test_direct_lookups_agree_with_the_turn_and_its_moves(scene):
    found_count = 0
    for fight in iter_positions(scene, seed=1, random_share=0.5, max_move_count=10):
        rules, state = fight.rules, fight.state
        assert rules.get_actor(state) == rules.get_turn(state).actor
        expected = {option.id: option for option in rules.generate_options(state)}
        for move_id in {*expected, *rules.data.actions, "unknown"}:
            if move := rules.find_move(state, move_id):
                assert move.to_option() == expected[move_id]
                found_count += 1
    assert found_count


@pytest.mark.parametrize("scene", [scene for scene in rulebook.scenes() if "own-table" in scene])
def test_a_finished_fight_has_no_actor(scene):
    fight = play_to_end(scene, seed=1)
    assert fight.rules.get_actor(fight.state) is None
