from random import Random

import pytest

import rulebook
from rulebook.book.links import FightLink, unpack_link
from rulebook.engine.dice_source import DiceSource
from rulebook.fight.coaching import play_out
from rulebook.fight.coaching.levels import NORMAL_LEVELS
from rulebook.fight.coaching.play_out import PlayOut, play_once
from tests.fight.coaching.positions import get_open_options, iter_positions, play_to_end
from tests.release import fixtures

SPARRING_LINKS = {
    k: link for k, link in fixtures.read_entries("fights.json").items() if " sparring " in k
}


@pytest.mark.parametrize("scene", rulebook.scenes())
def test_a_play_out_is_the_fight_that_the_same_dice_would_give(scene):
    start = fight = rulebook.play(scene)
    rng = Random("5/0")
    while not fight.over:
        move = fight.spar()
        fight = fight.play(move.id, move.params, DiceSource(rng=rng))
    move_ids = tuple(e.original_move.id for e in fight.log if e.resolution.pending is None)
    run = play_once(start.get_position(), 5, 0)
    assert (run.winner, run.move_ids) == (fight.winner or "neither", move_ids)


@pytest.mark.parametrize("scene", [scene for scene in rulebook.scenes() if "own-table" in scene])
@pytest.mark.parametrize("levels", [NORMAL_LEVELS, {"heroes": "hard", "foes": "normal"}])
def test_cached_steps_do_not_change_a_run(scene, levels, monkeypatch):
    position = rulebook.play(scene).get_position()
    play_once(position, 5, 0)
    actual = [play_once(position, 5, run_index, levels) for run_index in (0, 1, 2, 0)]
    monkeypatch.setattr(play_out, "_get_cached_step", play_out._get_cached_step.__wrapped__)
    assert actual == [play_once(position, 5, run_index, levels) for run_index in (0, 1, 2, 0)]


@pytest.mark.parametrize("scene", rulebook.scenes())
def test_a_hint_is_an_open_move_with_a_reason(scene):
    for fight in iter_positions(scene, seed=3, random_share=0.4, max_move_count=50):
        move, reason = fight.hint()
        assert move.id in [option.id for option in get_open_options(fight)]
        assert reason.endswith(".")
        assert fight.apply(move).undo() == fight


@pytest.mark.parametrize("name", SPARRING_LINKS)
def test_the_partner_still_decides_as_in_the_release(name):
    fight, _ = FightLink.from_content(unpack_link(SPARRING_LINKS[name])).replay(rulebook.load())
    for n, entry in enumerate(fight.log):
        move = fight.rewound(n).spar()
        assert move.id == entry.move.id
        assert move.params.items() <= entry.move.params.items()


def test_a_seed_fixes_the_counts_and_a_finished_fight_keeps_its_winner():
    fight = rulebook.play("fatewalker/high-noon")
    play_out = fight.play_out(12, seed=7)
    assert play_out == fight.play_out(12, seed=7)
    assert (list(play_out.wins), play_out.times) == (["heroes", "foes", "neither"], 12)
    over = play_to_end("fatewalker/high-noon", 1)
    assert over.play_out(3).wins[over.winner] == 3


def test_a_play_out_goes_on_from_a_pending_choice():
    fight = next(f for f in iter_positions("sojourner/tavern-brawl", 1) if f.pending)
    assert fight.play_out(2, seed=1).times == 2


def test_the_interval_is_wilsons():
    """Newcombe (1998), table I: 81 of 263, and 0 of 20."""
    assert PlayOut({"heroes": 81, "foes": 182}, 0).interval("heroes") == pytest.approx(
        (0.2553, 0.3662), abs=1e-4
    )
    assert PlayOut({"heroes": 0, "foes": 20}, 0).interval("heroes") == pytest.approx(
        (0, 0.1611), abs=1e-4
    )


@pytest.mark.parametrize("times", [0, -1, "many", 10**9])
def test_a_count_out_of_range_is_refused(times):
    with pytest.raises(rulebook.InputError, match="times"):
        rulebook.play("fatewalker/brawl").play_out(times)
