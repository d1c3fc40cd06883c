import json
from pathlib import Path

import pytest

import rulebook
from rulebook.book.links import RollLink, unpack_link
from rulebook.engine.controls import Number
from tests.views.driver import ViewDriver
from widgets.views.reference import sheets

BOOK = rulebook.load()

STORED = json.loads((Path(__file__).parents[2] / "fixtures/browser-storage-1.json").read_text())

each_game = pytest.mark.parametrize("game", list(BOOK.games))


def open_sheet(game, topic="character", **values):
    return ViewDriver(sheets.SheetLink(book=BOOK.digest, game=game, topic=topic, values=values))


def get_fills(action, result=None):
    link = RollLink.create(BOOK, BOOK.set_up(action, {}), result)
    return {
        fill["field"]: fill["names"] for fill in sheets.list_fills(BOOK, unpack_link(link.pack()))
    }


def test_a_sheet_is_saved_once_changed_and_never_while_it_is_wrong():
    view = open_sheet("fatewalker")
    assert not view.store
    assert view.press(sheet__prowess="7").store["character/fatewalker"]["prowess"] == 7
    assert view.press(sheet__prowess="lots").store["character/fatewalker"]["prowess"] == 7
    assert "not saved. Prowess must be a whole number from 1 to 12" in view.text
    assert view.fields["sheet.prowess"] == "lots"
    assert view.press("clear").store["character/fatewalker"] is None
    assert view.reply.erased
    assert view.fields["sheet.prowess"] == "4"


def test_only_the_changed_switch_is_saved_beside_those_of_another_tab():
    rulings = BOOK.get_game("sojourner").data.rulings
    default = rulings["edge"].default
    other = next(option for option in rulings["ties"].options if option != rulings["ties"].default)
    view = open_sheet("sojourner", "rulings")
    assert view.press(sheet__edge="flat").store == {"rulings/sojourner": {"edge": "flat"}}
    view.store["rulings/sojourner"] = {"edge": "flat", "ties": other}
    assert view.press(sheet__edge=default).store == {"rulings/sojourner": {"ties": other}}
    assert view.fields["sheet.ties"] == other


def test_the_worst_gap_in_a_requisite_is_the_penalty():
    """Quick Draw asks for Ranged 3 and Agility 3; Sprint asks for nothing."""

    def get_heading(action, **values):
        link = open_sheet("fatewalker", **values).page.select_one(f'[data-path="rule/{action}"]')
        return link and link.find_parent("details").summary.contents[0].strip()

    assert get_heading("fatewalker/quick-draw", ranged=3, agility=8) == "Without a penalty"
    assert get_heading("fatewalker/quick-draw", ranged=2, agility=3) == "At −1 die"
    assert get_heading("fatewalker/quick-draw", ranged=2, agility=1) == "At −2 dice"
    assert get_heading("fatewalker/sprint") is None


def test_a_character_fills_the_side_that_the_reader_plays():
    assert get_fills("fatewalker/kick")["input.prowess"] == ("prowess",)
    assert "input.defender_prowess" not in get_fills("fatewalker/kick")
    assert get_fills("fatewalker/dodge")["input.defender_prowess"] == ("prowess",)
    assert "input.prowess" not in get_fills("fatewalker/dodge")
    assert get_fills("sojourner/wrestle")["input.skill"] == ("finesse", "might")
    assert get_fills("sojourner/defend")["input.defender_skill"] == ("reflex",)


def test_a_worked_example_is_never_filled():
    assert not get_fills("fatewalker/sprint", BOOK.roll("fatewalker/sprint", dice=[0, 3, 7, 9]))


@each_game
def test_every_value_that_a_sheet_allows_fits_every_panel_that_it_fills(game):
    controls, used = sheets.get_controls(BOOK.get_game(game), "character"), set()
    for action in BOOK.actions(game):
        for field, sources in get_fills(action.id).items():
            for name in sources if field.startswith("input.") else ():
                control = controls[name]
                bounds = (control.low, control.high) if isinstance(control, Number) else None
                for value in bounds or control.options:
                    assert BOOK.inputs(action.id)[field[len("input.") :]].read(value) == value
                used.add(name)
    fight_controls = BOOK.get_game(game).character_model.sheet_controls
    assert used | {control.name for control in fight_controls} == set(controls)


@pytest.mark.parametrize("key", list(STORED))
def test_a_sheet_saved_in_the_first_format_still_opens(key):
    _, topic, game = key.split("/")
    values = json.loads(STORED[key])["values"]
    assert values.items() <= open_sheet(game, topic, **values).value.items()
