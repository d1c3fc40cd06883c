import pytest

import rulebook
from rulebook.book.links import FightLink, unpack_link
from tests.views.driver import ViewDriver
from tests.views.teaching.tools import BOOK, open_panel, open_tool
from widgets.views.qr_codes import MAX_QR_BYTES, create_qr_code
from widgets.views.teaching.projector import ENTER_AS_SHOWN, ProjectorLink

BASE_URL = "http://192.168.1.20:8866/"


def test_the_projector_keeps_its_view_working_and_its_code_current():
    view = open_panel().press("project").press(projector__home=BASE_URL)
    before = view.page.select_one(".rb-code svg")
    rolled = view.press("roll").value
    assert view.page.select_one(".rb-code svg") != before
    assert unpack_link(view.reply.link.shown)["rolls"] == [list(rolled.dice)]
    assert "Phones cannot reach" in view.press(projector__home="http://localhost:8866").text
    assert "must look like" in view.press(projector__home="javascript:alert(1)").text
    assert not view.page.select(".rb-code")
    assert view.press("unproject").value == rolled
    assert view.reply.link.kind == "roll"


def test_a_fight_goes_on_the_projector():
    view = ViewDriver(FightLink.from_fight(BOOK, BOOK.play("fatewalker/high-noon"), None)).press(
        "project"
    )
    assert len(view.press("pick:draw-weapon", projector__home=BASE_URL).value.log) == 1
    assert view.page.select_one(".rb-code svg")


def test_a_key_is_projected_as_its_worksheet():
    view = open_tool("exercises").press("key").press("project")
    link = unpack_link(view.reply.link.shown)
    assert (link["kind"], link["key"]) == ("worksheet", False)
    assert not view.page.select(".rb-working")
    assert view.press("key").page.select(".rb-working")
    assert not view.press("project").page.select(".rb-working")


def test_a_notebook_can_project_a_key():
    assert open_tool("exercises").press("key").press(ENTER_AS_SHOWN).page.select(".rb-working")


def test_a_revealed_prediction_is_projected_hidden_with_its_guesses():
    view = open_tool("predict", prowess=3).press("reveal", guess="10 25")
    assert view.page.select(".rb-result")
    assert not view.press("project").page.select(".rb-result")
    assert view.fields["guess"] == "10 25"
    assert view.press("reveal").press(projector__home=BASE_URL).page.select(".rb-result")


def test_an_answered_paper_is_projected_blank_and_its_answers_can_be_restored():
    view = open_tool("exercises")
    questions = view.value
    view.press(next(press for press in view.presses if press.startswith("answer:")))
    assert view.fields["answers"]
    assert view.press("project").reply.erased
    assert not view.fields["answers"]
    assert view.value == questions


def test_a_link_too_long_for_a_code_says_so():
    max_length = MAX_QR_BYTES - len(BASE_URL)
    assert create_qr_code(BASE_URL, "x" * max_length).code
    too_long = create_qr_code(BASE_URL, "x" * (max_length + 1))
    assert not too_long.code
    assert "too long for a QR code" in too_long.warnings[0]


def test_a_projector_cannot_show_a_projector():
    inner = open_panel().press("project").reply.link
    with pytest.raises(rulebook.UnknownNameError):
        ViewDriver(ProjectorLink(book=BOOK.digest, shown=inner.pack()))
