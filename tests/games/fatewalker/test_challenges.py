"""The answers of Fatewalker's courses, each derived from the rule that its lesson states."""

import pytest

import rulebook


@pytest.mark.parametrize(
    ("key", "expected_label"),
    [
        ("low-dice", "2"),  # The faces 0 and 4 are at most TN 4.
        ("what-hits", "No hit"),  # 1 success of the 2 required.
        ("read-damage", "6"),  # 3 successes of 2 points each.
        ("who-is-next", "Slade"),  # Tick 2 + 2 precedes tick 1 + 5.
        ("close-the-gap", "Run"),  # Begin Movement costs 2 ticks, and Sprint at least 3.
        ("cut-in", "Bruno"),  # Only his hold has lasted 2 ticks.
    ],
)
def test_the_best_offer_follows_from_the_lesson(key, expected_label):
    challenge = rulebook.challenges("fatewalker")[f"fatewalker/{key}"]
    assert [challenge.offers[offer] for offer in challenge.best] == [expected_label]
