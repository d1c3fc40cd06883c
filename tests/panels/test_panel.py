import ipywidgets
import pytest

import rulebook
from rulebook.book.links import unpack_link
from widgets import encounter, panel, ruling, summary, table

SPRINT = "fatewalker/sprint"


def get_html(widget):
    return widget._reply["html"]


def test_a_panel_is_an_ipywidget_with_a_trait_for_each_input():
    sprint = panel(SPRINT, prowess=6)
    assert isinstance(sprint, ipywidgets.DOMWidget)
    assert (sprint.prowess, sprint.agility, sprint.result) == (6, 3, None)
    assert f'data-action="{SPRINT}"' in get_html(sprint)


def test_no_input_is_named_like_an_argument():
    names = {name for action in rulebook.actions() for name in rulebook.inputs(action.id)}
    assert not names & {"dice", "seed", "choices", "rulings"}


def test_inputs_named_like_a_widgets_methods_still_have_traits():
    reload, look = panel("fatewalker/reload"), panel("fatewalker/observe-in-detail")
    reload.focus = 2
    look.observe_ = 6
    assert len(reload.roll().dice) == 2
    assert look.roll().inputs["observe"] == 6
    assert callable(look.observe)


def test_a_linked_slider_sets_the_pool_and_an_observer_sees_the_result():
    sprint, slider, seen = panel(SPRINT), ipywidgets.IntSlider(4, min=1, max=9), []
    ipywidgets.link((slider, "value"), (sprint, "prowess"))
    sprint.observe(lambda change: seen.append(change.new), "result")
    slider.value = 7
    assert len(sprint.roll().dice) == 7
    sprint.prowess = 2
    assert slider.value == 2
    assert [result and len(result.dice) for result in seen] == [7, None]


def test_a_value_out_of_range_is_refused_and_shown():
    sprint = panel(SPRINT)
    with pytest.raises(rulebook.InputError, match="prowess must be"):
        sprint.prowess = 99
    assert sprint.prowess == 4
    assert "Prowess must be" in get_html(sprint)
    sprint.prowess = 4
    assert "Prowess must be" not in get_html(sprint)


def test_a_panel_can_open_on_given_dice():
    assert panel(SPRINT, dice=[0, 3, 7, 9]).result.facts["meters"] == 14


def test_an_encounter_holds_its_fight():
    assert encounter("fatewalker/high-noon").fight == rulebook.play("fatewalker/high-noon")


def test_figures_come_from_the_data():
    assert "Extra large" in table("fatewalker/draw-times").data
    assert "Ranged 3, Agility 3" in summary("fatewalker/quick-draw").data
    assert "Our ruling" in ruling("sojourner/edge").data


def test_a_notebook_shows_a_message_and_no_traceback():
    with pytest.raises(rulebook.RulebookError) as error:
        panel("fatewalker/sprnt")
    (line,) = error.value._render_traceback_()
    assert "Did you mean 'fatewalker/sprint'" in line


@pytest.mark.parametrize("tool", ["compare", "sample", "exercises"])
def test_a_linked_slider_still_drives_a_panel_that_has_become_a_tool(tool):
    kick, slider = panel("fatewalker/kick"), ipywidgets.IntSlider(4, min=1, max=9)
    ipywidgets.link((slider, "value"), (kick, "prowess"))
    kick.press(f"teach:{tool}")
    slider.value = 7
    link = unpack_link(kick.link)
    setups = link.get("sides") or [link.get("around") or link]
    assert {setup["inputs"]["prowess"] for setup in setups} == {7}


def test_a_panel_with_no_inputs_can_be_closed():
    @rulebook.rule
    def toss(table):
        return "heads" if table.roll("d2") == 1 else "tails"

    widget = panel(toss)
    widget.close()
    assert widget.comm is None


def test_entered_dice_remain_when_python_changes_an_input():
    widget = panel("fatewalker/sprint")
    fields = {"dice.entered": "", "dice.typed": "0 3 7 9"}
    request = {"state": widget.link, "fields": fields, "press": "faces"}
    widget._handle_message(widget, {"ticket": "1", "request": request}, [])
    widget.speed = 10
    assert (widget.result.dice, widget.result.inputs["speed"]) == ((0, 3, 7, 9), 10)
