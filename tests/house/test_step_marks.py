"""A house rule is never attributed to the author, and a house's text is always escaped."""

import csv
import json
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup

import rulebook
from rulebook.book.links import FightLink, RollLink
from tests.views.driver import ViewDriver
from widgets import house_rules, panel, table, use_house
from widgets.cli.main import main
from widgets.views.house import render_overview
from widgets.views.reference import figures
from widgets.views.reference.aid import AidLink
from widgets.views.teaching.compare import CompareLink
from widgets.views.teaching.sweep import SweepLink


def open_panel(book, action, **inputs):
    return ViewDriver(RollLink.create(book, book.set_up(action, inputs)), book)


def get_bases(result, substring):
    return {step.basis for step in result.steps if substring in step.text}


def test_only_the_steps_that_differ_are_house_rules(friday):
    result = friday.roll("fatewalker/sprint", speed=5, dice=[0, 3, 7, 9])
    assert get_bases(result, "× 3") == {"house"}
    assert get_bases(result, "gives 4 dice") == {"companion"}
    assert get_bases(result, "target number") == {"ruling"}


def test_a_number_from_another_entry_is_marked_where_it_is_used(friday):
    assert get_bases(friday.roll("heroic-action/attack", dodging=True, seed=1), "+5") == {"house"}
    plain = {"dodging": False, "seed": 1}
    assert friday.roll("heroic-action/attack", **plain) == rulebook.roll(
        "heroic-action/attack", **plain
    )


def test_a_change_in_the_number_of_dice_is_marked(house):
    book = house("fatewalker: {actions: {sprint: {roll: {dice: +2}}}}")
    result = book.roll("fatewalker/sprint", prowess=4, seed=1)
    assert len(result.dice) == 6
    assert get_bases(result, "+2 dice") == get_bases(result, "from 6 dice") == {"house"}


def test_every_step_of_a_new_action_is_a_house_rule(friday):
    assert get_bases(friday.roll("fatewalker/haymaker", seed=1), "") == {"house"}


def test_a_chosen_ruling_is_a_house_rule(friday):
    assert "house" in get_bases(friday.roll("sojourner/strike", edge=1, seed=1), "")
    assert "House rule" in figures.render_ruling(friday, "sojourner/edge")
    assert "House rule" not in figures.render_ruling(friday, "sojourner/ties")


def test_a_number_that_a_fight_carries_in_its_state_is_marked(house):
    book = house("heroic-action: {schticks: {razor-fangs: {unarmed_damage: 17}}}")
    fight = book.play("heroic-action/rooftop", seed=1)
    while not fight.over:
        fight = fight.apply(fight.spar())
    steps = [step for entry in fight.log for step in entry.resolution.steps]
    assert {step.basis for step in steps if "+17" in step.text} == {"house"}
    assert {"page", "companion"} <= {step.basis for step in steps}


def test_a_number_that_is_read_in_one_move_and_shown_in_the_next_is_marked(house):
    fight = house("action: {actions: {attack: {shots: 4}}}").play("heroic-action/rooftop", seed=2)
    while len(fight.log) < 30 and not fight.over:
        fight = fight.apply(fight.spar())
    step_bases = set().union(*(get_bases(entry.resolution, "costs 4 shots") for entry in fight.log))
    assert step_bases == {"house"}


def test_a_panel_says_what_changed(friday):
    assert (
        "Multiplier: 3, in place of 2." in open_panel(friday, "fatewalker/sprint").page.summary.text
    )
    assert "added this" in open_panel(friday, "fatewalker/haymaker").page.summary.text
    assert (
        "Six counts as" in open_panel(friday, "gempunks/assault").page.select_one(".rb-house").text
    )
    assert "House rule" not in open_panel(rulebook.load(), "fatewalker/sprint").text


def test_tables_and_aids_mark_the_rows_that_differ(friday):
    rows = friday.get_game("gempunks").reference_tables["basics"].rows
    assert [row[1] for row in rows if "(house)" in row[0]] == ["10"]
    assert "Crystal lance (house)" in figures.render_reference_table(friday, "gempunks/weapons")
    assert (
        "10, in place of 9" in ViewDriver(AidLink(book=friday.digest, game="gempunks"), friday).text
    )


