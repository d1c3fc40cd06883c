import pytest

import rulebook
from tests.fight.coaching.positions import iter_positions

FIRST_FIGHTS = [scene for scene in rulebook.scenes() if scene.endswith("/first-fight")]


@pytest.mark.parametrize("scene", FIRST_FIGHTS)
def test_hard_follows_the_hints_and_normal_is_the_default(scene):
    for fight in iter_positions(scene, seed=2, max_move_count=15):
        assert fight.spar(level="hard") == fight.hint().move
        assert fight.spar(level="normal") == fight.spar()


@pytest.mark.parametrize("scene", FIRST_FIGHTS)
def test_easy_is_legal_and_repeatable_and_deviates_from_normal(scene):
    fight, deviation_count = rulebook.play(scene, seed=4), 0
    while not fight.over:
        move = fight.spar(level="easy")
        assert move == fight.spar(level="easy")
        deviation_count += move != fight.spar()
        fight = fight.apply(move)
    assert deviation_count
    assert fight.winner


@pytest.mark.parametrize("scene", FIRST_FIGHTS)
def test_a_play_out_takes_a_level_for_each_side(scene):
    fight = rulebook.play(scene)
    normal, easy_foes = (fight.play_out(3, seed=1, level=v) for v in ("normal", {"foes": "easy"}))
    assert normal == fight.play_out(3, seed=1) != easy_foes
    assert easy_foes == fight.play_out(3, seed=1, level={"heroes": "normal", "foes": "Easy"})
    assert sum(normal.move_counts.values()) == round(3 * normal.moves)


def test_an_unknown_level_or_side_is_refused():
    fight = rulebook.play("fatewalker/brawl")
    with pytest.raises(rulebook.InputError, match="level must be easy, normal or hard"):
        fight.spar(level="brutal")
    with pytest.raises(rulebook.UnknownNameError, match="heroes"):
        fight.play_out(1, level={"heros": "hard"})
