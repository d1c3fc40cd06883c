import csv
from urllib.parse import unquote

import rulebook
from rulebook.book.links import unpack_link
from tests.teaching.challenges.course_checks import list_course
from tests.views.driver import ViewDriver
from widgets.views.course.view import CourseLink
from widgets.views.teaching.paper_link import ClassLink, ExercisesLink

BOOK = rulebook.load()
PAPER = ExercisesLink(book=BOOK.digest, subjects=("fatewalker/sprint",), kinds=("dice",), length=2)


def get_code(view):
    return view.page.select_one(".rb-result-code code").text


def complete_paper(*marks):
    view = ViewDriver(PAPER)
    for n, (exercise, is_correct) in enumerate(zip(view.value, marks, strict=True)):
        view.press(f"answer:{n}={exercise.answer if is_correct else int(not exercise.answer)}")
    return get_code(view)


def count_codes(text, link=None):
    return ViewDriver(link or ClassLink(book=BOOK.digest)).press(codes=text)


def test_codes_are_counted_in_any_order_and_among_other_text():
    ana, ben, cat = (
        complete_paper(True, False),
        complete_paper(True, False),
        complete_paper(False, False),
    )
    chat = f"[9:02] <b>Cat: {cat.lower()}!\nBen {ben.replace('-', ' ')} thx\n{ana}, again: {ana}"
    class_path = ViewDriver(PAPER).page.select_one('[data-path^="teaching/class#"]')["data-path"]
    for view in (
        count_codes(chat, ClassLink.from_content(unpack_link(class_path))),
        count_codes(f"{chat}\nhttp://host/open#{PAPER.pack()}"),
    ):
        assert view.value == {"Sprint, paper 1": {2: 3, 1: 1}}
        assert "1 repeat of a code" in view.text
        assert "not proof" in view.text
        assert "RB-" not in str(unpack_link(view.reply.link.pack()))
    url = view.page.find("a", string="Download CSV")["href"]
    rows = list(csv.reader(unquote(url.partition(",")[2]).splitlines()))
    assert [(row[1], *row[4:]) for row in rows[1:]] == [("2", "3", "3"), ("1", "1", "3")]


def test_a_course_is_known_without_its_link():
    first, *others = list_course("fatewalker", 1)
    view = ViewDriver(CourseLink(book=BOOK.digest, game="fatewalker")).press(f"try:{first.best[0]}")
    results = count_codes(get_code(view.press("go:end")))
    assert results.value == {
        "The Fatewalker course": {1: 0, **dict.fromkeys(range(2, len(others) + 2), 1)}
    }
    assert others[0].entry.misconception in results.text


def test_the_code_of_a_paper_is_beside_the_verdict_that_completes_it():
    view = ViewDriver(PAPER)
    for index, exercise in reversed(list(enumerate(view.value))):
        view.press(f"answer:{index}={exercise.answer}")
    [code] = view.page.select(".rb-result-code")
    assert code.parent.has_attr("data-focus")
    assert len(view.press().page.select(".rb-result-code")) == 1


def test_a_code_that_cannot_be_counted_is_named():
    code = complete_paper(True, True)
    assert f"another edition of a course: {code}" in count_codes(code).text
    for typo in (code[:-1], code[:4] + "XY"[code[4] == "X"] + code[5:]):
        assert f"mistyped: {typo}" in count_codes(typo).text
    assert "No code is in this text" in count_codes("hello").text


def test_a_missed_question_is_listed_with_its_options_and_inputs():
    link = PAPER.model_copy(update={"kinds": ("likelier",), "length": 1})
    paper = ViewDriver(link)
    [exercise] = paper.value
    paper.press(f"answer:0={int(not exercise.answer)}")
    text = count_codes(f"{get_code(paper)} {link.pack()}").page.select_one(".rb-misses").text
    assert all(f"“{option}”" in text for option in exercise.options)
    assert exercise.givens
    assert all(f"{label}: {value}" in text for label, value in exercise.givens)
