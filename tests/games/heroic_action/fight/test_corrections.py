import pytest

import rulebook
from tests.games.heroic_action.casts import (
    ANN,
    BOB,
    CAT,
    add_schticks,
    start_countdown,
    start_fight,
)


def test_no_hits_knock_out_and_a_finished_fight_can_be_reopened():
    fight = start_countdown((ANN, 10), (BOB, 9)).apply("gm:set-hits", fighter="Bob", value=0)
    assert fight.winner == "heroes"
    fight = fight.apply("gm:set-hits", fighter="Bob", value=2)
    assert (fight.actor, fight.state["Bob"].counter) == ("Ann", 0)


def test_hits_cannot_exceed_the_maximum():
    with pytest.raises(rulebook.RefusedError, match="at most 5 Hits"):
        start_fight(ANN, BOB).apply("gm:set-hits", fighter="Ann", value=6)


def test_a_shot_counter_changes_who_is_due():
    fight = start_countdown((ANN, 10), (BOB, 9)).apply("gm:counter", fighter="Bob", value=12)
    assert (fight.actor, fight.state.shot) == ("Bob", 12)


def test_a_newcomer_may_take_a_stance_and_then_rolls_initiative():
    fight = start_fight(ANN, BOB).apply("gm:add", **add_schticks(CAT, "razor-fangs"))
    assert fight.actor == "Cat"
    assert fight.apply("pass").apply("initiative", dice=[1, 1, 6]).actor == "Cat"


def test_removing_the_current_responder_advances_the_turn():
    fight = start_fight(ANN, BOB, add_schticks(CAT, "razor-fangs")).apply(
        "gm:remove", fighter="Cat"
    )
    assert (fight.actor, list(fight.meters)) == ("GM", ["Ann", "Bob"])
