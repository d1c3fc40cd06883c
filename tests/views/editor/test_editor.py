import pytest

import rulebook
from rulebook.book.links import FightLink, unpack_link
from tests.server.links import SAMPLE_LINKS
from tests.views.driver import ViewDriver

BOOK = rulebook.load()
each_game = pytest.mark.parametrize("game", BOOK.games)
SHEET_FIELDS = {
    "fatewalker": "prowess",
    "gempunks": "accuracy",
    "heroic-action": "melee",
    "sojourner": "speed",
}


def open_editor(game="heroic-action", fight=None):
    fight = fight or rulebook.play(f"{game}/own-table")
    return ViewDriver(FightLink.from_fight(BOOK, fight, None)).press("edit")


def list_board_presses(panel):
    return [press for press in panel.presses if press.startswith("spot:")]


def list_fighters(panel):
    return panel.value.rules.get_fighters(panel.value.state)


def play_until_settled(game, move_count):
    fight = rulebook.play(f"{game}/own-table", seed=1)
    while len(fight.log) < move_count or not fight.settled:
        fight = fight.apply(fight.spar())
    return fight


@each_game
def test_no_change_drops_another_and_each_is_undone_in_turn(game):
    fight = play_until_settled(game, 3)
    panel, states = open_editor(fight=fight), [fight.state]
    meter, stat = next(iter(fight.rules.meter_kinds)), SHEET_FIELDS[game]

    def change(press="", **raw_values):
        assert panel.press(press, **raw_values).value.state != states[-1], panel.text
        states.append(panel.value.state)

    change("add:foes")
    change(list_board_presses(panel)[-2])
    change(**{f"fighter__{meter}": "1"})
    position = panel.fields["fighter.place"]
    change(fighter__name="Zoë")
    change(**{f"fighter__{stat}": "7"})
    assert (panel.fields["fighter.place"], panel.value.meters["Zoë"][meter]) == (position, 1)
    assert getattr(list_fighters(panel)[-1], stat) == 7
    assert panel.value.log[: len(fight.log)] == fight.log
    assert ViewDriver(panel.reply.link).value.state == states[-1]
    change("remove")
    for expected in reversed(states[:-1]):
        assert panel.press("undo").value.state == expected
    assert "undo" not in panel.presses


@pytest.mark.parametrize(
    ("game", "tool"), [("fatewalker", "cover"), ("gempunks", "wall"), ("sojourner", "cover")]
)
def test_terrain_is_placed_by_taps_which_apply_does_not_repeat(game, tool):
    panel = open_editor(game).press(f"tool:gm:{tool}")
    first, *_, last = list_board_presses(panel)
    state = panel.press(first).press(last).value.state
    assert [entry.move.id for entry in panel.value.log] == [f"gm:{tool}"] * 2
    assert "choose from the list" in panel.press("correct").text
    assert panel.value.state == state
    assert len(panel.press(fighter__name="Zoë").press("restart").value.log) == 3


def test_terrain_is_placed_from_the_list():
    panel = open_editor("gempunks").press("tool:gm:wall").press("correct", tool__square="A1")
    assert panel.value.state.added_walls == ("A1",)


def test_consecutive_changes_of_a_field_are_one_step():
    panel = open_editor("gempunks")
    for wounds in "1232":
        panel.press(fighter__wounds=wounds)
    assert (len(panel.value.log), panel.value.state["Hero"].held) == (1, ("sword",))
    assert not panel.press("undo").value.log


@pytest.mark.parametrize(
    ("field", "raw_value", "reason"),
    [
        ("hits", "9", "at most 5 Hits"),
        ("name", "FOE", "is taken"),
        ("name", " ", "Name must be"),
        ("melee", "many", "Melee must be"),
    ],
)
def test_a_refused_value_stays_with_its_reason_at_the_field_and_in_the_bar(
    field, raw_value, reason
):
    panel = open_editor().press(**{f"fighter__{field}": raw_value})
    assert reason in panel.page.select_one(f'[data-key="fighter.{field}"]').text
    assert reason in panel.page.select_one(".rb-editor-bar").text
    assert panel.press(fighter__mind="6").fields[f"fighter.{field}"] == raw_value
    assert [entry.move.params for entry in panel.value.log] == [{"mind": 6}]


def test_a_refused_name_leaves_no_half_typed_one_and_undo_discards_only_it():
    panel = open_editor().press("spot:2").press(fighter__name="Fo").press(fighter__name="Foe")
    assert list(panel.value.meters) == ["Hero", "Foe"]
    assert panel.press("undo").fields["fighter.name"] == "Hero"
    assert panel.value.state["Hero"].spot == 2
    assert "not made. The name 'Foe' is taken" in panel.press("cancel", fighter__name="Foe").text


