from urllib.parse import unquote

import pytest

import rulebook
import widgets
from rulebook.book.links import unpack_link
from rulebook.house import dry_run
from rulebook.teaching.balance import MAX_CHANGE_COUNT, get_lab
from tests.server.links import SAMPLE_LINKS, pack_link
from tests.views.driver import ViewDriver
from widgets.views import router
from widgets.views.balance import view
from widgets.views.balance.link import BalanceLink
from widgets.views.messages import Request

SCENE, KICK_TICKS = "fatewalker/brawl", "actions/kick/ticks"
KICK_FIELD = f"change.{KICK_TICKS}"


@pytest.fixture(autouse=True)
def _play_one_pair_in_each_batch(monkeypatch):
    monkeypatch.setattr(view, "BATCH_SECONDS", 0)


def open_lab(scene=SCENE, book=None, **fields):
    book = book or rulebook.load()
    fields = {"changes": {KICK_TICKS: 4}, "fight_count": 3, **fields}
    return ViewDriver(BalanceLink(book=book.get_digest(scene), scene=scene, **fields), book)


def run_to_end(lab):
    lab.press("run")
    while element := lab.page.select_one("[data-continue]"):
        lab.press(element["data-continue"])
    return lab.value


def download_house(lab, path):
    path.write_text(unquote(lab.page.select_one("a[download]")["href"].partition(",")[2]), "utf-8")
    return path


@pytest.mark.slow
@pytest.mark.parametrize("level", ["normal", "hard"])
def test_the_figures_are_those_of_the_downloaded_house(level, tmp_path_factory):
    lab = open_lab(changes={}, entry="actions/kick")
    assert "run" not in lab.presses
    comparison = run_to_end(lab.press(**{KICK_FIELD: " 4 ", "run.level": level}))
    house = download_house(lab, tmp_path_factory.getbasetemp() / "kick.yaml")
    assert comparison == rulebook.compare_rules(SCENE, house, fight_count=3, seed=1, level=level)
    assert "Kick, Ticks: 4 (before: 7)" in lab.text
    assert "No longer used: Martial Strike" in lab.text
    assert f"at the {level} level" in lab.text


def test_a_run_stops_continues_and_resumes_after_a_reload():
    lab = open_lab(fight_count=4).press("run")
    assert "Playing 1 of 4 fights" in lab.text
    assert lab.press().value.fight_count == 2
    assert "Stopped at 2 of 4" in lab.press("stop").text
    assert lab.press().value.fight_count == 2
    assert ViewDriver(lab.reply.link).value == lab.value
    assert run_to_end(lab) == run_to_end(open_lab(fight_count=4))


def test_an_edit_clears_the_figures_but_a_typing_error_does_not():
    lab = open_lab().press("run")
    lab.press(**{KICK_FIELD: "four"}, entry="actions/block")
    assert (lab.value.fight_count, lab.reply.link.changes) == (1, {KICK_TICKS: 4})
    assert "Ticks must be a number" in lab.text
    assert "run" not in lab.presses
    lab.press(**{KICK_FIELD: "3"})
    assert lab.value is None
    assert lab.reply.erased
    assert lab.press(f"revert:{KICK_TICKS}").reply.link.changes == {}
    assert lab.fields[KICK_FIELD] == "7"


def test_another_scene_retains_the_changes_that_it_has_settings_for():
    lab = open_lab(changes={KICK_TICKS: 4, "characters/mei/prowess": 3})
    lab.press(scene="fatewalker/first-fight")
    assert lab.reply.link.changes == {KICK_TICKS: 4}
    assert lab.reply.erased
    assert lab.press(game="gempunks").reply.link.changes == {}
    assert lab.reply.link.scene.startswith("gempunks/")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"changes": {KICK_TICKS: -3}}, "Kick, Ticks: It must be at least 0"),
        ({"changes": {KICK_TICKS: 2.5}}, "must be a whole number"),
        ({"changes": {"actions/kick/damage": "<b>9"}}, "Kick, Damage: "),
        ({"fight_count": 10**9}, "Fights must be a whole number from 1 to 10000"),
        ({"level": "best"}, "Level must be easy, normal or hard"),
    ],
)
def test_an_invalid_link_plays_nothing_and_says_why(fields, message):
    lab = open_lab(**fields).press("run")
    assert message in lab.text
    assert lab.value is None
    assert not lab.page.select("a[download]")
    assert "<b>9" not in lab.reply.html


def test_the_number_of_changes_is_limited():
    names = [name for name in get_lab(rulebook.load(), SCENE).settings if name.endswith("/ticks")]
    lab = open_lab(changes=dict.fromkeys(names[: MAX_CHANGE_COUNT + 1], 50)).press("run")
    assert f"at most {MAX_CHANGE_COUNT} changes" in lab.text
    assert lab.value is None


