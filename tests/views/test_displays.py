import json

import pytest
from bs4 import BeautifulSoup
from IPython.core.formatters import DisplayFormatter
from ipywidgets import embed

import rulebook
from widgets import encounter, panel, picture, sweep
from widgets.panels import view
from widgets.views.notebook_styles import build_full_stylesheet


def format_display(value):
    """Return the plain text and the HTML that a notebook would store for `value`."""
    bundle, _ = DisplayFormatter().format(value)
    return bundle["text/plain"], bundle["text/html"]


def extract_text(html):
    soup = BeautifulSoup(html, "html.parser")
    return " ".join(soup.get_text(" ").split())


@pytest.fixture
def outputs(monkeypatch):
    """Return a function that displays a widget and returns its published outputs."""

    def display(widget):
        published = []
        monkeypatch.setattr(view, "publish_display_data", lambda data, *_: published.append(data))
        widget._ipython_display_()
        return published

    return display


@pytest.mark.parametrize("game", ["fatewalker", "gempunks", "heroic-action", "sojourner"])
def test_everything_has_a_short_repr_and_a_rich_display(game):
    actions = rulebook.actions(game)
    fights = [rulebook.play(scene, seed=1) for scene in rulebook.scenes(game)]
    fights += [fight.apply(fight.spar()) for fight in fights]
    rolls = [rulebook.roll(action, seed=1) for action in actions]
    results = [*rolls, *(fight.result for fight in fights if fight.result)]
    for value in (*actions, *results, *map(rulebook.odds, actions), *fights):
        text, html = format_display(value)
        assert len(text) < 300
        assert "\n" not in text
        assert extract_text(html)


def test_a_result_shows_its_dice_and_steps_as_text():
    _, html = format_display(rulebook.roll("4d6kh3[<i>luck]", dice=[5, 1, 6, 2]))
    assert "4d6kh3 [<i>luck] 5 ✓ 1 6 ✓ 2 ✓ The total is 13." in extract_text(html)
    assert "add up the 3 highest" in extract_text(html)


def test_odds_show_a_table():
    text, html = format_display(rulebook.odds("d20+5>=15"))
    assert "success 55.0%" in text
    assert "Failure 45% 9/20 Success 55% 11/20" in extract_text(html)


def test_a_fight_shows_its_board_with_only_the_styles_that_it_uses():
    _, html = format_display(rulebook.play("gempunks/capture"))
    styles = BeautifulSoup(html, "html.parser").style.string
    assert "<svg" in html
    assert ".rb-gempunks" in styles
    assert ".rb-sojourner" not in styles


def test_a_saved_panel_shows_its_result_and_odds_once_without_script_or_styles(outputs):
    live, saved = outputs(panel("fatewalker/quick-draw", prowess=4, agility=3, dice=[9, 9, 9, 9]))
    result = rulebook.roll("fatewalker/quick-draw", prowess=4, agility=3, dice=[9, 9, 9, 9])
    assert not extract_text(live["text/html"])
    for text in (live["text/plain"], extract_text(saved["text/html"])):
        assert result.text in text
        assert "81/625" in text
    assert not BeautifulSoup(saved["text/html"], "html.parser").select("style, script, button")


def test_a_panel_that_is_shown_again_saves_its_latest_roll(outputs):
    widget = panel("2d6")
    assert "The total is" not in outputs(widget)[1]["text/html"]
    widget.press("roll")
    assert "The total is" in outputs(widget)[1]["text/html"]


def test_a_saved_panel_keeps_a_veiled_result_hidden(outputs):
    result = next(r for a in rulebook.actions() if (r := rulebook.roll(a, seed=1)).veiled)
    saved = json.dumps(outputs(panel(result.action, seed=1)), ensure_ascii=False)
    assert "Only the GM knows" in saved
    assert result.text not in saved


def test_saved_tools_and_fights_can_be_read(outputs):
    assert "The figures" in extract_text(outputs(sweep("fatewalker/sprint"))[1]["text/html"])
    assert "to move." in extract_text(outputs(encounter("fatewalker/high-noon"))[1]["text/html"])


def test_a_picture_embeds_its_styles_except_on_the_site(monkeypatch):
    assert "fill:" in BeautifulSoup(picture("fatewalker/pool").data, "html.parser").style.string
    monkeypatch.setenv("RULEBOOK_SERVED", "1")
    assert "<style" not in picture("fatewalker/pool").data


def test_the_site_gets_the_whole_view(outputs, monkeypatch):
    monkeypatch.setenv("RULEBOOK_SERVED", "1")
    (only,) = outputs(panel("2d6"))
    assert 'data-press="roll"' in only["text/html"]


def test_saved_widget_state_holds_the_styles_once():
    state = embed.dependency_state([panel("d6"), panel("d8"), panel("d10")])
    values = [value for model in state.values() for value in model["state"].values()]
    assert values.count(build_full_stylesheet()) == 1
