import pytest

import rulebook
from tests.teaching.challenges.course_checks import list_course
from tests.views.driver import ViewDriver
from widgets.views.course.view import END, CourseLink

BOOK = rulebook.load()


@pytest.mark.parametrize("game", list(BOOK.games))
def test_the_reader_is_judged_on_the_first_decision(game):
    view = ViewDriver(CourseLink(book=BOOK.digest, game=game))
    first, *rest = list_course(game, 1)
    wrong = next(offer for offer in first.offers if offer not in first.best)
    assert first.entry.offers[first.best[0]].line not in view.text
    view.press(f"try:{wrong}").press(f"try:{first.best[0]}")
    for challenge in rest:
        view.press(f"go:{challenge.id}").press(f"try:{challenge.best[0]}")
        assert view.reply.announce.startswith(("Right.", "The best choice."))
    assert f"You chose best in {len(rest)} of {len(rest) + 1}" in view.press(f"go:{END}").text


def test_a_damage_roll_does_not_give_away_a_hit():
    view = ViewDriver(
        CourseLink(book=BOOK.digest, game="gempunks", alone=True, at="gempunks/reach-the-defense")
    )
    rolls = view.page.select_one(".rb-course > .rb-rolls").text
    assert "Attack on AD 4" in rolls
    assert "Damage, 1d6" not in rolls
    assert "Damage, 1d6" in view.press("try:hit").page.select_one(".rb-course > .rb-rolls").text


def test_a_missed_challenge_reopens_unanswered_and_a_retry_keeps_the_mark_and_code():
    first, *_ = list_course("sojourner", 1)
    wrong = next(offer for offer in first.offers if offer not in first.best)
    view = ViewDriver(CourseLink(book=BOOK.digest, game="sojourner")).press(f"try:{wrong}")
    end_text = view.press(f"go:{END}").text
    assert not view.press(f"go:{first.id}").page.select(".rb-course-answer")
    assert "The mark of your first answer stands" in view.text
    assert view.press(f"try:{first.best[0]}").value == {first.id: False}
    assert view.press(f"go:{END}").text == end_text
