from fractions import Fraction

import rulebook
from tests.teaching.challenges.course_checks import list_course

EXPECTED_BEST_OFFERS = {
    "which-die": "hit",
    "action-and-maneuver": "exert",
    "edge-adds-up": "one",
    "dodge-or-guard": "dodge",
    "stress-exhausts": "one",
    "a-miss-with-a-boon": "assail",
    "catch-your-breath": "rally",
    "rally-cost": "three",
    "the-target-chooses": "thug",
    "nimble-foe": "feint",
    "sides-take-turns": "borin",
    "walk-away": "leave",
    "guard-recoil": "guard",
    "defender-boon": "counter",
}


def test_the_computed_answers_are_those_that_the_lines_explain():
    best = {key: each.best for key, each in rulebook.challenges("sojourner").items()}
    assert best == {f"sojourner/{key}": [offer] for key, offer in EXPECTED_BEST_OFFERS.items()}


def test_the_first_course_has_four_gambles_whose_best_offer_leads_by_ten_points():
    gambles = [challenge for challenge in list_course("sojourner", 1) if challenge.is_gamble]
    assert len(gambles) >= 4
    for gamble in gambles:
        best, second, *_ = sorted(gamble.chances().values(), reverse=True)
        assert best - second >= Fraction(1, 10), gamble.id
