"""Pools, decks, choices and estimates on panels and in the teaching tools."""

import re
from fractions import Fraction

import pytest

import rulebook
from rulebook.game import estimated_odds
from rulebook.game.function_rules import checked_table
from widgets import compare, exercises, panel, predict, sample, show_me, sweep


@rulebook.rule
def draw_fortune(table, card_count: int = 2):
    """Look for the sun."""
    style = table.choose_option("How do you draw?", ["careful", "bold"])
    deck = table.shuffle_deck({"<moon>": 6, "sun": 2})
    sun_count = deck.draw_cards(card_count + (style == "bold")).count("sun")
    table.record(sun_count=sun_count)
    return sun_count > 0


def get_html(widget):
    return widget._current_reply.html


def test_a_panel_takes_a_choice_and_the_readers_cards():
    widget = panel(draw_fortune)
    assert "These odds assume “Careful” for “How do you draw?”." in get_html(widget)
    assert "13/28" in get_html(widget)
    widget.press("enter")
    widget._send_request({"own": "yes"}, "choose:bold")
    assert "Draw 3 cards (&lt;moon&gt; or sun)" in get_html(widget)
    assert (
        'inputmode="numeric"' not in re.search('<input name="dice.typed".*?>', get_html(widget))[0]
    )
    widget._send_request(
        {"own": "yes", "dice.entered": "", "dice.choice": "bold", "dice.typed": "Sun, <moon>, sun"},
        "faces",
    )
    assert (widget.result.facts, widget.result.choices) == ({"sun_count": 2}, ("bold",))
    assert '<span class="rb-word-face">&lt;moon&gt;</span>' in get_html(widget)


def test_every_tool_assumes_the_first_option_and_says_so():
    assert show_me(draw_fortune, "sun_count", 2).result.rolls[0].face_labels == ("sun", "sun")
    counted = sample(draw_fortune, times=20, seed=1)
    assert counted.value.count_rolls("outcome", ["success", "failure"]) == 20
    swept = sweep(draw_fortune, "card_count", between=(1, 2), of="success")
    assert swept.value["outcome:success"] == {1: Fraction(1, 4), 2: Fraction(13, 28)}
    paper = exercises(draw_fortune, kinds=["dice"], length=1)
    for widget in (counted, swept, paper, compare(draw_fortune, "d2")):
        assert "“Careful”" in get_html(widget)


@rulebook.rule
def reroll_ties(table):
    while (margin := table.roll("d6") - table.roll("d6")) == 0:
        pass
    table.record(margin=margin)
    return margin > 0


def test_a_panel_falls_back_to_an_estimate_and_says_so(monkeypatch):
    monkeypatch.setattr(checked_table, "MAX_BRANCH_COUNT", 500)
    monkeypatch.setattr(estimated_odds, "_PANEL_SAMPLE_COUNT", 400)
    widget = panel(reroll_ties)
    html = get_html(widget)
    assert "Estimated odds" in html
    assert "come from 400 rolls" in html
    assert "def continue_reroll_ties" in html
    assert 'class="rb-fraction' not in html
    low, high = map(float, re.search(r'"rb-interval">([\d.]+)–([\d.]+)%', html).groups())
    assert low < 50 < high
    widget.press("show:margin:5")
    assert widget.result.facts == {"margin": 5}
    assert "95% intervals" in rulebook.estimate_odds(reroll_ties, sample_count=9)._repr_html_()


def test_compare_predict_and_sample_fall_back_to_an_estimate_and_say_so(monkeypatch):
    monkeypatch.setattr(checked_table, "MAX_BRANCH_COUNT", 500)
    monkeypatch.setattr(estimated_odds, "_PANEL_SAMPLE_COUNT", 400)
    comparison = compare(reroll_ties, "(d6)>=3", by="success")
    assert comparison.value["outcome:success"] == [pytest.approx(0.5, abs=0.1), Fraction(2, 3)]
    prediction = predict(reroll_ties, of="success")
    prediction._send_request({"guess": "50"}, "reveal")
    assert prediction.value == pytest.approx(0.5, abs=0.1)
    sampler = sample(reroll_ties, times=20, seed=1)
    assert sampler.value.rolls == 20
    for widget in (comparison, prediction, sampler):
        assert "estimated from 400 rolls. Each chance is within 4.9 points" in get_html(widget)
        assert 'class="rb-fraction' not in get_html(widget)
    assert "exact odds" not in get_html(sampler)
    with pytest.raises(rulebook.OddsLimitError):
        rulebook.odds(reroll_ties)


def test_a_batch_of_a_sample_does_not_solve_its_rule_again(monkeypatch):
    sampler = sample(draw_fortune, times=1, seed=1)
    monkeypatch.setattr(checked_table, "MAX_BRANCH_COUNT", 0)
    sampler.press("more:1")
    assert sampler.value.rolls == 2
    assert "exact odds" in get_html(sampler)


def test_an_estimate_has_wilson_intervals_and_repeats_with_its_seed():
    estimate = rulebook.estimate_odds("(d6)>=1", sample_count=10)
    assert estimate.get_interval("success") == pytest.approx((0.7225, 1), abs=1e-4)
    assert estimate.get_interval("failure") == pytest.approx((0, 0.2775), abs=1e-4)
    assert estimate == rulebook.estimate_odds("(d6)>=1", sample_count=10)
    with pytest.raises(rulebook.InputError, match="sample_count must be"):
        rulebook.estimate_odds("d6", sample_count=0)


def test_an_estimate_refuses_hidden_state():
    calls = iter(range(10**6))
    with pytest.raises(rulebook.RuleError, match="keeps state"):
        rulebook.estimate_odds(rulebook.rule(lambda table: table.roll("d6") > next(calls) % 5))
