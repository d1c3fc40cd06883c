"""The practice panel, and the cover's summary of progress."""

import json
from copy import deepcopy
from datetime import date, timedelta
from itertools import count
from pathlib import Path

import pytest

import rulebook
from tests.views.driver import ViewDriver
from widgets.views import router
from widgets.views.course.view import CourseLink
from widgets.views.messages import Request
from widgets.views.practice import view
from widgets.views.practice.overview import OverviewLink
from widgets.views.practice.view import PracticeLink

BOOK = rulebook.load()
GAME = BOOK.get_game("heroic-action")
RECORD_KEY = "practice/heroic-action"
TODAY = date(2030, 1, 31)
FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.fixture(autouse=True)
def use_fixed_seeds(monkeypatch):
    seeds = count(1)
    monkeypatch.setattr(view, "getrandbits", lambda _: next(seeds))


def open_practice(store, day=0, book=BOOK):
    link = PracticeLink(book=book.get_digest(GAME.id), game=GAME.id)
    return ViewDriver(link, book, store, TODAY + timedelta(day))


def get_challenge(panel):
    return panel.reply.link.attempt.load_challenge(GAME)


def press_offer(panel, is_right):
    challenge = get_challenge(panel)
    key = next(key for key in challenge.offers if (key in challenge.best) == is_right)
    return panel.press(f"try:{key}")


def test_a_missed_idea_returns_with_new_numbers_until_it_is_right_twice():
    store = {}
    panel = press_offer(open_practice(store).press("next"), is_right=False)
    previous = get_challenge(panel)
    assert f"“{previous.idea.name}” comes back tomorrow" in panel.text
    assert not panel.press("next").reply.link.review
    for day, outcome in ((1, "comes back in 3 days"), (4, "You have learned")):
        assert "due" not in open_practice(store, day - 1).page.summary.text
        panel = open_practice(store, day).press("next")
        challenge = get_challenge(panel)
        assert challenge.best == previous.best
        assert challenge.start.cast != previous.start.cast
        assert outcome in press_offer(panel, is_right=True).text
        previous = challenge
    assert (store[RECORD_KEY]["ideas"], store[f"{RECORD_KEY}/examples"]) == ({}, {})


def test_opening_and_a_new_challenge_write_nothing_and_a_reload_shows_the_same():
    store = {}
    panel = open_practice(store).press("next")
    assert ViewDriver(panel.reply.link, store=store).reply.html == panel.press().reply.html
    assert store == {}


def test_only_the_first_answer_counts_even_from_another_tab():
    store = {}
    first_tab = open_practice(store).press("next")
    second_tab = ViewDriver(first_tab.reply.link, store=store, today=TODAY)
    press_offer(first_tab, is_right=False)
    expected = deepcopy(store)
    for tab in (first_tab, second_tab):
        assert press_offer(tab, is_right=True).reply.link.attempt.mark is False
    assert store == expected


def test_an_unreadable_record_is_never_replaced():
    store = {RECORD_KEY: {"version": 2}}
    panel = press_offer(open_practice(store).press("next"), is_right=False)
    assert "cannot be read" in panel.text
    assert store == {RECORD_KEY: {"version": 2}}


def test_an_idea_that_cannot_be_varied_is_postponed():
    store = json.loads((FIXTURES / "practice-1.json").read_text())
    store[f"{RECORD_KEY}/examples"] = {}
    assert not open_practice(store, 5).press("next").reply.link.review
    assert [idea["due"] for idea in store[RECORD_KEY]["ideas"].values()] == ["2030-02-06"]


def test_a_stored_record_and_link_open():
    store = json.loads((FIXTURES / "practice-1.json").read_text())
    state = json.loads((FIXTURES / "links-1-practice.json").read_text())["practice"]
    reply = router.respond(BOOK, Request(state=state, stored=store, today=TODAY))
    assert reply.link.attempt.mark is False
    assert "There is a better choice" in reply.announce
    assert "comes back tomorrow" in reply.announce
    assert open_practice(store, 1).press("next").reply.link.review


def open_overview(stored, day=0):
    state = OverviewLink(book="").pack()
    return router.respond(BOOK, Request(state=state, stored=stored, today=TODAY + timedelta(day)))


def test_the_cover_is_hidden_from_a_new_reader():
    assert ViewDriver(OverviewLink(book="")).page.section.has_attr("hidden")
    state = json.loads((FIXTURES / "links-1-progress.json").read_text())["progress"]
    assert not router.respond(BOOK, Request(state=state)).store


def test_the_covers_one_button_prefers_due_ideas_then_a_course_then_an_opponent():
    stored = json.loads((FIXTURES / "practice-1.json").read_text())
    stored["ladder"] = {"gempunks/first-fight": "easy"}
    assert "Next opponent: " in open_overview(stored).html
    course = ViewDriver(CourseLink(book=BOOK.digest, game="sojourner"))
    course.press(next(press for press in course.presses if press.startswith("try:")))
    work = {"work": {"state": course.reply.link.pack()}}
    stored["panel//book/sojourner/course#sojourner/course/1"] = work
    assert "Go on with the Sojourner course" in open_overview(stored).html
    html = open_overview(stored, 1).html
    assert "Review 1 idea in Action" in html
    assert (html.count("rb-button rb-primary"), html.count("<li")) == (1, 3)
