"""The API, the terminal and a panel parse entered dice identically."""

# ruff: noqa: RUF001
import json

import pytest

import rulebook
from rulebook.book.links import RollLink
from rulebook.engine.dice import Die, Sum
from rulebook.engine.dice_source import DiceSource
from tests.views.driver import ViewDriver
from widgets.cli.main import main

BOOK = rulebook.load()
SPRINT, WRESTLE = "fatewalker/sprint", "sojourner/wrestle"


def open_dice_entry(action):
    return ViewDriver(RollLink.create(BOOK, BOOK.set_up(action, {}))).press("enter")


@pytest.mark.parametrize(
    ("action", "raw_value", "faces"),
    [
        *[
            (SPRINT, raw_value, (0, 3, 7, 9))
            for raw_value in (
                "0379",
                "0-3-7-9",
                "０３７９",
                "0，3，7，9",
                "[0; 3; 7; 9]",
                "10 3 7 9",
            )
        ],
        *[
            ("4dF", raw_value, (1, -1, 0, 1))
            for raw_value in ("+ - 0 +", "+−0+", "+,-,0,+", "+1 -1 0 +1")
        ],
        ("3dF", "0 - 0", (0, -1, 0)),
        (SPRINT, "0-0-0-0", (0, 0, 0, 0)),
        (SPRINT, "3710", (3, 7, 1, 0)),
        (SPRINT, "0003", (0, 0, 0, 3)),
        (WRESTLE, "888 1 19 9", (8, 8, 8, 1, 19, 9)),
    ],
)
def test_entered_dice_are_parsed(action, raw_value, faces, capsys):
    assert BOOK.roll(action, dice=raw_value).dice == faces
    assert open_dice_entry(action).press("faces", dice__typed=raw_value).value.dice == faces
    main(["roll", action, "--dice", raw_value, "--json"])
    assert tuple(json.loads(capsys.readouterr().out)["dice"]) == faces


@pytest.mark.parametrize(
    ("action", "raw_value", "message"),
    [
        (SPRINT, "0 3 7 -9", "cannot show -9"),
        (SPRINT, "0 3 7 12", "cannot show 12"),
        (SPRINT, "0 3 7 1.5", "must be a whole number"),
        (WRESTLE, "8881199", "Put spaces between"),
    ],
)
def test_invalid_entered_dice_are_rejected(action, raw_value, message):
    with pytest.raises(rulebook.DiceError, match=message):
        BOOK.roll(action, dice=raw_value)


def test_0_and_10_are_one_face_of_a_d10_and_add_a_remark(capsys):
    source = DiceSource.from_arguments("0 10", None)
    assert source.roll_faces(Sum("Two", Die(10), 2)) == (10, 10)
    assert "Your 0 counts as 10" in source.remark
    assert (
        "Your 10 counts as 0" in open_dice_entry(SPRINT).press("faces", dice__typed="10 3 7 9").text
    )
    main(["roll", SPRINT, "--dice", "10,3,7,9"])
    assert "Your 10 counts as 0" in capsys.readouterr().out


def test_00_on_percentile_dice_is_100():
    assert BOOK.roll("d%", dice="00").facts["total"] == 100


def test_rolling_the_remaining_dice_retains_the_entered_faces():
    assert open_dice_entry(SPRINT).press("chance", dice__typed="0 3 7").value.dice[:3] == (0, 3, 7)
    refused = open_dice_entry(SPRINT).press("chance", dice__typed="0 33")
    assert (refused.fields["dice.typed"], "cannot show 33" in refused.text) == ("0 33", True)
