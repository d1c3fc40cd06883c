import rulebook
from tests.games.gempunks.attack_odds import assert_near, build_damage_die


def test_a_ranged_guard_matches_icepool():
    assert_near(
        rulebook.odds("gempunks/ranged-guard"), "wounds", 2 @ (build_damage_die(1, 3, -1) // 4)
    )


def test_aim_applies_to_the_first_attack_of_a_ranged_guard():
    expected = build_damage_die(3, 3, -1) // 4 + build_damage_die(1, 3, -1) // 4
    assert_near(rulebook.odds("gempunks/ranged-guard", aimed=True), "wounds", expected)
