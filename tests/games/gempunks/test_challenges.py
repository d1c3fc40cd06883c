"""The answers of Gempunks' courses, each derived from the rule that its lesson states."""

import pytest

import rulebook


@pytest.mark.parametrize(
    ("key", "expected_label"),
    [
        ("reach-the-defense", "She hits"),  # 3 + 1 equals AD 4.
        ("a-six", "She hits"),  # 9 + 1 exceeds AD 9.
        ("wounds", "1"),  # 7 damage // Toughness 4.
        ("second-roll", "12"),  # 2 * (4 + 2).
        ("after-attacking", "Move"),  # Only the move action remains.
        ("aimed-assault", "She misses"),  # 4 + 1, without Aim's bonus, is below AD 6.
        ("guard-circle", "Tamsin"),  # 6 m is within the radius of 1 + 9 m.
    ],
)
def test_the_best_offer_follows_from_the_lesson(key, expected_label):
    challenge = rulebook.challenges("gempunks")[f"gempunks/{key}"]
    assert [challenge.offers[offer] for offer in challenge.best] == [expected_label]
