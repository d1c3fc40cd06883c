"""The scripts of "One scene, four clocks", and what the chapter says of them."""

import rulebook
from rulebook.teaching.clocks import run_scripts

RUNS_BY_GAME = {run.game.id: run for run in run_scripts(rulebook.load())}


def get_hero_costs(game, beat):
    return [cost for _, cost in RUNS_BY_GAME[game].beats[beat].hero_costs]


def test_every_game_plays_the_same_beats_to_the_end():
    assert RUNS_BY_GAME.keys() == rulebook.load().games.keys()
    for run in RUNS_BY_GAME.values():
        assert run.stopped == ""
        assert list(run.beats) == ["draw", "close-in", "attack", "defend"]
        assert not run.beats["defend"].fight.over


def test_no_attack_is_free():
    assert all(len(get_hero_costs(game, "attack")) == 1 for game in RUNS_BY_GAME)


def test_what_defending_costs():
    assert get_hero_costs("fatewalker", "defend") == ["8 ticks"]
    assert get_hero_costs("gempunks", "defend") == []
    assert get_hero_costs("heroic-action", "defend") == ["1 shot"]
    assert get_hero_costs("sojourner", "defend") == ["◇ Instant"]


def test_a_house_that_breaks_one_script_leaves_the_others(tmp_path):
    house = tmp_path / "house.yaml"
    house.write_text(
        "version: 1\nname: Slow\nfatewalker:\n  actions:\n    begin-movement: {ticks: 20}\n"
    )
    stopped = [run.game.id for run in run_scripts(rulebook.load(house)) if run.stopped]
    assert stopped == ["fatewalker"]
