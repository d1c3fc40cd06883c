from tests.views.driver import ViewDriver
from tests.views.teaching.tools import BOOK, open_tool
from widgets.views.teaching.paper_link import ExercisesLink


def test_exercises_are_marked_once_and_hide_their_answers_until_then():
    view = ViewDriver(ExercisesLink(book=BOOK.digest, subjects=("heroic-action",)))
    first, second, *_ = view.value
    assert not view.page.select(".rb-steps, .rb-bar, .rb-marked, .rb-die-success")
    assert all(exercise.because not in view.text for exercise in view.value)
    view.press(f"answer:0={first.answer}").press(f"answer:1={1 - second.answer}")
    assert view.reply.announce.startswith("Not quite.")
    assert first.steps[0].text in view.text
    assert "1 of 2 right so far" in view.press(f"answer:1={second.answer}").text
    assert "right so far" not in view.press("shuffle").text
    assert view.value[0] != first


def test_a_worksheet_and_its_key_are_the_same_paper():
    view = open_tool("exercises").press(paper__seed="77", paper__length="6")
    exercises = view.value
    assert view.press("worksheet").value == exercises
    assert not view.page.select(".rb-working")
    answers = [answer.text for answer in view.press("key").page.select(".rb-question")]
    assert answers == [
        e.key if e.kind in ("number", "order") else f"{'ABCD'[e.answer]}. {e.options[e.answer]}"
        for e in exercises
    ]
    assert "Questions must be a whole number from 1 to 12" in view.press(paper__length="13").text


def test_a_link_to_a_paper_on_a_whole_game_keeps_the_questions_of_the_release():
    link = ExercisesLink(book=BOOK.digest, subjects=("gempunks",), seed=3, length=6)
    assert [(exercise.subject, exercise.key) for exercise in ViewDriver(link).value] == [
        ("Open/Close Door", "It swings"),
        ("Cut Out", "No wound"),
        ("The guarded yard", "No"),
        ("A capture with rope", "Runa"),
        ("Drop Item", "1"),
        ("Tie Up", "Accuracy: -1 instead of 1"),
    ]
