"""The teaching tools' notebook functions."""

from fractions import Fraction

import pytest

import rulebook
from widgets import compare, exercises, panel, predict, projector, sample, show_me, sweep, worksheet

DRAW = "fatewalker/quick-draw"
DIE_FAILURE_CHANCE = Fraction(6, 10)


def test_each_tool_exposes_its_data_as_value():
    sides = compare(DRAW, (DRAW, {"prowess": 1}), prowess=2, by="dropped")
    assert sides.value["outcome:dropped"] == [DIE_FAILURE_CHANCE**2, DIE_FAILURE_CHANCE]
    curve = sweep(DRAW, "prowess", of="dropped", between=(1, 5, 2))
    assert curve.value == {
        "outcome:dropped": {
            1: DIE_FAILURE_CHANCE,
            3: DIE_FAILURE_CHANCE**3,
            5: DIE_FAILURE_CHANCE**5,
        }
    }
    assert sample(DRAW, times=150, seed=3).value == sample(DRAW, times=150, seed=3).value
    assert sample(DRAW, times=150).value.rolls == 150
    assert predict(DRAW).value is None
    assert exercises(DRAW, seed=9).value == worksheet(DRAW, seed=9, length=4, key=True).value


def test_show_me_finds_an_outcome_or_a_fact_and_says_that_it_did():
    assert show_me(DRAW, "dropped").result.outcome == "dropped"
    widget = show_me("fatewalker/sprint", "successes", 4)
    assert widget.result.facts["meters"] == 2 * (5 + 4)
    assert "picked to show" in widget._reply["html"]


def test_a_panel_keeps_its_traits_on_the_projector_and_as_a_tool():
    widget = projector(panel(DRAW))
    widget.prowess = 6
    assert len(widget.roll().dice) == 6
    widget.press("teach:compare")
    assert widget.result is None
    widget.press("teach:roll")
    assert widget.prowess == 6


def test_lightning_strike_deals_less_damage_than_kick_but_more_per_tick():
    skills = {"prowess": 6, "unarmed": 6, "agility": 6}
    amounts = compare("fatewalker/kick", "fatewalker/lightning-strike", **skills).value
    assert amounts["damage"][0] > amounts["damage"][1]
    assert amounts["damage-per-tick"][0] < amounts["damage-per-tick"][1]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: compare(DRAW), "2 to 4 actions"),
        (lambda: compare(DRAW, 7), "A side is"),
        (lambda: compare(DRAW, DRAW, prowes=1), "Did you mean 'prowess'"),
        (lambda: sweep(DRAW, "luck"), "Unknown input to vary"),
        (lambda: sweep(DRAW, of="droped"), "Did you mean 'dropped'"),
        (lambda: sweep(DRAW, between=(1, 99)), "to must be a whole number"),
        (lambda: sweep(DRAW, between=3), "between must be"),
        (lambda: sweep(DRAW, "encumbrance", between=(1, 2)), "not a number"),
        (lambda: sample(DRAW, times=10**6), "from 1 to 10000"),
        (lambda: predict(DRAW, encumbrance="heavy"), "heavy encumbrance"),
        (lambda: show_me(DRAW, "fastest", prowess=1), "It can be dropped or slower"),
        (lambda: show_me(DRAW, "tick", 1), "Did you mean 'ticks'"),
        (lambda: exercises(), "at least one"),
        (lambda: exercises(["a", "b"]), "Unknown action, scene or game"),
        (lambda: exercises(DRAW, kinds=["dise"]), "Did you mean 'dice'"),
        (lambda: projector(DRAW), "takes a widget"),
    ],
)
def test_an_invalid_argument_raises_a_specific_error(call, message):
    with pytest.raises(rulebook.RulebookError, match=message):
        call()


def test_a_sweeps_rows_are_floats_or_none():
    rows = sweep("fatewalker/quick-draw", "encumbrance", of="dropped", prowess=2).to_rows()
    assert rows[0] == {"encumbrance": "none", "outcome:dropped": 0.36}
    assert rows[-1]["outcome:dropped"] is None


def test_a_sweeps_measure_does_not_overwrite_an_input_of_the_same_name():
    @rulebook.rule
    def strike(table, damage: int = 1):
        table.record(damage=damage + table.roll("d2"))
        return "done"

    rows = sweep(strike, "damage", of="damage", between=(1, 2)).to_rows()
    assert rows == [{"damage": 1, "damage_result": 2.5}, {"damage": 2, "damage_result": 3.5}]
