import json

import pytest
from bs4 import BeautifulSoup

import rulebook
from rulebook.teaching.challenges.challenge import get_challenges
from tests.views.driver import ViewDriver
from widgets.views.course.challenge_view import render_challenge
from widgets.views.course.view import CourseLink

LESSON = {
    "text": "Rally sheds Stress.",
    "rests_on": ["ties"],
    "actions": ["aim"],
    "picture": "stamina",
    "numbers": {"stamina": 7},
    "example": {
        "situation": "Mira catches her breath.",
        "scene": "first-fight",
        "cast": [
            {"character": "mira", "stress": 3, "column": 2, "row": 2},
            {"character": "thug", "column": 5, "row": 2},
        ],
        "reveal": [{"id": "rally"}],
    },
}


@pytest.fixture
def load_house(tmp_path):
    def load(**sections):
        path = tmp_path / "house.yaml"
        path.write_text(json.dumps({"version": 1, "sojourner": sections}))
        return rulebook.load(path, try_out=False)

    return load


def render_page(challenge_id, tried="", book=None, rulings=None):
    game = challenge_id.partition("/")[0]
    challenges = get_challenges(book or rulebook.load(), game, rulings, include_retired=True)
    view = render_challenge(challenges[challenge_id], tried, is_lesson_open=True)
    return BeautifulSoup(view.html, "html.parser")


def test_a_lesson_is_open_for_its_first_challenge_and_folded_for_the_next(load_house):
    copy = {"like": "which-die", "lesson": "breath", "part": 2}
    book = load_house(lessons={"breath": LESSON}, challenges={"one": copy, "two": copy})
    view = ViewDriver(CourseLink(book=book.digest, game="sojourner", part=2), book)
    lesson = view.press("go:sojourner/one").page.select_one(".rb-lesson[open]")
    assert lesson.find_next(class_="rb-title")
    assert lesson.select_one(".rb-lesson-text .rb-term").text == "Stress"
    assert book.action("sojourner/aim").effect in lesson.text
    assert lesson.select_one(".rb-meter-change").text == "Mira: Stress 3 → 2"
    assert "With Stamina 7" in lesson.text
    assert view.press("go:sojourner/two").page.select_one(".rb-lesson:not([open])")


@pytest.mark.parametrize(
    ("sections", "has_switch", "is_text_shown"),
    [
        ({}, False, True),
        ({}, True, False),
        ({"tables": {"exhausted_edge": -1}}, False, False),
        ({"actions": {"aim": {"summary": "Look."}}}, False, False),
        ({"actions": {"stare": {"like": "intimidate"}}}, False, True),
    ],
)
def test_a_stock_lesson_is_labelled_when_other_rules_may_change_it(
    load_house, sections, has_switch, is_text_shown
):
    switches = rulebook.load().get_game("sojourner").switches
    key = next(iter(rulebook.load().get_game("sojourner").data.lessons))
    book = load_house(
        lessons={key: {"rests_on": ["ties"], "actions": ["aim"]}},
        challenges={"one": {"like": "which-die", "lesson": key}},
        **sections,
    )
    other_option = min(switches["ties"].options.keys() - {switches["ties"].default})
    page = render_page("sojourner/one", "", book, {"ties": other_option} if has_switch else None)
    assert bool(page.select(".rb-lesson-text")) == is_text_shown
    assert ("The rule as the book has it" in page.text) != is_text_shown


def test_an_unknown_lesson_is_the_error_of_its_challenge(load_house):
    book = load_house(challenges={"one": {"like": "which-die", "lesson": "absent"}})
    assert "Unknown lesson" in rulebook.challenges("sojourner", book=book)["sojourner/one"].error


def test_an_offer_shows_its_cost_and_an_effect_with_terms_outside_its_button():
    page = render_page("gempunks/aim-first")
    offer = page.select_one('[data-press="try:aim"]')
    assert offer.select_one(".rb-cost").text == "1 move action"
    assert offer.find_next("p").text == rulebook.action("gempunks/aim").effect
    assert page.select(".rb-course-offers .rb-term")
    assert not page.select("button .rb-term")


def test_an_offer_shows_its_own_effect_only_under_the_stock_rules():
    book, challenge_id = rulebook.load(), "fatewalker/close-the-gap"
    stock = get_challenges(book, "fatewalker")[challenge_id]
    switched = get_challenges(book, "fatewalker", {"hit": "net-one"})[challenge_id]
    assert stock.offer_details["run"] == ("2 ticks", stock.entry.offers["run"].effect)
    assert "crawling" in switched.offer_details["run"].effect


def test_a_lesson_does_not_nest_the_parentheses_of_a_cost():
    lesson = render_page("heroic-action/when-to-focus").select_one(".rb-lesson")
    assert lesson.select_one(".rb-cost").text == "1 shot (our ruling)"
    assert "))" not in lesson.text


def test_an_open_prediction_describes_legal_and_illegal_moves_alike():
    offers = render_page("gempunks/owe-a-move").select(".rb-course-offers > div")
    costs = [offer.select_one(".rb-cost").text for offer in offers]
    assert costs == ["Move action", "Standard action", "Lesser action"]
    assert all(offer.select_one(".rb-help") for offer in offers)


def test_a_picture_neither_hides_the_board_nor_poses_as_the_answer(load_house):
    book = load_house(challenges={"one": {"like": "which-die", "picture": "edge"}})
    assert render_page("sojourner/one", "", book).select(".rb-board")
    page = render_page("sojourner/one", "hit", book)
    assert "its own numbers" in page.select(".rb-picture")[-1].parent.summary.text


def test_the_verdicts_have_different_icons():
    pages = [render_page("sojourner/which-die", offer) for offer in ("hit", "miss")]
    assert [page.select_one(".rb-verdict-icon").text for page in pages] == ["✓", "✗"]
