from fractions import Fraction

import pytest

import rulebook
from rulebook.teaching import budget
from rulebook.teaching.budget import BudgetError
from rulebook.teaching.sweeping import MAX_POINT_COUNT, list_values, sweep_input

BOOK = rulebook.load()

DRAW = BOOK.set_up("fatewalker/quick-draw", {"prowess": 3, "agility": 3})

DIE_FAILURE_CHANCE = Fraction(6, 10)


def test_a_sweep_follows_the_input_and_keeps_refusals():
    points = sweep_input(DRAW, "prowess", range(1, 6))
    assert [point.odds.outcomes["dropped"] for point in points] == [
        DIE_FAILURE_CHANCE**n for n in range(1, 6)
    ]
    loads = sweep_input(DRAW, "encumbrance", list_values(DRAW.controls["encumbrance"]))
    assert [point.value for point in loads if point.refusal] == ["medium", "heavy"]


def test_a_sweep_has_limits(monkeypatch):
    prowess = DRAW.controls["prowess"]
    assert list_values(prowess, (0.1, 0.3, 0.1)) == [0.1, 0.2, 0.3]
    with pytest.raises(rulebook.InputError, match=f"at most {MAX_POINT_COUNT} points"):
        list_values(prowess, (0, MAX_POINT_COUNT, 1))
    monkeypatch.setattr(budget, "MAX_CPU_SECONDS", 0)
    with pytest.raises(BudgetError, match="Sweep fewer points"):
        sweep_input(DRAW, "prowess", [1, 2])
