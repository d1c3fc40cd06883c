"""A teacher makes a challenge from a fight's position, and shares its link."""

import json
from pathlib import Path

import pytest

import rulebook
from rulebook.book.links import FightLink, unpack_link
from tests.views.driver import ViewDriver
from widgets.rooms.classroom.parts import load_part
from widgets.views import router
from widgets.views.messages import Request, Snapshot
from widgets.views.practice.shared import ChallengeLink

BOOK = rulebook.load()
FIXTURES = Path(__file__).parents[2] / "fixtures"


def open_fight(scene_id, move_count=0):
    """Return the panel of a fight at a hero's decision, after `move_count` moves or more."""
    fight = rulebook.play(scene_id, seed=1)
    while fight.side_of(fight.actor) != "heroes" or len(fight.log) < move_count:
        fight = fight.apply(fight.spar())
    return ViewDriver(FightLink.from_fight(BOOK, fight, "heroes"))


def get_shared_link(maker):
    return ChallengeLink.from_content(unpack_link(maker.page.section["data-shared-link"]))


@pytest.mark.slow
@pytest.mark.parametrize("game_id", BOOK.games)
def test_the_prefilled_form_gives_a_link_with_the_same_chances(game_id):
    panel = open_fight(f"{game_id}/first-fight", 2)
    assert "make-challenge" in panel.presses
    fight, maker = panel.value, panel.press("make-challenge")
    link = get_shared_link(maker)
    assert link.attempt.load_challenge(fight.game).start.state == fight.state
    best, runner_up, *_ = sorted(link.attempt.load_challenge(fight.game).chances().values())[::-1]
    assert best - runner_up >= 0.1
    student = ViewDriver(link)
    assert "of the time" not in student.text
    student.press(student.presses[0])
    assert all(bar.text in student.text for bar in maker.page.select(".rb-chance"))
    assert get_shared_link(student) == link


def test_closing_the_form_restores_the_fight_and_its_settings():
    panel = open_fight("heroic-action/first-fight").press(own="yes")
    expected = panel.fields
    assert panel.press("make-challenge").press("close").fields == expected


def test_the_offers_target_the_fighter_of_the_goal():
    foes = [{"name": name, "side": "foes", "at": 3, "first_tick": 9} for name in ("Ann", "Bo")]
    fight = rulebook.play("fatewalker/brawl", cast=[{"character": "mei", "at": 4}, *foes])
    maker = ViewDriver(FightLink.from_fight(BOOK, fight, "heroes")).press("make-challenge")
    for name in ("Ann", "Bo"):
        offers = get_shared_link(maker.press(challenge__goal=f"hurt  {name}")).attempt.spec.offers
        assert {params["target"] for params in offers.values()} == {name}


def test_the_title_stays_text():
    title = '<img src=x> "A" & B'
    maker = open_fight("heroic-action/first-fight").press("make-challenge")
    student = ViewDriver(get_shared_link(maker.press(challenge__title=title)))
    assert student.page.select_one(".rb-title").text == title
    assert not student.page.img


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"challenge.title": "x" * 81}, "1 to 80 characters"),
        (
            {f"challenge.offer-{number}": "-" for number in (2, 3, 4)},
            "at least two different offers",
        ),
        ({"challenge.goal": "meter hits Doorman", "challenge.amount": "30"}, "No offer can meet"),
    ],
)
def test_an_invalid_form_gives_a_message_and_no_link(fields, message):
    maker = open_fight("heroic-action/first-fight").press("make-challenge").press(**fields)
    assert message in maker.text
    assert not maker.page.select("[data-shared-link], [data-copy]")


def test_a_position_with_a_hidden_fighter_gives_no_link():
    cast = [
        {"character": "sable", "column": 1, "row": 4},
        {"character": "lookout", "hidden": True, "column": 8, "row": 2},
    ]
    fight = rulebook.play("sojourner/ambush", cast=cast)
    maker = ViewDriver(FightLink.from_fight(BOOK, fight, None)).press("make-challenge")
    assert "is hidden" in maker.text
    assert not maker.page.select("[data-shared-link]")


def test_stored_links_open_and_a_class_can_answer():
    links = json.loads((FIXTURES / "links-1-challenge.json").read_text())
    for state in links.values():
        assert "Harm Doorman" in router.respond(BOOK, Request(state=state)).html
    (question,) = load_part(BOOK, Snapshot(state=links["challenge"])).questions
    assert question.record.correct_answer == "All-Out Attack"
