"""The moves table, and the board as a control."""

import pytest

import rulebook
from rulebook.book.links import FightLink
from tests.games.gempunks.yard import ARCHER, BESIDE, start_fight
from tests.games.sojourner.support import build_foe, build_hero, start_brawl
from tests.views.driver import ViewDriver
from tests.views.fight.test_coach import fetch_extra

BOOK = rulebook.load()


def open_view(fight, reader=None):
    return ViewDriver(FightLink.from_fight(BOOK, fight, reader))


def list_rows(panel):
    return [row["data-key"] for row in panel.page.select(".rb-move")]


def read_cells(panel, move_id):
    key = panel.page.select_one(f'.rb-move[data-key="{move_id}"] [data-extra]')["data-extra"]
    cells = fetch_extra(panel, key).select('[role="cell"]')
    return [cell.get_text(" ", strip=True) for cell in cells]


def start_with_two_foes():
    return start_brawl(build_hero(main_hand="sword"), build_foe(), build_foe("c2", "Yan"))


@pytest.mark.parametrize("scene", BOOK.scenes())
def test_the_tabs_list_every_open_move(scene):
    panel = open_view(BOOK.play(scene))
    if "tab:All" in panel.presses:
        panel.press("tab:All")
    offered = {press.partition(":")[2] for press in panel.presses}
    assert {option.id for option in panel.value.options() if not option.closed} <= offered


def test_a_row_expands_in_place_and_one_target_needs_no_form():
    panel = open_view(start_brawl(build_hero(main_hand="sword"), build_foe()))
    rows = list_rows(panel)
    assert rows[0] == "strike"
    assert list_rows(panel.press("expand:strike")) == rows
    assert panel.page.select_one('.rb-move-picked [data-press="play"]').text == "Strike Zed"
    assert not panel.page.select(".rb-move-picked .rb-field")
    assert not panel.press("expand:strike").page.select(".rb-move-picked")
    assert panel.press("expand:strike").press("play").value.log[-1].move.id == "strike"


@pytest.mark.parametrize("name", ["Zed", "Yan"])
def test_a_tapped_foe_is_the_target_of_the_rows(name):
    fight = start_with_two_foes()
    panel = open_view(fight).press(f"target:{name}").press()
    assert panel.page.select_one('[role="columnheader"]').text == f"On {name}"
    assert panel.press("expand:strike").press("play").value.log[-1].move.params["target"] == name


def test_a_tapped_foe_changes_the_picked_move_and_does_not_play_it():
    fight = start_with_two_foes()
    panel = open_view(fight).press("expand:strike")
    for press in ("spot:Yan", "target:Zed"):
        assert panel.press(press).value == fight
        assert panel.fields["param.target"] == press.partition(":")[2]


def test_a_tapped_foe_does_not_change_the_target_of_a_hint():
    fight = start_with_two_foes()
    for name in ("Zed", "Yan"):
        played = open_view(fight).press(f"target:{name}").press("take-hint").value
        assert played.log[-1].move == fight.apply(fight.hint().move).log[-1].move


@pytest.mark.parametrize(
    "scene",
    ["fatewalker/high-noon", "gempunks/first-fight", "heroic-action/rooftop", "sojourner/ambush"],
)
def test_a_tapped_position_is_reached_with_no_pick(scene):
    fight = BOOK.play(scene, seed=1)
    movement_ids = set(fight.rules.guide.movement_ids)
    while not movement_ids & {option.id for option in fight.options() if not option.closed}:
        fight = fight.apply(fight.spar())
    panel = open_view(fight)
    press = next(press for press in panel.presses if press.startswith("spot:"))
    move = panel.press(press).value.log[len(fight.log)].move
    assert move.id in movement_ids
    assert press.removeprefix("spot:") in map(str, move.params.values())


def test_a_square_that_draws_a_guards_attack_is_forecast_first():
    fight = start_fight({}, ARCHER)
    panel = open_view(fight)
    assert read_cells(panel, "move")[2] == "Depends on the square"
    destination = next(o for o in fight.options() if o.id == "move").params[0].default
    assert panel.press(f"spot:{destination}").value == fight
    assert "may draw an attack" in panel.text
    assert "wound" in read_cells(panel, "move")[2]
    assert panel.press("play").value.log[-1].move.params == {"to": destination}


