import pytest

import rulebook
from rulebook.book.links import unpack_link
from rulebook.teaching.exercises import KINDS
from tests.views.driver import ViewDriver
from widgets.views.teaching.paper_link import ExercisesLink

BOOK = rulebook.load()


def open_paper(*subjects, kinds=tuple(KINDS), length=1, **settings):
    link = ExercisesLink(
        book=BOOK.digest, subjects=subjects, kinds=kinds, length=length, **settings
    )
    return ViewDriver(link)


def test_a_number_field_retains_invalid_text():
    view = open_paper("fatewalker/sprint", kinds=("number",))
    (exercise,) = view.value
    assert exercise.because not in view.text
    view.press("answer:0=", **{"number.0": "ten"})
    assert (view.fields["number.0"], "Type a number" in view.text) == ("ten", True)
    view.press("answer:0=", **{"number.0": f" {exercise.key},0"})
    assert "1 of 1 right" in view.press().text


def test_an_order_is_entered_by_toggling_options():
    view = open_paper("fatewalker", kinds=("order",))
    first, second, third = view.value[0].order
    view.press(f"answer:0={third}")
    assert f"1st: {view.value[0].options[third]}" in view.press().text
    view.press(f"answer:0={third}").press(f"answer:0={first}").press(f"answer:0={second}")
    assert "1 of 1 right" in view.press().text


@pytest.mark.parametrize("game", BOOK.games)
def test_who_acts_next_is_tapped_on_the_board(game):
    view = open_paper(*BOOK.scenes(game), kinds=("next",))
    tap = f"fighter:0={view.value[0].key}"
    assert tap in view.presses
    assert "1 of 1 right" in view.press(tap).text


def test_a_wrong_answer_gets_its_step_its_rule_and_a_retry():
    view = open_paper("fatewalker/sprint", kinds=("number",), length=2)
    missed, other = view.value
    view.press("answer:0=999")
    assert "Look again at step" in view.text
    assert view.page.find("a", string="Read the rule")["data-path"] == "rule/fatewalker/sprint"
    assert "Once more" not in view.text
    view.press(f"answer:1={other.key}")
    assert [press for press in view.presses if "answer" in press] == ["answer:0+="]
    situations = [
        tuple(map(str, li.select(".rb-givens, .rb-rolls")))
        for li in view.page.select(".rb-paper > li")
    ]
    assert len(set(situations)) == 3
    view.press("answer:0+=999").press("answer:0++=999")
    assert not [press for press in view.presses if "answer" in press]
    assert "1 of 2 right ." in view.text
    assert missed == view.value[0]


def test_answers_survive_the_worksheet_and_invalid_settings_but_are_not_in_the_link():
    view = open_paper("fatewalker/sprint", kinds=("dice",))
    unanswered = unpack_link(view.reply.link.pack())
    code = view.press("answer:0=0").page.select_one(".rb-result-code code").text
    view.press(paper__length="x").press(paper__length="1")
    assert code in view.press("worksheet").press("practise").text
    assert unpack_link(view.reply.link.pack()) == unanswered
    assert view.press("shuffle").reply.erased


@pytest.mark.slow
@pytest.mark.parametrize("game", BOOK.games)
def test_a_paper_of_every_kind_can_be_finished_by_guessing(game):
    view = open_paper(game, length=len(KINDS), strict=True)
    while presses := [press for press in view.presses if press.startswith("answer:")]:
        untaken = view.page.select_one(".rb-option:not([disabled], .rb-marked)")
        boxes = {name: "77" for name in view.fields if name.startswith("number.")}
        view.press(untaken["data-press"] if untaken else presses[0], **boxes)
    assert "Once more, with new numbers" in view.text
    assert "Your result code: RB-" in view.text
