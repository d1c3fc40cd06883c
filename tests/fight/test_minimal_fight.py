"""A fight that implements only the required methods of `FightRules`."""

from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import ClassVar, NamedTuple

import pytest

from rulebook.authoring import (
    BaseFightState,
    Character,
    Die,
    FightMove,
    FightRules,
    Game,
    GameCode,
    GameData,
    Hint,
    Meter,
    Move,
    MoveSpec,
    RefusedError,
    Scene,
    Side,
    Sum,
    Turn,
    Verdict,
    require,
)
from rulebook.catalogue.schema import Results
from rulebook.fight.fight import Fight
from rulebook.game.loaded_game import LoadedGame

MAX_WOUND_COUNT = 2


class Duelist(NamedTuple):
    name: str
    side: Side
    wound_count: int = 0


class DuelState(BaseFightState[Duelist]):
    actor_index: int = 0


class DuelRules(FightRules[DuelState, Character]):
    """Two duelists alternate. A strike wounds on a 5 or 6, and the second wound defeats."""

    character_model = Character
    meter_kinds: ClassVar = {"wounds": Meter("wound", "wounds", weight=0.5)}

    def create_state(self, cast):
        return DuelState(tuple(Duelist(each.name, each.side) for each in cast))

    def get_turn(self, state):
        standing = [each for each in state.fighters if each.wound_count < MAX_WOUND_COUNT]
        if len(standing) == 1:
            return Turn(None, f"{standing[0].name} wins.", standing[0].side)
        return Turn(state.fighters[state.actor_index].name, "The duelists alternate.")

    def generate_moves(self, state):
        yield FightMove("flee", "Flee", lambda: require(False, "There is no exit."))
        yield FightMove("strike", "Strike", lambda: MoveSpec(partial(play_strike, state)))
        yield FightMove("wait", "Wait", lambda: MoveSpec(partial(play_wait, state)))

    def get_fighters(self, state):
        return tuple(Character(name=each.name, side=each.side) for each in state.fighters)

    def read_meters(self, state):
        return {each.name: {"wounds": each.wound_count} for each in state.fighters}


def play_strike(state, move, table):
    target_index = 1 - state.actor_index
    target, is_hit = state.fighters[target_index], table.roll(Sum("Strike", Die(6))) >= 5
    target = target._replace(wound_count=target.wound_count + is_hit)
    verdict = Verdict("hit", "A hit.") if is_hit else Verdict("miss", "A miss.")
    return state.replace_fighters(target, actor_index=target_index), verdict


def play_wait(state, move, table):
    return state._replace(actor_index=1 - state.actor_index), Verdict("done", "Nothing happens.")


@pytest.fixture
def fight():
    cast = ({"name": "Red", "side": "heroes"}, {"name": "Blue", "side": "foes"})
    data = GameData.model_construct(
        results=Results(outcomes={"miss": "Miss", "done": "Done", "hit": "Hit"}, facts={}),
        actions={},
        rulings={},
        scenes={"yard": Scene(name="Yard", blurb="", cast=cast)},
    )
    game = Game("duel", lambda: GameCode({}, fight_rules=DuelRules), Path())
    return Fight.begin(LoadedGame(game, data), "duel/yard")


def test_at_most_seven_methods_are_required():
    assert len(FightRules.__abstractmethods__) <= 7


def test_the_default_policy_has_levels(fight):
    assert fight.spar(level="hard") == fight.spar()
    assert fight.play_out(20, seed=1).move_counts.keys() == {"strike"}
    assert fight.play_out(20, seed=1, level="easy").move_counts.keys() == {"strike", "wait"}


def test_it_plays_to_a_winner_and_undoes(fight):
    before = fight.apply("strike", dice=[6]).apply("strike", dice=[4])
    after = before.apply("strike", dice=[5])
    assert (before.actor, before.winner) == ("Red", None)
    assert (after.over, after.winner) == (True, "heroes")
    assert after.meters == {"Red": {"wounds": 0}, "Blue": {"wounds": 2}}
    assert after.undo() == before


def test_it_forecasts_and_reviews(fight):
    assert fight.forecast("strike").changes["Blue"]["wounds"] == {
        0: Fraction(2, 3),
        1: Fraction(1, 3),
    }
    assert fight.apply("strike", dice=[6]).review().luck["heroes"] == {"wounds": Fraction(2, 3)}


def test_the_default_policy_selects_the_first_open_move(fight):
    assert fight.spar() == Move("strike")
    assert fight.hint() == Hint(Move("strike"), "Strike serves best here.")


def test_it_plays_out(fight):
    # Red is one hit from winning, Blue two: P(Red) = 1 - (2/5) * (2/5) = 21/25.
    play_out = fight.apply("strike", dice=[6]).apply("wait").play_out(5000, seed=1)
    low, high = play_out.interval("heroes")
    assert low < 21 / 25 < high
    assert play_out.wins["neither"] == 0


def test_no_correction_is_offered_without_an_editor(fight):
    assert fight.corrections() == ()
    with pytest.raises(RefusedError, match="offer no corrections"):
        fight.apply("gm:set-wounds", fighter="Red", value=1)
