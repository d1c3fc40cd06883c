import pytest

from rulebook.engine.dice import Die
from rulebook.engine.pools import ExplodingSum, FudgeDie, SelectedSum
from tests.support import assert_reading_matches_weights


@pytest.mark.parametrize("lowest", [False, True])
@pytest.mark.parametrize("die", [Die(1), Die(2), Die(5), FudgeDie()], ids=str)
@pytest.mark.parametrize(("dice_count", "keep_count"), [(2, 2), (3, 1), (4, 3), (5, 2)])
def test_selected_sum_results_match_its_weights(dice_count, keep_count, die, lowest):
    assert_reading_matches_weights(SelectedSum("", die, dice_count, keep_count, lowest))


@pytest.mark.parametrize(("dice_count", "sides"), [(1, 6), (3, 2), (4, 5)])
def test_every_exploding_total_has_faces_that_give_it(dice_count, sides):
    roll_spec = ExplodingSum("", Die(sides), dice_count)
    for total in roll_spec.compute_weights()[0]:
        faces = roll_spec.find_example_faces(total)
        assert set(faces) <= set(roll_spec.die.faces)
        assert all(roll_spec.count_missing(faces[:n]) for n in range(len(faces)))
        assert (roll_spec.count_missing(faces), roll_spec.read(faces)) == (0, total)
