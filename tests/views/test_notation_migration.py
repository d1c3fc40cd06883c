"""Links that release 0.1.0 made for dice notation that is now refused as ambiguous."""

from fractions import Fraction

import pytest

import rulebook
from tests.release.f0336ef import read_fixture
from widgets.views import router
from widgets.views.messages import Request

LINKS = read_fixture("ambiguous-notation")


def open_link(name, press="open", **fields):
    return router.respond(rulebook.load(), Request(state=LINKS[name], press=press, fields=fields))


@pytest.mark.parametrize(
    ("name", "stored", "migrated", "face", "total"),
    [
        ("count", "d100<=45+10", "(d100<=45)+10", 30, 11),
        ("plus", "+d20", "d20", 17, 17),
        ("minus", "-d20+5", "-1d20+5", 4, 1),
    ],
)
def test_a_roll_opens_with_its_dice_and_a_notice(name, stored, migrated, face, total):
    for reply in (open_link(name), open_link(name, press="", **{"input.notation": stored})):
        assert (reply.value.dice, reply.value.facts["total"]) == ((face,), total)
        assert reply.link.inputs == {"notation": migrated}
        assert f"disagree on {stored}, so it is now written {migrated}." in reply.notices[0]
        assert "rb-notice" not in reply.html


def test_the_teaching_tools_open_with_their_work():
    assert open_link("compare").value["total"] == [Fraction(1045, 100), Fraction(7, 2)]
    assert open_link("sample").value.count_rolls("total", [10, 11]) == 10
    assert [exercise.about for exercise in open_link("exercises").value] == ["(5d10>=8)+2"] * 2


def test_newly_typed_notation_is_not_migrated():
    reply = open_link("count", press="", **{"input.notation": "+d20"})
    assert reply.value is None
    assert "Dice tools disagree on +d20. Write" in reply.html
