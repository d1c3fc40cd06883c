"""Seeds and links from the release still give the recorded results."""

import pytest

import rulebook
from rulebook.book.links import unpack_link
from tests.release import fixtures
from widgets.views import router
from widgets.views.messages import OPEN, Request

ACTIONS = fixtures.read_entries("actions.json")
FIGHTS = fixtures.read_entries("fights*.json")
TOOLS = fixtures.read_entries("tools.json")


def open_link(link):
    return router.respond(rulebook.load(), Request(state=link, press=OPEN))


@pytest.mark.parametrize("action", ACTIONS)
def test_an_action_keeps_its_inputs_its_seeded_rolls_and_its_link(action):
    released, controls = ACTIONS[action], rulebook.inputs(action)
    for name, options in released["inputs"].items():
        assert set(getattr(controls[name], "options", ())) >= set(options or ())
    for roll in released["rolls"]:
        result = rulebook.roll(action, seed=roll["seed"], choices=roll["choices"])
        assert (list(result.dice), result.outcome) == (roll["dice"], roll["outcome"])
        assert result.facts.items() >= roll["facts"].items()
    reply = open_link(released["link"])
    assert list(reply.value.dice) == released["rolls"][0]["dice"]
    assert "was made with" not in reply.html


def test_a_roll_keeps_its_dice_when_one_of_its_choices_has_been_closed():
    reply = open_link(fixtures.read_entries("rolls.json")["quick-rally-twice"])
    assert reply.value.dice == (1, 4, 17, 19, 1, 4, 10, 17)
    assert reply.value.choices == ("quick-rally", "counterattack", "jab")
    assert reply.value.pending
    assert "Quick Rally is closed" in reply.html


@pytest.mark.parametrize("name", FIGHTS)
def test_a_fight_opens_whole_and_with_the_same_results(name):
    stored, reply = unpack_link(FIGHTS[name]), open_link(FIGHTS[name])
    shown = unpack_link(reply.link.pack())
    assert [(move["id"], move["rolls"]) for move in shown["moves"]] == [
        (move["id"], move["rolls"]) for move in stored["moves"]
    ]
    assert not reply.erased
    assert "other results" not in " ".join(reply.notices)


@pytest.mark.parametrize("name", TOOLS)
def test_a_tool_opens_on_the_same_actions(name):
    stored, reply = unpack_link(TOOLS[name]), open_link(TOOLS[name])
    shown = unpack_link(reply.link.pack())
    assert "aria-invalid" not in reply.html
    for part in ("kind", "action", "subjects", "seed", "vary", "measure", "beat"):
        assert shown.get(part) == stored.get(part)
