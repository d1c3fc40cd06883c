import pytest

from tests.games.fatewalker.support import start_duel
from tests.support import get_closed_reason, get_open_ids


def test_movement_runs_between_actions_and_falls_due_every_six_ticks():
    fight = start_duel({"at": 0}, {"at": 20, "first_tick": 30}).apply("begin-movement", gait="walk")
    assert "on the move" in get_closed_reason(fight, "hold-action")
    fight = fight.apply("detailed-search")
    assert (fight.state.now, fight.state["Ann"].at) == (7, pytest.approx(5))
    assert get_open_ids(fight) == {"continue-movement", "change-movement", "stop-movement"}
    running = fight.apply("change-movement").state
    assert (running.now, running["Ann"].at) == (12, pytest.approx(5 + 50 / 6))
    stopped = fight.apply("stop-movement").state
    assert (stopped.now, stopped["Ann"].at) == (12, pytest.approx(5))


def test_movement_is_declared_without_priority_but_only_as_a_tick_begins():
    cy = {"name": "Cy", "side": "foes", "at": 20, "first_tick": 2}
    fight = start_duel({"at": 0}, {"at": 19, "first_tick": 2}, cy).apply("begin-movement")
    assert fight.actor == "Bob"
    stopped = fight.apply("stop-movement:Ann")
    assert (stopped.actor, stopped.state["Ann"].motion, stopped.state["Ann"].tick) == (
        "Bob",
        None,
        3,
    )
    assert "as a tick begins" in get_closed_reason(fight.apply("quick-look"), "stop-movement:Ann")


def test_a_runner_who_only_moves_acts_on_arrival():
    fight = (
        start_duel({"at": 0}, {"at": 6, "first_tick": 30})
        .apply("begin-movement")
        .apply("keep-moving")
    )
    assert (fight.state.now, fight.actor) == (4, "Ann")
    assert "strike" in get_open_ids(fight)


def test_a_prone_fighter_only_crawls():
    fight = start_duel({"at": 0}, {"at": 20, "first_tick": 30}).apply("go-prone")
    assert "Stand Up" in get_closed_reason(fight, "sprint")
    assert fight.apply("begin-movement").state["Ann"].motion.gait == "crawl"


@pytest.mark.parametrize("tick", [4, 5, 6])
def test_a_busy_mover_can_stop_or_change_on_any_tick(tick):
    fight = start_duel({"at": 0}, {"at": 20, "first_tick": 30}).apply("begin-movement", gait="walk")
    fight = fight.apply("declare-sooner", tick=tick).apply("quick-look")
    assert (fight.state.now, fight.actor) == (tick, "Ann")
    walked = (tick - 1) * 5 / 6
    stopped = fight.apply("stop-movement").state
    assert (stopped.now, stopped["Ann"].at) == (8, pytest.approx(walked))
    assert fight.apply("change-movement").state["Ann"].at == pytest.approx(
        walked + (8 - tick) * 10 / 6
    )


def test_a_mover_may_declare_again_on_the_very_next_tick():
    fight = start_duel({"at": 0}, {"at": 20, "first_tick": 30}).apply("begin-movement", ticks=1)
    assert (fight.state.now, fight.apply("continue-movement", ticks=1).state.now) == (2, 3)
    assert "stop-movement" in get_open_ids(fight)
