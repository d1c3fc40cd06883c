"""Marks, result codes and questions stay as they were given when the rules change."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

import rulebook
from rulebook.teaching.challenges.challenge import get_challenges
from rulebook.teaching.exercises import KINDS
from tests.release.f0336ef import LINKS, read_fixture
from tests.teaching.challenges.course_checks import list_course
from tests.views.driver import ViewDriver
from tests.views.teaching.tools import BOOK, open_tool
from widgets.views import router
from widgets.views.course.view import CourseLink
from widgets.views.messages import Request
from widgets.views.teaching.paper_link import ClassLink, ExercisesLink

HOUSE_RULES = {
    "net-one": {"rulings": {"hit": "net-one"}},
    "haymaker": {"actions": {"haymaker": {"like": "kick", "ticks": 9}}},
    "sprint": {"actions": {"sprint": {"multiplier": 3}}},
    "reworded": {"actions": {"sprint": {"name": "Dash", "summary": "Run fast."}}},
    "challenge": {"challenges": {"again": {"like": "low-dice"}}},
}
COURSE = list_course("fatewalker", 1)
LENGTH = len(COURSE)
FIXTURE = Path(__file__).parents[2] / "fixtures" / "result-codes-2.json"


@pytest.fixture(scope="module")
def books(tmp_path_factory):
    directory, loaded = tmp_path_factory.mktemp("houses"), {"stock": BOOK}
    for name, rules in HOUSE_RULES.items():
        path = directory / f"{name}.yaml"
        path.write_text(json.dumps({"version": 1, "fatewalker": rules}))
        loaded[name] = rulebook.load(path, try_out=False)
    return loaded


def get_code(view):
    return view.page.select_one(".rb-result-code code").text


def reload_with_book(book, view):
    view.book = book
    return view.press()


def finish_course(book):
    view = ViewDriver(CourseLink(book=book.digest, game="fatewalker"), book)
    for key, challenge in rulebook.challenges("fatewalker", book=book).items():
        if challenge.entry.part == 1:
            view.press(f"go:{key}").press(f"try:{challenge.best[0]}")
    return view.press("go:end")


def open_paper(book, subject="fatewalker", **settings):
    link = ExercisesLink(book=book.digest, subjects=(subject,), length=4, seed=3, **settings)
    return ViewDriver(link, book)


def complete_paper(book):
    """Answer every question, the first one wrongly."""
    view = open_paper(book)
    for index, exercise in enumerate(view.value):
        view.press(f"answer:{index}={exercise.answer if index else int(not exercise.answer)}")
    return view


def count_codes(book, *lines):
    return ViewDriver(ClassLink(book=book.digest), book).press(codes="\n".join(lines))


@pytest.mark.parametrize(
    ("before", "after"),
    [("stock", "net-one"), ("net-one", "stock"), ("stock", "challenge"), ("sprint", "challenge")],
)
def test_a_course_keeps_its_score_and_code(books, before, after):
    view = finish_course(books[before])
    code = get_code(view)
    assert f"You chose best in {LENGTH} of {LENGTH}" in reload_with_book(books[after], view).text
    assert get_code(view) == code
    assert count_codes(books[after], code).value == {
        "The Fatewalker course": dict.fromkeys(range(1, LENGTH + 1), 0)
    }


def test_a_mark_stands_when_a_switch_changes_the_best_answer():
    view = finish_course(BOOK)
    code = get_code(view)
    assert f"{LENGTH} of {LENGTH}" in view.press(ruling__hit="net-one").text
    switched = rulebook.challenges("fatewalker", rulings={"hit": "net-one"})
    changed = next(each for each in COURSE if each.best[0] not in switched[each.id].best)
    assert "Its mark stands" in view.press(f"go:{changed.id}").text
    assert get_code(view.press("go:end")) == code


def test_a_course_opens_after_its_current_challenge_is_removed(books):
    view = finish_course(books["challenge"]).press("go:fatewalker/again")
    assert f"{LENGTH + 1} of {LENGTH + 1}" in reload_with_book(BOOK, view).text


def test_a_second_try_keeps_the_code_and_a_restart_clears_it():
    view = finish_course(BOOK)
    code = get_code(view)
    wrong = next(offer for offer in COURSE[0].offers if offer not in COURSE[0].best)
    assert get_code(view.press(f"go:{COURSE[0].id}").press(f"try:{wrong}").press("go:end")) == code
    assert "RB-" not in view.press("restart").press("go:end").text


def test_students_who_continue_one_course_link_get_different_codes():
    first, second, *_ = COURSE
    view = ViewDriver(CourseLink(book=BOOK.digest, game="fatewalker")).press(f"try:{first.best[0]}")
    link = view.press(f"go:{second.id}").reply.link
    codes = {
        get_code(ViewDriver(link).press(f"try:{second.best[0]}").press("go:end")) for _ in range(2)
    }
    assert len(codes) == 2


def test_a_stock_paper_keeps_its_questions_under_a_house(books):
    view, book = complete_paper(BOOK), books["haymaker"]
    exercises, code, link = view.value, get_code(view), view.reply.link
    assert open_paper(book).value != exercises
    assert reload_with_book(book, view).value == ViewDriver(link, book).value == exercises
    assert ("3 of 4 right" in view.text, get_code(view)) == (True, code)
    results = count_codes(book, link.pack(), code, get_code(complete_paper(book)))
    misses = {1: 1, 2: 0, 3: 0, 4: 0}
    assert results.value == {
        "Fatewalker, paper 3": misses,
        "Fatewalker, paper 3 (edition 2)": misses,
    }
    first_result = results.page.select_one(".rb-misses").text
    assert all(exercise.subject in first_result for exercise in exercises)
    assert view.press("shuffle").reply.erased
    assert view.reply.link.has_same_data(book)


def test_a_paper_whose_house_is_gone_keeps_its_score_and_code(books):
    view = complete_paper(books["haymaker"])
    exercises, code, link = view.value, get_code(view), view.reply.link
    assert "cannot show its questions" in reload_with_book(BOOK, view).text
    assert ("3 of 4 right" in view.text, get_code(view)) == (True, code)
    assert not view.reply.erased
    assert reload_with_book(books["haymaker"], view).value == exercises
    results = count_codes(BOOK, link.pack(), code)
    assert results.value == {"Paper 3": {1: 1, 2: 0, 3: 0, 4: 0}}
    assert f"1. {exercises[0].subject}: {KINDS[exercises[0].kind]}" in results.text
    assert "its wording cannot be shown" in results.text
    assert reload_with_book(BOOK, view).press("restart").reply.erased
    assert (view.value, view.fields["code"]) == (open_paper(BOOK).value, "")
    assert "so have its questions" in ViewDriver(link).text


def test_a_paper_opens_on_its_score_after_its_subject_is_removed(books):
    view = open_paper(books["haymaker"], "fatewalker/haymaker")
    view.press(f"answer:0={view.value[0].answer}")
    assert "1 of 1 right so far" in reload_with_book(BOOK, view).text


def test_a_code_for_other_questions_with_the_same_settings_is_not_counted(books):
    code = get_code(complete_paper(books["haymaker"]))
    results = count_codes(BOOK, open_paper(BOOK).reply.link.pack(), code)
    assert not results.value
    assert "Not counted, as from another paper" in results.text


def test_a_fingerprint_follows_the_answer_and_not_the_wording(books):
    stock, reworded, changed = (
        open_paper(books[name], "fatewalker/sprint", kinds=tuple(KINDS))
        for name in ("stock", "reworded", "sprint")
    )
    assert "Dash" in reworded.text
    assert stock.reply.link.fingerprint == reworded.reply.link.fingerprint
    assert stock.reply.link.fingerprint != changed.reply.link.fingerprint
    exercise = stock.value[0]
    assert replace(exercise, question="?", givens=()).fingerprint == exercise.fingerprint


@pytest.mark.parametrize(("before", "after"), [("stock", "sprint"), ("sprint", "stock")])
def test_a_revealed_prediction_keeps_its_guesses_and_verdict(books, before, after):
    link = open_tool("predict", "fatewalker/sprint").reply.link.replace_digest(books[before])
    view = ViewDriver(link, books[before]).press("reveal", guess="10 20")
    verdict, truth = view.page.select_one(".rb-result").text, view.value
    assert reload_with_book(books[after], view).page.select_one(".rb-result").text == verdict
    assert ("The rules have changed" in view.text) == (after == "stock")
    assert view.press("hide").press("reveal", guess="10").value != truth


@pytest.mark.parametrize("name", ["course/fatewalker/finished", "exercises/finished"])
def test_version_1_work_keeps_its_code_under_a_house(books, name):
    entry = LINKS["stock"][name]
    for house in ("net-one", "haymaker"):
        reply = router.respond(books[house], Request(state=entry["link"], fields=entry["fields"]))
        assert entry["restored"]["result_codes"][0] in reply.html


@pytest.mark.parametrize("game", BOOK.games)
def test_a_version_1_course_is_migrated_with_the_best_offers_of_its_release(game):
    """Its link stores no marks. If a best offer changes, the migration must keep the old one."""
    challenges = get_challenges(BOOK, game, include_retired=True)
    expected = read_fixture("best-offers")[game]
    assert {key: challenges[key].best for key in expected} == expected


def test_a_paper_made_from_a_panel_keeps_its_switches_under_a_house(books):
    view = open_tool("exercises", "fatewalker/kick")
    exercises = view.value
    assert reload_with_book(books["net-one"], view).value == exercises
    assert view.press("shuffle").reply.link.around.rulings["hit"] == "net-one"


def test_both_versions_are_counted_together_under_the_questions_that_were_sat(books):
    entry = LINKS["stock"]["exercises/finished"]
    view = ViewDriver(router.respond(BOOK, Request(state=entry["link"])).link)
    for index, exercise in enumerate(view.value):
        view.press(f"answer:{index}={exercise.answer}")
    old_code = entry["restored"]["result_codes"][0]
    results = count_codes(books["haymaker"], entry["link"], old_code, get_code(view))
    assert results.value == {"Fatewalker, paper 3": {1: 1, 2: 1, 3: 0, 4: 1}}
    assert all(exercise.subject in results.text for exercise in view.value)


def test_version_2_work_opens_with_its_recorded_code_and_marks():
    for entry in json.loads(FIXTURE.read_text("utf-8")).values():
        reply = router.respond(BOOK, Request(state=entry["link"], fields=entry["fields"]))
        assert entry["code"] in reply.html
        assert "rules have changed" not in reply.html
        (misses,) = count_codes(BOOK, entry["link"], entry["code"]).value.values()
        assert [not misses[number] for number in sorted(misses)] == entry["marks"]
