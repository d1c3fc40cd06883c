"""Links and result codes of a released course outlive any rewriting of `challenges.yaml`."""

import json
from pathlib import Path

import pytest

import rulebook
import widgets
from rulebook.book.links import unpack_link
from rulebook.teaching.challenges.courses import list_course_keys
from rulebook.teaching.challenges.fingerprints import get_position_data
from rulebook.teaching.result_codes import compute_fingerprint
from tests.release.f0336ef import HOUSE_FILES, LINKS, load_book, read_fixture
from tests.teaching.challenges.course_checks import list_course
from tests.views.driver import ViewDriver
from widgets.views.course.view import CourseLink
from widgets.views.teaching.paper_link import ClassLink

BOOK = rulebook.load()
FIXTURE_DIRECTORY = Path(__file__).parents[2] / "fixtures"
FIRST_EDITION = json.loads((FIXTURE_DIRECTORY / "course-edition-first.json").read_text("utf-8"))
VERSION_2_COURSE = next(
    entry
    for entry in json.loads((FIXTURE_DIRECTORY / "result-codes-2.json").read_text("utf-8")).values()
    if unpack_link(entry["link"])["kind"] == "course"
)


@pytest.fixture(scope="module")
def rewritten_book(tmp_path_factory):
    """A book whose Fatewalker course has a moved, two retired and a retitled challenge."""
    challenges = {
        "low-dice": {"part": 1, "retired": False, "name": "Retitled"},
        "what-hits": {"retired": True},
        "who-is-next": {"retired": True},
        "read-damage": {"part": 2, "retired": False},
    }
    path = tmp_path_factory.mktemp("houses") / "rewritten.yaml"
    path.write_text(json.dumps({"version": 1, "fatewalker": {"challenges": challenges}}))
    return rulebook.load(path, try_out=False)


def open_stored_link(packed, book):
    return ViewDriver(CourseLink.from_content(unpack_link(packed)).replace_digest(book), book)


def count_code(book, code):
    return ViewDriver(ClassLink(book=book.digest), book).press(codes=code)


def get_code(view):
    return view.page.select_one(".rb-result-code code").text


@pytest.mark.parametrize("game", FIRST_EDITION)
def test_a_released_id_keeps_its_question(game):
    """To ask something else, mark the entry `retired: true` and add one with a new id."""
    data, released = BOOK.get_game(game).data, FIRST_EDITION[game]
    titles = [(key, entry["name"]) for key, entry in released.items()]
    assert list(data.course_editions["first"].items()) == titles
    positions = {k: compute_fingerprint(get_position_data(data.challenges[k])) for k in released}
    assert positions == {key: entry["position"] for key, entry in released.items()}


@pytest.mark.parametrize("house", HOUSE_FILES)
def test_a_version_1_code_is_counted_under_the_released_titles(house):
    for code, entry in read_fixture("result-codes")[house].items():
        kind, _, game = entry["assignment"].partition("/")
        if kind == "course":
            view = count_code(load_book(house), code)
            names = [each["name"] for each in FIRST_EDITION[game].values()]
            if list(FIRST_EDITION[game]) == list_course_keys(BOOK.get_game(game).data, 1):
                names = [each.entry.name for each in list_course(game, 1)]  # Only retitled.
            for number, (name, mark) in enumerate(zip(names, entry["marks"], strict=True), 1):
                assert f"{number}. {name} {not mark:d} of 1 missed" in view.text


def test_a_rewritten_course_keeps_a_version_1_link(rewritten_book):
    entry = LINKS["stock"]["course/fatewalker/finished"]
    view = open_stored_link(entry["link"], rewritten_book)
    assert view.value == entry["restored"]["marks"]
    assert [get_code(view)] == entry["restored"]["result_codes"]
    assert "The course has changed since you took it" in view.text


def test_a_rewritten_course_counts_a_version_2_code_under_the_released_titles(rewritten_book):
    assert (
        get_code(open_stored_link(VERSION_2_COURSE["link"], rewritten_book).press("go:end"))
        == (VERSION_2_COURSE["code"])
    )
    text = count_code(rewritten_book, VERSION_2_COURSE["code"]).text
    released = zip(FIRST_EDITION["fatewalker"].values(), VERSION_2_COURSE["marks"], strict=True)
    for number, (entry, mark) in enumerate(released, 1):
        assert f"{number}. {entry['name']} {not mark:d} of 1 missed" in text
    assert "an earlier edition" in text


def test_a_link_at_a_retired_challenge_continues_and_keeps_its_earlier_score(rewritten_book):
    entry = LINKS["stock"]["course/fatewalker/half-done"]
    view = open_stored_link(entry["link"], rewritten_book)
    link = view.reply.link
    assert view.value == entry["restored"]["marks"]
    assert link.at not in link.answers
    offer = rulebook.challenges("fatewalker", book=rewritten_book)[link.at].best[0]
    view.press(f"try:{offer}").press("go:end")
    assert get_code(view) != link.score.code
    assert f"of 10, with the code {link.score.code}" in view.text


def test_a_moved_challenge_keeps_its_mark_in_the_second_course(rewritten_book):
    entry = LINKS["stock"]["course/fatewalker/finished"]
    view = open_stored_link(entry["link"], rewritten_book).press("part:2").press("go:end")
    right_ids = {key for key, mark in entry["restored"]["marks"].items() if mark}
    challenges = rulebook.challenges("fatewalker", book=rewritten_book)
    second_ids = {key for key, each in challenges.items() if each.entry.part == 2}
    assert f"best in {len(second_ids & right_ids)} of {len(second_ids)}" in view.text
    assert list(count_code(rewritten_book, get_code(view)).value) == [
        "The Fatewalker second course"
    ]


def test_a_retired_challenge_still_opens_alone(rewritten_book):
    assert "fatewalker/what-hits" not in rulebook.challenges("fatewalker", book=rewritten_book)
    view = open_stored_link(LINKS["stock"]["course/single-challenge"]["link"], rewritten_book)
    assert view.reply.announce.startswith("Not quite.")


@pytest.mark.parametrize("game", FIRST_EDITION)
def test_every_released_id_opens_as_a_cell(game):
    for key in FIRST_EDITION[game]:
        assert widgets.challenge(f"{game}/{key}").value == {}


def test_each_course_has_its_own_score_code_and_restart(rewritten_book):
    link = CourseLink(book=rewritten_book.digest, game="fatewalker")
    challenges = rulebook.challenges("fatewalker", book=rewritten_book)
    view, codes = ViewDriver(link, rewritten_book), []
    for part in (1, 2):
        current = challenges[view.reply.link.at]
        assert current.entry.part == part
        codes.append(get_code(view.press(f"try:{current.best[0]}").press("go:end")))
        assert "You chose best in 1 of" in view.text
        assert f"part:{3 - part}" in view.presses
        view.press("part:2")
    results = count_code(rewritten_book, " ".join(codes)).value
    assert list(results) == ["The Fatewalker course", "The Fatewalker second course"]
    assert len(view.press("restart").value) == 1
    assert get_code(view.press("part:1").press("go:end")) == codes[0]


def test_a_link_with_both_scores_opens_with_its_codes(rewritten_book):
    fixture = json.loads((FIXTURE_DIRECTORY / "course-two-parts.json").read_text("utf-8"))
    view = open_stored_link(fixture["link"], rewritten_book)
    for part, code in fixture["codes"].items():
        assert get_code(view.press(f"part:{part}").press("go:end")) == code
    assert fixture["earlier_code"] in view.text
