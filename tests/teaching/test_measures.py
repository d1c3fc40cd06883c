from fractions import Fraction

import rulebook
from rulebook.teaching.measures import collect_measures, find_measure

BOOK = rulebook.load()

DRAW = BOOK.set_up("fatewalker/quick-draw", {"prowess": 3, "agility": 3})

DIE_FAILURE_CHANCE = Fraction(6, 10)


def evaluate_measure(setup, name):
    return find_measure(name, collect_measures([setup])).evaluate(setup.compute_odds())


def test_a_chance_its_opposite_an_average_and_a_rate():
    assert evaluate_measure(DRAW, "dropped") == DIE_FAILURE_CHANCE**3
    assert evaluate_measure(DRAW, "not-dropped") == 1 - DIE_FAILURE_CHANCE**3
    assert evaluate_measure(DRAW, "successes") == 3 * (1 - DIE_FAILURE_CHANCE)
    sprint = BOOK.set_up("fatewalker/sprint", {"prowess": 4, "agility": 3, "speed": 5})
    assert evaluate_measure(sprint, "meters-per-tick") == 2 * (5 + 4 * (1 - DIE_FAILURE_CHANCE)) / 6


def test_no_action_has_two_measures_with_one_label():
    for action in BOOK.actions():
        labels = [
            measure.label for measure in collect_measures([BOOK.set_up(action.id, {})]).values()
        ]
        assert len(set(labels)) == len(labels), action.id
