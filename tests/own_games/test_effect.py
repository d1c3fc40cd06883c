import pytest

import rulebook
from rulebook.book.links import RollLink
from tests.views.driver import ViewDriver
from widgets.pages.assets import Assets
from widgets.pages.builder import PageBuilder
from widgets.pages.contents import Contents

RULES = """
def format_effect(action, data, rulings):
    return f"Throw {action.dice}."
"""


def test_the_default_effect_follows_a_house(write_game, tmp_path):
    house_path = tmp_path / "house.yaml"
    house_path.write_text(
        "version: 1\nember: {actions: {defy-danger: {outcomes: {success: {at_least: 11}}}}}\n"
    )
    book = rulebook.load(house_path, games=[write_game()])
    effect = book.action("ember/defy-danger").effect
    assert effect == (
        "Act in spite of a threat: roll 2d6+[Stat] for Miss (It goes wrong), "
        "Partial on 7 or more (You do it, at a price) or Success on 11 or more (You do it)."
    )
    assert effect in PageBuilder(book, Contents(book), Assets(), "/").render_booklet("ember", {})


def test_a_rules_file_may_format_effects(write_game):
    book = rulebook.load(games=[write_game(rules=RULES)])
    assert book.action("ember/defy-danger").effect == "Throw 2d6+{stat}."


def test_an_outcome_without_text_is_named_in_the_result(write_game):
    actions = """\
ladder: {summary: Climb., dice: d6, outcomes: {fall: {}, top: {at_least: 4, label: Summit}}}
target: {summary: Aim., dice: (d6)>=4}
"""
    book = rulebook.load(games=[write_game(actions=actions)])
    assert book.roll("ember/ladder", dice=[3]).text == "Fall, with a total of 3."
    assert book.roll("ember/ladder", dice=[4]).text == "Summit, with a total of 4."
    assert book.roll("ember/target", dice=[4]).text == "Success, with a total of 4."


def test_a_panel_states_the_rule_once(write_game):
    book = rulebook.load(games=[write_game()])
    action_id = "ember/defy-danger"
    link = RollLink(book=book.get_digest(action_id), action=action_id, inputs={}, rulings={})
    header_text = ViewDriver(link, book=book).page.select_one(".rb-head").text
    for text in ("Act in spite of a threat", "2d6+[Stat]", "at a price"):
        assert header_text.count(text) == 1


def test_a_house_for_an_unloaded_game_directory_names_the_option(tmp_path):
    house_path = tmp_path / "house.yaml"
    house_path.write_text("version: 1\nember: {actions: {defy-danger: {dice: 3d6}}}\n")
    with pytest.raises(rulebook.DataError, match="a game directory needs --game"):
        rulebook.load(house_path)
