import json
from pathlib import Path

import pytest

import rulebook
from rulebook.book.links import FightLink, RollLink, unpack_link
from tests.views.driver import ViewDriver
from widgets.views.reference.sheets import SheetLink, list_fills

BOOK = rulebook.load()
STORED = json.loads((Path(__file__).parents[2] / "fixtures" / "parties-1.json").read_bytes())
each_game = pytest.mark.parametrize("game", BOOK.games)


def open_editor(scene, store=()):
    panel = ViewDriver(FightLink.from_fight(BOOK, rulebook.play(scene), None))
    panel.store.update(store)
    return panel.press("edit").press()


def list_fighters(fight):
    return fight.rules.get_fighters(fight.state)


def list_names(fight, side):
    return [fighter.name for fighter in list_fighters(fight) if fighter.side == side]


@each_game
def test_a_sample_can_be_picked_and_added_to_either_side(game):
    for key, values in list(BOOK.get_game(game).data.characters.items())[-2:]:
        panel = open_editor(f"{game}/own-table").press(newcomer=key)
        assert panel.fields["newcomer"] == key
        fight = panel.press("add:heroes").press("add:foes").value
        assert list_names(fight, "heroes")[-1] == values["name"]
        assert list_names(fight, "foes")[-1] == f"{values['name']} 2"


@each_game
def test_a_full_cast_says_why_nobody_can_be_added(game):
    panel = open_editor(f"{game}/own-table")
    while "add:foes" in panel.presses:
        panel.press("add:foes")
    assert f"at most {panel.value.rules.max_fighter_count} characters. Remove one" in panel.text


@pytest.mark.slow
@each_game
def test_a_party_with_my_character_goes_into_every_scene(game):
    loaded_game = BOOK.get_game(game)
    stat_name = next(name for name in ("reflexes", "speed") if name in loaded_game.data.about.sheet)
    panel = open_editor(f"{game}/own-table", {f"character/{game}": {stat_name: 6}})
    panel.press("replace", newcomer="@mine").press(fighter__name="<b>Zoë")
    panel.press("add:heroes", newcomer=next(iter(loaded_game.data.characters)))
    assert "<b>Us" not in panel.press("save-party", party__name="<b>Us").reply.html
    for key in loaded_game.data.scenes:
        scene = f"{game}/{key}"
        fight = open_editor(scene, panel.store).press("use-party:<b>Us").value
        first = next(fighter for fighter in list_fighters(fight) if fighter.side == "heroes")
        assert (first.name, getattr(first, stat_name)) == ("<b>Zoë", 6)
        assert len(list_names(fight, "heroes")) == 2
        assert list_names(fight, "foes") == list_names(rulebook.play(scene), "foes")


def test_actions_one_skill_serves_for_melee_and_shooting():
    sheet = {"character/heroic-action": {"skill": 17, "own_dodge": 15}}
    panel = open_editor("heroic-action/own-table", sheet).press("add:heroes", newcomer="@mine")
    my_character = list_fighters(panel.value)[-1]
    assert (my_character.melee, my_character.shoot, my_character.dodge) == (17, 17, 15)


def test_a_party_stored_in_the_first_format_opens_and_can_be_deleted():
    panel = open_editor("heroic-action/rooftop", STORED).press("use-party:Tuesday")
    assert list_names(panel.value, "heroes") == ["Zoë"]
    assert "deleted" in panel.press("delete-party:Tuesday").reply.erased
    assert "use-party:Tuesday" not in panel.press().presses


@pytest.mark.parametrize("stored", [{"version": 2, "parties": {}}, ["junk"]])
def test_parties_that_cannot_be_read_are_not_written_over(stored):
    panel = open_editor("heroic-action/rooftop", {"parties/heroic-action": stored})
    assert "cannot be read" in panel.press("save-party").text
    assert panel.store["parties/heroic-action"] == stored


def test_a_party_from_other_house_rules_names_what_does_not_fit():
    stored = {"parties/heroic-action": {"parties": {"Us": [{"weapon": "laser"}]}}}
    text = open_editor("heroic-action/rooftop", stored).press("use-party:Us").text
    assert "does not fit" in text
    assert "laser" in text


def test_a_party_may_have_the_heroes_names_in_another_order():
    names = list_names(rulebook.play("heroic-action/rooftop"), "heroes")[::-1]
    stored = {"parties/heroic-action": {"parties": {"Us": [{"name": name} for name in names]}}}
    fight = open_editor("heroic-action/rooftop", stored).press("use-party:Us").value
    assert len(names) > 1
    assert list_names(fight, "heroes") == names


def test_a_party_replaces_the_heroes_in_one_step():
    panel = open_editor("heroic-action/rooftop", STORED).press("use-party:Tuesday")
    assert not panel.press("undo").value.log


@pytest.mark.parametrize("game", ["gempunks", "sojourner"])
def test_a_newcomer_avoids_added_terrain(game):
    square = open_editor(f"{game}/own-table").press("add:foes").fields["fighter.place"]
    panel = open_editor(f"{game}/own-table")
    tool = next(press for press in panel.presses if press.startswith("tool:"))
    panel.press(tool).press(f"spot:{square}").press("add:foes")
    assert len(list_names(panel.value, "foes")) == 2
    assert panel.fields["fighter.place"] != square


def test_a_gempunks_character_has_its_own_hp_which_fills_no_panel():
    sheet = ViewDriver(SheetLink(book=BOOK.digest, game="gempunks", topic="character", values={}))
    sheet.press(sheet__hp="5", sheet__toughness="6")
    for store, expected in ((sheet.store, (5, 6)), ({"character/gempunks": {"muscle": 1}}, (3, 4))):
        panel = open_editor("gempunks/own-table", store).press("add:heroes", newcomer="@mine")
        fighter = panel.value.state["My hero"]
        assert (fighter.hp, fighter.sheet.toughness) == expected
    link = RollLink.create(BOOK, BOOK.set_up("gempunks/heavy-attack", {}))
    assert "input.hp" not in {fill["field"] for fill in list_fills(BOOK, unpack_link(link.pack()))}
