from random import Random

import pytest

import rulebook
from rulebook import RefusedError
from rulebook.engine.controls import Pick
from tests.games.fatewalker.support import make_faces, start_duel, start_gunfight
from tests.support import get_closed_reason

BOOK = rulebook.load()
SAMPLE_CHARACTERS = list(BOOK.get_game("fatewalker").data.characters)


def test_a_shared_tick_goes_by_the_order_of_the_cast():
    fight = start_duel()
    assert fight.actor == "Ann"
    assert "shared with Bob" in fight.why
    assert "no attack is coming" in get_closed_reason(fight, "dodge")


def test_a_side_that_yields_loses():
    fight = start_gunfight(bob={"limit": 8}).apply(
        "shoot", dice=make_faces(2, 4) + make_faces(4, 4)
    )
    assert fight.over
    assert "yielding" in {step.ruling for step in fight.result.steps}


def test_nobody_starts_beyond_the_ground():
    with pytest.raises(RefusedError, match="ends at 20 m"):
        start_duel({"at": 21})


@pytest.mark.parametrize("seed", range(8))
def test_random_play_keeps_the_invariants(seed):
    rng = Random(seed)
    cast = [
        {"character": key, "side": ("heroes", "foes")[n % 2], "at": n, "drawn": n < 4, "limit": 30}
        for n, key in enumerate(rng.sample(SAMPLE_CHARACTERS, 6))
    ]
    rulings = {"reaction-timing": ("after-roll", "before-roll")[seed % 2]}
    fight = rulebook.play("fatewalker/brawl", cast=cast, rulings=rulings, seed=seed)
    while not fight.over and len(fight.log) < 120:
        before = fight.state
        option = rng.choice([option for option in fight.options() if option.closed is None])
        picks = {c.name: rng.choice(list(c.options)) for c in option.params if isinstance(c, Pick)}
        fight = fight.apply(fight.spar()) if rng.random() < 0.2 else fight.apply(option, **picks)
        state = fight.state
        assert state.now >= before.now
        for fighter in state.active:
            assert fighter.tick >= state.now
            assert 0 <= fighter.at <= 10
            assert fighter.rounds >= 0
            assert fighter.stun >= before[fighter.name].stun
            assert not (fighter.motion and fighter.held_since)
            assert (
                not fighter.clinch or state[fighter.clinch.partner].clinch.partner == fighter.name
            )
