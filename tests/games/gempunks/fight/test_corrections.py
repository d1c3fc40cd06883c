import pytest

import rulebook
from tests.games.gempunks.yard import BESIDE, MISS, get_fighter, start_fight
from tests.support import get_option, join_steps


def test_a_wall_that_the_gm_adds_blocks_the_way_and_gives_cover():
    walled = start_fight({"main_hand": "shortbow"}).apply("gm:wall", square="E4")
    assert not {"E4", "Foe"} & set(get_option(walled, "move").params[0].options)
    assert "Total cover" in join_steps(walled.apply("assault", dice=MISS).result)
    with pytest.raises(rulebook.InputError):
        walled.apply("gm:place", fighter="Hal", square="E4")
    assert "Foe" in get_option(walled.apply("gm:wall", square="E4"), "move").params[0].options


def test_moving_a_fighter_ends_the_grapple():
    held = start_fight({}, BESIDE).apply("gm:set-grappled", fighter="Hal", value=True)
    assert get_fighter(held, "Foe").grappling == ("Hal",)
    moved = held.apply("gm:place", fighter="Hal", square="A10")
    assert (get_fighter(moved, "Hal").at, get_fighter(moved, "Foe").grappling) == ((1.5, 28.5), ())


@pytest.mark.parametrize(
    ("move", "params"), [("gm:remove", {}), ("gm:set-wounds", {"value": 5})], ids=["gone", "down"]
)
def test_the_turn_passes_on_when_its_owner_is_taken_out(move, params):
    assert start_fight({}, {}, {"name": "Ivy"}).apply(move, fighter="Hal", **params).actor == "Ivy"


def test_a_newcomers_default_name_is_free_after_somebody_has_left():
    fight = start_fight().apply("gm:add").apply("gm:remove", fighter="Hal").apply("gm:add")
    assert fight.state.order == ("Foe", "Stranger 3", "Stranger 4")
