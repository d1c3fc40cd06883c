import icepool
import pytest

import rulebook
from tests.games.fatewalker.support import roll_action
from tests.support import join_steps, to_chances

SPRINT = "fatewalker/sprint"


def test_sprint_adds_successes_to_speed_and_doubles_it():
    result = rulebook.roll(SPRINT, prowess=4, agility=3, speed=5, dice=[0, 3, 7, 9])
    assert (result.facts["successes"], result.facts["meters"]) == (2, 14)


def test_a_short_sprint_covers_its_share():
    assert rulebook.roll(SPRINT, duration=3, dice=[0, 3, 7, 9]).facts["covered"] == 7


def test_a_sprint_takes_three_ticks_or_more():
    with pytest.raises(rulebook.RefusedError, match="at least 3 ticks"):
        rulebook.roll(SPRINT, duration=2)


def test_an_empty_pool_rolls_nothing_and_says_that_this_is_our_ruling():
    result = rulebook.roll(SPRINT, prowess=2, modifier=-3, speed=5, dice=[])
    assert result.facts["meters"] == 10
    assert "−3 dice" in join_steps(result)
    assert "empty-pool" in {step.ruling for step in result.steps}


@pytest.mark.parametrize(("prowess", "agility"), [(1, 0), (4, 3), (12, 8)])
def test_sprint_odds_match_icepool(prowess, agility):
    successes = prowess @ (icepool.Die(range(10)) <= agility)
    odds = rulebook.odds(SPRINT, prowess=prowess, agility=agility, speed=5)
    assert odds.facts["meters"] == to_chances(2 * (5 + successes))


@pytest.mark.parametrize(
    ("gait", "meters"), [("walk", 7), ("run", 14), ("crawl", 3), ("swim", 3), ("climb", 1.4)]
)
def test_the_gaits_at_speed_seven(gait, meters):
    facts = roll_action("begin-movement", gait=gait, speed=7).facts
    assert (facts["meters"], facts["ticks"]) == (meters, 2)


def test_terrain_slows_the_trip():
    result = roll_action("begin-movement", gait="run", speed=5, terrain=2, distance=10)
    assert (result.facts["meters"], result.facts["travel_ticks"]) == (6, 10)


@pytest.mark.parametrize(
    ("gait", "pose"), [("run", "standing"), ("crawl", "prone"), ("swim", "treading")]
)
def test_stopping_keeps_the_pose(gait, pose):
    assert pose in roll_action("stop-movement", gait=gait).text


def test_changing_swaps_a_walk_for_a_run():
    assert roll_action("change-movement", gait="walk", speed=5).facts["meters"] == 10
    assert roll_action("change-movement", gait="run", speed=5).facts["meters"] == 5
