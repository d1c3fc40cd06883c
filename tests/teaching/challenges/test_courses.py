"""Invariants of every game's course."""

from fractions import Fraction
from math import sqrt

import pytest

import rulebook
from tests.teaching.challenges.course_checks import iter_course_faults, list_course

BOOK = rulebook.load()
CHALLENGES = {key: c for game in BOOK.games for key, c in rulebook.challenges(game).items()}
PLAY_COUNT = 100

each_game = pytest.mark.parametrize("game", list(BOOK.games))
each_challenge = pytest.mark.parametrize("challenge", CHALLENGES.values(), ids=CHALLENGES)


def compute_best_margin(challenge):
    best, second, *_ = sorted(challenge.chances().values(), reverse=True)
    return best - second


@each_game
def test_a_course_is_short_and_covers_a_first_evening(game):
    course = list_course(game, 1)
    entries = [challenge.entry for challenge in course]
    assert len(course) >= 8
    assert {e.topic for e in entries} == {"rolling", "turn", "attacking", "defending", "harm"}
    gambles = [challenge for challenge in rulebook.challenges(game).values() if challenge.is_gamble]
    assert sum(compute_best_margin(gamble) >= Fraction(1, 20) for gamble in gambles) >= 4
    for entry in (challenge.entry for challenge in rulebook.challenges(game).values()):
        assert ". " not in entry.situation, "one sentence, and then the goal"
        assert ". " not in entry.goal.text


@each_game
def test_a_course_teaches_before_it_asks_within_its_word_limit(game):
    assert list(iter_course_faults(game)) == []


@each_challenge
def test_a_challenge_has_one_best_answer_among_its_own_offers(challenge):
    assert challenge.error is None
    assert challenge.chances().keys() == challenge.entry.offers.keys()
    assert len(challenge.best) == 1


@pytest.mark.parametrize("name", [key for key, c in CHALLENGES.items() if c.is_gamble])
def test_the_chances_agree_with_seeded_play(name):
    challenge = CHALLENGES[name]
    for offer, chance in challenge.chances().items():
        play_count = PLAY_COUNT if 0 < chance < 1 else 10
        success_count = sum(challenge.play(offer, seed).met for seed in range(play_count))
        assert abs(success_count - play_count * chance) <= 3.5 * sqrt(
            play_count * chance * (1 - chance)
        ), offer


@each_game
def test_a_challenge_is_solved_under_every_switch_and_names_those_that_move_its_answer(game):
    defaults = rulebook.challenges(game)
    for name, switch in BOOK.get_game(game).switches.items():
        for option in switch.options.keys() - {switch.default}:
            for key, challenge in rulebook.challenges(game, rulings={name: option}).items():
                assert challenge.error is None, (key, name, option)
                if challenge.best != defaults[key].best:
                    assert name in challenge.entry.rests_on, (key, name, option)
                    assert not challenge.lesson or name in challenge.lesson.entry.rests_on, key
