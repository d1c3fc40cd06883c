import pytest

from tests.views.driver import ViewDriver
from tests.views.teaching.tools import BOOK, open_panel, open_tool

TOOLS = ("compare", "sweep", "sample", "predict", "exercises")


@pytest.mark.parametrize("action", BOOK.actions()[::8], ids=lambda action: action.id)
def test_an_action_goes_through_every_tool_and_back(action):
    view = open_panel(action.id)
    start = view.reply.link
    for name in TOOLS:
        assert view.press(f"teach:{name}").page.section["data-tool"] == name
    assert view.press("teach:roll").reply.link == start


@pytest.mark.parametrize("name", TOOLS)
def test_a_tool_takes_what_was_just_typed_and_its_link_reopens(name):
    view = open_panel().press(f"teach:{name}", input__agility="7")
    assert ViewDriver(view.reply.link).text == view.text
    assert view.press("teach:roll").fields["input.agility"] == "7"


@pytest.mark.parametrize("name", ["sweep", "sample", "predict"])
def test_an_invalid_input_or_a_refusal_is_explained_and_retained(name):
    view = open_tool(name).press(input__agility="<b>")
    assert "Agility must be a whole number" in view.text
    assert view.fields["input.agility"] == "<b>"
    assert "<b>" in view.text
    assert "teach:roll" not in view.presses
    assert "heavy encumbrance" in view.press(input__agility="3", input__encumbrance="heavy").text
