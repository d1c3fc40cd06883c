import pickle
from fractions import Fraction

import pandas as pd
import pytest

import rulebook


def test_rows_convert_to_a_data_frame():
    frame = pd.DataFrame(rulebook.odds("d4-2").rows("total"))
    assert frame.to_dict("list") == {
        "value": [-1, 0, 1, 2],
        "label": ["−1", "0", "1", "2"],
        "chance": [0.25] * 4,
    }


def test_rows_are_of_the_outcome_unless_a_fact_is_named():
    odds = rulebook.odds("d20+5>=15")
    assert odds.rows()[1] == {"value": "success", "label": "Success", "chance": 0.55}
    with pytest.raises(rulebook.InputError, match="Did you mean 'total'"):
        odds.rows("totl")


def test_lazy_chances_match_the_evaluated_odds():
    evaluated = rulebook.odds("sojourner/wrestle").evaluate()
    for fact, chances in evaluated.facts.items():
        assert rulebook.odds("sojourner/wrestle").chances(fact) == chances
    assert rulebook.odds("sojourner/wrestle") == evaluated
    assert rulebook.odds("sojourner/wrestle", skill=12) != evaluated


def test_odds_can_be_pickled():
    odds = pickle.loads(pickle.dumps(rulebook.odds("2d6")))
    assert odds.facts["total"][7] == Fraction(1, 6)


def test_the_repr_of_odds_with_one_outcome_shows_the_mean():
    assert "total averages 3.5" in repr(rulebook.odds("d6"))
    assert "success 55.0%" in repr(rulebook.odds("d20+5>=15"))
