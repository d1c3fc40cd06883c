"""Links that readers have stored. Add samples, but change none: later versions must open them."""

import pytest

import rulebook
from rulebook.book.links import unpack_link
from tests.server.links import SAMPLE_LINKS
from widgets.views import router
from widgets.views.messages import OPEN, Request


def open_link(link):
    return router.respond(rulebook.load(), Request(state=link, press=OPEN))


def test_there_is_a_sample_of_every_kind_of_link():
    assert {unpack_link(link)["kind"] for link in SAMPLE_LINKS.values()} == set(router.VIEWS)


@pytest.mark.parametrize("name", SAMPLE_LINKS)
def test_a_link_opens_with_all_its_dice_and_moves(name):
    stored, reply = unpack_link(SAMPLE_LINKS[name]), open_link(SAMPLE_LINKS[name])
    shown = unpack_link(reply.link.pack())
    assert "aria-invalid" not in reply.html
    for part in ("kind", "action", "scene", "rolls", "choices"):
        assert shown.get(part) == stored.get(part)
    assert shown.get("inputs", {}).items() >= stored.get("inputs", {}).items()
    assert [(move["id"], move["rolls"]) for move in shown.get("moves", [])] == [
        (move["id"], move["rolls"]) for move in stored.get("moves", [])
    ]


@pytest.mark.parametrize(
    "as_pasted", ["{}", "http://127.0.0.1:8866/open#{}", " {}\n", "(see #{}).", "#{}>"]
)
def test_a_link_survives_being_pasted(as_pasted):
    assert open_link(as_pasted.format(SAMPLE_LINKS["sprint"])).value.facts["meters"] == 14


def test_a_link_of_a_later_format_says_so():
    with pytest.raises(rulebook.LinkError, match="in format 2; this book reads format 1"):
        open_link(SAMPLE_LINKS["sprint"].replace("rb1.", "rb2."))