def test_a_fight_marks_the_characters_of_the_house(friday):
    link = FightLink.from_fight(friday, friday.play("heroic-action/kitchen"), "heroes")
    assert "The cook (house)" in ViewDriver(link, friday).press("edit").text


def test_a_link_says_when_it_is_from_another_table(friday):
    stock = rulebook.load()
    ours, theirs = (RollLink.create(b, b.set_up("fatewalker/sprint", {})) for b in (stock, friday))
    assert "made under house rules, and this book has none" in ViewDriver(theirs, stock).text
    assert "made without house rules" in ViewDriver(ours, friday).text
    assert (
        "This link"
        not in ViewDriver(theirs, friday).text + ViewDriver(ours, friday).press("roll").text
    )
    with pytest.raises(rulebook.LinkError, match="made under house rules"):
        ViewDriver(RollLink.create(friday, friday.set_up("fatewalker/haymaker", {})), stock)


def test_the_terminal_and_json_say_so(friday_file, capsys):
    command = ["odds", "gempunks/assault", "--house", str(friday_file)]
    assert main(command) == 0
    assert "Six counts as. 10, in place of 9." in capsys.readouterr().out
    assert main([*command, "--json"]) == 0
    changes = json.loads(capsys.readouterr().out)["house"]["changes"]
    assert "tables.six_counts_as" in [change["at"] for change in changes]


def test_a_notebook_can_activate_and_deactivate_a_house(friday_file, monkeypatch):
    monkeypatch.setenv("RULEBOOK_HOUSE", "")
    assert "Haymaker" in use_house(friday_file).data
    assert panel("fatewalker/sprint", speed=5, dice=[0, 3, 7, 9]).result.facts["meters"] == 21
    assert "(house)" in table("gempunks/weapons").data
    use_house(None)
    assert "No house file" in house_rules().data


def test_a_worked_example_that_the_house_invalidates_opens_unrolled(write, monkeypatch):
    path = write("fatewalker: {actions: {sprint: {roll: {dice: +2}}}}")
    monkeypatch.setenv("RULEBOOK_HOUSE", str(path))
    assert panel("fatewalker/sprint", prowess=4, dice=[0, 3, 7, 9]).result is None
    with pytest.raises(rulebook.DiceError):
        panel("fatewalker/sprint", prowess=4, dice=[0])


def test_a_misspelt_action_is_matched_against_those_of_the_house(friday_file, monkeypatch):
    monkeypatch.setenv("RULEBOOK_HOUSE", str(friday_file))
    with pytest.raises(rulebook.UnknownNameError, match="Did you mean 'fatewalker/haymaker'"):
        panel("fatewalker/haymakr")


@pytest.mark.parametrize("game", rulebook.load().games)
def test_names_are_escaped_in_pages_and_boards(write, game):
    data = rulebook.load().get_game(game).data
    action, scene = next(iter(data.actions)), next(iter(data.scenes))
    hero, bold = data.scenes[scene].cast[0]["character"], "<b>Zoë</b>"
    changes = {
        "actions": {"sum": {"like": action, "name": "=1+1", "summary": bold}},
        "characters": {hero: {"name": bold}},
    }
    content = {"version": 1, "name": bold, game: changes}
    book = rulebook.load(house=write(json.dumps(content).encode()))
    sides = [RollLink.from_setup(book.set_up(f"{game}/{key}", {})) for key in ("sum", action)]
    compared = ViewDriver(CompareLink(book=book.digest, sides=sides), book).page
    fight = ViewDriver(FightLink.from_fight(book, book.play(f"{game}/{scene}"), None), book).page
    listed = BeautifulSoup(render_overview(book), "html.parser")
    for page in (compared, fight, listed, open_panel(book, f"{game}/sum").press("roll").page):
        assert bold in page.get_text()
        assert not page.find_all("b", string="Zoë")


def test_a_name_is_escaped_in_csv(house):
    book = house("gempunks: {weapons: {sum: {name: =1+1, damage: 0}}}")
    stated = dict(RollLink.from_setup(book.set_up("gempunks/heavy-attack", {})))
    download = ViewDriver(
        SweepLink(book=book.digest, vary="weapon", **stated), book
    ).page.select_one("[download]")
    rows = csv.reader(unquote(download["href"].partition(",")[2]).splitlines())
    assert "'=1+1 (house)" in [row[0] for row in rows]
    assert download["download"].endswith("-house-rules.csv")
