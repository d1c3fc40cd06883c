import pytest

from rulebook import RefusedError
from tests.games.fatewalker.support import start_duel


def test_cover_that_is_added_can_be_used_until_it_is_removed():
    fight = start_duel({"at": 10}, {"at": 20, "first_tick": 30})
    fight = fight.apply("gm:cover", name="A wagon", at=11, percent="90").apply("take-cover")
    assert fight.state["Ann"].cover == 90
    assert fight.apply("gm:remove-cover", cover="A wagon").state["Ann"].cover == 0
    with pytest.raises(RefusedError, match="is taken"):
        fight.apply("gm:cover", name="Bob")


def test_moving_a_fighter_ends_their_grapple():
    fight = start_duel().apply("gm:set-held", fighter="Bob", value=True)
    assert fight.state["Ann"].clinch.partner == "Bob"
    state = fight.apply("gm:place", fighter="Bob", at=9).state
    assert (state["Bob"].at, state["Bob"].clinch, state["Ann"].clinch) == (9, None, None)


def test_an_action_tick_decides_who_is_next():
    assert start_duel().apply("gm:tick", fighter="Ann", tick=5).actor == "Bob"


def test_somebody_who_is_brought_back_acts_no_sooner_than_now():
    fight = start_duel({"first_tick": 9}, {}, {"name": "Cy", "side": "foes", "first_tick": 20})
    fight = fight.apply("gm:set-yielded", fighter="Bob", value=True)
    assert fight.apply("gm:set-stun", fighter="Bob", value=0).state["Bob"].tick == 9