def test_ending_a_turn_asks_first_only_while_an_attack_is_left():
    fight = start_fight({}, BESIDE | {"hp": 30})
    for attack in ("assault", "attack-again"):
        panel = open_view(fight).press("pick:end-turn")
        assert "has an attack left" in panel.reply.announce
        assert panel.press("cancel").value == fight
        assert panel.press("pick:end-turn").press("play").value.actor == "Foe"
        fight = fight.apply(attack, seed=1)
    assert open_view(fight).press("pick:end-turn").value.actor == "Foe"


def test_defend_suggests_only_dodge_and_guard_with_the_same_measure():
    panel = open_view(start_brawl().apply("jab"))
    assert list_rows(panel) == ["dodge", "guard"]
    for move_id in list_rows(panel):
        assert (
            read_cells(panel, move_id)[0] == f"{panel.value.forecast(move_id).success_chance:.0%}"
        )
    assert read_cells(panel.press("tab:All"), "speak")[0] == "– no roll to pass"


def test_a_first_fight_suggests_its_open_taught_moves():
    fight = BOOK.play("fatewalker/course-fight", seed=1)
    while fight.settled:
        fight = fight.apply(fight.spar())
    assert list_rows(open_view(fight)) == ["no-reaction", "block", "quick-block"]


def test_a_scene_without_taught_moves_suggests_block():
    fight = BOOK.play("fatewalker/first-fight", seed=1)
    while fight.settled:
        fight = fight.apply(fight.spar())
    assert "block" in list_rows(open_view(fight))


def test_a_forecast_is_kept_across_a_selection_but_not_across_a_move():
    def get_digest():
        return panel.page.select_one('.rb-move[data-key="jab"] [data-extra]')["data-digest"]

    panel = open_view(start_with_two_foes()).press("target:Zed")
    digest = get_digest()
    panel.press("expand:jab")
    assert get_digest() == digest
    panel.press("target:Yan")
    assert get_digest() != digest
    panel.press("target:Zed").press("pick:drop-prone")
    assert get_digest() != digest


def start_cutpurse_fight():
    return BOOK.play("gempunks/course-fight").apply("initiative", dice=[6, 1])


def test_the_row_of_aim_shows_the_attack_that_follows():
    fight = start_cutpurse_fight()
    chance, dealt, _ = read_cells(open_view(fight.apply("aim")), "rush")
    aim_chance, aim_dealt, _ = read_cells(open_view(fight), "aim")
    assert aim_chance == chance != read_cells(open_view(fight), "rush")[0]
    assert aim_dealt == f"then Rush: {dealt}"


def test_a_tapped_foe_out_of_reach_offers_the_approach_and_does_not_play_it():
    panel = open_view(BOOK.play("fatewalker/course-fight"), "heroes").press("target:Jory")
    assert (panel.fields["move"], panel.fields["param.toward"]) == ("begin-movement", "Jory")
    assert not panel.value.log
    assert panel.press("play").value.log[0].move.params["toward"] == "Jory"


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_the_table_names_the_level_that_its_forecasts_assume(level):
    panel = open_view(start_cutpurse_fight(), "heroes").press(level=level)
    assert "Averages, if others answer as at the normal level." in panel.text


def test_an_action_that_must_pay_an_owed_move_is_not_shown_as_available():
    fight = start_cutpurse_fight().apply("gm:set-owed", fighter="Tamsin", value=1)
    for selector in (".rb-turn-head .rb-slot", ".rb-board .rb-slot"):
        slots = open_view(fight).page.select(selector)
        assert [slot.text for slot in slots] == ["Standard left", "Move owed spent"]


def test_aim_between_the_attacks_of_an_assault_shows_the_next_one():
    fight = start_fight({}, BESIDE).apply("assault", dice=[2])
    assert fight.forecast("aim").text.startswith("Then Attack again")


def test_the_blurb_is_shortened_only_after_the_readers_first_move():
    panel = open_view(start_cutpurse_fight(), "heroes")
    assert not panel.page.select(".rb-fight-brief")
    assert panel.press("pick:aim").page.select(".rb-fight-brief")