def test_a_tap_on_a_fighter_selects_it():
    assert open_editor("sojourner").press("target:Foe").fields["fighter.name"] == "Foe"


def test_the_last_fighter_of_a_side_remains():
    for panel in (open_editor().press("remove"), open_editor().press(fighter__side="foes")):
        assert "somebody on each side" in panel.text
        assert not panel.value.log


def test_done_applies_a_pending_change_and_undo_works_after_reopening():
    panel = open_editor().press("cancel", fighter__name="Zoë")
    assert "Zoë" in panel.value.meters
    assert "Hero" in panel.press("edit").press("undo").value.meters


def test_a_restart_retains_the_setup_and_later_sheets_but_no_later_damage():
    panel = open_editor().press("spot:2").press("cancel").press("pick:initiative").press("edit")
    panel.press(fighter__hits="1").press(fighter__melee="15").press("restart")
    hero = panel.value.state["Hero"]
    assert (hero.spot, hero.sheet.melee, hero.hits) == (2, 15, 5)


@pytest.mark.parametrize(
    ("game", "raw_values"),
    [
        ("fatewalker", {"fighter__yielded": "yes"}),
        ("gempunks", {"fighter__down": "yes"}),
        ("heroic-action", {"fighter__hits": "0"}),
        ("sojourner", {"fighter__defeated": "yes"}),
    ],
)
def test_play_again_omits_a_correction_that_ended_the_fight(game, raw_values):
    panel = open_editor(game).press(**raw_values).press("cancel")
    assert panel.value.over
    assert not panel.press("restart").value.over


def test_a_ruling_is_switched_without_loss_and_undone():
    panel = open_editor().press("spot:2").press(**{"ruling__limit-break": "any-time"})
    assert (panel.value.rulings["limit-break"], panel.value.state["Hero"].spot) == ("any-time", 2)
    fight = panel.press("undo").press().value
    assert (fight.rulings["limit-break"], fight.state["Hero"].spot) == ("between-rounds", 2)


def test_a_ruling_that_changes_past_moves_waits_for_a_restart():
    fight = play_until_settled("fatewalker", 8)
    panel = open_editor(fight=fight).press(**{"ruling__reaction-timing": "before-roll"})
    assert "waits for a new start" in panel.text
    assert panel.value.log == fight.log
    assert panel.press("restart").value.rulings["reaction-timing"] == "before-roll"


def test_the_fighters_wait_while_an_action_is_under_way():
    fight = rulebook.play("heroic-action/own-table", seed=1)
    while fight.settled:
        fight = fight.apply(fight.spar())
    panel = open_editor(fight=fight)
    assert "An action is under way" in panel.text
    assert "fighter.name" in panel.press("restart").fields


@pytest.mark.parametrize("move_count", [0, 3])
def test_a_stored_draft_of_the_first_release_is_applied(move_count):
    fight = play_until_settled("heroic-action", move_count)
    hero, foe = (fighter.to_values() for fighter in fight.cast)
    sheets = [hero | {"name": "Zoë", "melee": 15}, foe, foe | {"name": "Cy", "spot": 3}]
    fields = {
        f"cast__{index}__{key}": [] if value == () else str(value)
        for index, sheet in enumerate(sheets)
        for key, value in sheet.items()
    }
    panel = ViewDriver(FightLink.from_fight(BOOK, fight, None)).press(editing="yes", **fields)
    assert [(f.name, f.melee, f.spot) for f in list_fighters(panel)] == [
        ("Zoë", 15, 8),
        ("Foe", 13, 12),
        ("Cy", 13, 3),
    ]
    assert panel.value.log[: len(fight.log)] == fight.log


def test_a_stored_form_of_the_first_releases_game_master_opens_the_editor():
    link = FightLink.from_fight(BOOK, rulebook.play("heroic-action/own-table"), None)
    panel = ViewDriver(link).press(correcting="gm:place Hero", gm__fighter="Hero", gm__spot="3")
    assert ("fighter.name" in panel.fields, panel.reply.link) == (True, link)
    panel = ViewDriver(link).press(correcting="gm:add mei", gm__name="Cy", gm__spot="3")
    assert panel.value.state["Cy"].spot == 3


@each_game
def test_a_stored_link_with_a_sheet_correction_opens_whole(game):
    link = FightLink.from_content(unpack_link(SAMPLE_LINKS[f"sheet-correction-{game}"]))
    panel = ViewDriver(link)
    hero = list_fighters(panel)[0]
    assert (hero.name, getattr(hero, SHEET_FIELDS[game])) == ("Zoë", 7)
    assert (len(panel.value.log), panel.reply.notices) == (len(link.moves), ())