@pytest.mark.parametrize("fight_count", [1, 3])
def test_a_failed_dry_run_leaves_no_figures(fight_count, monkeypatch):
    def raise_error(*arguments):
        raise rulebook.DataError("It fails.")

    monkeypatch.setattr(dry_run, "_check_action", raise_error)
    lab = open_lab(changes={KICK_TICKS: 41}, fight_count=fight_count)
    assert run_to_end(lab) is None
    assert "It fails." in lab.text


def test_a_batch_runs_one_step_of_the_dry_run_for_each_pair(monkeypatch):
    checked_keys = []
    monkeypatch.setattr(dry_run, "_check_action", lambda _, a, *rest: checked_keys.append(a.key))
    monkeypatch.setattr("widgets.views.balance.view.BATCH_SECONDS", 0)
    lab = open_lab(changes={KICK_TICKS: 42}, fight_count=5)
    for verb in ("run", "more", "more", "more"):
        lab.press(verb)
    assert checked_keys == ["kick", "begin-movement"]
    lab.press("more")
    assert sorted(checked_keys) == sorted(action.key for action in rulebook.actions("fatewalker"))


@pytest.mark.parametrize("winners", [[], [["heroes", "nobody", 1]], [["foes", "foes", 0]]])
def test_a_damaged_tally_is_refused(winners):
    content = unpack_link(SAMPLE_LINKS["balance"])
    content["tally"]["winners"] = winners
    with pytest.raises(rulebook.LinkError, match="'tally' cannot be read"):
        router.respond(rulebook.load(), Request(state=pack_link(content)))


def test_the_stored_link_opens_with_its_changes_and_figures():
    stored = unpack_link(SAMPLE_LINKS["balance"])
    lab = ViewDriver(BalanceLink.from_content(stored))
    assert lab.reply.link.changes == stored["changes"]
    assert lab.value.after.move_counts == stored["tally"]["moves_after"]


def test_figures_from_other_rules_are_shown_but_not_continued():
    link = open_lab().press("run").press("more").reply.link
    lab = ViewDriver(link.model_copy(update={"book": "fatewalker:000000"}))
    assert "counted under other rules" in lab.text
    assert lab.value.fight_count == 2
    assert lab.press("run").value.fight_count == 1
    assert lab.reply.erased


@pytest.mark.slow
def test_changes_are_added_to_the_sites_house(tmp_path):
    site_house = tmp_path / "site.yaml"
    site_house.write_text(
        "version: 1\nname: Ours\nFatewalker:\n  Highest TN: 7\n  Actions:\n    Kick: {Ticks: 5}\n"
        "gempunks: {heavy_damage: 3}\n"
    )
    book = rulebook.load(site_house, try_out=False)
    switch = book.games["fatewalker"].switches["hit"]
    option = next(key for key in switch.options if key != switch.default)
    lab = open_lab(
        book=book, changes={KICK_TICKS: 4, "tables/highest_tn": 6, "rulings/hit": option}
    )
    assert "Kick, Ticks: 4 (before: 5)" in lab.text
    merged = rulebook.load(download_house(lab, tmp_path / "merged.yaml"), try_out=False)
    game = merged.games["fatewalker"]
    assert (game.data.actions["kick"].ticks, game.data.tables.highest_tn) == (4, 6)
    assert game.switches["hit"].default == option
    assert merged.games["gempunks"].data.tables.heavy_damage == 3
    assert lab.press("run").value.before == book.play(SCENE).play_out(1, seed=1)
    assert lab.value.after == merged.play(SCENE).play_out(1, seed=1)

    stock_link = open_lab().press("run").reply.link
    assert run_to_end(ViewDriver(stock_link, book)) == run_to_end(open_lab())


@pytest.mark.parametrize("game_id", rulebook.load().games)
def test_every_setting_is_valid_in_a_house_file(game_id):
    lab = get_lab(rulebook.load(), next(iter(rulebook.scenes(game_id))))
    values = {name: setting.control.default for name, setting in lab.settings.items()}
    assert lab.begin_changed_fight(values).play_out(1, seed=1) == lab.before.play_out(1, seed=1)


def test_the_cell_reads_its_arguments():
    tool = widgets.show_balance(SCENE, changes={KICK_TICKS: "4"}, fight_count=1)
    assert tool.value is None
    tool.press("run")
    assert "kick" in tool.value.after.move_counts
    with pytest.raises(rulebook.UnknownNameError, match=KICK_TICKS):
        widgets.show_balance(SCENE, changes={"actions/kick/tick": 4})
