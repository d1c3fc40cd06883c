import pytest

from tests.games.fatewalker.support import compute_odds, create_pool, make_faces, roll_action
from tests.support import to_chances


@pytest.mark.parametrize(
    ("dice", "outcome"),
    [
        (make_faces(1, 4), "nothing"),
        (make_faces(2, 4), "maybe"),
        (make_faces(3, 4), "maybe"),
        (make_faces(4, 4), "definite"),
        ([4, 9, 9, 9], "nothing"),
        ([5, 9, 9, 9], "misled"),
    ],
)
def test_quick_look(dice, outcome):
    assert roll_action("quick-look", search=3, dice=dice).outcome == outcome


@pytest.mark.parametrize(
    ("successes", "outcome", "learned"),
    [(1, "nothing", 0), (2, "something", 1), (5, "everything", 4), (6, "surplus", 5)],
)
def test_searching_and_observing_count_successes_beyond_the_first(successes, outcome, learned):
    dice = make_faces(successes, 6)
    for result in (
        roll_action("detailed-search", focus=6, dice=dice),
        roll_action("observe-in-detail", awareness=6, dice=dice),
    ):
        assert (result.outcome, result.facts["learned"]) == (outcome, learned)


def test_only_a_search_misleads():
    assert roll_action("detailed-search", dice=[9] * 4).outcome == "misled"
    assert roll_action("observe-in-detail", dice=[9] * 4).outcome == "nothing"


def test_search_odds_match_icepool():
    expected = create_pool(7, 5).map(lambda successes: max(successes - 1, 0))
    assert compute_odds("detailed-search", focus=7, search=5).facts["learned"] == to_chances(
        expected
    )


def test_a_secret_look_hides_its_dice():
    result = roll_action("quick-look", secret=True, seed=1)
    assert result.veiled
    assert result.rolls[0].veiled
