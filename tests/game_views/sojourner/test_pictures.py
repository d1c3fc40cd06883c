import pytest

import rulebook
from widgets.views import pictures


@pytest.mark.parametrize(
    ("name", "expected_text"),
    [
        ("edge", "the worst of 2d8 at −1 edge"),
        ("boon-bands", "Assail 15–20"),
        ("stamina", "you roll at −3 edge"),
    ],
)
def test_a_picture_says_its_numbers_in_words(name, expected_text):
    assert expected_text in pictures.render_picture(rulebook.load().get_game("sojourner"), name)
