from dataclasses import FrozenInstanceError
from functools import cached_property

import pytest

from rulebook.authoring import BaseFightState, Record, list_allies, list_opponents


class Duelist(Record):
    name: str
    side: str
    hit_points: int = 3


class DuelState(BaseFightState[Duelist]):
    round: int = 1

    @cached_property
    def total_hit_points(self):
        return sum(fighter.hit_points for fighter in self.fighters)


ANN, BEN, ORC = Duelist("Ann", "heroes"), Duelist("Ben", "heroes"), Duelist("Orc", "foes")
STATE = DuelState((ANN, ORC, BEN))


def test_a_copy_equals_and_hashes_as_a_constructed_record():
    assert {ANN._replace(hit_points=1)} == {Duelist("Ann", "heroes", 1)}
    assert ANN.hit_points == 3


def test_a_cached_property_can_call_super():
    class DoubledState(DuelState):
        @cached_property
        def total_hit_points(self):
            return 2 * super().total_hit_points

    assert DoubledState(STATE.fighters).total_hit_points == 18


def test_a_record_is_immutable():
    with pytest.raises(FrozenInstanceError):
        STATE._replace(round=2).round = 3


def test_an_unknown_field_is_refused_by_name():
    with pytest.raises(TypeError, match="Duelist has no field 'hitpoints'"):
        ANN._replace(hitpoints=1)


def test_a_copy_recomputes_its_cached_properties():
    assert STATE.total_hit_points == 9
    assert STATE.replace_fighters(ORC._replace(hit_points=0)).total_hit_points == 6


def test_replacing_fighters_keeps_their_order():
    ann, ben = ANN._replace(hit_points=1), BEN._replace(hit_points=2)
    assert STATE.replace_fighters(ben, ann, round=2) == DuelState((ann, ORC, ben), 2)


def test_fighters_are_found_added_and_removed():
    assert STATE["Orc"] is ORC
    assert STATE.remove_fighter("Orc").add_fighter(ORC).fighters == (ANN, BEN, ORC)
    with pytest.raises(KeyError, match="Orc"):
        STATE.remove_fighter("Orc")["Orc"]


def test_allies_and_opponents_exclude_the_fighter():
    assert list_allies(ANN, STATE.fighters) == [BEN]
    assert list_opponents(ORC, STATE.fighters) == [ANN, BEN]
