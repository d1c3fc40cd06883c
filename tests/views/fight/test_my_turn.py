import pytest

import rulebook
from tests.views.driver import ViewDriver
from widgets.views import router
from widgets.views.fight.my_turn import MyTurnLink
from widgets.views.messages import Request

BOOK = rulebook.load()


def open_view(game="heroic-action"):
    return ViewDriver(MyTurnLink.from_game(BOOK, game))


def fetch_forecast(panel):
    fields = panel.fields
    request = Request(state=fields.pop("rb.state"), fields=fields, press="extra:picked")
    return router.respond(BOOK, request).extras["picked"]


@pytest.mark.slow
@pytest.mark.parametrize("game", BOOK.games)
def test_it_is_the_turn_of_whichever_character_is_picked(game):
    for key, values in BOOK.get_game(game).data.characters.items():
        if values.get("steed"):
            continue
        panel = open_view(game).press("replace", newcomer=key)
        assert panel.value.actor == values["name"]
        assert any(press.startswith("pick:") for press in panel.presses)
        assert panel.reply.link == panel.press().reply.link


def test_editing_a_stat_updates_the_odds_and_retains_the_corrections():
    """Skill 12 against Dodge 12 hits 4 times in 7, and a foe with no shots cannot dodge."""
    panel = open_view().press(fighter__hits="2").press("select:1").press(fighter__counter="0")
    panel.press("select:0").press(fighter__melee="12").press("pick:attack")
    assert "57%" in fetch_forecast(panel)
    assert "done" not in panel.presses
    assert panel.value.meters["Hero"]["hits"] == 2


def test_a_move_without_dice_can_be_marked_as_done_and_cleared():
    panel = open_view().press("pick:full-move").press("spot:0").press("done")
    assert (panel.value.actor, panel.value.state["Hero"].spot) == ("Hero", 0)
    assert "pick:attack" not in panel.presses
    assert "pick:attack" in panel.press("restart").presses


def test_no_foe_acts_while_the_player_spends_ticks():
    rosa = next(iter(BOOK.get_game("fatewalker").data.characters))
    panel = (
        open_view("fatewalker")
        .press("replace", newcomer=rosa)
        .press("pick:draw-weapon")
        .press("done")
    )
    assert "Foe" not in {entry.actor for entry in panel.value.log}
    assert "to be hurt" not in fetch_forecast(panel.press("pick:shoot"))


def test_a_drawn_weapon_the_aim_and_the_meters_survive_a_new_number_and_name():
    panel = open_view("fatewalker").press(fighter__weapon="revolver")
    panel.press("pick:draw-weapon").press("done").press("pick:aim").press("done")
    panel.press(fighter__damage="2").press(fighter__prowess="6").press(fighter__prone="yes")
    player = panel.press(fighter__name="Zoë").value.state["Zoë"]
    assert (player.armed, bool(player.aiming), player.damage, player.prone) == (True, True, 2, True)
    assert (player.sheet.prowess, panel.value.actor) == (6, "Zoë")
    for _ in range(5):
        panel.press("undo")
    assert (panel.value.state["Hero"].armed, panel.value.state["Hero"].aiming) == (True, None)


def test_a_position_from_the_list_follows_a_tap():
    panel = open_view().press("select:1").press("spot:3").press(fighter__place="15")
    assert panel.value.state["Foe"].spot == 15


@pytest.mark.parametrize(
    ("game", "condition"),
    [
        ("fatewalker", "yielded"),
        ("gempunks", "down"),
        ("heroic-action", "paralyzed"),
        ("sojourner", "defeated"),
        ("sojourner", "exhausted"),
    ],
)
def test_a_cleared_condition_leaves_nothing_behind_and_can_be_undone(game, condition):
    expected = open_view(game).press(fighter__name="Zoë").value.state
    panel = open_view(game).press(**{f"fighter__{condition}": "yes"}).press(fighter__name="Zoë")
    assert panel.press(**{f"fighter__{condition}": "no"}).value.state == expected
    assert panel.press("undo").value.meters["Zoë"][condition] == 1


@pytest.mark.parametrize("game", BOOK.games)
def test_the_player_cannot_be_removed_and_a_link_without_them_opens(game):
    panel = open_view(game).press("add:heroes").press("select:0")
    assert "remove" not in panel.presses
    assert "Hero" in panel.press("remove").value.meters
    link = MyTurnLink.from_fight(BOOK, panel.value.apply("gm:remove", fighter="Hero"), None)
    assert ViewDriver(link).press().fields["fighter.name"] == "Foe"


def test_undo_works_on_an_opened_link():
    link = open_view("fatewalker").press(fighter__damage="2").press("pick:quick-look").reply.link
    panel = ViewDriver(link).press("undo")
    assert panel.value.meters["Hero"]["damage"] == 0
    assert "undo" not in panel.presses


def test_focus_opens_a_limit_break():
    schticks = BOOK.get_game("heroic-action").data.schticks
    key = next(k for k, each in schticks.items() if each.effect == "escalation")
    panel = open_view().press(fighter__schticks=[key])
    assert f"pick:{key}" not in panel.presses
    assert f"pick:{key}" in panel.press(fighter__focused="yes").presses
    assert "pick:attack" in panel.press("moment:turn").presses


@pytest.mark.parametrize(
    ("game", "move_id"),
    [("fatewalker", "block"), ("heroic-action", "dodge"), ("sojourner", "guard")],
)
def test_the_reactions_to_an_attack_have_forecasts(game, move_id):
    panel = open_view(game)
    link = panel.reply.link
    assert "%" in fetch_forecast(panel.press("moment:reactions").press(f"pick:{move_id}"))
    assert "done" not in panel.presses
    assert panel.reply.link == link


def test_the_reactions_to_other_events_are_listed():
    text = open_view("gempunks").press("moment:reactions").text
    assert all(name in text for name in ("Catch", "Foil Search", "Grab Ledge"))


@pytest.mark.parametrize("agility", [0, 2])
def test_a_reaction_to_another_event_has_the_odds_of_its_panel(agility):
    panel = open_view("gempunks").press(fighter__agility=str(agility)).press("moment:reactions")
    row = next(row for row in panel.page.select(".rb-reactions li") if "Grab Ledge" in row.text)
    expected = BOOK.odds("gempunks/grab-ledge", agility=agility).outcomes["holds-on"]
    assert float(row.b.text.split()[1].rstrip("%")) == pytest.approx(100 * expected, abs=0.5)
