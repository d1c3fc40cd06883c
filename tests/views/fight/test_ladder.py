import json
from pathlib import Path

import pytest

import rulebook
from rulebook.book.links import FightLink, unpack_link
from rulebook.fight.fight import Fight
from tests.views.driver import ViewDriver
from widgets.views.fight.ladder import Ladder, get_rung

BOOK = rulebook.load()
SCENE_ID = "fatewalker/high-noon"
FIXTURE = json.loads((Path(__file__).parents[2] / "fixtures/ladder-1.json").read_text())


def play_until_won(level="normal", store=None, cast=None):
    """Follow the hints, and start again after each defeat."""
    link = FightLink.from_fight(BOOK, BOOK.play(SCENE_ID, cast=cast), "heroes", level)
    panel = ViewDriver(link, store=store)
    while panel.value.winner != "heroes":
        panel.press("restart" if panel.value.over else "take-hint")
    return panel


@pytest.mark.parametrize("game_id", BOOK.games)
def test_a_ladder_rises_from_the_courses_fight_through_every_scene(game_id):
    game = BOOK.get_game(game_id)
    rungs = Ladder.from_stored(game, {}).rungs
    levels = [rung.level for rung in rungs]
    assert levels == sorted(levels, key=["easy", "normal", "hard"].index)
    assert levels[:2] == ["easy", "normal"]
    assert BOOK.play(rungs[0].scene_id).scene.taught_moves
    assert {rung.scene_id for rung in rungs if rung.level == "hard"} == {
        f"{game_id}/{key}" for key in game.data.scenes if key != "own-table"
    }


def test_the_partner_plays_at_the_chosen_level_which_the_link_stores(monkeypatch):
    levels, spar = set(), Fight.spar

    def record_level(fight, *, level=None):
        levels.add(level)
        return spar(fight, level=level or "normal")

    monkeypatch.setattr(Fight, "spar", record_level)
    panel = ViewDriver(FightLink.from_fight(BOOK, BOOK.play(SCENE_ID), "heroes"))
    assert "level" not in unpack_link(panel.fields["rb.state"])
    panel.press(level="hard")
    while not any(entry.actor == "Slade" for entry in panel.value.log):
        panel.press("restart" if panel.value.over else "take-hint")
    assert levels - {None} == {"hard"}
    assert ViewDriver(panel.reply.link).fields["level"] == "hard"


def test_a_win_is_saved_beside_others_and_leads_to_the_next_opponent():
    panel = play_until_won(store={"ladder": {"gempunks/capture": "easy"}})
    assert panel.store["ladder"] == {"gempunks/capture": "easy", SCENE_ID: "normal"}
    assert "Opponents beaten: 1 of" in panel.text
    label = panel.page.select_one('[data-press="restart:next"]').text
    panel.press("restart:next")
    assert panel.value.scene_id != SCENE_ID
    assert label == f"Next opponent: {panel.value.scene.name} (Normal)"
    assert panel.reply.erased


def test_the_review_of_a_win_leads_to_the_next_opponent():
    assert "restart:next" in play_until_won().press("coach:review").presses


def test_opening_a_won_fight_saves_nothing():
    assert not ViewDriver(play_until_won().reply.link).press().store


def test_an_easier_win_does_not_replace_a_harder_one():
    panel = play_until_won("easy", store={"ladder": {SCENE_ID: "hard"}})
    assert panel.store["ladder"] == {SCENE_ID: "hard"}


def test_a_win_against_edited_foes_does_not_count():
    hero, foe = BOOK.play(SCENE_ID).scene.cast
    assert not play_until_won(cast=[hero, {**foe, "at": 5}]).store


def test_the_first_format_opens():
    ladder = Ladder.from_stored(BOOK.get_game("fatewalker"), FIXTURE["stored"])
    assert {(rung.scene_id, rung.level) for rung in ladder.rungs if ladder.is_beaten(rung)} == {
        ("fatewalker/high-noon", "normal"),
        ("fatewalker/high-noon", "hard"),
        ("fatewalker/brawl", "normal"),
    }
    panel = ViewDriver(FightLink.from_content(unpack_link(FIXTURE["link"])))
    assert (panel.fields["level"], len(panel.value.log)) == ("hard", 1)


@pytest.mark.parametrize("wins", [7, [], {SCENE_ID: ["hard"]}, {SCENE_ID: "expert"}])
def test_an_unreadable_saved_value_counts_as_no_wins(wins):
    assert Ladder.from_stored(BOOK.get_game("fatewalker"), {"ladder": wins}).beaten_count == 0


def test_own_heroes_may_climb_but_edited_foes_or_meters_may_not():
    fight = rulebook.play("heroic-action/rooftop")
    hero, foe = (next(f.name for f in fight.cast if f.side == side) for side in ("heroes", "foes"))
    assert get_rung(fight.apply(f"gm:sheet:{hero}", name="Zoë"), "heroes", "normal")
    assert not get_rung(fight.apply(f"gm:sheet:{foe}", dodge=1), "heroes", "normal")
    assert not get_rung(fight.apply("gm:set-hits", fighter=foe, value=0), "heroes", "normal")
