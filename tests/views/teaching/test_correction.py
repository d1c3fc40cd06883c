from fractions import Fraction

import pytest

import rulebook
from rulebook.teaching.exercises import KINDS, Exercise
from tests.views.driver import ViewDriver
from widgets.views.teaching.correction import build_correction
from widgets.views.teaching.paper_link import ExercisesLink

BOOK = rulebook.load()
DATA = BOOK.get_game("fatewalker").data


def submit_wrong_answer(kind, subject="fatewalker"):
    view = ViewDriver(ExercisesLink(book=BOOK.digest, subjects=(subject,), kinds=(kind,), length=1))
    (exercise,) = view.value
    wrong = "".join(map(str, reversed(exercise.order))) or int(not exercise.answer)
    return view.press(f"answer:0={999 if kind == 'number' else wrong}")


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_wrong_answer_gets_a_reason_and_a_rule(kind):
    view = submit_wrong_answer(kind)
    reason = view.page.select_one(".rb-mistake").text.partition(": ")[2].strip()
    assert reason
    assert view.page.find("a", string="Read the rule")
    if kind in ("legal", "next"):
        assert view.page.select_one(".rb-working").text.count(reason) == 1


def test_a_wrong_turn_leads_to_the_chapter_on_turns():
    link = submit_wrong_answer("next").page.find("a", string="Read the rule")
    assert link["data-path"] == "fatewalker/dice-and-clock"


def test_a_wrong_order_names_the_two_chances_that_were_swapped():
    chances = (Fraction(1, 2), Fraction(3, 10), Fraction(1, 5))
    exercise = Exercise(
        DATA, "order", "", "", tuple("ABC"), 0, "", chances=chances, order=(0, 1, 2)
    )
    assert build_correction(exercise, "021").text == "You put “C” (20%) above “B” (30%)."


def test_a_wrong_order_of_costs_leads_to_the_entry_that_was_put_too_early():
    cheap, costly = sorted(
        map(BOOK.action, ("fatewalker/kick", "fatewalker/block")), key=lambda a: a.price
    )
    exercise = Exercise(
        DATA, "order", "", "", ("A", "B"), 0, "", order=(0, 1), ranked=(cheap, costly)
    )
    correction = build_correction(exercise, "10")
    assert f"gives {costly.cost}, against {cheap.cost}" in correction.text
    assert correction.path == f"rule/{costly.id}"
