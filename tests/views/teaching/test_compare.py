import pytest

import rulebook
from tests.views.driver import ViewDriver
from tests.views.teaching.tools import BOOK, DIE_FAILURE_CHANCE, open_tool
from widgets.views.teaching.compare import CompareLink


def test_compare_adds_changes_levels_and_removes_sides():
    view = open_tool("compare", prowess=3).press("add").press("add", input__1__prowess="2")
    assert view.value["outcome:dropped"] == [
        DIE_FAILURE_CHANCE**3,
        DIE_FAILURE_CHANCE**2,
        DIE_FAILURE_CHANCE**3,
        DIE_FAILURE_CHANCE**3,
    ]
    assert "add" not in view.presses
    assert "Inputs that differ Prowess 3 2 3 3" in view.text
    view.press(action__3="fatewalker/sprint").press("remove:0").press("level")
    assert view.value["successes"] == [2 * (1 - DIE_FAILURE_CHANCE)] * 3
    assert "Not allowed" in view.press(input__0__encumbrance="heavy").text
    assert view.value["outcome:dropped"][:2] == [None, DIE_FAILURE_CHANCE**2]


def test_a_link_to_compare_too_many_is_refused():
    link = open_tool("compare").reply.link
    with pytest.raises(rulebook.LinkError):
        ViewDriver(CompareLink.model_construct(book=link.book, sides=link.sides * 3))


def test_a_comparison_of_one_thing_with_itself_says_what_to_do():
    view = open_tool("compare")
    assert "The sides are the same so far. Open B" in view.text
    assert "the same so far" not in view.press(**{"input.1.prowess": "6"}).text


@pytest.mark.parametrize(("measure", "stretched"), [("outcome:dropped", 0), ("successes", 1)])
def test_only_bars_out_of_100_percent_lie_on_a_track(measure, stretched):
    assert (
        len(open_tool("compare").press(measure=measure).page.select(".rb-stretched")) == stretched
    )


def test_levelled_sides_face_the_same_attack_or_say_that_they_cannot():
    defences = [action for action in BOOK.actions("fatewalker") if action.sheet_prefix]
    levelled = 0
    for action in defences:
        view = open_tool("compare", action.id).press("level")
        attacks = {side.inputs.get("attack") for side in view.reply.link.sides}
        assert (len(attacks) > 1) == ("No option suits them all" in view.text), action.id
        levelled += len(attacks) == 1
    assert 0 < levelled < len(defences)
