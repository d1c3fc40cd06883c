import pytest

import rulebook
from tests.views.driver import ViewDriver
from tests.views.teaching.tools import open_tool


def finish_batches(view):
    while rest := view.page.select_one("[data-continue]"):
        view.press(rest["data-continue"])
    return view


def test_a_sample_comes_in_batches_and_starts_again_when_an_input_changes():
    view = open_tool("sample").press("roll:1").press("roll:100")
    assert view.value.rolls < 101
    assert sum(finish_batches(view).value.counts["outcome"].values()) == 101
    assert "After 100" in view.text
    assert ViewDriver(view.reply.link).value == view.value
    assert view.press(input__prowess="x").press(input__prowess="4").value.rolls == 101
    assert view.press("more:50", input__prowess="5").value is None
    with pytest.raises(rulebook.InputError, match="from 1 to 10000"):
        view.press("roll:10001")
