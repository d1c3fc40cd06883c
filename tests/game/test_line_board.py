import pytest

from rulebook.authoring import LineBoard

BOARD = LineBoard(4)


@pytest.mark.parametrize(("position", "expected"), [(-1, 0), (2.5, 2.5), (9, 4)])
def test_a_position_is_clamped_to_the_ends(position, expected):
    assert BOARD.clamp_position(position) == expected


@pytest.mark.parametrize(("start", "expected"), [(1, [0, 2, 3]), (4, [2, 3])])
def test_nearby_positions_are_on_the_board_and_exclude_the_start(start, expected):
    assert BOARD.list_positions_within(start, 2) == expected


@pytest.mark.parametrize(
    ("occupied", "expected"), [(set(), 2), ({2}, 1), ({1, 2}, 3), ({0, 1, 2, 3, 4}, 0)]
)
def test_the_free_position_is_the_nearest_and_then_the_leftmost(occupied, expected):
    assert BOARD.find_free_position(2, occupied) == expected
